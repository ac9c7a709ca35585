"""The minutes of NTCIR's QA Lab PoliInfo tasks: a JSON list of sittings, read one at a time."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from pledgetool.plugin import Reader, Row, Source, limits

from .saved import has_key, objects


def _read(source: Source) -> Iterator[tuple[str, Row]]:
    for number, sitting in enumerate(_sittings(source), 1):
        if not isinstance(sitting, dict) or "Proceeding" not in sitting:
            source.bad_record(f"sitting {number}", 'has no "Proceeding"')
            continue
        shared = {
            "sitting": number,
            "date": sitting.get("Date"),
            "heading": f"{sitting.get('Prefecture') or ''}\n{sitting.get('ProceedingTitle') or ''}",
        }
        turns = objects(sitting["Proceeding"], source, f'"Proceeding" of sitting {number}')
        for count, turn in enumerate(turns, 1):
            spoken = {"speaker": turn.get("Speaker"), "text": turn.get("Utterance")}
            yield f"sitting {number}, utterance {count}", shared | spoken


def _sittings(source: Source) -> Iterator[Any]:
    """The items of the outer list, or the outer objects where there is no list."""
    from ijson import ObjectBuilder

    builder, depth, in_list = ObjectBuilder(), 0, False
    for line, event, value in _events(source):
        if depth == 0 and event == ("end_array" if in_list else "start_array"):
            in_list = not in_list
            continue
        builder.event(event, value)
        depth += event.startswith("start") - event.startswith("end")
        if depth > limits.NESTING:
            cause = f"is nested deeper than the limit of {limits.NESTING} levels"
            raise source.error(f"line {line}", cause)
        if depth == 0:
            yield builder.value
            builder = ObjectBuilder()


def _events(source: Source) -> Iterator[tuple[int, str, Any]]:
    import ijson

    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, multiple_values=True, use_float=True)
    line = 1
    try:
        for piece in source.pieces():
            # A line at a time, so that an error can name it.
            for part in piece.encode().splitlines(keepends=True):
                parser.send(part)
                for event, value in events:
                    yield line, event, value
                events.clear()
                line += part.endswith(b"\n")
        parser.close()
    except (ijson.JSONError, UnicodeError) as error:
        reason = error.args[0].decode(errors="replace") if type(error.args[0]) is bytes else error
        cause = str(reason).partition("\n")[0]
        raise source.error(f"line {line}", f"is not valid JSON ({cause})") from None


READER = Reader("ntcir", lambda source: has_key(source, "Proceeding", "ProceedingTitle"), _read)

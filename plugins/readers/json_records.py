"""JSON Lines, JSON arrays, and replies of the Manifesto Project's API."""

from __future__ import annotations

import codecs
import json
import logging
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import orjson

from pledgetool.plugin import Row, Source, limits

log = logging.getLogger("pledgetool")

_TOO_DEEP = f"is nested deeper than the limit of {limits.NESTING} levels"


def read_jsonl(source: Source) -> Iterator[tuple[str, Row]]:
    for number, line in enumerate(_lines(source), 1):
        if len(line) > limits.LINE_BYTES:
            raise source.long_line(number)
        # Straight from bytes is much faster, and serves for every well-formed line.
        try:
            record = orjson.loads(line)
        except orjson.JSONDecodeError:
            record = None
        if type(record) is not dict or _is_deep(line, record):
            record = _unusual_line(line, f"line {number}", source)
        if record is not None:
            yield f"line {number}", record


def _unusual_line(line: bytes, place: str, source: Source) -> Row | None:
    import jsonlines

    try:
        return jsonlines.Reader([line.rstrip(b"\r\n")], loads=_loads).read(
            type=dict, skip_empty=True
        )
    except EOFError:
        return None
    except jsonlines.InvalidLineError as error:
        if line.removeprefix(codecs.BOM_UTF8).strip():
            source.bad_record(place, _cause(error.__cause__))
        return None


def _lines(source: Source) -> Iterator[bytes]:
    # JSON is UTF-8 unless it says otherwise, and as bytes one broken line spoils no other.
    if source.options.encoding or b"\0" in source.head[:4] or b"}\r{" in source.head:
        yield from map(str.encode, source.lines())
    else:
        with source.open() as stream:
            yield from iter(partial(stream.readline, limits.LINE_BYTES + 1), b"")


def _cause(error: BaseException | None) -> str:
    if isinstance(error, UnicodeError):
        return "is cut off, or is not UTF-8 (--encoding names another encoding)"
    if isinstance(error, json.JSONDecodeError):
        return f"is not valid JSON ({error.msg}, at column {error.colno})"
    return str(error or "is not a JSON object")


def _loads(text: str | bytes) -> Any:
    assert isinstance(text, str)
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        if "depth" in error.msg or "recursion" in error.msg:
            raise ValueError(_TOO_DEEP) from None
        if not text.startswith("NaN", error.pos):
            raise
        # Python writes a missing number as NaN.
        value = orjson.loads(re.sub(r'("(?:[^"\\]|\\.)*+")|NaN', lambda m: m[1] or "null", text))
    if _is_deep(text.encode(), value):
        raise ValueError(_TOO_DEEP)
    return value


def _is_deep(data: bytes, value: Any) -> bool:
    if len(data) < 2 * limits.NESTING or (data.find(b"[") < 0 and data.find(b"{", 1) < 0):
        return False
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(limits.NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
        if not level:
            return False
    return True


def read_json(source: Source) -> Iterator[tuple[str, Row]]:
    try:
        value = _loads(source.text())
    except json.JSONDecodeError as error:
        raise source.error(f"line {error.lineno}", _cause(error)) from None
    except ValueError as error:
        raise source.error(None, str(error)) from None
    for number, record in enumerate(_records(value, source), 1):
        if isinstance(record, dict | str):
            yield f"record {number}", record if isinstance(record, dict) else {"text": record}
        else:
            source.bad_record(f"record {number}", "is not a JSON object")


def _records(value: Any, source: Source) -> Iterator[Any]:
    if isinstance(value, list):
        yield from value
    elif not isinstance(value, dict) or "text" in value:
        yield value
    elif "missing_items" in value or _objects(value.get("items"), having="items"):
        yield from _manifesto_project(value, source)
    elif len(lists := [name for name in value if _objects(value[name])]) == 1:
        # An envelope, such as {"party": "Harbour", "sentences": [...]}.
        shared = {name: one for name, one in value.items() if not isinstance(one, dict | list)}
        yield from (shared | record for record in value[lists[0]])
    else:
        yield value


def _objects(value: Any, having: str | None = None) -> bool:
    return (
        isinstance(value, list)
        and bool(value)
        and all(isinstance(item, dict) and (not having or having in item) for item in value)
    )


def _manifesto_project(reply: Row, source: Source) -> Iterator[Row]:
    if missing := reply.get("missing_items"):
        log.warning("%s: the reply has no text for %s", source.name, missing)
    if not _objects(reply.get("items"), having="items"):
        raise source.error(None, "this reply of the Manifesto Project's API holds no manifesto")
    for manifesto in reply["items"]:
        key = manifesto.get("key")
        if not _objects(manifesto["items"]):
            log.warning("%s: the reply has no text for %s", source.name, key)
            continue
        whole = len(manifesto["items"]) == 1
        for pos, item in enumerate(manifesto["items"], 1):
            if "code" in item and "cmp_code" not in item:  # Older replies name it so.
                item["cmp_code"] = item.pop("code")
            yield {"doc_id": key} | ({} if whole else {"pos": pos}) | item

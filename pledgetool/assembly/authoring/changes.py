"""Which stances differ between two packs."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pledgetool.assembly.api import stance
from pledgetool.assembly.packs import load_pack
from pledgetool.core.errors import InputError
from pledgetool.core.files.sources import Inputs, PathLike, ReadOptions, resolve_inputs
from pledgetool.core.results import Results
from pledgetool.core.rows import Row

log = logging.getLogger("pledgetool")

Key = tuple[Any, ...]

_CELL = ("assembly", "session", "date", "meeting", "bill", "title", "question", "party", "member")
_ANSWER = ("stance", "basis", "stage", "rule", "result", "reason", "evidence")
_NAMES = ("bill", "title", "party")
_COMPARED = ("stance", "basis", "result", *_NAMES)


def diff_packs(
    before: PathLike,
    after: PathLike,
    inputs: Inputs,
    *,
    read: ReadOptions = ReadOptions(),
    **options: Any,
) -> Results:
    """The cells that one pack lacks, or answers otherwise. `options` are those of `stance`."""
    packs = load_pack(before), load_pack(after)
    sources, records = resolve_inputs(inputs, read)
    for source in sources:
        if source.is_pipe:
            source.spool()
    minutes: Any = sources or list(records)
    runs = [stance(minutes, rules=pack, read=read, **options) for pack in packs]
    said: set[str] = set()
    with _labelled(f"with {before}", said):
        old = dict(_cells(runs[0]))
    with _labelled(f"with {after}", said):
        pairs, compared = [], 0
        for key, now in _cells(runs[1]):
            compared += 1
            if _change(was := old.pop(key, None), now):
                pairs.append((was, now))
    gone: dict[Key, list[Row]] = {}
    for row in old.values():
        gone.setdefault(_place(row), []).append(row)
    rows = [_row(was or _take_renamed(now, gone), now) for was, now in pairs]
    removed = [_row(was, None) for left in gone.values() for was in left]
    rows += removed
    counts = Counter(row["change"] for row in rows)
    kinds = "".join(f"; {change}: {count:,}" for change, count in counts.most_common())
    log.info("%s of %s rows differ%s", f"{len(rows):,}", f"{compared + len(removed):,}", kinds)
    return Results.of(rows, runs[1].sources, runs[1].host)


@contextmanager
def _labelled(label: str, said: set[str]) -> Iterator[None]:
    """Says which run each notice is from, and leaves out those that were `said` already."""

    def relabel(record: logging.LogRecord) -> bool:
        message = record.getMessage()
        is_new = message not in said
        said.add(message)
        record.msg, record.args = f"{label}: {message}", None
        return is_new

    log.addFilter(relabel)
    try:
        yield
    finally:
        log.removeFilter(relabel)


def _cells(results: Results) -> Iterator[tuple[Key, Row]]:
    """Rows by what they are about. A `vote_id` would shift with each vote that a pack adds."""
    has_sessions = has_rows = False
    try:
        for rows in results.batches(0):
            has_sessions, has_rows = True, has_rows or bool(rows)
            seen: Counter[Key] = Counter()
            for row in rows:
                key = (*_place(row), row["bill"] or row["title"])
                seen[key] += 1
                yield (*key, seen[key]), row
    except InputError:
        # Finding no stance at all is an error for `stance`, but a fair start for a new pack.
        if has_rows or not has_sessions:
            raise


def _place(row: Row) -> Key:
    sitting = row["assembly"], row["session"], row["date"], row.get("meeting")
    return (*sitting, row["question"], row.get("member") or row["party"])


def _take_renamed(now: Row, gone: dict[Key, list[Row]]) -> Row | None:
    """The earlier row, where one pack reads more of the bill's number or title than the other."""
    left = gone.get(_place(now), [])
    for at, was in enumerate(left):
        shorter, longer = sorted((was["title"] or "", now["title"] or ""), key=len)
        if shorter and shorter in longer and not (was["bill"] and now["bill"]):
            return left.pop(at)
    return None


def _change(was: Row | None, now: Row | None) -> str | None:
    if not (was and now):
        return "added" if now else "removed"
    return next((name for name in _COMPARED if was[name] != now[name]), None)


def _row(was: Row | None, now: Row | None) -> Row:
    either = now or was or {}
    row = {"change": _change(was, now), **{name: either[name] for name in _CELL if name in either}}
    for name in _ANSWER:
        if name in either:
            row[f"{name}_before"] = was and was[name]
            row[f"{name}_after"] = now and now[name]
    return row | {f"{name}_before": was and was[name] for name in _NAMES}

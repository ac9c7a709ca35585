"""Which stances differ between two packs."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pledgetool.errors import InputError
from pledgetool.files.sources import Inputs, PathLike, ReadOptions, resolve_inputs
from pledgetool.minutes.api import stance
from pledgetool.packs import load_pack
from pledgetool.plugin import Row
from pledgetool.results import Results

log = logging.getLogger("pledgetool")

_CELL = ("assembly", "session", "date", "meeting", "bill", "title", "question", "party", "member")
_ANSWER = ("stance", "basis", "stage", "rule", "result", "reason", "evidence")
_COMPARED = ("stance", "basis", "result")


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
    rows, compared = [], 0
    with _labelled(f"with {after}", said):
        for key, new in _cells(runs[1]):
            compared += 1
            was = old.pop(key, None)
            change = next((f for f in _COMPARED if was[f] != new[f]), None) if was else "added"
            if change:
                rows.append(_row(change, was, new))
    rows += [_row("removed", was, None) for was in old.values()]
    counts = Counter(row["change"] for row in rows)
    kinds = "".join(f"; {change}: {count:,}" for change, count in counts.most_common())
    log.info("%s of %s rows differ%s", f"{len(rows):,}", f"{compared + len(old):,}", kinds)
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


def _cells(results: Results) -> Iterator[tuple[tuple[Any, ...], Row]]:
    """Rows by what they are about. A `vote_id` would shift with each vote that a pack adds."""
    has_sessions = has_rows = False
    try:
        for rows in results.batches(0):
            has_sessions, has_rows = True, has_rows or bool(rows)
            seen: Counter[tuple[Any, ...]] = Counter()
            for row in rows:
                sitting = row["assembly"], row["session"], row["date"], row.get("meeting")
                matter = row["bill"] or row["title"], row["question"]
                key = (*sitting, *matter, row.get("member") or row["party"])
                seen[key] += 1
                yield (*key, seen[key]), row
    except InputError:
        # Finding no stance at all is an error for `stance`, but a fair start for a new pack.
        if has_rows or not has_sessions:
            raise


def _row(change: str, was: Row | None, now: Row | None) -> Row:
    either = now or was or {}
    row = {"change": change, **{name: either[name] for name in _CELL if name in either}}
    for name in _ANSWER:
        if name in either:
            row[f"{name}_before"] = was and was[name]
            row[f"{name}_after"] = now and now[name]
    return row

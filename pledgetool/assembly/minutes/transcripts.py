"""Cuts minutes as printed into speeches, and a file of several days into sittings."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

from pledgetool.assembly.minutes.wraps import Cut, layout_cuts
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.records.canonical import Layout, Printed
from pledgetool.core.rows import Row

Record = tuple[str, Row]
Places = list[tuple[int, str]]

_LINE_END = re.compile(r"\r\n?|\n")


def split_transcript(records: Sequence[Record], pack: Pack) -> Iterator[list[Record]]:
    """The sittings in some `transcript` records, each as records of `speaker` and `text`."""
    blocks = list(_blocks(records))
    sitting: list[Record] = []
    spoken = False
    every_cut = layout_cuts([text for text, _ in blocks], pack)
    for (text, places), cuts in zip(blocks, every_cut, strict=True):
        for turn, starts_sitting in _turns(text, places, cuts, pack):
            if starts_sitting and spoken:
                yield sitting
                sitting, spoken = [], False
            spoken = spoken or turn[1]["speaker"] is not None
            sitting.append(turn)
    if sitting:
        yield sitting


def _blocks(records: Sequence[Record]) -> Iterator[tuple[str, Places]]:
    """The text of each run of records that continue one another, and where its places start."""
    keyed = (
        (0 if row.get("continues") else n, place, row) for n, (place, row) in enumerate(records)
    )
    for _, run in groupby(keyed, key=lambda each: each[0]):
        parts, length = [], 0
        places: Places = []
        for _, place, row in run:
            text, first = row["transcript"] + "\n", row.get("line")
            if type(first) is int:
                starts = [0, *(end.end() for end in _LINE_END.finditer(text))][:-1]
                places += [(length + at, f"line {n}") for n, at in enumerate(starts, first)]
            else:
                places.append((length, place))
            parts.append(text)
            length += len(text)
        yield "".join(parts), places


def _turns(text: str, places: Places, cuts: list[Cut], pack: Pack) -> Iterator[tuple[Record, bool]]:
    printed = Printed(text, Layout(cuts), pack)
    whole = printed.canonical()
    offsets = [at for at, _ in places]
    for mark, label, start, end, starts_sitting in _cut(whole, pack):
        spoken = whole[start:end]
        start, end = end - len(spoken.lstrip("\n")), start + len(spoken.rstrip())
        if label is None and end <= start:
            continue
        speaker = label and _LINE_END.sub("", text[slice(*printed.stretch(*label))])
        start, end = printed.stretch(start, end)
        own = cuts[bisect_left(cuts, (start, 0)) : bisect_left(cuts, (end, 0))]
        first = bisect_right(offsets, printed.stretch(mark, mark)[0] if label else start)
        layout = Layout(
            tuple((a - start, b - start) for a, b in own),
            tuple((at - start, place) for at, place in places[first : bisect_left(offsets, end)]),
        )
        row = {"speaker": speaker, "text": text[start:end], "layout": layout}
        yield (places[first - 1][1], row), starts_sitting


def _cut(text: str, pack: Pack) -> Iterator[tuple[int, tuple[int, int] | None, int, int, bool]]:
    """For each turn: its mark, its label, its start and end, and whether it opens a sitting."""
    marks: dict[int, tuple[int, tuple[int, int] | None]] = {0: (0, None)}
    for _, match in pack.find_all("heading-mark", text):
        marks[match.start()] = match.start(), None
    for _, match in pack.find_all("speaker-mark", text):
        marks[match.start()] = match.end(), match.span("speaker")
    starts = sorted(marks)
    for mark, end in zip(starts, [*starts[1:], len(text)], strict=True):
        body, label = marks[mark]
        cut = _next_sitting(text[body:end], pack)
        yield mark, label, body, end if cut is None else body + cut, False
        if cut is not None:
            yield body + cut, None, body + cut, end, True


def _next_sitting(turn: str, pack: Pack) -> int | None:
    for rule, match in pack.find_all("sitting-start", turn):
        if rule.value == "always" or pack.search("adjournment", turn, 0, match.start()):
            return match.start()
    return None

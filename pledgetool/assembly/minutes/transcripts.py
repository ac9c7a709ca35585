"""Cuts minutes as printed into speeches, and a file of several days into sittings."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from pledgetool.assembly.minutes.bold import printed_once
from pledgetool.assembly.minutes.columns import in_reading_order
from pledgetool.assembly.minutes.labels import with_speaker_marks
from pledgetool.assembly.minutes.wraps import Cut, layout_cuts
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.records.canonical import Layout, Printed
from pledgetool.core.rows import Row

Record = tuple[str, Row]
Places = list[tuple[int, str]]

_LINE_END = re.compile(r"\r\n?|\n")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)")


def split_transcript(records: Sequence[Record], pack: Pack) -> Iterator[list[Record]]:
    """The sittings in some `transcript` records, each as records of `speaker` and `text`."""
    blocks = list(_blocks(records))
    if len(blocks) == 1:
        blocks = [_rearranged(*blocks[0], pack)]
    sittings: list[list[Record]] = [[]]
    every_cut = layout_cuts([text for text, _ in blocks], pack)
    for (text, places), cuts in zip(blocks, every_cut, strict=True):
        for turn, starts_sitting in _turns(text, places, cuts, pack):
            if starts_sitting and _has_speech(sittings[-1]):
                sittings.append([])
            sittings[-1].append(turn)
    if len(sittings) > 1 and not _has_speech(sittings[-1]):  # a roll or a paper at the end
        sittings[-2:] = [sittings[-2] + sittings[-1]]
    return filter(None, sittings)


def _has_speech(sitting: Sequence[Record]) -> bool:
    return any(row["speaker"] is not None for _, row in sitting)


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


def _rearranged(text: str, places: Places, pack: Pack) -> tuple[str, Places]:
    """The text with single letters, its columns in order, and a mark before each speaker."""
    lines = _LINE.findall(text)
    starts = list(accumulate(map(len, lines), initial=0))
    lines = [line.rstrip("\r\n") for line in lines]
    rows = list(range(len(lines)))
    if bold := pack.search("overprinted", pack.alphabet.fold(text)):
        lines = [printed_once(line, pack) for line in lines]
    offsets = [at for at, _ in places]
    paged = len(places) < len(lines)  # then each place is a page
    tops = {bisect_left(starts, at) for at in offsets} if paged else set()
    if pieces := in_reading_order(lines, tops, pack):
        rows, lines = [at for at, _, _ in pieces], [lines[at][a:b] for at, a, b in pieces]
    if marked := with_speaker_marks(lines, pack):
        rows, lines = [rows[at] for at in marked], list(marked.values())
    if not (bold or pieces or marked):
        return text, places
    lines = [line + "\n" for line in lines]
    where = (places[bisect_right(offsets, starts[row]) - 1][1] for row in rows)
    return "".join(lines), list(zip(accumulate(map(len, lines), initial=0), where, strict=False))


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
    marks: dict[int, tuple[int, tuple[int, int] | None]] = {}
    for _, match in pack.find_all("heading-mark", text):
        marks[match.start()] = match.start(), None
    for _, match in pack.find_all("speaker-mark", text):
        marks[match.start()] = match.end(), match.span("speaker")
    spoken = pack.search("spoken", text) is None  # then nothing tells a speech from other lines
    opened, label, body, starts_sitting = 0, None, 0, False
    for mark, end in pairwise([*sorted(marks), len(text), len(text)]):
        cut = _next_sitting(text[body:mark], pack)
        if cut is not None:
            yield opened, label, body, body + cut, starts_sitting
            opened, label, body, starts_sitting, spoken = body + cut, None, body + cut, True, False
        following = marks.get(mark, (mark, None))
        # Before the first speech, a line of the front matter may look like a speaker's.
        if following[1] and not spoken:
            spoken = pack.search("spoken", text, following[0], end) is not None
        if following[1] and not spoken:
            continue
        yield opened, label, body, mark, starts_sitting
        opened, (body, label), starts_sitting = mark, following, False


def _next_sitting(turn: str, pack: Pack) -> int | None:
    for rule, match in pack.find_all("sitting-start", turn):
        if rule.value == "always":
            return match.start()
        if endings := pack.find_all("adjournment", turn, 0, match.start()):
            after = turn.find("\n", endings[0].match.end()) + 1
            return after if rule.value == "roll" else match.start()
    return None

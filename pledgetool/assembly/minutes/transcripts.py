"""Cuts minutes as printed into speeches, and a file of several days into sittings."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from unicodedata import east_asian_width

from pledgetool.assembly.packs import Pack
from pledgetool.core.rows import Row

Record = tuple[str, Row]

_LINE_END = re.compile(r"\r\n?|[\n\f]")
# Lines end a little short of the margin where punctuation may not start the next.
_MARGIN_SLACK = 4
_NARROWEST_PAGE = 30
_LONGEST_WRAPPED_LINE = 120


def split_transcript(records: Sequence[Record], pack: Pack) -> Iterator[list[Record]]:
    """The sittings in some `transcript` records, each as records of `speaker` and `text`."""
    sitting: list[Record] = []
    spoken = False
    for place, speaker, text, starts_sitting in _turns(records, pack):
        if starts_sitting and spoken:
            yield sitting
            sitting, spoken = [], False
        spoken = spoken or speaker is not None
        if speaker or text.strip():
            sitting.append((place, {"speaker": speaker, "text": text.strip("\n").rstrip()}))
    if sitting:
        yield sitting


def _turns(records: Sequence[Record], pack: Pack) -> Iterator[tuple[str, str | None, str, bool]]:
    lines = []
    for number, (place, row) in enumerate(records):
        first = row.get("line")
        for offset, line in enumerate(_LINE_END.split(row["transcript"])):
            block = 0 if row.get("continues") else number
            lines.append((block, f"line {first + offset}" if type(first) is int else place, line))
    margin = _margin([line for _, _, line in lines], pack)
    for _, block_lines in groupby(lines, key=lambda line: line[0]):
        text, starts, places = _join([line[1:] for line in block_lines], margin, pack)
        for start, speaker, spoken, starts_sitting in _cut(text, pack):
            yield places[bisect_right(starts, start) - 1], speaker, spoken, starts_sitting


def _cut(text: str, pack: Pack) -> Iterator[tuple[int, str | None, str, bool]]:
    marks: dict[int, tuple[int, str | None]] = {0: (0, None)}
    for _, match in pack.find_all("heading-mark", text):
        marks[match.start()] = match.start(), None
    for _, match in pack.find_all("speaker-mark", text):
        marks[match.start()] = match.end(), match["speaker"]
    starts = sorted(marks)
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        body, speaker = marks[start]
        turn = text[body:end]
        cut = _next_sitting(turn, pack)
        yield start, speaker, turn[:cut], False
        if cut is not None:
            yield body + cut, None, turn[cut:], True


def _next_sitting(turn: str, pack: Pack) -> int | None:
    for rule, match in pack.find_all("sitting-start", turn):
        if rule.value == "always" or pack.search("adjournment", turn, 0, match.start()):
            return match.start()
    return None


def _join(
    lines: Sequence[tuple[str, str]], margin: int | None, pack: Pack
) -> tuple[str, list[int], list[str]]:
    """The text with wrapped lines made whole, and where each line starts, with its place."""
    parts: list[str] = []
    starts, places, length, wrapped = [0], [lines[0][0]], 0, False
    for place, line in lines:
        if (wrapped and not line.strip()) or pack.match_at("page-mark", line):
            continue
        if parts and not (wrapped and not pack.match_at("speaker-mark", line + "\n")):
            line = "\n" + line
        elif wrapped:
            line = line.lstrip()
        starts.append(length + line.startswith("\n"))
        places.append(place)
        parts.append(line)
        length += len(line)
        wrapped = margin is not None and _wrapped_width(line.lstrip("\n"), pack) >= margin
    return "".join(parts) + "\n", starts, places


def _margin(lines: Sequence[str], pack: Pack) -> int | None:
    """The width from which a line runs on into the next; None unless the text is hard-wrapped."""
    filled = [line for line in lines if line.strip()]
    if sum(len(line) > _LONGEST_WRAPPED_LINE for line in filled) > len(filled) / 100:
        return None
    widths = Counter(_wrapped_width(line, pack) for line in filled)

    def lines_near(width: int) -> int:
        return sum(widths[width - short] for short in range(_MARGIN_SLACK + 1))

    usual = max((width for width in widths if width >= _NARROWEST_PAGE), key=lines_near, default=0)
    if not usual or lines_near(usual) < max(3, pack.setting("formats.wrapped_share") * len(filled)):
        return None
    # Digits and Latin letters are narrow, and an indent may be lost, so wrapped lines vary.
    return usual * 4 // 5


def _wrapped_width(line: str, pack: Pack) -> int:
    if len(line) > _LONGEST_WRAPPED_LINE or not pack.search("unfinished-line", line):
        return 0
    return sum(1 + (east_asian_width(character) in "WFA") for character in line)

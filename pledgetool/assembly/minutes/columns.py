"""Puts in order the text of two-column pages that was extracted row by row.

Each line is a piece of the left column, of the right, or of both with a space between. Of all the
ways to divide a page's lines, the one is taken in which the two columns read best.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pledgetool.assembly.minutes.furniture import furniture_in, width
from pledgetool.assembly.packs import Pack

#: A line of the input, and the stretch of it that is read next.
Piece = tuple[int, int, int]

_SPACE = re.compile(r"(?<=\S) +(?=\S)")
#: An indent may be lost and a font proportional, so full lines are this much shorter or longer.
_FULL, _WIDEST = 0.85, 1.2
_LEAST_GUTTERS = 3
_GUTTER_SHARE = 0.1
_SAMPLE = 1500

# What each oddity of a reading costs.
_IMPOSSIBLE = 10.0  # a speaker's mark inside a line
_LABEL_ALONE = 8.0
_ACROSS = 5.0  # a line as wide as the page
_BROKEN = 3.0  # a sentence that stops, or starts, in its middle
_ODD = 1.5
_BLANK = 1.0
_SLIGHT = 0.3


class _Text(NamedTuple):
    """What a piece is like."""

    opening: str  # the value of a column-start rule, or empty
    ending: str  # the value of a column-end rule, or runs-on
    cost: float
    first: str  # its first and last characters
    last: str


class _Column(NamedTuple):
    ending: str = ""  # of its last piece; empty at the top of the page
    blanks: int = 0  # rows since then, up to two
    last: str = ""  # the character at which it runs on


_Pairs = Set[tuple[str, str]]
"""The characters that follow each other somewhere in the minutes."""

_Division = tuple[int, int]
"""Where a line's left piece ends and its right one starts."""


class _Layout(NamedTuple):
    """What holds for all the pages."""

    margin: int  # a column's width
    right: int | None  # where the right column starts, if the lines are padded to align it
    labels_alone: bool  # a speaker's label has a line to itself
    pack: Pack


def in_reading_order(printed: Sequence[str], tops: Set[int], pack: Pack) -> list[Piece] | None:
    """The pieces of the lines, less page furniture; None unless they are interleaved columns.

    `tops` are the lines known to start a page.
    """
    lines = [pack.alphabet.fold(line).rstrip() for line in printed]
    step = len(lines) // _SAMPLE + 1
    sample = [(whole, line) for whole, line in zip(printed, lines, strict=True) if line][::step]
    gutters = [
        (width(whole[: hit.match.start()]), width(whole[: hit.match.end()]))
        for whole, line in sample
        if " " in line
        for hit in pack.find_all("gutter", line)
    ]
    if not (margin := _column_width([start for start, _ in gutters], sample)):
        return None
    ends = sorted(end for start, end in gutters if abs(start - margin) < 4 and end - start > 2)
    right = ends[len(ends) // 4] if len(ends) > len(gutters) / 2 else None
    endings = (pack.search("column-end", line.rpartition(" ")[2]) for line in lines)
    labels = sum(hit is not None and hit.rule.value == "label" for hit in endings)
    layout = _Layout(margin, right, labels >= _LEAST_GUTTERS, pack)
    pairs = set(pairwise("\n".join(lines)))
    pieces: list[Piece] = []
    for rows in _pages(printed, lines, tops, pack):
        divisions = _best([_readings(printed[at], lines[at], layout) for at in rows], pairs)
        divided = list(zip(rows, divisions, strict=True))
        evidence = sum(_evidence(printed[at], lines[at], each, layout) for at, each in divided)
        if evidence >= max(1, _GUTTER_SHARE * len(rows)):
            pieces += [(at, 0, end) for at, (end, _) in divided if end]
            pieces += [(at, s, len(lines[at])) for at, (_, s) in divided if s < len(lines[at])]
        else:
            pieces += [(at, 0, len(lines[at])) for at in rows]
    return pieces


def _pages(
    printed: Sequence[str], lines: Sequence[str], tops: Set[int], pack: Pack
) -> Iterator[list[int]]:
    """The lines of each page that hold its text. Failing other signs, empty lines part pages."""
    furniture = furniture_in(lines, pack)
    edges = furniture | {at for at, line in enumerate(printed) if at in tops or "\f" in line[:1]}
    if len(edges) < 2:
        edges |= {at for at, line in enumerate(lines) if not line}
    for start, end in pairwise(sorted({0, *edges, len(lines)})):
        yield [at for at in range(start, end) if lines[at] and at not in furniture]


def _column_width(spaces: Sequence[int], sample: Sequence[tuple[str, str]]) -> int | None:
    """The width at which many lines have a space in mid-sentence, with as much again after it."""
    gutters = Counter(spaces)
    near = {n: sum(gutters[n - short] for short in range(5)) for n in gutters}
    usual = max(near, key=lambda n: (near[n], gutters[n]), default=0)
    if not usual or near[usual] < max(_LEAST_GUTTERS, _GUTTER_SHARE * len(sample)):
        return None
    widths = [width(_SPACE.sub(" ", whole.strip())) for whole, _ in sample]
    doubled = sum(each > usual * (1 + _FULL) for each in widths)
    beyond = sum(each > usual * 2 * _WIDEST for each in widths)
    return usual if doubled > beyond * _LEAST_GUTTERS else None


_Reading = tuple[_Division, _Text | None, _Text | None]


def _readings(printed: str, line: str, layout: _Layout) -> list[_Reading]:
    """Each way to divide a line so that both pieces fit their columns."""
    end = len(line)

    def piece(start: int, stop: int) -> _Text | None:
        room = width(printed[start:stop].strip()) / layout.margin
        return _described(line[start:stop].strip(), room, layout) if room <= _WIDEST else None

    if layout.right and (aligned := _aligned(printed, line, layout.right)):
        left, right = piece(0, aligned[0]), piece(aligned[1], end)
        if (left or not aligned[0]) and (right or aligned[1] == end):
            return [(aligned, left if aligned[0] else None, right if aligned[1] < end else None)]
    whole = piece(0, end)
    readings: list[_Reading] = [
        (space.span(), left, right)
        for space in _SPACE.finditer(line)
        if not layout.pack.match_at("no-gutter", line, space.start())
        and (left := piece(0, space.start()))
        and (right := piece(space.end(), end))
    ]
    if whole:
        return [((end, end), whole, None), ((0, 0), None, whole), *readings]
    across = _described(line.strip(), 1, layout)
    return [*readings, ((end, end), across._replace(cost=across.cost + _ACROSS), None)]


def _aligned(printed: str, line: str, right: int) -> _Division | None:
    """The padding that reaches the right column."""
    if width(printed.rstrip()) < right:
        return len(line), len(line)
    for gap in re.finditer("  +", line):
        if width(printed[: gap.start()]) < right <= width(printed[: gap.end()]) + 1:
            return gap.span()
    return None


@lru_cache(maxsize=512)
def _described(text: str, room: float, layout: _Layout) -> _Text:
    """`room` is the share of a column's width that the text takes."""
    pack = layout.pack
    start, end = pack.search("column-start", text), pack.search("column-end", text)
    ending = end.rule.value if end else "runs-on" if room >= _FULL else "ends"
    cost = _BROKEN * (max(room - 1, 0) if end else abs(room - 1))
    if ending == "label":
        ending, cost = "ends", 0 if layout.labels_alone else _LABEL_ALONE
    elif ending == "ends" and not end:
        # A line of a list may stop anywhere, but prose only at the column's edge.
        cost = cost + _BLANK if pack.search("column-prose", text) else _SLIGHT + cost / 10
    for hit in pack.find_all("column-inside", text) if " " in text else ():
        cost += _IMPOSSIBLE if hit.rule.value == "never" else _BROKEN + _SLIGHT
    return _Text(start.rule.value if start else "", ending, cost, text[:1], text[-1:])


def _step(column: _Column, text: _Text | None, pairs: _Pairs) -> tuple[_Column, float]:
    """A column after one more row, and how odd that row is in it."""
    open_ = column.ending == "runs-on"
    if text is None:
        # Where the columns' lines are not level, they take turns.
        odd = (
            (_BROKEN if column.blanks else _ODD) if open_ else _SLIGHT if column.blanks else _BLANK
        )
        return column._replace(blanks=min(column.blanks + 1, 2)), odd
    odd = text.cost
    if open_:
        odd += _BROKEN * (text.opening not in ("", "goes-on"))
        odd += _SLIGHT * (-1 if (column.last, text.first) in pairs else 1)
    elif text.opening == "goes-on":
        odd += _BROKEN * bool(column.ending)
    elif text.opening == "answer":
        odd += _SLIGHT * (column.ending != "asks") + _ODD * bool(column.blanks)
    elif text.opening == "seat":
        odd += _BROKEN * (column.ending not in ("seat", ""))
    elif text.opening == "heading":
        odd += _SLIGHT * (not column.blanks)
    elif text.opening != "new":
        odd += _ODD * bool(column.blanks)
    return _Column(text.ending, 0, text.last if text.ending == "runs-on" else ""), odd


def _best(rows: Sequence[Sequence[_Reading]], pairs: _Pairs) -> list[_Division]:
    """The cheapest path through the rows' readings. Of equals, the one that keeps to the left."""
    paths: dict[tuple[_Column, _Column], tuple[float, list[_Division]]]
    paths = {(_Column(), _Column()): (0.0, [])}
    for readings in rows:
        longer: dict[tuple[_Column, _Column], tuple[float, list[_Division]]] = {}
        for (left, right), (cost, path) in paths.items():
            for division, on_left, on_right in readings:
                new_left, a = _step(left, on_left, pairs)
                new_right, b = _step(right, on_right, pairs)
                total, state = cost + a + b + (on_left is None) / 100, (new_left, new_right)
                if state not in longer or total < longer[state][0]:
                    longer[state] = total, [*path, division]
        paths = longer
    return min(paths.values())[1]


def _evidence(printed: str, line: str, division: _Division, layout: _Layout) -> int:
    """For or against a page's being in columns. A front page may be set across, with its roll."""
    (end, start), pack = division, layout.pack
    if pack.search("across-page", line):
        return -2
    if not end or start == len(line):
        return bool(layout.right and not end)
    full = width(printed[:end]) >= layout.margin * _FULL
    ended = pack.search("column-end", line[:end].strip())
    return bool(full or ended or pack.search("column-start", line[start:]))

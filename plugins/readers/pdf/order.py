"""Puts a page's lines in reading order, by cutting it along its gutters and gaps."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise, takewhile
from operator import attrgetter, itemgetter

from pledgetool.plugin import Block

from .cells import cell_rows
from .lines import LARGER, Line, body_type, is_wide

GUTTER = 0.6
SECTION_GAP = 1.6
COLUMN_WIDTH = 5
"""The least width of a gutter, gap between sections and width of a column, in ems."""
LATE_START = 30
"""How many lines one column can start below another."""
HEADING_LINES = 5
DEEPEST = 30
_YEAR = re.compile(r"20\d\d\b")


def reading_order(page: list[Line]) -> Iterator[Line]:
    for turn in sorted({line.turn for line in page}):
        for part in _at_side_headings([line for line in page if line.turn == turn]):
            for column in _columns(part, DEEPEST):
                yield from _column_lines(column)


def _column_lines(column: list[Line]) -> Iterator[Line]:
    bands = _bands(column)
    drawn = sorted(column, key=lambda line: line.index)
    # Text that flows around a picture or a quote has no straight gutter. If the file draws
    # it line under line, its own order is the best guide.
    abreast = sum(len(band) for band in bands if len(list(filter(_is_long, band))) > 1)
    downward = sum(0 < low.top - high.bottom < high.size for high, low in pairwise(drawn))
    if abreast > 5 and downward > 0.7 * len(drawn):
        for line in drawn:
            line.column = line.left, line.right
        yield from drawn
        return
    edges = min(line.left for line in column), max(line.right for line in column)
    rows = cell_rows(bands)
    for number, band in enumerate(bands):
        yield from _cell_lines(rows[number], edges) if number in rows else _band_lines(band, edges)


def _cell_lines(cells: list[list[Line]], edges: tuple[float, float]) -> Iterator[Line]:
    """Cell after cell. The figures at a row's end stay on one line, with the label's last."""
    figures = list(takewhile(_is_figure, reversed(cells[1:])))
    if len(figures) == 1 and (cells[-2][-1].text[-1] in ".。" or _YEAR.match(figures[0][0].text)):
        figures = []  # A promise with its cost or its date.
    for number, cell in enumerate(cells[: len(cells) - len(figures)]):
        cell[0].cell = number
        for line in cell:
            line.column = cell[0].left, max(one.right for one in cell)
            is_last = figures and line is cells[-len(figures) - 1][-1]
            yield _joined([line, *(one[0] for one in figures[::-1])], edges) if is_last else line


def _is_figure(cell: list[Line]) -> bool:
    return len(cell) == 1 and sum(map(str.isalpha, cell[0].text)) < 3


def _is_long(line: Line) -> bool:
    # In justified text, a long word can stand between spaces as wide as a gutter.
    ems = (line.right - line.left) / line.size
    return ems > COLUMN_WIDTH * (1 if line.text.count(" ") > 1 or is_wide(line.text[-1]) else 2)


def _columns(lines: list[Line], depth: int) -> Iterator[list[Line]]:
    gutter = _gutter(lines)
    parts = _cut(lines, gutter) if gutter is not None else _sections(lines)
    if len(parts) == 1 or not depth:
        yield lines
    else:
        for part in parts:
            yield from _columns(part, depth - 1)


def _gutter(lines: list[Line]) -> float | None:
    """The widest empty strip that has running text on both sides."""
    ordered = sorted(lines, key=attrgetter("left"))
    strips, reach = [], ordered[0].right
    for line in ordered:
        if line.left > reach:
            strips.append((line.left - reach, line.left))
        if line.right > reach:
            reach = line.right
    # A wide space in a single line is no gutter.
    if not strips or len({round(line.baseline) for line in lines}) == 1:
        return None
    long = [line.left for line in ordered if _is_long(line)]
    between = [strip for strip in strips if long and long[0] < strip[1] <= long[-1]]
    width, right = max(between, key=itemgetter(0), default=(0, None))
    return right if width > GUTTER * min(line.size for line in lines) else None


def _cut(lines: list[Line], gutter: float) -> list[list[Line]]:
    """Cuts at the gutter, unless the file's own order shows sections one above the other."""
    drawn = sorted(lines, key=lambda line: line.index)

    def crossings(side: Callable[[Line], bool]) -> int:
        return sum(side(one) != side(other) for one, other in pairwise(drawn))

    def above(y: float) -> Callable[[Line], bool]:
        return lambda line: line.top < y

    cuts: list[Callable[[Line], bool]] = [lambda line: line.left < gutter]
    for upper, lower in pairwise(_bands(lines)):
        if _gap(upper, lower) > SECTION_GAP:
            cuts.append(above(lower[0].top))
    first = min(cuts, key=crossings)
    return [list(filter(first, lines)), [line for line in lines if not first(line)]]


def _at_side_headings(lines: list[Line]) -> list[list[Line]]:
    """Headings in the margin each open the text beside them, and are no column."""
    body = body_type(lines)[0]
    margin = min(line.left for line in lines if line.size < LARGER * body)
    headings: list[list[Line]] = []
    for line in sorted((one for one in lines if one.right < margin), key=attrgetter("top")):
        if not headings or line.top - headings[-1][-1].bottom > 1.5 * line.size:
            headings.append([])
        headings[-1].append(line)
    if any(len(heading) > HEADING_LINES for heading in headings):
        return [lines]
    parts, rest = [], [line for line in lines if line.right >= margin]
    for heading in headings:
        parts += [[line for line in rest if line.bottom <= heading[0].top], heading]
        rest = [line for line in rest if line.bottom > heading[0].top]
    return [part for part in (*parts, rest) if part]


def _sections(lines: list[Line]) -> list[list[Line]]:
    """Parts one above the other, each either in columns or across the whole width."""
    bands = _bands(lines)
    sections: list[tuple[bool, list[Line]]] = []
    start = 0
    while start < len(bands):
        stop = _end_of_columns(bands, start)
        taken = [line for band in bands[start:stop] for line in band]
        in_columns = _gutter(taken) is not None
        if sections and not in_columns and not sections[-1][0]:
            sections[-1][1].extend(taken)
        else:
            sections.append((in_columns, taken))
        start = stop
    return [section for _, section in sections]


def _end_of_columns(bands: list[list[Line]], start: int) -> int:
    """How far down an empty strip runs. Columns need not start level with each other."""
    taken: list[Line] = []
    stop = start + 1
    last_start, first_end = float("-inf"), float("inf")
    for index in range(start, len(bands)):
        taken += bands[index]
        for line in bands[index]:
            last_start, first_end = max(last_start, line.left), min(first_end, line.right)
        if first_end < last_start and _gutter(taken) is not None:
            stop = index + 1
        elif stop > start + 1 or index > start + LATE_START:
            break
    # A heading under the columns belongs to what follows them.
    last = bands[stop - 1]
    heading = start + 2 < stop < len(bands) and len(last) == 1 and _gap(bands[stop - 2], last) > 1
    return stop - heading


def _bands(lines: list[Line]) -> list[list[Line]]:
    """The lines from top to bottom, grouped where they overlap in height."""
    bands: list[list[Line]] = []
    reach = float("-inf")
    for line in sorted(lines, key=lambda line: line.top):
        if line.top > reach:
            bands.append([])
        bands[-1].append(line)
        reach = max(reach, line.bottom)
    return bands


def _gap(upper: list[Line], lower: list[Line]) -> float:
    size = min(line.size for line in upper + lower)
    return (lower[0].top - max(line.bottom for line in upper)) / size


def _band_lines(band: list[Line], column: tuple[float, float]) -> Iterator[Line]:
    """Joins the pieces of each line. Where lines are tangled, the file's own order decides."""
    if len(band) == 1:
        band[0].column = column
        yield band[0]
        return
    size = max(line.size for line in band)
    level = max(line.baseline for line in band) - min(line.baseline for line in band) < 0.45 * size
    band.sort(key=lambda line: line.left if level else line.index)
    for _, group in groupby(band, lambda line: level or round(line.baseline)):
        yield _joined(list(group), column)


def _joined(pieces: list[Line], column: tuple[float, float]) -> Line:
    first, last = pieces[0], pieces[-1]
    text, hang = first.text, first.hang
    if pieces[1:] and hang is None and len(text) < 8:
        # A number that stands apart before the words numbers an item.
        counts = len(text) < 3 and text.isdecimal() and pieces[1].text[0].isalpha()
        if counts or Block(f"{text} ").has_bullet:
            text, hang = text + "." * counts, pieces[1].left
    for before, piece in pairwise(pieces):
        gap = (piece.left - before.right) / piece.size
        if piece is last and gap > 2 and piece.text.isdecimal():
            text += "\t"  # As a page number stands in the contents.
        elif gap > (0.5 if is_wide(piece.text[0]) else 0.12) or gap < -1 or hang == piece.left:
            text += " "
        text += piece.text
    longest = max(pieces, key=lambda piece: len(piece.text))
    fonts = pieces[hang is not None and first.hang is None].fonts[0], last.fonts[1]
    left, right = first.left, max(piece.right for piece in pieces)
    return replace(
        longest, text=text, left=left, right=right, hang=hang, fonts=fonts, column=column
    )

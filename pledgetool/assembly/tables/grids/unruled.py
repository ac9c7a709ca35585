"""Supplies the lines that a table leaves out, where its text shows beyond doubt where they go."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from operator import itemgetter
from statistics import median

from pledgetool.assembly.tables.grids.frames import NEAR, Frame, Position
from pledgetool.assembly.tables.grids.ink import Glyph, Line
from pledgetool.assembly.tables.grids.lettering import lines_of, size_of

#: In widths of a character, the least gap between two columns, and between two columns of marks.
_GUTTER = 0.6
_MARK_GUTTER = 0.3
_LEAST_MARKS = 2

IsMark = Callable[[str], bool]
Stretch = tuple[float, float]


def completed(frame: Frame, glyphs: Sequence[Glyph], is_sign: IsMark) -> Frame:
    """The frame with lines between the marks that stand in rank and file within one cell."""
    signs = [each for each in glyphs if is_sign(each.text)]
    if len(frame.xs) == 2 and len(signs) < _LEAST_MARKS:
        return Frame(frame.across, list(_plain_gutters(frame, glyphs)))
    frame = Frame([*frame.across, *_floors(frame, glyphs, signs)], frame.down)
    return Frame(frame.across, [*frame.down, *_walls(frame, glyphs, signs)])


def separate(frame: Frame, glyphs: Sequence[Glyph], is_sign: IsMark) -> Iterator[Frame]:
    """Tables of one width with no vertical lines look like one. A gap and a header part them."""
    start, rows = frame.ys[0], defaultdict(list)
    for glyph in filter(frame.holds, () if frame.down else glyphs):
        rows[frame.position(glyph)[0]].append(glyph)
    marks = {each for own in rows.values() for each in own if is_sign(each.text)}
    body = [row for row in sorted(rows) if _side_by_side(rows[row], marks)]
    for last, following in pairwise(body):
        header = rows.get(following - 1, [])
        columns = sorted(each.x for each in rows[following] if each in marks)
        if following - last > 2 and sum(each.x > columns[0] for each in header) > len(columns):
            yield Frame(
                [each for each in frame.across if start <= each.at <= frame.ys[last + 1]], []
            )
            start = frame.ys[last + 2]
    yield Frame([each for each in frame.across if each.at >= start], frame.down)


def _by_cell(frame: Frame, glyphs: Sequence[Glyph]) -> dict[Position, list[Glyph]]:
    cells, held = frame.cells, defaultdict(list)
    for glyph in glyphs:
        held[cells[frame.position(glyph)]].append(glyph)
    return held


def _floors(frame: Frame, glyphs: Sequence[Glyph], signs: Sequence[Glyph]) -> Iterator[Line]:
    """Between lines of marks that no rule parts, if each has its bill on the same line."""
    for _, group in groupby(sorted(signs, key=_y), key=lambda each: frame.position(each)[0]):
        lines = [line for line in lines_of(list(group)) if len(line) > _LEAST_MARKS]
        for upper, lower in pairwise(lines):
            size = size_of(upper)
            between = [each for each in glyphs if upper[0].y <= each.y <= lower[0].y]
            gaps = _gaps([(each.top, each.bottom) for each in between], size / 8)
            # A title of two lines leaves two gaps, and the rows are parted by the wider.
            gaps.sort(key=lambda gap: gap[0] - gap[1])
            if len(gaps) == 1 or (gaps and _width(gaps[0]) > 1.25 * _width(gaps[1])):
                yield Line(sum(gaps[0]) / 2, frame.xs[0], frame.xs[-1])


def _walls(frame: Frame, glyphs: Sequence[Glyph], signs: Sequence[Glyph]) -> Iterator[Line]:
    rows = {frame.position(each)[0] for each in signs}
    for band in range(len(frame.xs) - 1):
        left, right = frame.xs[band : band + 2]
        inside = [each for each in glyphs if left < each.x < right]
        by_row = defaultdict(list)
        for glyph in inside:
            by_row[frame.position(glyph)[0]].append(glyph)
        marks = {*signs}
        crowded = [row for row in sorted(rows) if _side_by_side(by_row[row], marks)]
        if not crowded or (len(frame.xs) > 2 and 2 * len(crowded) < len(rows)):
            continue
        body = [each for row in crowded for each in by_row[row]]
        size = median(size_of(by_row[row]) for row in crowded)
        stops = list(_stops(body, marks, size))
        for row, own in filter(itemgetter(1), by_row.items()):
            top, bottom = frame.ys[row : row + 2]
            parted = stops if row in crowded else _parting(own, stops, right)
            if (
                len(frame.xs) > 2
                and row < crowded[0]
                and len(lines_of(own)) == 1
                and parted != stops
            ):
                continue  # A band that has its own lines on either side.
            yield from (Line(stop, top, bottom) for stop in parted)


def _side_by_side(glyphs: Sequence[Glyph], marks: set[Glyph]) -> bool:
    """Marks on one line, without the words of a legend or the counts of a party among them."""
    own = [each for each in glyphs if each in marks]
    if len(own) < _LEAST_MARKS:
        return False
    line = max(lines_of(own), key=len)
    among = [each for each in glyphs if line[0].x < each.x < line[-1].x and each not in marks]
    apart = all(b.x - a.x > 1.15 * size_of(own) for a, b in pairwise(line))
    bare = len(among) <= len(line) and not any(each.text.isdigit() for each in among)
    return len(line) >= _LEAST_MARKS and apart and bare


def _stops(body: Sequence[Glyph], marks: set[Glyph], size: float) -> Iterator[float]:
    """The middle of each gutter. Beside a column of marks, half a step from its middle."""
    inked = _runs([(each.left, each.right) for each in body], size * _MARK_GUTTER)
    xs = {each.x for each in body if each in marks}
    marked = [any(start <= x <= end for x in xs) for start, end in inked]
    middles = [sum(run) / 2 for run, is_marks in zip(inked, marked, strict=True) if is_marks]
    step = min((b - a for a, b in pairwise(middles)), default=size * 2)
    for n, (one, other) in enumerate(pairwise(inked)):
        if marked[n] != marked[n + 1] and other[0] - one[1] > step:
            yield sum(one) / 2 + step / 2 if marked[n] else sum(other) / 2 - step / 2
        elif marked[n] or marked[n + 1] or other[0] - one[1] > size * _GUTTER:
            yield (one[1] + other[0]) / 2


def _parting(glyphs: Sequence[Glyph], stops: Sequence[float], right: float) -> list[float]:
    """Those of `stops` that cut no word of this row, nor a band that a word is centred on."""
    half = size_of(glyphs) / 2
    words = _runs([(min(g.left, g.x - half), max(g.right, g.x + half)) for g in glyphs], half / 2)
    clear = [s for s in stops if not any(a + half / 2 < s < b - half / 2 for a, b in words)]
    for start in clear:
        edges = [start]
        for word in (each for each in words if each[1] - half > start):
            end = min([*stops, right], key=lambda stop: abs(stop + edges[-1] - sum(word)))
            if end <= edges[-1] or abs(end + edges[-1] - sum(word)) > 3 * half:
                break
            edges.append(end)
        else:
            if len(edges) > 2 and edges[-1] == right and {*edges[:-1]} <= {*clear}:
                return [stop for stop in clear if stop < start or stop in edges]
    return clear


def _plain_gutters(frame: Frame, glyphs: Sequence[Glyph]) -> Iterator[Line]:
    """In a table of words alone, the gaps that run through every row."""
    rows = _by_cell(frame, glyphs)
    size = median(map(size_of, rows.values())) if len(rows) > 2 else 0
    for gap in _gaps([(each.left, each.right) for each in glyphs], size * _GUTTER) if size else ():
        yield Line(sum(gap) / 2, frame.ys[0], frame.ys[-1])


def _runs(stretches: Sequence[Stretch], least_gap: float) -> list[Stretch]:
    runs: list[Stretch] = []
    for start, end in sorted(stretches):
        if runs and start - runs[-1][1] < least_gap:
            runs[-1] = runs[-1][0], max(end, runs[-1][1])
        else:
            runs.append((start, end))
    return runs


def _gaps(stretches: Sequence[Stretch], least: float) -> list[Stretch]:
    return [(one[1], other[0]) for one, other in pairwise(_runs(stretches, least))]


def _width(stretch: Stretch) -> float:
    return stretch[1] - stretch[0]


def _y(glyph: Glyph) -> float:
    return glyph.y


def with_header(frame: Frame, glyphs: Sequence[Glyph]) -> Frame:
    """A table ruled only across often has no line above its header, which then ends at a gap."""
    if frame.down:
        return frame
    left, right, top = frame.xs[0], frame.xs[-1], frame.ys[0]
    above = [each for each in glyphs if each.y < top and left < each.x < right]
    if not above:
        return frame
    size = size_of(lines_of(above)[-1])
    start, end = _runs([(each.top, each.bottom) for each in above], size * 0.8)[-1]
    words = _runs(
        [(each.left, each.right) for each in above if each.y > start], size * _MARK_GUTTER
    )
    is_header = (
        top - end < size and len(words) > 3 and words[-1][1] - words[0][0] > (right - left) * 0.7
    )
    return Frame([Line(start - NEAR, left, right), *frame.across], []) if is_header else frame

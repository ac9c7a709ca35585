"""Finds the tables of a page by their lines, and the cells that those lines close."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from pledgetool.assembly.tables.grids.ink import Glyph, Line

#: Lines this close are one, as a double line is, and a gap this short is a dash's.
NEAR = 2.6
_SHORTEST = 4.0

Position = tuple[int, int]


@dataclass
class Frame:
    """Lines that hang together. A side that is left open ends where the lines do."""

    across: list[Line]
    down: list[Line]

    @cached_property
    def xs(self) -> list[float]:
        return _stops(self.down, self.across)

    @cached_property
    def ys(self) -> list[float]:
        return _stops(self.across, self.down)

    @property
    def area(self) -> float:
        return (self.xs[-1] - self.xs[0]) * (self.ys[-1] - self.ys[0])

    def holds(self, glyph: Glyph) -> bool:
        return self.xs[0] < glyph.x < self.xs[-1] and self.ys[0] < glyph.y < self.ys[-1]

    def position(self, glyph: Glyph) -> Position:
        return bisect_left(self.ys, glyph.y) - 1, bisect_left(self.xs, glyph.x) - 1

    @cached_property
    def cells(self) -> dict[Position, Position]:
        """For each position, the first of those that no line parts it from."""
        floors = _drawn(self.across, self.ys, self.xs)
        walls = {(row, column) for column, row in _drawn(self.down, self.xs, self.ys)}
        first = {at: at for at in product(range(len(self.ys) - 1), range(len(self.xs) - 1))}

        def root(at: Position) -> Position:
            while first[at] != at:
                at = first[at]
            return at

        for row, column in first:
            for other, lines in ((row - 1, column), floors), ((row, column - 1), walls):
                if other in first and (row, column) not in lines:
                    low, high = sorted((root(other), root((row, column))))
                    first[high] = low
        return {at: root(at) for at in first}


def frames(across: Iterable[Line], down: Iterable[Line]) -> list[Frame]:
    """Each group of lines that touch, and each stack of like horizontal lines that touch none."""
    rows, columns = joined(across), joined(down)
    found: list[tuple[Frame, set[Line]]] = []
    loose: list[Line] = []
    for line in rows:
        met = {
            each
            for each in columns
            if each.start - NEAR <= line.at <= each.end + NEAR
            and line.start - NEAR <= each.at <= line.end + NEAR
        }
        if not met:
            loose.append(line)
            continue
        touched = [each for each in found if each[1] & met]
        found = [each for each in found if not each[1] & met]
        met = met.union(*(lines for _, lines in touched))
        lines = [each for frame, _ in touched for each in frame.across]
        found.append((Frame([*lines, line], sorted(met)), met))
    return [frame for frame, _ in found] + list(_stacks(loose))


def joined(lines: Iterable[Line]) -> list[Line]:
    """Long lines from the pieces that they are drawn in, those near each other at one place."""
    levels: list[list[Line]] = []
    for line in sorted(lines):
        if levels and line.at - levels[-1][0].at <= NEAR:
            levels[-1].append(line)
        else:
            levels.append([line])
    whole: list[Line] = []
    for level in levels:
        at = level[len(level) // 2].at
        for _, start, end in sorted(level, key=lambda each: each.start):
            if whole and whole[-1].at == at and start <= whole[-1].end + NEAR:
                whole[-1] = Line(at, whole[-1].start, max(end, whole[-1].end))
            else:
                whole.append(Line(at, start, end))
    return [line for line in whole if line.end - line.start >= _SHORTEST]


def _stacks(lines: Sequence[Line]) -> Iterator[Frame]:
    stacks: list[Frame] = []
    for line in sorted(lines, key=lambda each: each.start - each.end):
        for stack in stacks:
            model = stack.across[0]
            if abs(model.end - line.end) <= NEAR and abs(model.start - line.start) <= NEAR:
                stack.across.append(line)
                break
        else:
            stacks.append(Frame([line], []))
    for stack in stacks:
        if len(stack.across) > 1:
            left, right, ys = stack.across[0].start, stack.across[0].end, stack.ys
            inside = [
                each
                for each in lines
                if ys[0] <= each.at <= ys[-1]
                and left - NEAR <= each.start < each.end <= right + NEAR
            ]
            yield Frame(inside, [])


def _stops(lines: Sequence[Line], crossing: Sequence[Line]) -> list[float]:
    stops = sorted({line.at for line in lines})
    if crossing:
        low, high = min(each.start for each in crossing), max(each.end for each in crossing)
        stops = [low] * (not stops or low < stops[0] - 2 * NEAR) + stops
        stops += [high] * (high > stops[-1] + 2 * NEAR)
    return stops


def _drawn(lines: Iterable[Line], stops: list[float], others: list[float]) -> set[Position]:
    """Each stop, with each stretch between two of `others` whose middle a line passes there."""
    middles = [(others[n] + others[n + 1]) / 2 for n in range(len(others) - 1)]
    return {
        (bisect_left(stops, line.at), stretch)
        for line in lines
        for stretch in range(bisect_left(middles, line.start), bisect_right(middles, line.end))
    }

"""A line of a page, with its place and type."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from pledgetool.plugin import Unit

LARGER = 1.12
"""Type that is this much larger is another size."""


@dataclass(slots=True)
class Line:
    """Coordinates are in points, turned so that the text is upright, with y running down."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    fonts: tuple[bytes, bytes]
    """The fonts of its first and last words."""
    turn: int
    """Quarter turns of the text."""
    height: float
    """How far down the page it is, from 0 to 1."""
    index: int
    """Its place in the order that the file draws in."""
    half: int = 0
    """1 in the later half of the page, which may be a printed page of its own."""
    hang: float | None = None
    """If it starts with a bullet, where the words start."""
    cites_note: bool = False
    cell: int | None = None
    """If it opens a cell of a table, how many cells come before that in its row."""
    page: int = 0
    printed_page: str | None = None
    column: tuple[float, float] = (0, 0)
    """The left and right of the column that it is in."""
    aside: Unit | None = None

    @property
    def top(self) -> float:
        return self.baseline - 0.7 * self.size

    @property
    def bottom(self) -> float:
        return self.baseline + 0.1 * self.size

    @property
    def indent(self) -> float:
        return self.left - self.column[0]


def same_size(one: Line, other: Line) -> bool:
    return max(one.size, other.size) < LARGER * min(one.size, other.size)


def body_type(lines: Iterable[Line]) -> tuple[float, bytes]:
    """The size that most of the text is in, and the commonest font at that size."""
    types: Counter[tuple[float, bytes]] = Counter()
    sizes: Counter[float] = Counter()
    for line in lines:
        types[line.size, line.fonts[0]] += len(line.text)
        sizes[line.size] += len(line.text)
    return max(types, key=lambda kind: (sizes[kind[0]], types[kind]), default=(0, b""))


def is_wide(character: str) -> bool:
    """Whether it is of a script that has no spaces."""
    return character > "\u2e7f" and unicodedata.east_asian_width(character) in "WF"

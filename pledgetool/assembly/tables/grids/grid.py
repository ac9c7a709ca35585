"""A table as rows of text, whatever file it came from."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


class Merged(str):
    """The text of a merged cell. The same object stands at each position that it covers."""

    __slots__ = ()


@dataclass
class Grid:
    rows: list[list[str]]
    """All of one length. An empty cell is an empty string."""
    places: list[str]
    drawn: bool = False
    """Merged cells show as such, so an empty cell does not go on from its neighbour."""


Part = Grid | str
"""A table, or a line of the text around it."""


def same_cell(one: str, other: str) -> bool:
    return one is other and isinstance(one, Merged)


def texts_of(cells: Iterable[str]) -> list[str]:
    """The text of each filled cell of a row or column, a merged one once."""
    texts: list[str] = []
    for cell in cells:
        if cell and not (texts and same_cell(cell, texts[-1])):
            texts.append(cell)
    return texts


def padded(rows: Sequence[list[str]]) -> list[list[str]]:
    width = max(map(len, rows), default=0)
    return [row if len(row) == width else row + [""] * (width - len(row)) for row in rows]

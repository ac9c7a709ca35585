"""Turns a sheet of cells into records: finds the header, and names the columns."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from pledgetool.plugin import Row, Source, is_text_name, limits

log = logging.getLogger("pledgetool")

Line = tuple[str, Sequence[Any]]
"""A row's place, and its cells."""

PREVIEW_ROWS = 20


def grid_records(
    lines: Iterable[Line], source: Source, *, ragged: bool = False
) -> Iterator[tuple[str, Row]]:
    """With `ragged`, a row may stop at its last filled cell, as in a spreadsheet."""
    filled = (line for line in lines if any(map(_filled, line[1])))
    preview: list[Line] = []
    for line in filled:
        preview.append(line)
        # A pipe need not wait. But a word on its own, such as "Sentences", may be a title.
        plain = sum(map(_filled, line[1])) > 1 or "text" in line[1]
        if len(preview) == PREVIEW_ROWS or (plain and names_text(line[1], source)):
            break
    if not preview:
        return
    index = _header_index(preview, source)
    place, header = preview[index]
    if len(header) > limits.COLUMNS:
        raise source.error(place, f"is over the limit of {limits.COLUMNS} columns")
    source.above_header[:] = [list(cells) for _, cells in preview[:index]]
    if index:
        log.info("%s: the header is at %s; what is above it is left out", source.name, place)
    names = _column_names(header)
    unnamed = [name for name, cell in zip(names, header, strict=True) if not _filled(cell)]
    width = _reach(header)
    for place, cells in chain(preview[index + 1 :], filled):
        if len(cells) != len(names):
            if ragged:
                names += [f"column_{n + 1}" for n in range(len(names), _reach(cells))]
                unnamed += [name for name in names[len(header) :] if name not in unnamed]
            elif len(cells) < width or _reach(cells) > len(names):
                source.bad_record(place, f"has {len(cells)} cells, but the header has {width}")
                continue
            cells = [*cells, *[None] * (len(names) - len(cells))]
        elif cells == header:
            continue  # Files that were joined repeat their header.
        row = {name: None if cell == "" else cell for name, cell in zip(names, cells, strict=False)}
        for name in unnamed:
            if row[name] is None:
                del row[name]
        yield place, row


def names_text(cells: Sequence[Any], source: Source) -> bool:
    """Whether this is the header of a table of text."""
    chosen = source.options.text_column
    words = [cell for cell in cells if isinstance(cell, str)]
    if chosen:
        return chosen.lower() in (word.strip().lower() for word in words)
    return any(map(is_text_name, words)) and all(len(word) < 80 for word in words)


def _filled(cell: Any) -> bool:
    return bool(cell.strip()) if isinstance(cell, str) else cell is not None


def _reach(cells: Sequence[Any]) -> int:
    return next((n for n in range(len(cells), 0, -1) if _filled(cells[n - 1])), 0)


def _header_index(preview: list[Line], source: Source) -> int:
    """Titles and notes above a table fill few of its columns."""
    counts = [sum(map(_filled, cells)) for _, cells in preview]
    named = [
        index
        for index, (_, cells) in enumerate(preview)
        if names_text(cells, source) and max([0, *counts[:index]]) < max(counts[index], 3)
    ]
    if named:
        return max(named, key=counts.__getitem__)
    widest = max(counts)
    for index, (count, (_, cells)) in enumerate(zip(counts, preview, strict=True)):
        # pandas and R leave the first column unnamed.
        if count > widest / 2 or (count == widest - 1 and not _filled(cells[0])):
            return index
    return 0


def _column_names(header: Sequence[Any]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = " ".join(str(cell).split()) if _filled(cell) else f"column_{number}"
        while name in names:
            name = f"{name}_{number}"
        names[name] = None
    return list(names)

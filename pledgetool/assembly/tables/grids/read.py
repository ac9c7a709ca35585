"""Reads a file's tables through the reader for its format."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.tables.grids.grid import Grid, Merged, Part, padded
from pledgetool.core.errors import blame
from pledgetool.core.files.sources import Source
from pledgetool.core.hooks import Reader, Sheet
from pledgetool.core.rows import Row

Records = Callable[[], Iterable[tuple[str, Row]]]


def read_grids(source: Source, reader: Reader, pack: Pack, records: Records) -> Iterator[Part]:
    """`records` gives the rows of a format that has no cells, such as JSON."""
    if reader.name == "pdf":
        from pledgetool.assembly.tables.grids.pdf import pdf_parts

        yield from pdf_parts(source, pack)
    elif reader.name == "html":
        from pledgetool.assembly.tables.grids.html import html_parts

        yield from html_parts(source)
    elif reader.sheets:
        with blame(f"reader {reader.name!r}"):
            sheets = list(reader.sheets(source))
        for sheet in sheets:
            yield from filter(None, [sheet.name])
            yield _of_sheet(sheet)
    else:
        for names, alike in groupby(records(), key=lambda record: list(record[1])):
            places, rows = zip(*alike, strict=True)
            cells = [[_text(cell) for cell in row.values()] for row in rows]
            yield Grid([names, *cells], [places[0], *places])


def _of_sheet(sheet: Sheet) -> Grid:
    rows = padded([[_text(cell) for cell in cells] for _, cells in sheet.rows])
    for top, left, bottom, right in sheet.merged:
        if top < len(rows) and left < len(rows[top]):
            cell = Merged(rows[top][left])
            for row in rows[top:bottom]:
                row[left:right] = [cell] * len(row[left:right])
    return Grid(rows, [place for place, _ in sheet.rows])


def _text(cell: Any) -> str:
    return "" if cell is None else str(cell).strip()

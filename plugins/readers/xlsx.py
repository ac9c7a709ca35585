"""Excel workbooks."""

from __future__ import annotations

import logging
import re
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from pledgetool.plugin import Row, Sheet, Source, limits, plain_value, restore_results

from .archive import open_archive
from .grid import PREVIEW_ROWS, Line, grid_records, names_text

log = logging.getLogger("pledgetool")

_MERGE = re.compile(rb'mergeCell ref="([A-Z]+[0-9]+:[A-Z]+[0-9]+)"')


@contextmanager
def _opened(source: Source) -> Iterator[Any]:
    # openpyxl warns of styles and extensions that it drops, which do not affect values.
    warnings.filterwarnings("ignore", module="openpyxl")
    with open_archive(source, "XLSX", limits.XLSX_BYTES) as stream, source.parsing("XLSX"):
        yield openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)


def sheets(source: Source) -> Iterator[Sheet]:
    with _opened(source) as book:
        for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
            rows = list(_rows(sheet, source))
            numbers = [int(place.rpartition(" ")[2]) for place, _ in rows]
            # openpyxl gives the merges only if it loads every cell that they cover.
            with sheet._get_source() as xml:
                areas = [range_boundaries(each.decode()) for each in _MERGE.findall(xml.read())]
            merged = [
                (bisect_left(numbers, top), left - 1, bisect_right(numbers, bottom), right)
                for left, top, right, bottom in areas
            ]
            yield Sheet(sheet.title, rows, merged)


def read_xlsx(source: Source) -> Iterator[tuple[str, Row]]:
    with _opened(source) as book:
        sheets, of_text = _tables(book, source)
        for sheet in sheets:
            records = grid_records(_rows(sheet, source), source, ragged=True)
            for place, row in restore_results(records, from_text=False):
                if of_text and len(sheets) > 1 and not any("doc" in name.lower() for name in row):
                    row["doc_id"] = f"{source.stem}/{sheet.title}"
                yield place, row


def _tables(book: Any, source: Source) -> tuple[list[Any], bool]:
    """The sheets with a text column or, failing those, the ones with several columns."""
    previews = {
        sheet: list(islice(_rows(sheet, source), PREVIEW_ROWS)) for sheet in book.worksheets
    }
    filled = [sheet for sheet, preview in previews.items() if preview]
    shown = [sheet for sheet in filled if sheet.sheet_state == "visible"]
    of_text = [s for s in shown if any(names_text(cells, source) for _, cells in previews[s])]
    wide = [s for s in shown if any(len(cells) - cells.count(None) > 1 for _, cells in previews[s])]
    chosen = of_text or wide or shown
    for sheet in filled:
        if sheet not in chosen:
            cause = "it has no table of the same kind" if sheet in shown else "it is hidden"
            log.warning("%s: sheet %r is left out: %s", source.name, sheet.title, cause)
    return chosen, bool(of_text)


def _rows(sheet: Any, source: Source) -> Iterator[Line]:
    sheet.reset_dimensions()  # Some programs state too small a size.
    for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
        if number > limits.SHEET_ROWS:
            raise source.error(f"sheet {sheet.title}", f"is over {limits.SHEET_ROWS:,} rows long")
        if cells.count(None) < len(cells):
            values = [unescape(c) if isinstance(c, str) else plain_value(c) for c in cells]
            yield f"sheet {sheet.title}, row {number}", values

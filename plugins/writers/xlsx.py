"""Excel workbooks. Text is stored as text, so it is never run as a formula."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

import xlsxwriter

from pledgetool.plugin import PledgetoolError, Row, flatten, for_sheet, limits

from .spool import Spool, spooled

CELL_CHARACTERS = 32_767
EXACT_INTEGERS = 10**15
WIDE_COLUMNS = ("text", "title", "_quote")
_FIX = "which is more than Excel can hold. Write CSV, Parquet or JSONL instead"


def write_xlsx(rows: Iterable[Row], stream: BinaryIO) -> None:
    with spooled(_counted(rows)) as spool, tempfile.TemporaryDirectory() as folder:
        if len(spool.columns) > limits.COLUMNS:
            raise PledgetoolError(f"the results have {len(spool.columns):,} columns, {_FIX}")
        path = Path(folder, "results.xlsx")
        with xlsxwriter.Workbook(path, {"constant_memory": True, "tmpdir": folder}) as book:
            _fill(book.add_worksheet("results"), spool, book.add_format({"bold": True}))
        with path.open("rb") as written:
            shutil.copyfileobj(written, stream)


def _counted(rows: Iterable[Row]) -> Iterator[Row]:
    for number, row in enumerate(rows, 1):
        if number >= limits.SHEET_ROWS:
            raise PledgetoolError(f"the results have over {number - 1:,} rows, {_FIX}")
        yield for_sheet(flatten(row))


def _fill(sheet: Any, spool: Spool, bold: Any) -> None:
    sheet.freeze_panes(1, 0)
    for column, name in enumerate(spool.columns):
        sheet.set_column(column, column, 70 if name.endswith(WIDE_COLUMNS) else 14)
        _write_text(sheet, 0, column, name, bold)
    for number, row in enumerate(spool, 1):
        for column, name in enumerate(spool.columns):
            value = row.get(name)
            if isinstance(value, bool):
                sheet.write_boolean(number, column, value)
            elif isinstance(value, float) or (
                isinstance(value, int) and abs(value) < EXACT_INTEGERS
            ):
                sheet.write_number(number, column, value)
            elif value is not None:
                _write_text(sheet, number, column, str(value))


def _write_text(sheet: Any, number: int, column: int, text: str, style: Any = None) -> None:
    # Excel counts UTF-16 units, of which an emoji has two.
    if (length := len(text.encode("utf-16-le", "replace")) // 2) > CELL_CHARACTERS:
        raise PledgetoolError(f"row {number} has a text of {length:,} characters, {_FIX}")
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup, and leave it unescaped.
        sheet.write_rich_string(number, column, text[:1], text[1:2], text[2:])
    else:
        sheet.write_string(number, column, text, style)

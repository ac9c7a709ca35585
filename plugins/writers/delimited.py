"""CSV and TSV with flat columns, for R, pandas and spreadsheets."""

from __future__ import annotations

import codecs
import csv
from collections.abc import Iterable
from typing import Any, BinaryIO

from pledgetool.plugin import Row, defuse, flatten, for_sheet

from .spool import spooled


def write_csv(rows: Iterable[Row], stream: BinaryIO, delimiter: str = ",") -> None:
    with spooled(map(for_sheet, map(flatten, rows))) as spool:
        # Excel garbles UTF-8 that has no byte order mark, but a pipe is better without.
        if not spool.ascii and stream.seekable():
            stream.write(codecs.BOM_UTF8)
        writer = csv.writer(codecs.getwriter("utf-8")(stream), delimiter=delimiter)
        if spool.columns:
            writer.writerow(map(defuse, spool.columns))
        writer.writerows([_cell(row.get(name)) for name in spool.columns] for row in spool)


def write_tsv(rows: Iterable[Row], stream: BinaryIO) -> None:
    write_csv(rows, stream, "\t")


def _cell(value: Any) -> Any:
    if type(value) is str:
        return defuse(value)
    return str(value).upper() if type(value) is bool else value

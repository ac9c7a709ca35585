"""CSV and TSV, as spreadsheets and people write them."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from pledgetool.plugin import Row, Sheet, Source, limits, restore_results

from .grid import PREVIEW_ROWS, Line, grid_records, names_text

DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[\r\n]')


def read_csv(source: Source) -> Iterator[tuple[str, Row]]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_BYTES))
    records = grid_records(_rows(source, _delimiter(source)), source)
    return restore_results(records, from_text=True)


read_tsv = read_csv


def sheets(source: Source) -> Iterator[Sheet]:
    yield Sheet("", list(_rows(source, _delimiter(source))))


def _delimiter(source: Source) -> str:
    if hint := _EXCEL_HINT.match(source.head_text):
        return hint[1]

    def fit(delimiter: str) -> tuple[int, int, int]:
        lines = io.StringIO(source.head_text, newline="")
        rows = [row for row in islice(csv.reader(lines, delimiter=delimiter), PREVIEW_ROWS) if row]
        header = max((len(row) for row in rows if names_text(row, source)), default=0)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return header, *max(((count, width) for width, count in widths.items()), default=(0, 0))

    fits = {delimiter: fit(delimiter) for delimiter in DELIMITERS}
    best = max(fits, key=fits.__getitem__)
    # In a file of one column, commas belong to the text.
    return _NO_DELIMITER if fits[best][0] == 1 else best


def _rows(source: Source, delimiter: str) -> Iterator[Line]:
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in source.lines():
            taken.append(line)
            yield line

    spaced = f'{delimiter} "' in source.head_text or re.match(r"\w+, \w+, ", source.head_text)
    reader = csv.reader(lines(), delimiter=delimiter, strict=True, skipinitialspace=bool(spaced))
    width = 0
    while True:
        first = reader.line_num + 1
        taken.clear()
        try:
            rows = [next(reader)]
        except StopIteration:
            return
        except csv.Error as error:
            if "limit" in str(error) or not (rows := _unquoted(taken, delimiter, width)):
                source.bad_record(f"line {first}", _cause(error, first, reader.line_num))
                continue
        if len(taken) > 1 and delimiter == "\t":
            rows = _unquoted(taken, delimiter, width) or rows
        if first > 1 or not _EXCEL_HINT.match(taken[0]):
            width = max(width, len(rows[0]))
            yield from ((f"line {number}", cells) for number, cells in enumerate(rows, first))


def _unquoted(lines: list[str], delimiter: str, width: int) -> list[list[str]]:
    """Files with tabs, or of one column, are often written without quoting.

    Their quotes are the text's own where each line that a quote takes in is a whole record.
    """
    if delimiter not in ("\t", _NO_DELIMITER):
        return []
    rows = [line.rstrip("\r\n").split(delimiter) for line in lines]
    whole = width > 1 and all(len(cells) == width for cells in rows if cells != [""])
    return rows if whole or len(rows) == 1 else []


def _cause(error: csv.Error, first: int, last: int) -> str:
    if "limit" in str(error):
        return f"has a cell longer than the limit of {limits.megabytes(limits.LINE_BYTES)}"
    extent = f", and takes in the lines up to {last}" if last > first else ""
    return f"has a quote that is not closed properly{extent}"

"""The headers and cells of vote tables and rosters, as people write them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date as Date
from datetime import timedelta
from functools import lru_cache
from typing import Any
from unicodedata import combining, normalize

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.records.canonical import compact
from pledgetool.assembly.records.dates import parse_date
from pledgetool.core.errors import InputError
from pledgetool.core.files.sources import PathLike, ReadOptions, Source, find_sources
from pledgetool.core.host import Host
from pledgetool.core.reading import read_table
from pledgetool.core.rows import Row

_UNNAMED = re.compile(r"column_([1-9][0-9]*)")
_COMPACT_DATE = re.compile(r"([12]\d{3})(\d\d)(\d\d)")
# A spreadsheet's date that has lost its format is a count of days.
_SERIAL_DATE = re.compile(r"[2-6][0-9]{4}(\.0)?")
_SERIAL_EPOCH = Date(1899, 12, 30)


@dataclass(frozen=True)
class TableRow:
    source: Source
    pack: Pack
    place: str
    cells: Row
    """By the headers as written."""
    fields: Row
    """The cells of the columns that the pack knows, by its names for them."""

    def text(self, field: str) -> str | None:
        return cell_text(self.fields.get(field), self.pack)

    def date(self, field: str) -> str | None:
        written = self.text(field)
        date = written and cell_date(written, self.pack)
        if written and not date:
            raise self.error(f"{written[:40]!r} is not a date. Write it like 2020-03-27")
        return date

    def error(self, cause: str) -> InputError:
        return self.source.error(self.place, cause)


def table_sources(
    tables: PathLike | Source | Iterable[PathLike | Source], read: ReadOptions = ReadOptions()
) -> list[Source]:
    """Each file, also of folders. `--input-format` and `--encoding` are for the minutes."""
    given = [tables] if isinstance(tables, str | os.PathLike | Source) else tables
    return find_sources(given, ReadOptions(skip_bad=read.skip_bad))


def table_rows(source: Source, host: Host | None, pack: Pack) -> Iterator[TableRow]:
    for place, cells in read_table(source, host or Host()):
        fields: Row = {}
        above = source.above_header
        if above:
            cells = {_upper_header(header, above[-1], pack): cell for header, cell in cells.items()}
        for header, value in cells.items():
            # Of two columns with one meaning, the later is the fuller: a row's number comes first.
            if (field := column(header, pack)) and (value is not None or field not in fields):
                fields[field] = value
        yield TableRow(source, pack, place, cells, fields)


def _upper_header(header: str, above: list[Any], pack: Pack) -> str:
    """In a header of two rows, a cell that spans both has its words in the upper one."""
    unnamed = _UNNAMED.fullmatch(header)
    cell = above[int(unnamed[1]) - 1 :][:1] if unnamed else []
    return (cell_text(cell[0], pack) if cell else None) or header


@lru_cache(maxsize=4096)
def column(header: str, pack: Pack) -> str | None:
    return meaning("column", re.sub(r"[\W_]", "", header.lower()), pack)


@lru_cache(maxsize=4096)
def meaning(kind: str, text: str | None, pack: Pack) -> str | None:
    """The value of the first rule of `kind` that matches, whatever the text's spacing and width."""
    hit = pack.search(kind, compact(text))
    return hit.rule.value if hit else None


def cell_text(value: Any, pack: Pack) -> str | None:
    return None if value is None else _text(str(value), pack)


@lru_cache(maxsize=4096)
def _text(written: str, pack: Pack) -> str | None:
    text = " ".join(written.split())
    # NFC would also change the kanji of some names, so it is used only where it is needed.
    text = normalize("NFC", text) if any(map(combining, text)) else text
    return text if meaning("cell-blank", text, pack) is None else None


def cell_date(written: str, pack: Pack) -> str | None:
    if _SERIAL_DATE.fullmatch(written):
        return (_SERIAL_EPOCH + timedelta(int(float(written)))).isoformat()
    return parse_date(_COMPACT_DATE.sub(r"\1-\2-\3", written), pack)


@lru_cache(maxsize=4096)
def voter_name(text: str, pack: Pack) -> str:
    """A party's or member's name, without the seat count or footnote that a table adds."""
    return pack.rewrite("voter-noise", text.strip())

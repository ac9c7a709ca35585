"""Reads the small tables that go with manifestos: cabinets, surveys and known positions."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pledgetool.core.errors import InputError
from pledgetool.core.files.sources import Source
from pledgetool.core.host import Host
from pledgetool.core.reading import read_table
from pledgetool.manifesto.identity import read_date
from pledgetool.manifesto.scores.saved import read_number
from pledgetool.manifesto.text.fields import plain_name, whole_number


@dataclass(frozen=True)
class Entry:
    """One row. A field has the values of all the columns that can hold it, best first."""

    place: str
    values: dict[str, list[str]]

    def text(self, field: str) -> str:
        return next(iter(self.values[field]), "")

    def number(self, field: str) -> float:
        try:
            if math.isfinite(number := read_number(self.text(field).removesuffix("%"))):
                return number
        except ValueError:
            pass
        raise InputError(f"{self.place}: {field} {self.text(field)!r} is not a number")

    def date(self, field: str) -> tuple[int, int | None]:
        if found := read_date(self.text(field)):
            return found
        raise InputError(
            f"{self.place}: {field} {self.text(field)!r} has no four-digit year. "
            "Write it like 2010 or 2010-05-11"
        )


def read_entries(
    source: Source, host: Host, fields: Mapping[str, Sequence[str]], required: Sequence[str]
) -> Iterator[Entry]:
    """`fields` gives the other names that each field's column can have."""
    empty = True
    for place, row in read_table(source, host):
        cells = {plain_name(column): value for column, value in row.items()}
        columns = {
            field: [name for name in (field, *others) if name in cells]
            for field, others in fields.items()
        }
        if missing := [field for field in required if not columns[field]]:
            names = " or ".join([missing[0], *fields[missing[0]]])
            raise source.error(place, f"has no column {names} (its columns: {', '.join(row)})")
        empty = False
        values = {field: _texts([cells[n] for n in names]) for field, names in columns.items()}
        yield Entry(f"{source.name}, {place}", values)
    if empty:
        raise source.error(None, f"needs rows with {', '.join(required)}")


def _texts(cells: list[object]) -> list[str]:
    texts = (str(whole_number(cell)).strip() for cell in cells if cell is not None)
    return [text for text in texts if text.upper() not in ("", "NA", "N/A", "NAN")]

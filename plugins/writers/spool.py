"""Holds rows on disk until all their columns are known."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO

import orjson

from pledgetool.plugin import Row

from .json_rows import json_line


@dataclass
class Spool:
    file: IO[bytes]
    columns: list[str] = field(default_factory=list)
    ascii: bool = True

    def __iter__(self) -> Iterator[Row]:
        self.file.seek(0)
        return map(orjson.loads, self.file)

    def add_columns(self, names: Iterable[str]) -> None:
        """A new column goes after the one before it in its row, so that related ones adjoin."""
        known, previous = set(self.columns), None
        for name in names:
            if name not in known:
                self.columns.insert(
                    0 if previous is None else self.columns.index(previous) + 1, name
                )
            previous = name


@contextmanager
def spooled(rows: Iterable[Row]) -> Iterator[Spool]:
    with tempfile.TemporaryFile() as file:
        spool, known = Spool(file), set[str]()
        for row in rows:
            if not known.issuperset(row):
                spool.add_columns(row)
                known.update(row)
            line = json_line(row)
            spool.ascii = spool.ascii and line.isascii()
            file.write(line)
        yield spool

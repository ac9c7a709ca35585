"""Stance rows that an earlier run saved, in any format and of any version."""

from __future__ import annotations

from collections.abc import Iterator

from pledgetool.core.files.sources import Source
from pledgetool.core.host import Host
from pledgetool.core.reading import choose_reader, read_table
from pledgetool.core.rows import Row

_MARKS = ("stance", "made_by")


def holds_saved_stances(source: Source, host: Host) -> bool:
    if not source.head.startswith((b"PK", b"PAR1")):
        first = source.head_text.lstrip()
        first = first if first.startswith(("[", "{")) else first.partition("\n")[0]
        return "pledgetool/" in source.head_text and all(name in first for name in _MARKS)
    source.spool()
    reader = choose_reader(source, host)
    _, row = next(reader.read(source) if reader else iter(()), ("", {}))
    return all(name in row for name in _MARKS)


def saved_stances(source: Source, host: Host) -> Iterator[Row]:
    return (row for _, row in read_table(source, host))

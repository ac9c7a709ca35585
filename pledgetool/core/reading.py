"""Reads any file of records through the reader plugins."""

from __future__ import annotations

import logging
from collections.abc import Iterator

from pledgetool.core.errors import blame
from pledgetool.core.files.blocks import Block
from pledgetool.core.files.sources import Source
from pledgetool.core.hooks import Reader
from pledgetool.core.host import Host
from pledgetool.core.rows import Row

log = logging.getLogger("pledgetool")


def read_table(source: Source, host: Host) -> Iterator[tuple[str, Row]]:
    """Each row with its place, such as `line 3`. An empty cell is None.

    Other cells of a CSV file are strings, except in our own results, which get their types back.
    """
    for place, row in read_records(source, host):
        if isinstance(row.get("text"), Block):
            raise source.error(None, "is not a table. Give CSV, TSV, XLSX, Parquet or JSONL")
        yield place, row


def read_records(source: Source, host: Host) -> Iterator[tuple[str, Row]]:
    """The rows of a table, or the blocks of a document."""
    reader = choose_reader(source, host)
    if reader is None:
        return
    empty = True
    with blame(host.describe("readers", reader.name)):
        for record in reader.read(source) if source.head else ():
            empty = False
            yield record
    if not source.report_skipped() and empty:
        log.warning("%s is empty: it has no records", source.name)


def choose_reader(source: Source, host: Host) -> Reader | None:
    """None, after a warning, for a file in a folder that no reader accepts."""
    if source.options.input_format:
        named: Reader = host.find("readers", source.options.input_format)
        return named
    for reader in host.readers().values():
        with blame(host.describe("readers", reader.name)):
            if reader.accepts(source):
                return reader
    cause = f"is in none of the formats {', '.join(host.readers())}"
    if not source.in_folder:
        raise source.error(None, f"{cause}. Convert it, or name one with --input-format")
    log.warning("%s is left out: it %s", source.name, cause)
    return None

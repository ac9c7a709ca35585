"""Parquet."""

from __future__ import annotations

from collections.abc import Iterator

from pledgetool import limits, plain_value, restore_results
from pledgetool.plugin import Row, Source, needs_extra


def read_parquet(source: Source) -> Iterator[tuple[str, Row]]:
    return restore_results(_records(source), from_text=False)


def _records(source: Source) -> Iterator[tuple[str, Row]]:
    with needs_extra("parquet"):
        import pyarrow.parquet

    source.spool()
    with source.open() as stream, source.parsing("Parquet"):
        file = pyarrow.parquet.ParquetFile(stream, buffer_size=limits.MEGABYTE, pre_buffer=False)
        rows = (
            row for batch in file.iter_batches(1024, use_threads=False) for row in batch.to_pylist()
        )
        for number, row in enumerate(rows, 1):
            yield f"row {number}", plain_value(row)

"""Parquet."""

from __future__ import annotations

import os
from collections.abc import Iterator

from pledgetool.plugin import Row, Source, limits, needs_extra, plain_value, restore_results


def read_parquet(source: Source) -> Iterator[tuple[str, Row]]:
    return restore_results(_records(source), from_text=False)


def _records(source: Source) -> Iterator[tuple[str, Row]]:
    with needs_extra("parquet"):
        import pyarrow.parquet

    source.spool()
    with source.open() as stream, source.parsing("Parquet"):
        file = pyarrow.parquet.ParquetFile(stream, buffer_size=limits.MEGABYTE, pre_buffer=False)
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        size = sum(group.total_byte_size for group in groups)
        if size > max(limits.FREE_BYTES, limits.ZIP_RATIO * stream.seek(0, os.SEEK_END)):
            raise source.error(
                None, f"unpacks to over the limit of {limits.ZIP_RATIO} times its size"
            )
        rows = (
            row for batch in file.iter_batches(1024, use_threads=False) for row in batch.to_pylist()
        )
        for number, row in enumerate(rows, 1):
            yield f"row {number}", plain_value(row)

"""Parquet."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any

from pledgetool.plugin import Row, Source, limits, needs_extra, plain_value, restore_results


def read_parquet(source: Source) -> Iterator[tuple[str, Row]]:
    return restore_results(_records(source), from_text=False)


def _records(source: Source) -> Iterator[tuple[str, Row]]:
    with needs_extra("parquet"):
        import pyarrow.parquet

    source.spool()
    with source.open() as stream, source.parsing("Parquet"):
        limit = max(limits.FREE_BYTES, limits.ZIP_RATIO * stream.seek(0, os.SEEK_END))
        too_large = source.error(
            None, f"unpacks to over the limit of {limits.ZIP_RATIO} times its size"
        )
        about = pyarrow.parquet.read_metadata(stream)
        if sum(about.row_group(n).total_byte_size for n in range(about.num_row_groups)) > limit:
            raise too_large
        # A value that is stored once may stand in every row, so it is counted before it is copied.
        columns = [about.schema.column(n).path for n in range(about.num_columns)]
        file = pyarrow.parquet.ParquetFile(
            stream, read_dictionary=columns, buffer_size=limits.MEGABYTE, pre_buffer=False
        )
        number = size = 0
        for batch in file.iter_batches(1024, use_threads=False):
            size += sum(map(_unpacked_size, batch.columns))
            if size > limit:
                raise too_large
            for row in batch.to_pylist():
                number += 1
                yield f"row {number}", plain_value(row)


def _unpacked_size(array: Any) -> int:
    from pyarrow import compute, types

    if types.is_dictionary(array.type):
        lengths = compute.binary_length(array.dictionary).take(array.indices)
        return int(compute.sum(lengths).as_py() or 0)
    if types.is_struct(array.type):
        return sum(map(_unpacked_size, array.flatten()))
    return _unpacked_size(array.values) if types.is_nested(array.type) else int(array.nbytes)

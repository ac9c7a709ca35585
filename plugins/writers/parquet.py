"""Parquet, with lists and objects as nested columns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, BinaryIO

from pledgetool.plugin import Row, needs_extra

from .json_rows import json_line
from .spool import Spool, spooled

with needs_extra("parquet"):
    import pyarrow
    import pyarrow.parquet

BATCH_ROWS = 16_384


def write_parquet(rows: Iterable[Row], stream: BinaryIO) -> None:
    with spooled(rows) as spool:
        types = dict.fromkeys(spool.columns, pyarrow.null())
        for batch in _batches(spool):
            types = {name: _widened(types[name], values) for name, values in batch.items()}
        # A column that has no one type, or no value at all, is text.
        as_text = {name for name, kind in types.items() if kind in (None, pyarrow.null())}
        schema = pyarrow.schema(types | dict.fromkeys(as_text, pyarrow.string()))
        with pyarrow.parquet.ParquetWriter(stream, schema) as writer:
            for batch in _batches(spool):
                batch |= {name: list(map(_text, batch[name])) for name in as_text}
                writer.write_table(pyarrow.table(batch, schema=schema))


def _batches(spool: Spool) -> Iterator[dict[str, list[Any]]]:
    rows = iter(spool)
    while batch := list(islice(rows, BATCH_ROWS)):
        yield {name: [row.get(name) for row in batch] for name in spool.columns}


def _widened(known: Any, values: list[Any]) -> Any:
    """The type that holds these values as well as the earlier ones, if Parquet has one."""
    kinds = set(map(type, values)) - {type(None)}
    if known is None or (len(kinds) > 1 and kinds != {int, float}):
        return None
    try:
        schemas = [pyarrow.schema({"": kind}) for kind in (known, pyarrow.array(values).type)]
        wide = pyarrow.unify_schemas(schemas, promote_options="permissive").types[0]
    except (pyarrow.ArrowException, OverflowError):
        return None
    return None if "struct<>" in str(wide) else wide


def _text(value: Any) -> str | None:
    return value if value is None or isinstance(value, str) else json_line(value).decode()[:-1]

"""The built-in output formats."""

from collections.abc import Iterable
from typing import BinaryIO

from pledgetool.plugin import Row, Writer, hookimpl


def write_jsonl(rows: Iterable[Row], stream: BinaryIO) -> None:
    import orjson

    for row in rows:
        stream.write(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE))


@hookimpl
def pledgetool_writers() -> list[Writer]:
    return [Writer("jsonl", write_jsonl, (".jsonl", ".ndjson"))]

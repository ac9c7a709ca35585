"""JSON Lines, and one JSON array."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import BinaryIO

import orjson

from pledgetool.plugin import Row, plain_value

json_line = partial(
    orjson.dumps, default=plain_value, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_NON_STR_KEYS
)


def write_jsonl(rows: Iterable[Row], stream: BinaryIO) -> None:
    for row in rows:
        stream.write(json_line(row))


def write_json(rows: Iterable[Row], stream: BinaryIO) -> None:
    stream.write(b"[")
    for number, row in enumerate(rows):
        stream.write((b",\n" if number else b"\n") + json_line(row)[:-1])
    stream.write(b"\n]\n")

"""The built-in output formats. Each is imported only when it is used."""

from __future__ import annotations

from collections.abc import Iterable
from importlib import import_module
from typing import BinaryIO

from pledgetool.plugin import Row, Writer, hookimpl

# Each format's module and extensions.
FORMATS = {
    "jsonl": ("json_rows", (".jsonl", ".ndjson")),
    "json": ("json_rows", (".json",)),
    "csv": ("delimited", (".csv",)),
    "tsv": ("delimited", (".tsv",)),
    "xlsx": ("xlsx", (".xlsx",)),
    "parquet": ("parquet", (".parquet",)),
    "matrix": ("matrix", (".matrix.csv",)),
    "matrix-xlsx": ("matrix", (".matrix.xlsx",)),
    "popolo": ("popolo", (".popolo.json",)),
}


def _writer(name: str, module: str, extensions: tuple[str, ...]) -> Writer:
    def write(rows: Iterable[Row], stream: BinaryIO) -> None:
        function = f"write_{name.replace('-', '_')}"
        getattr(import_module(f"{__name__}.{module}"), function)(rows, stream)

    return Writer(name, write, extensions, binary=extensions[0].endswith((".xlsx", ".parquet")))


@hookimpl
def pledgetool_writers() -> list[Writer]:
    return [_writer(name, *details) for name, details in FORMATS.items()]

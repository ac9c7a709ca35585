"""The built-in readers of tables and documents. Each is imported only when a file needs it."""

from __future__ import annotations

from collections.abc import Iterator
from importlib import import_module

from pledgetool.plugin import Reader, Row, Sheet, Source, hookimpl

from .formats import FORMATS, format_of


def _reader(name: str, module: str) -> Reader:
    def read(source: Source) -> Iterator[tuple[str, Row]]:
        function = getattr(import_module(f"{__name__}.{module}"), f"read_{name}")
        records: Iterator[tuple[str, Row]] = function(source)
        return records

    def sheets(source: Source) -> Iterator[Sheet]:
        yield from import_module(f"{__name__}.{module}").sheets(source)

    has_cells = module in ("delimited", "xlsx")
    return Reader(
        name, lambda source: format_of(source) == name, read, sheets if has_cells else None
    )


@hookimpl
def pledgetool_readers() -> list[Reader]:
    return [_reader(name, module) for name, (module, _) in FORMATS.items()]

"""Choosing a writer, and writing files whole or not at all."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from pledgetool.errors import UsageError
from pledgetool.files.sources import Source
from pledgetool.host import Host
from pledgetool.plugin import Writer


def choose_writer(host: Host, path: Path | None, name: str | None) -> Writer:
    """The writer of that name, else the one for the file's extension, else JSONL."""
    if name or path is None:
        named: Writer = host.find("writers", name or "jsonl")
        return named
    for writer in host.writers().values():
        if path.name.lower().endswith(writer.extensions):
            return writer
    raise UsageError(f"{path}: no format has this extension. Name one with --format")


def refuse_overwriting_input(path: Path, sources: Iterable[Source]) -> None:
    if path.exists() and any(source.path and path.samefile(source.path) for source in sources):
        raise UsageError(f"{path} is also an input: choose another output file")


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A stream whose content replaces the file only if the block finishes."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as stream:
            yield stream
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)

"""Input files, folders and stdin, as sources that readers open."""

from __future__ import annotations

import gzip
import os
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, cast

from pledgetool.errors import InputError

PathLike = str | os.PathLike[str]
Inputs = PathLike | Iterable[PathLike] | Iterable[Mapping[str, Any]]
"""A path (`-` is stdin), several paths, or records held in memory."""


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    skip_bad: bool = False
    text_column: str | None = None
    input_format: str | None = None
    in_order: bool = False


@dataclass(frozen=True)
class Source:
    path: Path | None
    """None for stdin."""
    options: ReadOptions = ReadOptions()

    @property
    def name(self) -> str:
        return str(self.path or "stdin")

    @property
    def suffix(self) -> str:
        """The lower-case extension, leaving `.gz` aside."""
        return Path(self.name.lower().removesuffix(".gz")).suffix

    def open(self) -> BinaryIO:
        """The bytes, unpacked."""
        if self.path is None:
            return sys.stdin.buffer
        if self.path.suffix == ".gz":
            return cast(BinaryIO, gzip.open(self.path))
        return self.path.open("rb")

    def text(self) -> str:
        with self.open() as stream:
            return stream.read().decode(self.options.encoding or "utf-8-sig")


def find_sources(paths: Iterable[PathLike], options: ReadOptions) -> list[Source]:
    """A source for each file, with folders expanded in name order."""
    sources = []
    for given in paths:
        path = Path(given)
        if given == "-":
            sources.append(Source(None, options))
        elif path.is_dir():
            sources += [Source(file, options) for file in sorted(path.rglob("*")) if file.is_file()]
        elif path.exists():
            sources.append(Source(path, options))
        else:
            raise InputError(f"{path}: no such file or folder")
    return sources


def resolve_inputs(
    inputs: Inputs, options: ReadOptions
) -> tuple[list[Source], Iterable[Mapping[str, Any]]]:
    """Tells paths from records held in memory. One of the two results is empty."""
    from itertools import chain

    items = iter([inputs] if isinstance(inputs, str | os.PathLike) else inputs)
    first = next(items, None)
    if first is None:
        return [], ()
    everything: Iterable[Any] = chain([first], items)
    if isinstance(first, Mapping):
        return [], everything
    return find_sources(everything, options), ()

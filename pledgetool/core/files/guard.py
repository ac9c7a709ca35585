"""Knows which files a run reads, so that it never writes over one."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from pledgetool.core.errors import UsageError

Input = str | os.PathLike[str] | None
"""None is stdin, which the shell may have opened on a file."""

_inputs: ContextVar[set[Input]] = ContextVar("inputs")


@contextmanager
def guarding(inputs: Iterable[Input] = ()) -> Iterator[None]:
    """One run: these inputs, those of the run around it, and all that are noted inside it."""
    token = _inputs.set({*_inputs.get(()), *inputs})
    try:
        yield
    finally:
        _inputs.reset(token)


def note_input(file: Input) -> None:
    """Each `Source` does this. So must whatever reads a user's file without one."""
    _inputs.get(set()).add(file)


def forget_input(file: Input) -> None:
    """For an earlier output that was only glanced at, and may be made again."""
    _inputs.get(set()).discard(file)


def refuse_input(output: Path) -> None:
    if not output.is_file():
        return
    for file in _inputs.get(()):
        with suppress(OSError):
            if os.path.samestat(output.stat(), os.fstat(0) if file is None else Path(file).stat()):
                raise UsageError(f"{output} is also an input: choose another output file")

"""Sends a command's results to a file, a pipe or the terminal."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from typing import BinaryIO

from pledgetool.cli.options import Output
from pledgetool.core.errors import UsageError
from pledgetool.core.hooks import Writer
from pledgetool.core.results import Results
from pledgetool.core.rows import Row

View = Callable[[Results], None]


def emit(
    results: Results, output: Output, view: View | None = None, writer: Writer | None = None
) -> None:
    """`view` shows the results on a terminal, and `writer` stands in for `--format`."""
    to_stdout = output.path is None or str(output.path) == "-"
    if output.resume and to_stdout:
        raise UsageError("--resume continues a file: name it with -o")
    format = writer or output.format or ("table" if to_stdout and sys.stdout.isatty() else None)
    if format == "table":
        from pledgetool.cli.table import show_table

        if not to_stdout:
            raise UsageError("--format table is for the terminal: leave out -o, or use csv")
        with progress(results) as counted:
            batches = list(counted.batches(0))
        (view or show_table)(replace(results, batches=lambda skip: batches[skip:]))
    elif to_stdout:
        # The next program in a pipe may print to the terminal that the display redraws.
        show = sys.stdout.seekable() and not sys.stdout.isatty()
        with progress(results, show) as counted, _buffered_stdout() as stream:
            counted.stream(stream, format)
    else:
        assert output.path is not None
        with progress(results) as counted:
            counted.write(output.path, format, resume=output.resume)


def _buffered_stdout() -> AbstractContextManager[BinaryIO]:
    """Under PYTHONUNBUFFERED, as in most containers, each row would be a system call."""
    if isinstance(sys.stdout.buffer, io.RawIOBase):
        return os.fdopen(sys.stdout.fileno(), "wb", closefd=False)
    return nullcontext(sys.stdout.buffer)


@contextmanager
def progress(results: Results, show: bool = True) -> Iterator[Results]:
    """The same results, counting their rows on stderr if that is a terminal."""
    if not (show and sys.stderr.isatty()):
        yield results
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

    columns = SpinnerColumn(), "{task.completed:,.0f} rows", TimeElapsedColumn()
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as display:
        task = display.add_task("", total=None)

        def batches(skip: int) -> Iterator[list[Row]]:
            for batch in results.batches(skip):
                display.advance(task, len(batch))
                yield batch

        yield replace(results, batches=batches)

"""Keeps a run's finished batches beside its output file, so that it can be resumed.

The journal is JSONL: a header that identifies the run, then one line a batch. A batch counts
only if its line is whole, so a kill at any moment loses at most the batch being written.
"""

from __future__ import annotations

import hashlib
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

import orjson

from pledgetool.core.errors import InputError, UsageError
from pledgetool.core.files.sources import Source
from pledgetool.core.host import Host
from pledgetool.core.rows import Row
from pledgetool.core.version import __version__

JOURNAL_FORMAT = 1

log = logging.getLogger("pledgetool")


class Run(Protocol):
    """What a journal needs of `Results`."""

    @property
    def batches(self) -> Callable[[int], Iterable[list[Row]]]: ...
    @property
    def sources(self) -> Sequence[Source]: ...
    @property
    def settings(self) -> Callable[[], object] | None: ...
    @property
    def host(self) -> Host: ...
    def __iter__(self) -> Iterator[Row]: ...


@contextmanager
def journaled(results: Run, output: Path, resume: bool) -> Iterator[Iterable[Row]]:
    """Gives all the rows: with `resume`, first those that an interrupted run left."""
    header = _identify(results, output)
    if header is None:
        if resume:
            raise UsageError("--resume needs a sentence or stance run from files to a file")
        yield results
        return
    path = output.with_name(f".{output.name}.resume")
    continues = resume and _continues(path, header)
    try:
        yield _rows(results, path, None if continues else header)
    except (InputError, UsageError):
        # Mending these changes the input or the options, which rules out resuming.
        path.unlink(missing_ok=True)
        raise
    path.unlink(missing_ok=True)


def _identify(results: Run, output: Path) -> dict[str, Any] | None:
    """What decides the rows, or None where that cannot be read a second time."""
    files = [source.path for source in results.sources if source.path and source.path.is_file()]
    to_file = output.is_file() or (not output.exists() and output.parent.is_dir())
    if not (results.settings and to_file and files and len(files) == len(results.sources)):
        return None
    inputs = hashlib.sha256()
    for file in files:
        with file.open("rb") as stream:
            inputs.update(bytes(file) + hashlib.file_digest(stream, "sha256").digest())
    settings = repr((results.settings(), results.host.code))
    return {
        "pledgetool version": [__version__, JOURNAL_FORMAT],
        "input": inputs.hexdigest(),
        "model, rules or options": hashlib.sha256(settings.encode()).hexdigest(),
    }


def _continues(path: Path, header: dict[str, Any]) -> bool:
    try:
        with path.open("rb") as journal:
            earlier = _parse(journal.readline())
    except FileNotFoundError:
        earlier = None
    if not isinstance(earlier, dict):
        log.info("There is no interrupted run to resume: starting from the beginning.")
        return False
    for part, value in header.items():
        if earlier.get(part) != value:
            raise InputError(
                f"cannot resume: the {part} changed since the interrupted run. "
                "Leave out --resume to start again"
            )
    return True


def _rows(results: Run, path: Path, new_header: dict[str, Any] | None) -> Iterator[Row]:
    if new_header:
        path.unlink(missing_ok=True)
        path.write_bytes(_line(new_header))
    with path.open("r+b") as journal:
        journal.readline()
        done, end = 0, journal.tell()
        while (saved := _parse(journal.readline())) and saved[0] == done:
            yield from saved[1]
            done, end = done + 1, journal.tell()
        journal.seek(end)
        journal.truncate()
        for number, batch in enumerate(results.batches(done), done):
            journal.write(_line([number, batch]))
            journal.flush()
            yield from batch


def _line(value: object) -> bytes:
    options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_NON_STR_KEYS | orjson.OPT_SERIALIZE_NUMPY
    return orjson.dumps(value, default=str, option=options)


def _parse(line: bytes) -> Any:
    """None for a line that a kill or a power cut left incomplete."""
    try:
        return orjson.loads(line) if line.endswith(b"\n") else None
    except orjson.JSONDecodeError:
        return None

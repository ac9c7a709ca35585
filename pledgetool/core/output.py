"""Choosing a writer, and writing files whole or not at all."""

from __future__ import annotations

import glob
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, cast

from pledgetool.core.errors import PledgetoolError, UsageError
from pledgetool.core.files.guard import refuse_input
from pledgetool.core.hooks import Writer
from pledgetool.core.host import Host

_DRAFT = ".{}.{}.tmp"


def choose_writer(host: Host, path: Path | None, name: str | None) -> Writer:
    """The writer of that name, else the one for the file's extension. A pipe gets JSONL."""
    if name or path is None or (not path.suffix and _is_stream(path)):
        named: Writer = host.find("writers", name or "jsonl")
        return named
    writers = {
        ending: writer
        for writer in reversed(host.writers().values())
        for ending in writer.extensions
    }
    file = path.name.lower().removesuffix(".gz")
    if endings := [ending for ending in writers if f".{file}".endswith(ending)]:
        return writers[max(endings, key=len)]
    if file.endswith((".html", ".htm")):
        raise UsageError(f"{path}: for an HTML page, use `pledgetool report`")
    raise UsageError(
        f"{path}: no format has this extension. Use one of {', '.join(sorted(writers))}, "
        "or name a format with --format"
    )


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A stream whose content replaces the file only if the block finishes. `.gz` packs it.

    All output goes through here, and none replaces a file that the run reads.
    """
    with path.open("ab") if _is_stream(path) else _draft(path) as stream:
        if path.suffix.lower() == ".gz":
            import gzip

            with gzip.GzipFile("", "wb", 6, stream, mtime=0) as packed:
                yield cast(BinaryIO, packed)
        else:
            yield stream


def _remove_dead_drafts(path: Path, target: Path) -> None:
    """A live run holds its draft: locked, or on Windows just open. A killed one left litter."""
    for draft in target.parent.glob(_DRAFT.format(glob.escape(target.name[:70]), "?" * 8)):
        try:
            with draft.open("rb") as stream:
                _lock(stream)
            draft.unlink()
        except FileNotFoundError:
            continue
        except (BlockingIOError, PermissionError):
            raise PledgetoolError(f"{path}: another run is writing it. Wait for that one") from None


def _lock(stream: BinaryIO) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise
        except OSError:
            pass  # Some network drives have no locks.


def _is_stream(path: Path) -> bool:
    """A pipe, a device or /dev/stdout, which has to be written to and not replaced."""
    if path.absolute().as_posix().startswith(("/dev/std", "/dev/fd/", "/proc/self/fd/")):
        return True
    return path.exists() and not path.is_file() and not path.is_dir()


@contextmanager
def _draft(path: Path) -> Iterator[BinaryIO]:
    target = Path(os.path.realpath(path))  # A link stays a link.
    if not target.parent.is_dir():
        raise PledgetoolError(f"{path}: there is no folder {target.parent}. Create it first")
    if target.is_dir():
        raise PledgetoolError(f"{path} is a folder: name a file")
    refuse_input(path)
    _remove_dead_drafts(path, target)
    earlier = target.stat() if target.exists() else None
    if earlier and not (os.access(target, os.W_OK) and earlier.st_mode & 0o222):
        raise PledgetoolError(f"{path}: cannot be written: the file is read-only")
    draft = target.with_name(_DRAFT.format(target.name[:70], os.urandom(4).hex()))
    try:
        with draft.open("xb") as stream:
            _lock(stream)
            if earlier:
                draft.chmod(stat.S_IMODE(earlier.st_mode))
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        refuse_input(path)  # Some inputs are found only as the run goes on.
        draft.replace(target)
    except OSError as error:
        if error.strerror and error.filename in (None, str(draft)):
            raise OSError(f"{path}: cannot be written: {error.strerror}") from error
        raise
    finally:
        with suppress(OSError):
            draft.unlink()

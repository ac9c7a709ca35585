"""Input files, folders and stdin, as sources that readers open."""

from __future__ import annotations

import io
import logging
import os
import re
import sys
import weakref
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

from pledgetool.core.errors import InputError
from pledgetool.core.files import limits
from pledgetool.core.files.decoding import decode
from pledgetool.core.files.guard import note_input
from pledgetool.core.files.streams import (
    BLOCK_BYTES,
    GZIP_MAGIC,
    arriving,
    as_stream,
    take_head,
    unpacked,
)

log = logging.getLogger("pledgetool")

PathLike = str | os.PathLike[str]
Inputs = PathLike | Iterable["PathLike | Source"] | Iterable[Mapping[str, Any]]
"""A path (`-` is stdin), several paths or sources, or records or texts held in memory."""

SKIPS_SHOWN = 5
ITEMS_SAMPLED = 50
_PATH_LIKE = re.compile(r"^(?:[!-~]+$|[.~]*[/\\]|\w:\\)|\.[A-Za-z]{2,7}$")
# What editors and operating systems leave in folders.
_LITTER = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini")


class PathName(str):
    """A string that names a file, however much it reads like a sentence."""


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    skip_bad: bool = False
    text_column: str | None = None
    input_format: str | None = None
    in_order: bool = False
    language: str | None = None
    party: str | None = None
    year: int | None = None
    date: str | None = None
    manifestos: PathLike | None = None
    """A table that gives the party, year or date of each file."""


@dataclass
class _State:
    pipe: Iterator[bytes] | None = None
    spool: Path | None = None
    skipped: int = 0


@dataclass(frozen=True)
class Source:
    path: Path | None
    """None for stdin."""
    options: ReadOptions = ReadOptions()
    in_folder: bool = False
    """Found in a folder, rather than named by the user."""
    above_header: list[list[Any]] = field(default_factory=list, init=False, compare=False)
    """While a table is read, the rows above its header: a title, or the header's upper half."""
    _state: _State = field(default_factory=_State, init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        note_input(self.path)

    @cached_property
    def name(self) -> str:
        return os.fsencode(self.path or "stdin").decode(errors="replace")

    @property
    def suffix(self) -> str:
        """The lower-case extension, leaving `.gz` aside."""
        return Path(self.name.lower().removesuffix(".gz")).suffix

    @property
    def stem(self) -> str:
        path = Path(self.name)
        return Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem

    @cached_property
    def is_pipe(self) -> bool:
        """It can be read only once, unless `spool` is called first."""
        return self.path is None or (self.path.exists() and not self.path.is_file())

    @cached_property
    def head(self) -> bytes:
        """The first unpacked bytes: 64 KB of a file, at least one line of a pipe."""
        if self._state.spool or not self.is_pipe:
            with self.open() as stream:
                return stream.read(BLOCK_BYTES)
        chunks = self._chunks()
        head = take_head(chunks)
        self._state.pipe = chain([head] if head else [], chunks)
        return head

    @cached_property
    def head_text(self) -> str:
        """`head`, good enough to tell a format by: what is not UTF-8 or UTF-16 is replaced."""
        wide = self.head.startswith((b"\xff\xfe", b"\xfe\xff"))
        encoding = self.options.encoding or ("utf-16" if wide else "utf-8")
        return self.head.decode(encoding, "replace").removeprefix("\ufeff")

    def open(self) -> BinaryIO:
        """The bytes, unpacked. A plain file, or any source after `spool`, can seek."""
        if self._state.spool:
            return self._state.spool.open("rb")
        if self.is_pipe:
            _ = self.head
            chunks, self._state.pipe = self._state.pipe, None
            if chunks is None:
                raise InputError(f"{self.name}: a pipe can be read only once. Save it to a file")
            return as_stream(chunks)
        stream = self._open_file()
        if stream.peek(2).startswith(GZIP_MAGIC):
            stream.close()
            return as_stream(self._chunks())
        return stream

    def spool(self) -> None:
        """Copy a pipe or gzip file to a temporary file, to seek in it or read it again."""
        import shutil
        import tempfile

        with self.open() as stream:
            if not stream.seekable():
                # It is closed before it is opened again, as Windows requires.
                with tempfile.NamedTemporaryFile(prefix="pledgetool-", delete=False) as spool:
                    weakref.finalize(self._state, _remove, Path(spool.name))
                    shutil.copyfileobj(stream, spool)
                self._state.spool = Path(spool.name)
                for looked_at in ("head", "head_text"):  # A pipe's may have been short.
                    vars(self).pop(looked_at, None)

    def text(self) -> str:
        """The whole text, with its line ends as they are."""
        pieces, size = [], 0
        for piece in self.pieces():
            size += len(piece)
            if size > limits.DOCUMENT_BYTES:
                limit = limits.megabytes(limits.DOCUMENT_BYTES)
                raise self.error(None, f"is over the limit of {limit} for one document. Split it")
            pieces.append(piece)
        return "".join(pieces)

    def pieces(self) -> Iterator[str]:
        """The text as it arrives."""
        with self.open() as stream:
            yield from decode(stream, self.name, self.options.encoding)

    def lines(self) -> Iterator[str]:
        """The lines as they arrive, with their ends. Only CR and LF end a line."""
        count, rest = 0, ""
        for piece in self.pieces():
            lines = io.StringIO(rest + piece, newline="").readlines()
            if lines and len(longest := max(lines, key=len)) > limits.LINE_BYTES:
                raise self.long_line(count + lines.index(longest) + 1)
            rest = lines.pop() if lines and not lines[-1].endswith("\n") else ""
            count += len(lines)
            yield from lines
        if rest:
            yield rest

    def error(self, place: str | None, cause: str) -> InputError:
        return InputError(f"{self.name}, {place}: {cause}" if place else f"{self.name}: {cause}")

    def long_line(self, number: int) -> InputError:
        limit = limits.megabytes(limits.LINE_BYTES)
        return self.error(f"line {number}", f"is longer than the limit of {limit} for a line")

    def too_deep(self, limit: int = limits.NESTING) -> InputError:
        return self.error(None, f"is nested deeper than the limit of {limit:,} levels")

    def bad_record(self, place: str, cause: str) -> None:
        """Stop at a broken record or, with `skip_bad`, count it."""
        if not self.options.skip_bad:
            raise self.error(place, f"{cause}. Fix it, or go on without it with --skip-bad")
        self._state.skipped += 1
        if self._state.skipped <= SKIPS_SHOWN:
            log.warning("%s (skipped)", self.error(place, cause))

    def report_skipped(self) -> int:
        """Say how many records `bad_record` has let pass, once the file is read."""
        count, self._state.skipped = self._state.skipped, 0
        if count:
            log.warning("%s: skipped %d bad record%s", self.name, count, "s" * (count != 1))
        return count

    @contextmanager
    def parsing(self, format: str) -> Iterator[None]:
        """Wrap a library's parser: on a damaged file, they raise errors of every kind."""
        try:
            yield
        except InputError:
            raise
        except Exception as error:
            cause = str(error).partition("\n")[0][:200] or type(error).__name__
            raise self.error(None, f"is damaged, or is not {format} ({cause})") from error

    def _open_file(self) -> io.BufferedReader:
        assert self.path is not None
        try:
            return self.path.open("rb")
        except OSError as error:
            raise self.error(None, f"cannot be read: {error.strerror}") from None

    def _chunks(self) -> Iterator[bytes]:
        if self.path is None:
            # A thread that waits inside the buffered stdin would abort the interpreter's exit.
            raw = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
            yield from unpacked(arriving(raw.read), self.name)
        else:
            with self._open_file() as stream:
                yield from unpacked(arriving(stream.read1), self.name)


def _remove(spool: Path) -> None:
    with suppress(OSError):
        spool.unlink()


def find_sources(paths: Iterable[PathLike | Source], options: ReadOptions) -> list[Source]:
    """A source for each file, once, with folders expanded in name order."""
    sources: dict[object, Source] = {}
    for given in paths:
        for source in [given] if isinstance(given, Source) else _sources_at(given, options):
            if sources.setdefault(source.path and source.path.resolve(), source) is not source:
                log.warning("%s is given twice, and is read once", source.name)
    return list(sources.values())


def _sources_at(given: PathLike, options: ReadOptions) -> list[Source]:
    path = Path(given)
    if os.fspath(given) == "-":
        return [Source(None, options)]
    # An empty name, as from an unset shell variable, must not mean the working folder.
    if not os.path.exists(given):  # noqa: PTH110
        raise _not_found(os.fspath(given))
    if not path.is_dir():
        return [Source(path, options)]
    found = [Source(file, options, in_folder=True) for file in _files_under(path)]
    if not found:
        raise InputError(f"{path}: the folder has no files")
    return found


def _not_found(name: str) -> InputError:
    hint = ""
    if "://" in name:
        hint = ". Addresses are not fetched: save the file first"
    elif name.count(" ") > 1 and not Path(name).suffix[1:].isalnum():
        hint = '. Give text itself on stdin or, in Python, in a list: ["We will ..."]'
    shown = name if len(name) < 200 else f"{name[:200]}..."
    return InputError(f"{shown or repr(name)}: no such file or folder{hint}")


def _files_under(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    real = folder.resolve()
    if real in above:
        return
    for path in sorted(folder.iterdir()):
        if path.name.startswith(_LITTER):
            continue
        if path.is_dir():
            yield from _files_under(path, (*above, real))
        elif path.is_file():
            yield path
        else:
            log.warning("%s is left out: it is a broken link, or not a file", path)


def resolve_inputs(
    inputs: Inputs, options: ReadOptions
) -> tuple[list[Source], Iterable[Mapping[str, Any]]]:
    """Tells paths from records held in memory. One of the two results is empty."""
    if hasattr(inputs, "columns") and hasattr(inputs, "to_dict"):
        # Going through a pandas DataFrame would give its column names.
        return [], inputs.to_dict("records")
    given: Iterable[Any] = [inputs] if isinstance(inputs, str | os.PathLike | Mapping) else inputs
    items = iter(given)
    first = list(islice(items, 1 if items is given else ITEMS_SAMPLED))
    if not first:
        return [], ()
    # A list stays a list, so that the results can be gone through twice.
    everything = chain(first, items) if items is given else given
    if isinstance(first[0], Mapping):
        return [], everything
    if given is inputs and 2 * sum(map(_names_a_file, first)) < len(first):
        records = ({"text": text} for text in everything)
        return [], records if items is given else list(records)
    return find_sources(everything, options), ()


def _names_a_file(item: object) -> bool:
    """A mistyped path must stay an error, and not be scored as a sentence."""
    if type(item) is not str:
        return isinstance(item, PathName | os.PathLike | Source)
    return bool(_PATH_LIKE.search(item)) or os.path.exists(item)  # noqa: PTH110

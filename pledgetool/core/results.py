"""The rows that a run gives, and where they go."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from pledgetool.core.errors import PledgetoolError, UsageError, blame
from pledgetool.core.files.guard import guarding
from pledgetool.core.files.sources import PathLike, Source
from pledgetool.core.hooks import Writer
from pledgetool.core.host import Host
from pledgetool.core.output import choose_writer, whole_file
from pledgetool.core.resume import journaled
from pledgetool.core.rows import Row
from pledgetool.core.version import __version__

RESULTS_FORMAT = 1


def made_by(*parts: str) -> str:
    """A row's `made_by`: the tool, the row format, and `name/version` of each model or pack."""
    return " ".join([f"pledgetool/{__version__}", f"results/{RESULTS_FORMAT}", *parts])


@dataclass(frozen=True, repr=False)
class Results:
    """Rows, computed as they are read. Each pass over them runs the job again."""

    batches: Callable[[int], Iterable[list[Row]]]
    """Gives the rows in batches, leaving out the first so many batches."""
    sources: Sequence[Source] = ()
    """Every file that the run reads."""
    settings: Callable[[], object] | None = None
    """Gives whatever else decides the rows. A run without it cannot be resumed."""
    host: Host = field(default_factory=Host)
    empty_documents: list[str] = field(default_factory=list)
    """After a pass, the `doc_id` of each input that held no text."""
    index: Callable[[], Any] | None = None
    """After a pass, the input frame's label of each row."""

    @classmethod
    def of(
        cls, rows: list[Row], sources: Sequence[Source] = (), host: Host | None = None
    ) -> Results:
        """Results that are computed already."""
        return cls(lambda skip: [rows][skip:], sources, host=host or Host())

    def __repr__(self) -> str:
        return "<Results: iterate over it, or call list() or .write(path)>"

    def __iter__(self) -> Iterator[Row]:
        return chain.from_iterable(self.batches(0))

    def write(
        self, path: PathLike, format: str | Writer | None = None, *, resume: bool = False
    ) -> None:
        """Write a file, whole or not at all, in the format that its extension names."""
        path = Path(path)
        writer = self._writer(path, format)
        with (
            self.guarded(),
            whole_file(path) as stream,
            journaled(self, path, resume) as rows,
            blame(f"writer {writer.name!r}"),
        ):
            writer.write(rows, stream)

    def guarded(self) -> AbstractContextManager[None]:
        """Inside this, no output replaces a file that these results come from."""
        return guarding([*(source.path for source in self.sources), *self.host.code])

    def to_pandas(self) -> Any:
        """A `DataFrame`. Where the input was one, or a `Series`, each row keeps its label."""
        try:
            import pandas
        except ModuleNotFoundError as error:
            raise PledgetoolError("to_pandas needs pandas: pip install pandas") from error
        rows = list(self)
        return pandas.DataFrame(rows, index=self.index() if self.index else None)

    def stream(self, stream: BinaryIO, format: str | Writer | None = None) -> None:
        """Write to a pipe, passing each batch on as soon as it is ready."""

        def rows() -> Iterator[Row]:
            for batch in self.batches(0):
                yield from batch
                stream.flush()

        writer = self._writer(None, format)
        if writer.binary and stream.isatty():
            raise UsageError(f"{writer.name} is not for the terminal: name a file with -o")
        with blame(f"writer {writer.name!r}"):
            writer.write(rows(), stream)
        stream.flush()

    def _writer(self, path: Path | None, format: str | Writer | None) -> Writer:
        return format if isinstance(format, Writer) else choose_writer(self.host, path, format)

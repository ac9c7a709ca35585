"""The hooks, and the objects that plugins register through them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import pluggy

from pledgetool.core.files.sources import Source
from pledgetool.core.rows import Row

hookimpl = pluggy.HookimplMarker("pledgetool")
hookspec = pluggy.HookspecMarker("pledgetool")


@dataclass(slots=True)
class Sentence:
    """One sentence on its way through the text processors."""

    text: str
    fields: Row
    """The output row so far: the input's own fields, `text` among them."""
    doc_id: str
    place: str
    """File and line or page, for messages."""
    follows: bool = False
    """The sentence before this one in the stream is known to precede it in the manifesto."""
    open_ended: bool = False
    """Input that is yet to arrive could follow this sentence."""
    lead_in: str | None = None
    """For a bullet, the words that introduce its list."""
    language: str = "en"
    """Its ISO 639-1 code."""


@dataclass(frozen=True)
class ProcessorOptions:
    model: Path | None = None
    explain: bool = False
    threads: int = 1


@dataclass(frozen=True)
class Annotator:
    """A loaded text processor."""

    annotate: Callable[[Sequence[Sentence]], list[Row]]
    """Gives the new fields of each sentence, in order."""
    context: int = 0
    """How many neighbours on each side can change a sentence's result."""
    version: str = ""
    """Identifies the model or rules in `made_by`."""
    thread_safe: bool = False
    """`annotate` may be called again before an earlier call has returned."""


@dataclass(frozen=True)
class TextProcessor:
    name: str
    load: Callable[[ProcessorOptions], Annotator]


@dataclass(frozen=True)
class Sheet:
    """The cells of a spreadsheet as they stand, with no row taken for the header."""

    name: str
    rows: Sequence[tuple[str, Sequence[Any]]]
    """Each with its place."""
    merged: Sequence[tuple[int, int, int, int]] = ()
    """The top, left, bottom and right of each merged cell, as the bounds of slices."""


@dataclass(frozen=True)
class Reader:
    """Turns one file into records, each with its place (such as `line 3`)."""

    name: str
    accepts: Callable[[Source], bool]
    read: Callable[[Source], Iterator[tuple[str, Row]]]
    sheets: Callable[[Source], Iterator[Sheet]] | None = None
    """For a spreadsheet format. Votes tables are read through it, whatever their layout."""


@dataclass(frozen=True)
class Writer:
    name: str
    write: Callable[[Iterable[Row], BinaryIO], None]
    extensions: tuple[str, ...] = ()
    binary: bool = False
    """It is not text, so it is never written to a terminal."""


class Hooks:
    """A plugin implements any of these. They only register objects."""

    @staticmethod
    @hookspec
    def pledgetool_stages() -> Iterable[Any]:
        """The `pledgetool.stages.Stage`s of the stance cascade."""
        raise NotImplementedError

    @staticmethod
    @hookspec
    def pledgetool_processors() -> Iterable[TextProcessor]:
        """Processors that add fields to sentences."""
        raise NotImplementedError

    @staticmethod
    @hookspec
    def pledgetool_readers() -> Iterable[Reader]:
        """Readers of documents and tables."""
        raise NotImplementedError

    @staticmethod
    @hookspec
    def pledgetool_minutes_readers() -> Iterable[Reader]:
        """Readers whose records are the utterances of minutes."""
        raise NotImplementedError

    @staticmethod
    @hookspec
    def pledgetool_writers() -> Iterable[Writer]:
        """Output formats."""
        raise NotImplementedError

    @staticmethod
    @hookspec
    def pledgetool_commands() -> Iterable[Any]:
        """Click commands."""
        raise NotImplementedError

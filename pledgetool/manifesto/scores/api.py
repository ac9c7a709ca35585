"""Runs text processors over sentences: the API behind `score`, `themes` and `process`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress, islice
from pathlib import Path
from typing import Any, TypedDict, Unpack

from pledgetool.core.errors import InputError, ModelError, PluginError, blame
from pledgetool.core.files.sources import (
    Inputs,
    PathLike,
    ReadOptions,
    find_sources,
    resolve_inputs,
)
from pledgetool.core.hooks import Annotator, ProcessorOptions, Sentence, TextProcessor
from pledgetool.core.host import Host
from pledgetool.core.results import Results, made_by
from pledgetool.core.rows import Row
from pledgetool.core.workers import Workers, ordered_map, overlapped_map
from pledgetool.manifesto.scores.chunks import Chunk, chunks, with_pauses
from pledgetool.manifesto.scores.reasons import telling_of_nulls
from pledgetool.manifesto.text.fields import add_fields, warn_of_clashes
from pledgetool.manifesto.text.sentences import read_sentences


class TextOptions(TypedDict, total=False):
    """The keywords that `score` and `themes` pass on to `process`."""

    reuse: Mapping[str, Callable[[Sentence], bool]] | None
    context: bool
    explain: bool
    read: ReadOptions
    workers: Workers
    host: Host | None


def score(
    inputs: Inputs, *, model: PathLike | None = None, **options: Unpack[TextOptions]
) -> Results:
    """Rate each sentence from 1 (no pledge) to 7 (detailed pledge)."""
    scored = process(inputs, ["specificity"], models={"specificity": model}, **options)
    return telling_of_nulls(scored, "reason")


def themes(
    inputs: Inputs, *, model: PathLike | None = None, **options: Unpack[TextOptions]
) -> Results:
    """Give each sentence a policy theme."""
    themed = process(inputs, ["themes"], models={"themes": model}, **options)
    return telling_of_nulls(themed, "theme_reason")


def process(
    inputs: Inputs,
    processors: Sequence[str | TextProcessor],
    *,
    models: Mapping[str, PathLike | None] | None = None,
    reuse: Mapping[str, Callable[[Sentence], bool]] | None = None,
    context: bool = True,
    explain: bool = False,
    read: ReadOptions = ReadOptions(),
    workers: Workers = Workers(),
    host: Host | None = None,
    select: Callable[[Iterator[Sentence]], Iterator[Sentence]] = iter,
) -> Results:
    """Read the inputs once, and give each sentence the fields of every named processor.

    `reuse` tells, for a processor's name, whether a sentence has that processor's fields already.
    `select` is given the sentences as they are read, and gives those that get rows.
    """
    host = host or Host()
    processors = [processors] if isinstance(processors, str) else processors
    sources, records = resolve_inputs(inputs, read)
    # Locally a model shares one copy of its weights among threads; a cluster has its own.
    shared = ProcessorOptions(explain=explain, threads=1 if workers.scheduler else workers.cores)
    folders = {name: Path(folder).resolve() for name, folder in (models or {}).items() if folder}
    given = {one.name: one for one in processors if isinstance(one, TextProcessor)}
    names = [one if isinstance(one, str) else one.name for one in processors]
    chosen = {name: replace(shared, model=folders.get(name)) for name in names}
    job = _Job(host, chosen, reuse or {}, given)
    job.stamps = job.loaded_stamps
    empty: list[str] = []
    origins: list[int] = []
    frame: Any = inputs if hasattr(inputs, "iloc") else None

    def batches(skip: int) -> Iterator[list[Row]]:
        empty.clear()
        sentences = select(read_sentences(sources, records, read, host, on_empty=empty.append))
        if frame is not None:
            sentences = _noting_records(sentences, origins)
        if not context:
            sentences = (replace(one, follows=False, open_ended=False) for one in sentences)
        piped = any(source.is_pipe for source in sources)
        annotators = job.annotators.values()
        reach = max((annotator.context for annotator in annotators), default=0)
        work = islice(chunks(with_pauses(sentences) if piped else sentences, reach), skip, None)
        # Working ahead would hold a pipe's rows back until more input came.
        overlap = shared.threads > 1 and not piped and all(a.thread_safe for a in annotators)
        done = (
            overlapped_map(job, work)
            if overlap
            else ordered_map(job, work, replace(workers, jobs=1))
        )
        reported: set[str] = set()
        found = bool(skip) or select is not iter
        for rows, renamed in done:
            warn_of_clashes(renamed, reported)
            found = found or bool(rows)
            yield rows
        if sources and not found:
            raise InputError("no input has any text: see the messages above")

    tables = find_sources([read.manifestos], ReadOptions()) if read.manifestos else []
    index = None if frame is None else lambda: frame.index[origins]
    return Results(
        batches,
        [*sources, *tables],
        (lambda: (job.stamps, context, explain, read)) if sources else None,
        host,
        empty,
        index,
    )


def _noting_records(sentences: Iterator[Sentence], origins: list[int]) -> Iterator[Sentence]:
    """Notes which record held in memory each sentence came from, as one may give several."""
    origins.clear()
    for sentence in sentences:
        origins.append(int(sentence.place.rpartition(" ")[2]) - 1)
        yield sentence


@dataclass
class _Job:
    """Annotates chunks, in this process or in a cluster's worker."""

    host: Host
    processors: dict[str, ProcessorOptions]
    reuse: Mapping[str, Callable[[Sentence], bool]]
    given: Mapping[str, TextProcessor]
    """Those that came as objects, and not by the name of a plugin's."""
    stamps: dict[str, str] = field(default_factory=dict)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Job, (self.host, self.processors, self.reuse, self.given, self.stamps)

    @cached_property
    def annotators(self) -> dict[str, Annotator]:
        loaded = {}
        for name, options in self.processors.items():
            processor = self.given.get(name) or self.host.find("processors", name)
            with blame(self._describe(name)):
                loaded[name] = processor.load(options)
        return loaded

    @cached_property
    def loaded_stamps(self) -> dict[str, str]:
        return {
            name: made_by(f"{name}/{annotator.version}".rstrip("/"))
            for name, annotator in self.annotators.items()
        }

    def __call__(self, chunk: Chunk) -> tuple[list[Row], set[str]]:
        if self.loaded_stamps != self.stamps:
            raise ModelError(f"a worker has {self.loaded_stamps}, but this run has {self.stamps}")
        own = chunk.sentences[chunk.own]
        rows = [dict(sentence.fields) for sentence in own]
        renamed: set[str] = set()
        for name, stamp in self.stamps.items():
            is_done = self.reuse.get(name)
            wanted = [not (is_done and is_done(sentence)) for sentence in own]
            if not any(wanted):
                continue
            added = self._annotate(name, chunk.sentences)[chunk.own]
            for row, fields in compress(zip(rows, added, strict=True), wanted):
                earlier = row.pop("made_by", None)
                renamed |= add_fields(row, fields)
                row["made_by"] = f"{earlier}; {stamp}" if earlier else stamp
        return rows, renamed

    def _describe(self, name: str) -> str:
        return (
            f"processor {name!r}" if name in self.given else self.host.describe("processors", name)
        )

    def _annotate(self, name: str, sentences: list[Sentence]) -> list[Row]:
        plugin = self._describe(name)
        with blame(plugin):
            added = list(self.annotators[name].annotate(sentences))
        if len(added) != len(sentences) or not all(isinstance(one, dict) for one in added):
            raise PluginError(f"{plugin} must give one dict of new fields for each sentence")
        return added

"""Runs text processors over sentences: the API behind `score`, `themes` and `process`."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, TypedDict, Unpack

from pledgetool.chunks import Chunk, chunks, with_pauses
from pledgetool.errors import ModelError, PluginError, blame
from pledgetool.files.sources import Inputs, PathLike, ReadOptions, resolve_inputs
from pledgetool.host import Host
from pledgetool.parallel import Workers, ordered_map
from pledgetool.plugin import Annotator, ProcessorOptions, Row, Sentence
from pledgetool.results import Results, made_by
from pledgetool.text.sentences import read_sentences

log = logging.getLogger("pledgetool")


class TextOptions(TypedDict, total=False):
    """The keywords that `score` and `themes` pass on to `process`."""

    context: bool
    explain: bool
    read: ReadOptions
    workers: Workers
    host: Host | None


def score(
    inputs: Inputs, *, model: PathLike | None = None, **options: Unpack[TextOptions]
) -> Results:
    """Rate each sentence from 1 (no pledge) to 7 (detailed pledge)."""
    return process(inputs, ["specificity"], models={"specificity": model}, **options)


def themes(
    inputs: Inputs, *, model: PathLike | None = None, **options: Unpack[TextOptions]
) -> Results:
    """Give each sentence a policy theme."""
    return process(inputs, ["themes"], models={"themes": model}, **options)


def process(
    inputs: Inputs,
    processors: Sequence[str],
    *,
    models: Mapping[str, PathLike | None] | None = None,
    context: bool = True,
    explain: bool = False,
    read: ReadOptions = ReadOptions(),
    workers: Workers = Workers(),
    host: Host | None = None,
) -> Results:
    """Read the inputs once, and give each sentence the fields of every named processor."""
    host = host or Host()
    sources, records = resolve_inputs(inputs, read)
    # Locally a model shares one copy of its weights among threads; a cluster has its own.
    shared = ProcessorOptions(explain=explain, threads=1 if workers.scheduler else workers.cores)
    folders = {name: Path(folder).resolve() for name, folder in (models or {}).items() if folder}
    job = _Job(host, {name: replace(shared, model=folders.get(name)) for name in processors})
    job.stamp = job.loaded_stamp

    def batches(skip: int) -> Iterator[list[Row]]:
        sentences: Iterable[Sentence] = read_sentences(sources, records, read, host)
        if not context:
            sentences = (replace(one, follows=False, open_ended=False) for one in sentences)
        piped = any(source.path is None or source.path.is_fifo() for source in sources)
        reach = max((annotator.context for annotator in job.annotators.values()), default=0)
        work = islice(chunks(with_pauses(sentences) if piped else sentences, reach), skip, None)
        reported: set[str] = set()
        for rows, renamed in ordered_map(job, work, replace(workers, jobs=1)):
            for name in sorted(renamed - reported):
                log.warning("the input has a field %r, which is kept as 'input_%s'", name, name)
            reported |= renamed
            yield rows

    return Results(batches, sources, lambda: (job.stamp, context, explain, read), host)


@dataclass
class _Job:
    """Annotates chunks, in this process or in a cluster's worker."""

    host: Host
    processors: dict[str, ProcessorOptions]
    stamp: str = ""

    def __reduce__(self) -> tuple[Any, ...]:
        return _Job, (self.host, self.processors, self.stamp)

    @cached_property
    def annotators(self) -> dict[str, Annotator]:
        loaded = {}
        for name, options in self.processors.items():
            processor = self.host.find("processors", name)
            with blame(self.host.describe("processors", name)):
                loaded[name] = processor.load(options)
        return loaded

    @cached_property
    def loaded_stamp(self) -> str:
        return made_by(*(f"{n}/{a.version}".rstrip("/") for n, a in self.annotators.items()))

    def __call__(self, chunk: Chunk) -> tuple[list[Row], set[str]]:
        if self.loaded_stamp != self.stamp:
            raise ModelError(f"a worker has {self.loaded_stamp}, but this run has {self.stamp}")
        rows = [dict(sentence.fields) for sentence in chunk.sentences[chunk.own]]
        renamed: set[str] = set()
        for name, annotator in self.annotators.items():
            plugin = self.host.describe("processors", name)
            with blame(plugin):
                added = annotator.annotate(chunk.sentences)
                if len(added) != len(chunk.sentences):
                    raise PluginError(f"{plugin} must give one result for each sentence")
                for row, fields in zip(rows, added[chunk.own], strict=True):
                    for clash in sorted(fields.keys() & row.keys()):
                        _set_aside(row, clash)
                        renamed.add(clash)
                    row.update(fields)
        for row in rows:
            # Rows from an earlier command keep its stamp beside ours.
            earlier = row.pop("made_by", None)
            row["made_by"] = f"{earlier}; {self.stamp}" if earlier else self.stamp
        return rows, renamed


def _set_aside(row: Row, name: str) -> None:
    kept = f"input_{name}"
    if kept in row:
        _set_aside(row, kept)
    row[kept] = row.pop(name)

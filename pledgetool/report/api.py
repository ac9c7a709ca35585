"""`write_report`: a page to publish, from results or straight from inputs."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO, Literal, TypedDict, Unpack

from pledgetool.assembly.api import stance
from pledgetool.assembly.messages import LANGUAGES
from pledgetool.assembly.tables.cells import table_sources
from pledgetool.assembly.tables.votes import Tables
from pledgetool.core.errors import InputError, UsageError
from pledgetool.core.files.guard import guarding
from pledgetool.core.files.sources import Inputs, PathLike, ReadOptions, Source, resolve_inputs
from pledgetool.core.files.values import plain_value
from pledgetool.core.host import Host
from pledgetool.core.output import whole_file
from pledgetool.core.reading import read_table
from pledgetool.core.results import Results
from pledgetool.core.rows import Row
from pledgetool.core.workers import Workers
from pledgetool.manifesto.text.fields import plain_name
from pledgetool.report.inputs import Kind, Subject, kind_of_rows, sort_sources
from pledgetool.report.links import Links
from pledgetool.report.manifestos import Manifestos
from pledgetool.report.page import PAGE_ENDINGS, render
from pledgetool.report.rows import BadRow, Provenance, WrongResults
from pledgetool.report.stances import Evidence
from pledgetool.report.votes import Votes


class MinutesOptions(TypedDict, total=False):
    """The keywords that are passed on to `stance`."""

    by: Literal["party", "member"]
    guess: bool
    stated_only: bool
    rules: PathLike | None
    history: PathLike | None
    learn_from_later: bool
    members: PathLike | None
    bills: PathLike | None
    assembly: str | None


def write_report(
    inputs: Inputs,
    output: PathLike | BinaryIO,
    *,
    title: str | None = None,
    language: Literal["en", "ja"] | None = None,
    kind: Subject | None = None,
    published: Tables | None = None,
    read: ReadOptions = ReadOptions(),
    workers: Workers = Workers(),
    host: Host | None = None,
    **minutes: Unpack[MinutesOptions],
) -> None:
    """Write one HTML file, which works offline, on manifestos, votes and their links.

    The inputs are earlier results, as files or as rows, or manifestos or minutes themselves.
    `kind` says which of those two they are, where their content does not. `published` is the
    assembly's own tables of votes. The page opens in `language`, or else in its reader's.
    """
    _check(language, kind, minutes)
    host = host or Host()
    given = _sort(inputs, kind, read, host)
    stances = None
    tables = [*given["votes"], *(table_sources(published, read) if published else ())]
    if given["minutes"] or tables:
        stances = stance(
            given["minutes"] or None,
            published=tables,
            explain=True,
            read=read,
            workers=workers,
            host=host,
            **minutes,
        )
    elif chosen := [name for name, value in minutes.items() if value and value != "party"]:
        raise UsageError(f"--{chosen[0].replace('_', '-')} is for minutes, and no input has any")

    def page() -> bytes:
        report = _Report(workers, host)
        report.add_results(given["results"])
        if given["manifestos"]:
            report.manifestos.add_texts(given["manifestos"], read)
        if stances:
            report.add_rows((("the minutes", row) for row in stances), "minutes")
        return report.render(title, language)

    if not isinstance(output, str | os.PathLike):
        output.write(page())
        return
    path = Path(output)
    sources = [one for group in given.values() for one in group if isinstance(one, Source)]
    sources += [s for each in (inputs, stances) if isinstance(each, Results) for s in each.sources]
    with guarding(one.path for one in sources), whole_file(path) as stream:
        if path.suffix and not path.name.lower().removesuffix(".gz").endswith(PAGE_ENDINGS):
            raise UsageError(f"{path}: a report is a web page. End its name with .html")
        stream.write(page())


def _check(language: str | None, kind: str | None, minutes: Mapping[str, object]) -> None:
    if unknown := minutes.keys() - MinutesOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    if language not in (None, *LANGUAGES):
        raise UsageError(f"language is {' or '.join(map(repr, LANGUAGES))}, not {language!r}")
    if kind not in (None, "manifestos", "minutes"):
        raise UsageError(f"kind is 'manifestos' or 'minutes', not {kind!r}")


def _sort(
    inputs: Inputs, kind: Subject | None, read: ReadOptions, host: Host
) -> dict[Kind, list[Any]]:
    """The sources of each kind or, under one kind, the records held in memory."""
    sources, records = resolve_inputs(list(inputs) if isinstance(inputs, Results) else inputs, read)
    found: dict[Kind, list[Any]] = sort_sources(sources, kind, host)
    if rows := [plain_value(record) for record in records]:
        if not all(isinstance(row, dict) for row in rows):
            raise UsageError("give either paths or records, which are mappings of fields")
        guessed = kind_of_rows(rows, kind, read) or "manifestos"
        found["results" if guessed == "votes" else guessed] = rows
    return found


class _Report:
    def __init__(self, workers: Workers, host: Host) -> None:
        self.host = host
        self.provenance = Provenance()
        self.manifestos = Manifestos(self.provenance, workers, host)
        self.evidence = Evidence()
        self.votes = Votes(self.evidence)
        self.links = Links(self.evidence)

    def add_results(self, results: Sequence[Any]) -> None:
        if results and not isinstance(results[0], Source):
            self.add_rows(((f"record {n}", row) for n, row in enumerate(results, 1)), "records")
            return
        for source in results:
            self.add_rows(read_table(source, self.host), source)

    def add_rows(self, rows: Iterable[tuple[str, Row]], origin: Source | str) -> None:
        for place, row in rows:
            if "made_by" not in row:  # Someone has been at the headers.
                row = {plain_name(name): value for name, value in row.items()}
            try:
                self.provenance.add(row)
                self._part_for(row).add(row, origin)
            except BadRow as error:
                if not isinstance(origin, Source):
                    raise InputError(f"{place}: {error}") from None
                if isinstance(error, WrongResults):
                    raise origin.error(place, str(error)) from None
                origin.bad_record(place, str(error))

    def _part_for(self, row: Row) -> Manifestos | Votes | Links:
        if "pledge_id" in row and "stance" in row:
            return self.links
        return self.votes if "stance" in row and "text" not in row else self.manifestos

    def render(self, title: str | None, language: str | None) -> bytes:
        collected: dict[str, Manifestos | Votes | Links] = {
            "links": self.links,
            "manifestos": self.manifestos,
            "votes": self.votes,
        }
        parts = {name: part.to_page() for name, part in collected.items() if part}
        if not parts:
            raise InputError("the input has no sentence and no stance to report on")
        return render(
            parts | self.evidence.to_page() | {"made_by": self.provenance.parts()}, title, language
        )

"""`stance`: how each party or member voted, from minutes and published tables."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Literal

from pledgetool.assembly import record
from pledgetool.assembly.cascade import Options, cascade_order
from pledgetool.assembly.job import SessionJob
from pledgetool.assembly.messages import DEFAULT_LANGUAGE, LANGUAGES
from pledgetool.assembly.minutes.index import indexed
from pledgetool.assembly.minutes.sittings import SittingReader
from pledgetool.assembly.notices import Notices
from pledgetool.assembly.packs import Pack, load_pack, shipped_packs
from pledgetool.assembly.published.job import PublishedJob, shared_out, with_tables
from pledgetool.assembly.published.tables import name_assemblies, table_batches
from pledgetool.assembly.records.inputs import Roster, VoteRecord
from pledgetool.assembly.saved import holds_saved_stances, saved_stances
from pledgetool.assembly.tables.cells import table_sources
from pledgetool.assembly.tables.printed import PublishedVote
from pledgetool.assembly.tables.rosters import read_roster
from pledgetool.assembly.tables.votes import Tables, read_published, read_votes
from pledgetool.core.errors import InputError, UsageError
from pledgetool.core.files.sources import Inputs, PathLike, ReadOptions, Source, resolve_inputs
from pledgetool.core.host import Host
from pledgetool.core.results import Results
from pledgetool.core.rows import Row
from pledgetool.core.workers import Workers, ordered_map


def stance(
    inputs: Inputs | None = None,
    *,
    published: Tables | None = None,
    by: Literal["party", "member"] = "party",
    explain: bool = False,
    describe: bool = False,
    contested: bool = False,
    summary: bool = False,
    per: record.Period | None = None,
    guess: bool = False,
    stated_only: bool = False,
    rules: PathLike | Pack | None = None,
    history: PathLike | Iterable[VoteRecord] | None = None,
    learn_from_later: bool = False,
    members: PathLike | Roster | None = None,
    bills: PathLike | None = None,
    assembly: str | None = None,
    stages: Sequence[str] | None = None,
    lang: str = DEFAULT_LANGUAGE,
    read: ReadOptions = ReadOptions(),
    workers: Workers = Workers(),
    host: Host | None = None,
) -> Results:
    """Give each party's or member's stance on each bill. A batch of the results is a session.

    `inputs` are minutes, and `published` the assembly's own tables of votes: give either or both.
    `describe` adds each bill's `passages` in the minutes, its `proponent` and its `submitters`.
    `contested` keeps the divided votes. `summary` gives each voter's record in place of the rows,
    overall or `per` session or year. With those two, `inputs` may instead be saved results.
    `history` is a votes table, of which each session learns only from earlier ones unless
    `learn_from_later`. `members` is a roster, and `bills` is NTCIR's answer sheet. `assembly`
    is for inputs that have no field for it. `stages` runs only the named stages of the cascade.
    `lang` is the language of reasons, places and warnings, and of all of a spreadsheet.
    """
    host = host or Host()
    only = None if stages is None else tuple(stages)
    options = Options(by, guess, stated_only, explain, only, lang, describe)
    _check(options, host)
    if learn_from_later and history is None:
        raise UsageError("--learn-from-later needs a --history to learn from")
    _check_tables(inputs, published, options, bills)
    if per and not summary:
        raise UsageError("--per groups a --summary: give both")
    sources, records = resolve_inputs(() if inputs is None else inputs, read)
    if (contested or summary) and sources and all(holds_saved_stances(s, host) for s in sources):
        if published:
            raise UsageError("--published goes with minutes, not with saved results")
        return _narrowed(read_stances(sources, host=host), contested, summary, per)
    pack = load_pack(rules) if rules else None
    if pack:
        cascade_order(pack, host.stages())  # A misspelt stage is named before the long read.
    tables = [Source(Path(file)) for file in pack.files] if pack else []
    if isinstance(history, str | os.PathLike):
        tables += table_sources(history)
        history = read_votes(history, host, read, pack)
    if isinstance(members, str | os.PathLike):
        tables += table_sources(members)
        members = read_roster(members, host, read, pack)
    votes = list(history or ())
    listed: list[PublishedVote] = []
    if published:
        own = table_sources(published, read)
        tables += own
        listed = read_published(own, host, load_pack(pack), lang)
        name_assemblies(listed, assembly, load_pack(pack))
    job = (PublishedJob if listed else SessionJob)(
        host, pack, options, members, votes, learn_from_later
    )
    if bills is not None:
        from pledgetool.assembly.ntcir import SheetJob

        tables += table_sources(bills)
        job = SheetJob.answering(bills, job)

    def batches(skip: int) -> Iterator[list[Row]]:
        if listed and not (sources or records):
            alone = shared_out(listed, None, pack)[1]
            yield from table_batches(alone[skip:], job, beside_minutes=False)
            return
        notices, found = Notices(lang), bool(skip or listed)
        with indexed(sources, records, SittingReader(host, pack, assembly), read, workers) as index:
            joined, alone = shared_out(listed, index, pack)
            sessions = with_tables(index, joined, skip) if listed else job.sessions(index, skip)
            for done in ordered_map(job, job.tasks(sessions), workers):
                notices.add(done.session, done.files, done.notices)
                found = found or bool(done.rows)
                yield done.rows
        notices.sum_up()
        yield from table_batches(alone[max(skip - len(joined), 0) :], job, beside_minutes=True)
        if not found:
            raise InputError("the minutes give no stance on any bill: see the warnings above")

    def settings() -> object:
        packs = [pack] if pack else map(load_pack, shipped_packs())
        given = votes, members.entries if members else None, learn_from_later, assembly, contested
        return options, [each.digest for each in packs], sorted(host.stages()), given, read

    results = Results(batches, [*sources, *tables], None if records else settings, host)
    return _narrowed(results, contested, summary, per)


def read_stances(
    inputs: Inputs,
    *,
    by: Literal["party", "member"] = "party",
    rules: PathLike | Pack | None = None,
    assembly: str | None = None,
    read: ReadOptions = ReadOptions(),
    host: Host | None = None,
) -> Results:
    """Stance rows from saved results, which are given as they are, or from published tables."""
    host = host or Host()
    sources, records = resolve_inputs(inputs, read)
    saved = [source for source in sources if holds_saved_stances(source, host)]
    tables = [source for source in sources if source not in saved]
    listed = Results.of([])
    if tables:
        listed = stance(published=tables, by=by, rules=rules, assembly=assembly, host=host)

    def batches(skip: int) -> Iterator[list[Row]]:
        given = [[dict(row) for row in records]] if records else []
        files = (list(saved_stances(source, host)) for source in saved)
        return islice(chain(given, files, listed.batches(0)), skip, None)

    return Results(batches, sources, host=host)


def _narrowed(
    results: Results, contested: bool, summary: bool, per: record.Period | None
) -> Results:
    def divided(skip: int) -> Iterator[list[Row]]:
        return (list(record.contested(batch)) for batch in results.batches(skip))

    kept = replace(results, batches=divided) if contested else results

    def summed(skip: int) -> list[list[Row]]:
        return [record.summarize_stances(kept, per)][skip:]

    return replace(kept, batches=summed, settings=None) if summary else kept


def _check_tables(
    inputs: Inputs | None, published: Tables | None, options: Options, bills: PathLike | None
) -> None:
    if inputs is None and not published:
        raise UsageError("give minutes, a published table, or both")
    if published and options.stated_only:
        raise UsageError("--stated-only gives only what speeches state: leave out --published")
    if published and bills is not None:
        raise UsageError(
            "an answer sheet (--bills) is answered from minutes: leave out --published"
        )


def _check(options: Options, host: Host) -> None:
    if options.by not in ("party", "member"):
        raise UsageError(f"by is 'party' or 'member', not {options.by!r}")
    if options.lang not in LANGUAGES:
        raise UsageError(f"lang is one of {', '.join(LANGUAGES)}, not {options.lang!r}")
    if options.guess and options.stated_only:
        raise UsageError("--guess answers every cell, and --stated-only only some: choose one")
    for name in options.stages or ():
        host.find("stages", name)

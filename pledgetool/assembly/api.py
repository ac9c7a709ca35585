"""`stance`: how each party or member voted, from minutes."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal

from pledgetool.assembly.cascade import Options, cascade_order
from pledgetool.assembly.job import SessionJob
from pledgetool.assembly.messages import DEFAULT_LANGUAGE, LANGUAGES
from pledgetool.assembly.minutes.index import indexed
from pledgetool.assembly.minutes.sittings import SittingReader
from pledgetool.assembly.notices import Notices
from pledgetool.assembly.packs import Pack, load_pack, shipped_packs
from pledgetool.assembly.records.inputs import Roster, VoteRecord
from pledgetool.assembly.tables.cells import table_sources
from pledgetool.assembly.tables.rosters import read_roster
from pledgetool.assembly.tables.votes import read_votes
from pledgetool.core.errors import InputError, UsageError
from pledgetool.core.files.sources import Inputs, PathLike, ReadOptions, Source, resolve_inputs
from pledgetool.core.host import Host
from pledgetool.core.results import Results
from pledgetool.core.rows import Row
from pledgetool.core.workers import Workers, ordered_map


def stance(
    inputs: Inputs,
    *,
    by: Literal["party", "member"] = "party",
    explain: bool = False,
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

    `history` is a votes table, of which each session learns only from earlier ones unless
    `learn_from_later`. `members` is a roster, and `bills` is NTCIR's answer sheet. `assembly`
    is for inputs that have no field for it. `stages` runs only the named stages of the cascade.
    `lang` is the language of reasons, places and warnings, and of all of a spreadsheet.
    """
    host = host or Host()
    only = None if stages is None else tuple(stages)
    options = Options(by, guess, stated_only, explain, only, lang)
    _check(options, host)
    if learn_from_later and history is None:
        raise UsageError("--learn-from-later needs a --history to learn from")
    sources, records = resolve_inputs(inputs, read)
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
    job = SessionJob(host, pack, options, members, votes, learn_from_later)
    if bills is not None:
        from pledgetool.assembly.ntcir import SheetJob

        tables += table_sources(bills)
        job = SheetJob.answering(bills, job)

    def batches(skip: int) -> Iterator[list[Row]]:
        notices, found = Notices(lang), bool(skip)
        with indexed(sources, records, SittingReader(host, pack, assembly), read, workers) as index:
            for done in ordered_map(job, job.tasks(index, skip), workers):
                notices.add(done.session, done.files, done.notices)
                found = found or bool(done.rows)
                yield done.rows
        notices.sum_up()
        if not found:
            raise InputError("the minutes give no stance on any bill: see the warnings above")

    def settings() -> object:
        packs = [pack] if pack else map(load_pack, shipped_packs())
        given = votes, members.entries if members else None, learn_from_later, assembly
        return options, [each.digest for each in packs], sorted(host.stages()), given, read

    return Results(batches, [*sources, *tables], settings if sources else None, host)


def _check(options: Options, host: Host) -> None:
    if options.by not in ("party", "member"):
        raise UsageError(f"by is 'party' or 'member', not {options.by!r}")
    if options.lang not in LANGUAGES:
        raise UsageError(f"lang is one of {', '.join(LANGUAGES)}, not {options.lang!r}")
    if options.guess and options.stated_only:
        raise UsageError("--guess answers every cell, and --stated-only only some: choose one")
    for name in options.stages or ():
        host.find("stages", name)

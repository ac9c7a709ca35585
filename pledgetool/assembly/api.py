"""`stance`: how each party or member voted, from minutes."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from pledgetool.assembly.cascade import Decided, Options, cascade_order, decide
from pledgetool.assembly.history import History
from pledgetool.assembly.minutes.index import indexed
from pledgetool.assembly.minutes.sittings import SittingReader
from pledgetool.assembly.minutes.versions import PackedSession
from pledgetool.assembly.notices import Notices, some
from pledgetool.assembly.ntcir import UNRECORDED, Listed, listed_sessions, sheet_rows
from pledgetool.assembly.packs import Pack, load_pack, pack_for, shipped_packs
from pledgetool.assembly.parsing.facts import Facts
from pledgetool.assembly.parsing.session import parse_session
from pledgetool.assembly.records.inputs import Roster, Session, VoteRecord
from pledgetool.assembly.tables.answer_sheet import read_sheet, sheet_bill
from pledgetool.assembly.tables.cells import table_sources
from pledgetool.assembly.tables.rosters import read_roster
from pledgetool.assembly.tables.votes import read_votes
from pledgetool.core.errors import InputError, RuleError, UsageError
from pledgetool.core.files.sources import Inputs, PathLike, ReadOptions, Source, resolve_inputs
from pledgetool.core.host import Host
from pledgetool.core.results import Results, made_by
from pledgetool.core.rows import Row
from pledgetool.core.workers import Workers, ordered_map

_DIGEST_SHOWN = 8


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
    read: ReadOptions = ReadOptions(),
    workers: Workers = Workers(),
    host: Host | None = None,
) -> Results:
    """Give each party's or member's stance on each bill. A batch of the results is a session.

    `history` is a votes table, of which each session learns only from earlier ones unless
    `learn_from_later`. `members` is a roster, and `bills` is NTCIR's answer sheet. `assembly`
    is for inputs that have no field for it. `stages` runs only the named stages of the cascade.
    """
    host = host or Host()
    options = Options(by, guess, stated_only, explain, None if stages is None else tuple(stages))
    _check(options, host, sheet=bills is not None)
    if learn_from_later and history is None:
        raise UsageError("--learn-from-later needs a --history to learn from")
    sources, records = resolve_inputs(inputs, read)
    pack = rules if isinstance(rules, Pack | None) else load_pack(rules)
    if pack:
        cascade_order(pack, host.stages())  # A misspelt stage is named before the long read.
    tables: list[Source] = []
    if isinstance(history, str | os.PathLike):
        tables += table_sources(history)
        history = read_votes(history, host, read)
    if isinstance(members, str | os.PathLike):
        tables += table_sources(members)
        members = read_roster(members, host, read)
    sheet = read_sheet(bills, host) if bills is not None else []
    tables += {row.source: None for row in sheet}
    votes = list(history or ())
    job = _Job(host, pack, options, members, History(votes), learn_from_later)

    def batches(skip: int) -> Iterator[list[Row]]:
        notices, found = Notices(), bool(skip)
        with indexed(sources, records, SittingReader(host, pack, assembly), read, workers) as index:
            sessions: Iterable[tuple[PackedSession, Listed | None]]
            if sheet:
                entries = [sheet_bill(row) for row in sheet]
                sessions = listed_sessions(index, sheet[0].source.name, entries, skip)
            else:
                sessions = ((session, None) for session in index.sessions(skip))
            tasks = (
                _Task(session, listed, job.pack_for(session).digest) for session, listed in sessions
            )
            for done in ordered_map(job, tasks, workers):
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


def made_with(pack: Pack) -> str:
    """The `made_by` of rows that a pack decided."""
    return made_by(f"rules/{pack.name}-{pack.digest[:_DIGEST_SHOWN]}")


def _check(options: Options, host: Host, *, sheet: bool) -> None:
    if options.by not in ("party", "member"):
        raise UsageError(f"by is 'party' or 'member', not {options.by!r}")
    if options.guess and options.stated_only:
        raise UsageError("--guess answers every cell, and --stated-only only some: choose one")
    if sheet and options.by == "member":
        raise UsageError("an answer sheet (--bills) lists parties: leave out --by member")
    for name in options.stages or ():
        host.find("stages", name)


class _Task(NamedTuple):
    session: PackedSession
    listed: Listed | None
    digest: str
    """Of the rule pack, which a cluster's worker must have too."""


class _Done(NamedTuple):
    session: str
    files: list[str]
    rows: list[Row]
    notices: list[str]


@dataclass(frozen=True)
class _Job:
    """Decides sessions, in this process or in a worker."""

    host: Host
    rules: Pack | None
    options: Options
    roster: Roster | None
    history: History
    learn_from_later: bool

    def pack_for(self, session: PackedSession) -> Pack:
        return self.rules or pack_for(session.assembly)

    def __call__(self, task: _Task) -> _Done:
        pack = self.pack_for(task.session)
        if pack.digest != task.digest:
            raise RuleError(f"a worker has another version of the rule pack {pack.name}")
        session = task.session.load(pack)
        label = " ".join(filter(None, (session.assembly, session.name)))
        if task.listed:
            rows, notices = self._answer(task.listed, session, pack, label)
        else:
            facts = parse_session(session, pack, self.roster)
            rows, notices = self._decide(facts, session, pack, self.options)
        stamp = made_with(pack)
        for row in rows:
            row["assembly"] = session.assembly or None
            row["made_by"] = stamp
        return _Done(label, [sitting.file for sitting, _ in task.session.sittings], rows, notices)

    def _decide(self, facts: Facts, session: Session, pack: Pack, options: Options) -> Decided:
        cut = self.history.without if self.learn_from_later else self.history.before
        return decide(facts, pack, self.host.stages(), history=cut(session), options=options)

    def _answer(self, listed: Listed, session: Session, pack: Pack, label: str) -> Decided:
        has_minutes, session = bool(session.utterances), listed.dated(session, pack)
        facts = parse_session(session, pack, listed.roster(self.roster))
        found = listed.add_to(facts, session, pack)
        rows, notices = self._decide(facts, session, pack, self.options)
        from_speeches = replace(self.options, guess=False, stated_only=True, explain=False)
        stated = self._decide(facts, session, pack, from_speeches).rows
        if missing := [bill.label for _, vote, bill in found if vote.rule == UNRECORDED]:
            cause = f"the minutes have no vote on {len(missing)} of the sheet's bills"
            notices.append(f"{label}: {cause}: {some(missing)}")
        return Decided(list(sheet_rows(found, rows, stated)), notices if has_minutes else [])

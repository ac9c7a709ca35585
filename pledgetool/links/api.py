"""The API behind `link`."""

from __future__ import annotations

import datetime
import os
from collections.abc import Iterator, Sequence
from functools import partial

from pledgetool.assembly.packs import Pack, load_pack
from pledgetool.assembly.records.inputs import Roster
from pledgetool.assembly.tables.cells import table_sources
from pledgetool.assembly.tables.rosters import read_roster
from pledgetool.assembly.tables.votes import Tables
from pledgetool.core.errors import InputError, UsageError
from pledgetool.core.files.sources import Inputs, PathLike, ReadOptions, Source, resolve_inputs
from pledgetool.core.host import Host
from pledgetool.core.results import Results, made_by
from pledgetool.core.rows import Row
from pledgetool.core.workers import Workers
from pledgetool.links import notices
from pledgetool.links.bills import Bill, bills_of
from pledgetool.links.matching import Match, Matcher
from pledgetool.links.outlines import add_outlines
from pledgetool.links.parties import Parties
from pledgetool.links.promises import Promise, last_day, period_of, read_promises
from pledgetool.links.reviews import Reviews
from pledgetool.links.rows import Rows
from pledgetool.links.rules import key_of, rules_version
from pledgetool.links.votes import read_all_votes, votes_in_rows
from pledgetool.manifesto.pledges.statements import Reading


def link(
    inputs: Inputs,
    *,
    votes: Inputs,
    until: str | int | datetime.date | None = None,
    candidates: int | None = None,
    bills_text: Tables = (),
    reviewed: Tables = (),
    parties: Tables = (),
    explain: bool = False,
    members: PathLike | Roster | None = None,
    rules: PathLike | Pack | None = None,
    read: ReadOptions = ReadOptions(),
    workers: Workers = Workers(),
    host: Host | None = None,
) -> Results:
    """A row for each pledge and later vote on that very measure, or one row if it has none.

    `votes` are minutes, published tables, or results of `stance`, saved or in memory.
    `candidates` gives each pledge's best so many bills, sure or not. `bills_text` is a table of
    outlines, `parties` one of parties and their groups, and `reviewed` an earlier result in which
    a person has judged links. `members` and `rules` are as for `stance`.
    """
    host = host or Host()
    if candidates is not None and candidates < 1:
        raise UsageError(f"the number of candidates must be 1 or more, not {candidates}")
    last = None if until is None else _last_day_of(until)
    vote_sources, records = resolve_inputs(votes, ReadOptions(skip_bad=read.skip_bad))
    vote_rows = [dict(row) for row in records]
    outlines, sheets, tables = (
        table_sources(one or (), read) for one in (bills_text, reviewed, parties)
    )
    pack = load_pack(rules) if rules else None
    others: list[Source] = []
    if isinstance(members, str | os.PathLike):
        others = table_sources(members)
        members = read_roster(members, host, read, pack)
    roster, known = members, Parties(tables, host)
    reading = Reading(inputs, None, True, read, workers, host, all_vectors=True)

    def rows() -> Iterator[Row]:
        listed = read_all_votes(vote_sources, roster, pack, workers, host)
        bills = bills_of([*listed, *votes_in_rows(vote_rows)])
        if not bills:
            raise InputError("there are no votes to link to")
        add_outlines(bills, outlines, host)
        promises = list(read_promises(reading))
        reviews = Reviews(sheets, promises, bills, host)
        notices.of_inputs(promises, bills, known, last)
        maker = Rows(known, bills, made_by(f"links/{rules_version()}"), explain)
        found, matchers = _matches(promises, bills, reading, last, candidates)
        for one in promises:
            yield from maker.of(
                one, found.get(one, ()), reviews.of.get(one, {}), matchers.get(one.language), last
            )
        yield from map(maker.of_stray, reviews.strays)

    sources = [*reading.sentences.sources, *vote_sources, *outlines, *sheets, *tables, *others]
    return Results(lambda skip: [list(rows())][skip:], sources, host=host)


def _matches(
    promises: Sequence[Promise],
    bills: Sequence[Bill],
    reading: Reading,
    until: str | None,
    best: int | None,
) -> tuple[dict[Promise, list[Match]], dict[str, Matcher]]:
    found: dict[Promise, list[Match]] = {}
    matchers: dict[str, Matcher] = {}
    readable = [one for one in promises if one.vector is not None]
    for language in {one.language for one in readable}:
        own = [one for one in readable if one.language == language]
        encode = partial(reading.meanings, language=language)
        matchers[language] = Matcher(bills, until, language, encode)
        found |= zip(own, matchers[language].matches(own, best), strict=True)
    return found, matchers


def _last_day_of(until: object) -> str:
    """30/04/2022 must not be taken for the whole of its year."""
    period = period_of(until) or ""
    if not period or not (period == last_day(period) or key_of(period) == key_of(until)):
        raise UsageError(f"--until {str(until)!r} is not a date like 2022-04-30, 2022-04 or 2022")
    return last_day(period)

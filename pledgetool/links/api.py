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
from pledgetool.links.rows import Rows, is_within
from pledgetool.links.rules import rules_version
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
    last = None if until is None else last_day(period_of(until) or "")
    if last == "":
        raise UsageError(f"--until {str(until)!r} is not a date like 2022-04-30")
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
    alike: dict[tuple[str, str], list[Promise]] = {}
    for one in promises:
        if one.vector is not None:
            alike.setdefault((one.language, one.after), []).append(one)
    found: dict[Promise, list[Match]] = {}
    matchers: dict[str, Matcher] = {}
    for (language, after), own in alike.items():
        if language not in matchers:
            matchers[language] = Matcher(
                bills, language, partial(reading.meanings, language=language)
            )
        later = [
            one for one in bills if any(is_within(vote.date, after, until) for vote in one.votes)
        ]
        if later:
            found |= zip(own, matchers[language].matches(own, later, best), strict=True)
    return found, matchers

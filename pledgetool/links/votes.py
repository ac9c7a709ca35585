"""Reads votes from minutes, published tables and saved results, whichever each file is."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pledgetool.assembly.api import stance
from pledgetool.assembly.cascade import Options
from pledgetool.assembly.minutes.sittings import SittingReader, Turns
from pledgetool.assembly.packs import Pack, load_pack, pack_for
from pledgetool.assembly.published.alone import placed
from pledgetool.assembly.published.cells import answer, cells
from pledgetool.assembly.published.tables import name_assemblies
from pledgetool.assembly.records.inputs import Roster
from pledgetool.assembly.records.outcomes import vote_id
from pledgetool.assembly.saved import holds_saved_stances, saved_stances
from pledgetool.assembly.tables.cells import cell_date
from pledgetool.assembly.tables.printed import PublishedVote
from pledgetool.assembly.tables.votes import NoTable, read_published
from pledgetool.core.errors import InputError
from pledgetool.core.files.sources import Source
from pledgetool.core.host import Host
from pledgetool.core.rows import Row
from pledgetool.core.workers import Workers
from pledgetool.links.bills import VOTE_FIELDS, Vote

STANCE_FIELDS = "stance", "basis", "conflict", "evidence"
_KEPT = *STANCE_FIELDS, "stage"
_PROSE, _PAGES = ("text", "markdown", "docx"), ("pdf", "html")
_EXPLAINED = Options(explain=True)


def read_all_votes(
    sources: Sequence[Source],
    roster: Roster | None,
    rules: Pack | None,
    workers: Workers,
    host: Host,
) -> Iterator[Vote]:
    """Minutes come first, as they tell most about a bill."""
    pack = load_pack(rules)
    for source in sources:
        if source.is_pipe:
            source.spool()
    saved = [source for source in sources if holds_saved_stances(source, host)]
    others = [source for source in sources if source not in saved]
    minutes = [source for source in others if _holds_minutes(source, rules, host)]
    tables = [source for source in others if source not in minutes]
    if minutes:
        rows = stance(
            minutes, published=tables or None, explain=True, describe=True,
            members=roster, rules=rules, workers=workers, host=host,
        )  # fmt: skip
        yield from votes_in_rows(rows)
    elif tables:
        yield from _votes_in_tables(read_published(tables, host, pack), roster, rules)
    for source in saved:
        yield from votes_in_rows(saved_stances(source, host))


def votes_in_rows(rows: Iterable[Row]) -> Iterator[Vote]:
    """From rows of `stance`, by party or by member."""
    pack = load_pack(None)
    votes: dict[tuple[object, ...], tuple[Vote, dict[str, list[Row]]]] = {}
    for row in rows:
        if "stance" not in row or not ("bill" in row or "title" in row):
            raise InputError("a vote needs a stance, and a bill or title, as `stance` gives them")
        key = tuple(row.get(name) for name in VOTE_FIELDS)
        if key not in votes:
            fields = {
                name: None if row.get(name) is None else str(row[name]) for name in VOTE_FIELDS
            }
            fields["question"] = fields["question"] or "bill"
            if written := fields["date"]:
                fields["date"] = cell_date(written, pack)
                if not fields["date"]:
                    raise InputError(f"a vote's date, {written[:40]!r}, is not like 2020-03-27")
            own: dict[str, list[Row]] = {}
            described = row.get("proponent"), row.get("submitters") or (), row.get("passages") or ()
            votes[key] = Vote(fields, frozenset(), own.__getitem__, *described), own
        if voter := row.get("party") or row.get("member"):
            votes[key][1].setdefault(str(voter), []).append({name: row.get(name) for name in _KEPT})
    for vote, own in votes.values():
        vote.voters = frozenset(own)
        yield vote


def _holds_minutes(source: Source, rules: Pack | None, host: Host) -> bool:
    readers = (name for name, reader in host.readers().items() if reader.accepts(source))
    format = next(readers, None)
    if format in _PROSE:
        return True
    if format in _PAGES:
        # A table's marks can look like those before speakers.
        with suppress(NoTable):
            alone = replace(source, in_folder=False) if source.path else source
            if any(vote.marks for vote in read_published([alone], host, load_pack(rules))):
                return False
    contents = SittingReader(host, rules).stream(source)
    return any(any(Turns.unpacked(data).speakers) for _, data in contents.sittings)


def _votes_in_tables(
    listed: Sequence[PublishedVote], roster: Roster | None, rules: Pack | None
) -> Iterator[Vote]:
    name_assemblies(listed, None, load_pack(rules))
    packs = {name: rules or pack_for(name) for name in {vote.assembly for vote in listed}}
    rosters = {name: roster and roster.under(pack) for name, pack in packs.items()}
    taken: dict[object, Counter[str]] = {}
    voters: dict[frozenset[str], frozenset[str]] = {}
    for vote in listed:
        pack = packs[vote.assembly]
        vote.marks = [placed(mark, rosters[vote.assembly], vote.date, pack) for mark in vote.marks]
        ids = taken.setdefault((vote.assembly, vote.session), Counter())
        vote.id = vote.id or vote_id(vote.date or vote.session, vote.label, vote.question, ids)
        about = vote.date, vote.bill, vote.title, vote.question, vote.result, vote.assembly
        fields = dict(zip(VOTE_FIELDS, (*about, vote.session or None, vote.id), strict=True))
        own = frozenset(mark.party or mark.member or "" for mark in vote.marks)
        yield Vote(fields, voters.setdefault(own, own), partial(_rows, vote, pack), vote.proponent)


def _rows(vote: PublishedVote, pack: Pack, voter: str) -> list[Row]:
    own = (one for one in cells(vote, vote.marks, "party") if (one.party or one.member) == voter)
    return [answer(vote, cell, _EXPLAINED, pack) for cell in own]

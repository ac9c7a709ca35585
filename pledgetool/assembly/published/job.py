"""Decides each session of the minutes together with the table's votes that belong to it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import cast

from pledgetool.assembly.cascade import Decided
from pledgetool.assembly.checks import checked_facts
from pledgetool.assembly.job import SessionJob
from pledgetool.assembly.messages import Message
from pledgetool.assembly.minutes.index import Index
from pledgetool.assembly.minutes.versions import PackedSession
from pledgetool.assembly.notices import some
from pledgetool.assembly.packs import Pack, pack_for
from pledgetool.assembly.parsing.facts import Facts
from pledgetool.assembly.published.alone import table_rows
from pledgetool.assembly.published.matching import Held, paired, session_of
from pledgetool.assembly.published.overlay import Overlay
from pledgetool.assembly.records.inputs import Roster, RosterEntry
from pledgetool.assembly.tables.checksums import checked_vote
from pledgetool.assembly.tables.printed import PublishedVote
from pledgetool.core.rows import Row


@dataclass(frozen=True)
class _ListedSession(PackedSession):
    listed: Sequence[PublishedVote]


def shared_out(
    votes: Sequence[PublishedVote], index: Index | None, rules: Pack | None
) -> tuple[list[list[PublishedVote]], list[list[PublishedVote]]]:
    """The votes of each session of the minutes, and those of each session that has none."""
    held = [
        Held(*name, {sitting.date for sitting, _, _ in entries if sitting.date})
        for name, entries in (zip(index.names(), index.entries, strict=True) if index else ())
    ]
    joined: list[list[PublishedVote]] = [[] for _ in held]
    alone: dict[tuple[str | None, str], list[PublishedVote]] = {}
    for vote in votes:
        at = session_of(vote, held, rules or pack_for(vote.assembly)) if held else None
        own = alone.setdefault((vote.assembly, vote.session), []) if at is None else joined[at]
        own.append(vote)
    return joined, list(alone.values())


def with_tables(
    index: Index, joined: Sequence[Sequence[PublishedVote]], skip: int
) -> Iterator[PackedSession]:
    for each, listed in zip(index.sessions(skip), joined[skip:], strict=True):
        yield _ListedSession(each.assembly, each.name, each.sittings, listed)


@dataclass(frozen=True)
class PublishedJob(SessionJob):
    def answer(self, packed: PackedSession, pack: Pack) -> Decided:
        listed, session = cast(_ListedSession, packed).listed, packed.load(pack)
        facts = checked_facts(session, pack, self.roster or _roster(listed))
        rows, notices = self.decide(facts, session, pack, self.options)
        if not listed:
            return Decided(rows, notices)
        said: list[Message] = []
        joined = list(self._joined(rows, listed, facts, pack, said))
        conflicts = sum(bool(row["conflict"]) for row in joined)
        if conflicts > sum(bool(row["conflict"]) for row in rows):
            said.append(Message("table.conflicts", rows=conflicts))
        notices += [f"{packed.label}: {each.worded(self.options.lang)}" for each in said]
        return Decided(joined, notices)

    def _joined(
        self,
        rows: Sequence[Row],
        listed: Sequence[PublishedVote],
        facts: Facts,
        pack: Pack,
        said: list[Message],
    ) -> Iterator[Row]:
        pairs = {
            (vote.id, bill.number, bill.title): (vote, each)
            for (vote, bill), each in paired(listed, facts.votes, pack).items()
        }
        strangers: dict[str, None] = {}
        laid = set()
        for key, group in groupby(rows, lambda row: (row["vote_id"], row["bill"], row["title"])):
            if key not in pairs:
                yield from group
                continue
            vote, each = pairs[key]
            laid.add(each)
            if each.result is None and not each.outcome:
                each = checked_vote(replace(each, result=vote.result), pack)
                if each.doubt and not pairs[key][1].doubt:
                    said.append(each.warning())
            overlay = Overlay(each, vote, list(group), self.options, pack)
            strangers |= dict.fromkeys(overlay.strangers())
            yield from overlay.joined()
        if strangers:
            said.append(Message("table.strangers", names=some(list(strangers))))
        rest = [replace(each, session=facts.session) for each in listed if each not in laid]
        matched = {each for _, each in pairs.values()}
        if unmatched := [each.label for each in listed if each not in matched]:
            said.append(Message("table.unmatched", count=len(unmatched), bills=some(unmatched)))
        taken = {row["vote_id"] for row in rows}
        yield from table_rows(rest, self.roster, self.options, pack, taken)


def _roster(listed: Sequence[PublishedVote]) -> Roster | None:
    """The parties that the table gives its members, on the days of its votes if they change."""
    days: dict[tuple[str, str], set[str | None]] = {}
    for vote in listed:
        for mark in vote.marks if not vote.only_lists else ():
            if mark.member and mark.party:
                days.setdefault((mark.member, mark.party), set()).add(vote.date)
    members = [member for member, _ in days]
    entries = [
        RosterEntry(member, party, *([min(dated), max(dated)] if dated else []))
        for (member, party), seen in days.items()
        for dated in [sorted(filter(None, seen)) if members.count(member) > 1 else []]
    ]
    return Roster(entries) if entries else None

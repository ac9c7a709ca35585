"""Answers the bills and parties that an answer sheet lists, instead of those in the minutes."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, cast

from pledgetool.assembly.cascade import Decided
from pledgetool.assembly.checks import checked_facts
from pledgetool.assembly.history.votes import covers_session
from pledgetool.assembly.job import SessionJob
from pledgetool.assembly.minutes.index import Index
from pledgetool.assembly.minutes.versions import PackedSession
from pledgetool.assembly.notices import some
from pledgetool.assembly.packs import Pack, load_pack
from pledgetool.assembly.parsing.facts import Bill, Facts, Sitting, Span, Vote
from pledgetool.assembly.records.canonical import compact
from pledgetool.assembly.records.dates import session_name
from pledgetool.assembly.records.inputs import Roster, Session, Utterance
from pledgetool.assembly.records.names import name_key
from pledgetool.assembly.tables.answer_sheet import SheetBill, read_sheet, sheet_bill
from pledgetool.core.errors import InputError, UsageError
from pledgetool.core.files.sources import PathLike
from pledgetool.core.rows import Row

log = logging.getLogger("pledgetool")

UNRECORDED = "answer-sheet"
"""The `rule` of a vote that only the sheet tells of."""


@dataclass(frozen=True)
class Listed:
    """The sheet's entries for one of its sessions."""

    file: str
    entries: Sequence[SheetBill]

    def roster(self, given: Roster | None, pack: Pack) -> Roster:
        """The sheet names the speakers' parties, in the very words that it wants back."""
        speakers = Roster(dict.fromkeys(each for entry in self.entries for each in entry.speakers))
        named = {name_key(each.member, pack) for each in speakers.entries}
        others = [
            each for each in (given or speakers).entries if name_key(each.member, pack) not in named
        ]
        return Roster([*speakers.entries, *others])

    def dated(self, session: Session, pack: Pack) -> Session:
        """A session without minutes still needs a date, which limits what it learns from."""
        if session.utterances:
            return session
        return Session(session.assembly, session.name, [self._line(self.entries[0], session, pack)])

    def add_to(
        self, facts: Facts, session: Session, pack: Pack
    ) -> list[tuple[SheetBill, Vote, Bill]]:
        """Finds each entry's vote, and makes one up for the stages where the minutes have none."""
        listed = [party for entry in self.entries for party in entry.parties]
        facts.parties = list(dict.fromkeys([*facts.parties, *listed]))
        plenary = [vote for vote in facts.votes if vote.sitting.plenary]
        final = {bill: vote for vote in plenary if vote.question == "bill" for bill in vote.bills}
        found = []
        for entry in self.entries:
            bill = _matching(entry, facts.bills)
            if bill is None:
                line = self._line(entry, session, pack)
                bill = Bill(entry.number, entry.title, Span(line, 0, len(line.text)))
                facts.bills.append(bill)
            bill.title = bill.title or entry.title
            bill.proponent = bill.proponent or cast(Literal["executive", "member"], entry.proponent)
            if bill not in final:
                final[bill] = _unrecorded_vote(entry, bill, facts, pack)
                facts.votes.append(final[bill])
            found.append((entry, final[bill], bill))
        return found

    def _line(self, entry: SheetBill, session: Session, pack: Pack) -> Utterance:
        naming = session.assembly, session.name, entry.start, pack.setting("formats.plenary")
        return Utterance(*naming, None, entry.title or "", None, self.file, entry.place)


@dataclass(frozen=True)
class _ListedSession(PackedSession):
    listed: Listed


@dataclass(frozen=True)
class SheetJob(SessionJob):
    """Gives a row for each cell of the sheet."""

    sheet: Listed

    @classmethod
    def answering(cls, sheet: PathLike, job: SessionJob) -> SheetJob:
        if job.options.by == "member":
            raise UsageError("an answer sheet (--bills) lists parties: leave out --by member")
        rows = read_sheet(sheet, job.host, load_pack(job.rules))
        listed = Listed(rows[0].source.name, [sheet_bill(row) for row in rows])
        given = job.roster, job.past_votes, job.learn_from_later
        return cls(job.host, job.rules, job.options, *given, listed)

    def sessions(self, index: Index, skip: int) -> Iterator[PackedSession]:
        sheet = self.sheet
        return _listed_sessions(index, sheet.file, sheet.entries, skip, load_pack(self.rules))

    def answer(self, packed: PackedSession, pack: Pack) -> Decided:
        listed, minutes = cast(_ListedSession, packed).listed, packed.load(pack)
        session = listed.dated(minutes, pack)
        facts = checked_facts(session, pack, listed.roster(self.roster, pack))
        found = listed.add_to(facts, session, pack)
        rows, notices = self.decide(facts, session, pack, self.options)
        from_speeches = replace(self.options, guess=False, stated_only=True, explain=False)
        stated = self.decide(facts, session, pack, from_speeches).rows
        if missing := [bill.label for _, vote, bill in found if vote.rule == UNRECORDED]:
            cause = f"the minutes have no vote on {len(missing)} of the sheet's bills"
            notices.append(f"{packed.label}: {cause}: {some(missing)}")
        cells = list(_sheet_rows(found, rows, stated))
        return Decided(cells, notices if minutes.utterances else [])


def _unrecorded_vote(entry: SheetBill, bill: Bill, facts: Facts, pack: Pack) -> Vote:
    if not any(each.plenary for each in facts.sittings):
        facts.sittings.append(Sitting(entry.end, pack.setting("formats.plenary"), plenary=True))
    last = [each for each in facts.sittings if each.plenary][-1]
    return Vote(entry.id, last, (bill,), "bill", "unknown", None, "for", None, UNRECORDED, ())


def _matching(entry: SheetBill, bills: Sequence[Bill]) -> Bill | None:
    found = [bill for bill in bills if entry.number and bill.number == entry.number]
    if len(found) != 1 and entry.title:
        # The sheet also cuts titles short, as an amending bill's to that of what it amends.
        candidates = found or [bill for bill in bills if not (bill.number and entry.number)]
        titled = [bill for bill in candidates if compact(entry.title) in compact(bill.title)]
        found = titled or found[-1:]
    return found[0] if len(found) == 1 else None


def _sheet_rows(
    found: Sequence[tuple[SheetBill, Vote, Bill]], rows: Sequence[Row], stated: Sequence[Row]
) -> Iterator[Row]:
    """A row for each cell of the sheet, with `sheet_id`, and `stated` from speeches alone."""

    def by_cell(table: Sequence[Row]) -> Mapping[tuple[object, ...], Row]:
        return {(row["vote_id"], row["bill"], row["title"], row["party"]): row for row in table}

    decided, spoken = by_cell(rows), by_cell(stated)
    of_bill = {key[:-1]: row for key, row in decided.items()}
    for entry, vote, bill in found:
        for party in entry.parties:
            key = vote.id, bill.number, bill.title, party
            row = decided.get(key) or _without_vote(of_bill[key[:-1]], party)
            side = spoken.get(key, {}).get("stance")
            yield row | {
                "sheet_id": entry.id,
                "stated": side if side in ("for", "against") else None,
            }


def _without_vote(neighbour: Row, party: str) -> Row:
    """The row of a listed party whose only member was in the chair."""
    answer = {"basis", "stage", "rule", "confidence", "conflict", "member_stances"}
    blank = dict.fromkeys(neighbour.keys() & {*answer, "reason", "reason_code"})
    explained: Row = {name: [] for name in neighbour.keys() & {"evidence", "grounds"}}
    row = neighbour | blank | explained | {"party": party, "stance": "unknown"}
    return {name: value for name, value in row.items() if name != "member"}


def _listed_sessions(
    index: Index, file: str, entries: Sequence[SheetBill], skip: int, pack: Pack
) -> Iterator[_ListedSession]:
    """The sheet's sessions in its order. Where it lists two as one, their minutes are joined."""
    groups: dict[tuple[str, str], list[SheetBill]] = {}
    for entry in entries:
        groups.setdefault((entry.assembly or "", entry.session), []).append(entry)
    names = index.names()
    held = {
        (place, listed): [
            number
            for number, (assembly, name) in enumerate(names)
            if (not assembly or assembly.startswith(place)) and covers_session(listed, name, pack)
        ]
        for place, listed in groups
    }
    lacking = [listed for (_, listed), numbers in held.items() if not numbers]
    if len(lacking) == len(groups):
        given = some([name for _, name in names])
        raise InputError(f"{file}: lists {some(lacking)}, but the minutes are of {given}")
    if lacking:
        log.warning(
            "%s: no minutes were given for %s, so nothing there rests on evidence",
            file,
            some(lacking),
        )
    if unlisted := len(names) - len({number for numbers in held.values() for number in numbers}):
        log.info("%s does not list %d of the sessions, which are left out.", file, unlisted)
    for (place, listed), numbers in list(held.items())[skip:]:
        sittings = [sitting for number in numbers for sitting in index.session(number).sittings]
        assembly, name = (
            names[numbers[0]] if numbers else (place, session_name(listed, pack) or listed)
        )
        yield _ListedSession(assembly, name, sittings, Listed(file, groups[place, listed]))

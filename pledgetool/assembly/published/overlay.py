"""Lays a published vote over the rows that the minutes gave for it. The table wins."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pledgetool.assembly.cascade import Options
from pledgetool.assembly.messages import Message
from pledgetool.assembly.messages.fields import reworded
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Vote
from pledgetool.assembly.published.cells import (
    PUBLISHED,
    SIDES,
    Cell,
    answer,
    cells,
    evidence,
    head,
    party_name,
    who,
)
from pledgetool.assembly.published.matching import members_meant, parties_meant
from pledgetool.assembly.tables.printed import NO_VOTE, Mark, PublishedVote
from pledgetool.core.rows import Row

_FROM_EITHER = ("title", "bill", "date", "outcome", "method", "ayes", "noes")
_AWAY = {"absent", "abstain"}


class Overlay:
    """One bill of one vote. `rows` are the minutes', of which there is at least one."""

    def __init__(
        self, listed: PublishedVote, vote: Vote, rows: Sequence[Row], options: Options, pack: Pack
    ) -> None:
        self.listed, self.vote, self.rows, self.pack = listed, vote, rows, pack
        self.options = options if "member_stances" in rows[0] else replace(options, by="member")
        sitting = vote.sitting
        seated = [*sitting.present, *sitting.absent, *vote.away]
        self.members = members_meant((m.member for m in listed.marks if m.member), seated, pack)
        known = filter(None, [*(row["party"] for row in rows), *sitting.parties.values()])
        named = (mark.party for mark in listed.marks if mark.party)
        self.parties = parties_meant(named, known, vote.date, pack)
        self.marks = [self._as_in_minutes(mark) for mark in listed.marks]

    def strangers(self) -> list[str]:
        """Those in the table whom the minutes do not know, although they list everyone."""
        sitting = self.vote.sitting
        voting = [mark for mark in self.listed.marks if mark.stance in SIDES]
        members = [m.member for m in voting if m.member and m.member not in self.members]
        parties = [m.party for m in voting if not m.member and m.party not in self.parties]
        complete = sitting.source != "speakers"
        placed = complete and all(each in sitting.parties for each in sitting.present)
        return [*members * complete, *filter(None, parties * placed)]

    def _as_in_minutes(self, mark: Mark) -> Mark:
        member = mark.member and self.members.get(mark.member, mark.member)
        party = party_name(
            mark.party and self.parties.get(mark.party, mark.party), member, self.pack
        )
        return mark._replace(
            member=member, party=party or self.vote.sitting.parties.get(member or "")
        )

    def joined(self) -> Iterator[Row]:
        differs = len({self.listed.result, self.vote.result} - {None}) > 1
        result = differs and self._conflict("recorded", self.vote.result, "minutes")
        for row in self._rows():
            conflicts = [each for each in (row["conflict"], result) if each]
            yield row | {"conflict": "; ".join(conflicts)} if result else row

    def _rows(self) -> Iterator[Row]:
        about, by = self._head(), self.options.by
        table = {cell.member or cell[:2]: cell for cell in cells(self.listed, self.marks, by)}
        presiding: dict[object, Mark] = {m.member: m for m in self.marks if m.sense == NO_VOTE}
        used: set[object] = set()
        for row in self.rows:
            key = row.get("member") or (row["party"], None)
            used.add(key)
            if key in table:
                yield self._outranked(row, table[key]) | about
            elif key in presiding and row["stance"] not in _AWAY:
                if _is_evidence(row):
                    yield self._without_vote(row, presiding[key]) | about
            elif cell := self._implied(row, table):
                used.add((cell.party, None))
                yield self._followed(row, cell) | about
            else:
                yield row | about
        for key, cell in table.items():
            if key not in used:
                yield about | who(cell, by) | answer(self.listed, cell, self.options, self.pack)

    def _head(self) -> Row:
        own, minutes = head(self.listed, self.pack), self.rows[0]
        about = {name: minutes[name] for name in own}
        about |= {name: own[name] for name in _FROM_EITHER if minutes[name] is None}
        if own["result"] and own["result"] != minutes["result"]:
            about |= {"result": own["result"], "outcome": own["outcome"]}
        if own["divided"] is not None:
            about["divided"] = own["divided"]
        return about | {"tie_break": own["tie_break"] or minutes["tie_break"]}

    def _implied(
        self, row: Row, table: dict[str | tuple[str | None, str | None], Cell]
    ) -> Cell | None:
        """What the table says of a voter whom it does not name."""
        member, listed = row.get("member"), self.listed
        if member in self.vote.away or self.vote.withheld:
            return None
        if member and (own := table.get((row["party"], None))) and not own.marks[0].member:
            known = own.stance in SIDES
            return (
                own._replace(member=member, basis="inferred", rule="table-party") if known else None
            )
        sides = {mark.stance for mark in self.marks if mark.sense != NO_VOTE} - _AWAY
        if listed.only_lists:
            named = {mark.member for mark in self.marks}
            rest = [each for each in self.vote.members if each not in named]
            alone = member or all(mark.party not in (None, row["party"]) for mark in self.marks)
            sure = named <= {*self.members.values()} and listed.ayes == len(rest) and alone
            stance = "for" if sure and sides == {"against"} else None
        else:
            everyone = all(mark.member for mark in self.marks) and len(sides) == 1
            everyone = everyone and len(self.marks) >= len(self.vote.members)
            stance = sides.pop() if everyone and not member else None
        if stance not in SIDES:
            return None
        return Cell(row["party"], member, stance, self.marks, "inferred", "table-rest")

    def _outranked(self, row: Row, cell: Cell) -> Row:
        if cell.stance == "unknown" and _is_evidence(row):
            return row
        if cell.basis != PUBLISHED and _is_evidence(row) and row["stance"] == cell.stance:
            return row
        new = who(cell, self.options.by) | answer(self.listed, cell, self.options, self.pack)
        differs = _is_evidence(row) and _disagree(cell.stance, row["stance"])
        conflicts = [self._conflict(row["basis"], row["stance"], row["stage"])] * differs
        # What the minutes' own answer conflicted with may be what the table confirms.
        conflicts += [row["conflict"]] * bool(row["conflict"] and not differs)
        new["conflict"] = "; ".join(conflicts) or None
        if self.options.explain and _is_evidence(row):
            theirs = [each for each in row["evidence"] if not (differs and each.get("conflict"))]
            new["evidence"] += [each | {"conflict": True} if differs else each for each in theirs]
            new["grounds"] = [] if differs else row.get("grounds", [])
        return row | new

    def _without_vote(self, row: Row, mark: Mark) -> Row:
        """The minutes give a vote to someone who had none by the table."""
        cell = Cell(mark.party, mark.member, "unknown", [mark])
        conflict = self._conflict(row["basis"], row["stance"], row["stage"])
        return row | answer(self.listed, cell, self.options, self.pack) | {"conflict": conflict}

    def _followed(self, row: Row, cell: Cell) -> Row:
        """An inference from the table gives way to what the minutes show of the voter."""
        if not _is_evidence(row):
            return self._outranked(row, cell)
        if not _disagree(cell.stance, row["stance"]) or row["stance"] in _AWAY:
            return row
        conflicts = row["conflict"], self._conflict(PUBLISHED, cell.stance, PUBLISHED)
        row = row | {"conflict": "; ".join(filter(None, conflicts))}
        if self.options.explain:
            theirs = [each | {"conflict": True} for each in evidence(self.listed, cell.marks)]
            row["evidence"] = [*row["evidence"], *theirs]
        return row

    def _conflict(self, basis: str, stance: str | None, stage: str) -> str:
        text = str(Message("conflict.finding", basis=basis, stance=stance, stage=stage))
        return reworded("conflict", text, self.options.lang)


def _is_evidence(row: Row) -> bool:
    return row["basis"] not in (None, "predicted")


def _disagree(table: str, minutes: str) -> bool:
    """Councils differ on whether one who leaves the room is absent or abstains."""
    return table != minutes and not {table, minutes} <= _AWAY

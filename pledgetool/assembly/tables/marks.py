"""The marks, names and counts in one bill's row of a table."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.records.canonical import squeezed
from pledgetool.assembly.records.names import member_name
from pledgetool.assembly.tables.captions import Caption
from pledgetool.assembly.tables.cells import cell_text, meaning, voter_name
from pledgetool.assembly.tables.grids import Merged, same_cell
from pledgetool.assembly.tables.layout import SIDES, Layout
from pledgetool.assembly.tables.legend import Entry, entry_for, mark_key
from pledgetool.assembly.tables.long import no_stance
from pledgetool.assembly.tables.printed import NO_VOTE, Mark, PublishedVote
from pledgetool.assembly.tables.voters import Column
from pledgetool.core.files.sources import Source

#: The stance of those whom a column lists.
LISTS = {"ayes": "for", "noes": "against", "absentees": "absent", "abstainers": "abstain"}


class RowReader:
    def __init__(
        self,
        layout: Layout,
        number: int,
        vote: PublishedVote,
        caption: Caption,
        source: Source,
        pack: Pack,
    ) -> None:
        self.layout, self.number, self.row = layout, number, layout.body[number]
        self.vote, self.caption, self.source, self.pack = vote, caption, source, pack

    def marks(self, voters: Sequence[Column]) -> list[Mark]:
        if not any(cell_text(self.row[each.at], self.pack) for each in voters):
            return []
        texts = [self.row[each.at] for each in voters if self.row[each.at]]
        if len(texts) == 1 and len(voters) > 2 and len(texts[0]) > 2 and not self.layout.drawn:
            # Saved without its merge, a remark across all the marks is in one of their cells.
            remark = Merged(texts[0])
            for each in voters:
                self.row[each.at] = remark
        marks = []
        for _, group in groupby(voters, lambda each: each.party if each.side else each):
            own = list(group)
            marks.append(self._counted(own) if own[0].side else self._mark(own[0]))
        if (
            "-" not in self.caption.legend
            and sum(m.sense == NO_VOTE for m in marks if m.member) > 1
        ):
            # One dash is the chair's. More than one could be anything.
            dashes = {m for m in marks if mark_key(m.written, self.pack) == "-"}
            marks = [m._replace(sense="unknown") if m in dashes else m for m in marks]
        return marks

    def _place(self, voter: Column) -> str:
        rows = self.layout.column_places
        column = self.vote.place.rpartition(", ")[2]
        return f"{rows[voter.at]}, {column}" if rows else self.vote.place

    def _mark(self, voter: Column) -> Mark:
        written, basis = self._written(voter.at), "published"
        if marked := meaning("cell-basis", written, self.pack):  # As in the matrix that we write.
            basis, written = marked, "" if marked == "predicted" else written
        entry = entry_for(written, self.caption.legend, self.pack)
        neighbours = [*self.row[max(voter.at - 1, 0) : voter.at], *self.row[voter.at + 1 :][:1]]
        shared = any(same_cell(written, each) for each in neighbours)
        if not written:
            entry = entry or Entry(NO_VOTE if self._presides(voter) else "unknown")
        elif shared and voter.member and self._presides(voter):
            entry = Entry(NO_VOTE)
        elif meaning("cell-margin", written, self.pack) == "unanimous":
            entry, basis = Entry("for"), "inferred" if voter.member else basis
            if voter.member and not any(self._presides_at(at) for at in self.layout.marked):
                entry = Entry("unknown")  # One of them was in the chair.
        elif not entry:
            if not (shared and len(mark_key(written, self.pack)) > 1):
                cause = no_stance(written, voter.member or voter.party or "")
                self.source.bad_record(self._place(voter), cause)
            entry = Entry("unknown")
        elif voter.member and entry.sense == "split":
            cause = f"{written[:40]!r} under {voter.member} is more than one member's mark"
            raise self.source.error(self._place(voter), cause)
        if not voter.member and (exception := self._exception(voter, written)):
            entry = Entry("unclear", exception)
        hit = self.pack.search("mark-seats", mark_key(written, self.pack))
        seats = int(hit.match["seats"]) if hit else voter.seats
        who = voter.party, voter.member
        return Mark(*who, entry.sense, str(written), self._place(voter), entry.words, seats, basis)

    def _exception(self, voter: Column, written: str) -> str | None:
        """A footnote or remark by which a party's mark does not hold for all its members."""
        remarks = [self.row[at] for at in self.layout.fields.get("remarks", ())]
        others = (
            cell for at in self.layout.marked if at != voter.at for cell in self.layout.stack(at)
        )
        named = [cell for cell in others if any(cell in remark for remark in remarks)]
        notes = [each for each in remarks if (voter.party or "") in each or not named]
        if hit := self.pack.search("mark-footnote", squeezed(written, self.pack)):
            notes = [
                n
                for n in (*remarks, *self.caption.notes)
                if hit.match["note"] in squeezed(n, self.pack)
            ]
        return next((n for n in notes if meaning("cell-exception", n, self.pack) is not None), None)

    def _written(self, at: int) -> str:
        above = (row[at] for row in reversed(self.layout.body[: self.number + 1]))
        return next((e for e in above if meaning("cell-ditto", e, self.pack) is None), "")

    def _presides(self, voter: Column) -> bool:
        return voter.presides or self._presides_at(voter.at)

    def _presides_at(self, at: int) -> bool:
        """The member has no vote in any row that gives them a cell of their own."""
        if any(
            meaning("voter-chair", cell, self.pack) is not None for cell in self.layout.stack(at)
        ):
            return True
        own = [
            entry_for(row[at], self.caption.legend, self.pack)
            for row in self.layout.body
            if row[at] and row.count(row[at]) == 1
        ]
        return bool(own) and all(each and each.sense == NO_VOTE for each in own)

    def _counted(self, columns: Sequence[Column]) -> Mark:
        """A party's stance from its own counts."""
        counts = {each.side: self._count(self.row[each.at]) or 0 for each in columns}
        sides = [LISTS[side] for side in SIDES if counts.get(side)]
        sense = "split" if len(sides) > 1 else sides[0] if sides else "unknown"
        written = ":".join(str(counts.get(side, 0)) for side in SIDES)
        place = self._place(columns[0])
        return Mark(columns[0].party, None, sense, written, place, seats=sum(counts.values()))

    def _count(self, cell: str | None) -> int | None:
        hit = self.pack.search("cell-count", squeezed(cell or "", self.pack))
        return int(hit.match["count"]) if hit else None

    def count(self) -> None:
        for side in SIDES:
            counts = (self._count(self.row[at]) for at in self.layout.fields.get(side, ()))
            if (count := next((each for each in counts if each is not None), None)) is not None:
                setattr(self.vote, side, count)

    def listed(self) -> list[Mark]:
        """Some tables name those who took a side, in place of marking everyone."""
        marks = []
        for name, sense in LISTS.items():
            for at in self.layout.fields.get(name, ()):
                told = meaning("table-voters", "".join(self.layout.stack(at)), self.pack)
                for written in self._names(self.row[at]):
                    who = self._who(written, told)
                    marks.append(Mark(*who, sense, written, self.vote.place))
        said = (
            at for name in ("result", "tally", "remarks") for at in self.layout.fields.get(name, ())
        )
        for hit in filter(None, (self.pack.search("cell-dissenters", self.row[at]) for at in said)):
            for written in self._names(hit.match["names"]):
                marks.append(Mark(*self._who(written, None), "against", written, self.vote.place))
        return marks

    def _names(self, cell: str) -> list[str]:
        text = self.pack.rewrite("list-break", self.pack.rewrite("list-noise", cell))
        names = (cell_text(each, self.pack) for each in text.split("\n"))
        return [name for name in names if name and self._count(name) is None]

    def _who(self, written: str, told: str | None) -> tuple[str | None, str | None]:
        pack = self.pack
        name, _, party = pack.rewrite("voter-party", squeezed(written, pack)).partition("\n")
        name = voter_name(name, pack)
        is_party = name in self.caption.parties or meaning("party-header", name, pack) is not None
        if not party and (is_party or told == "party"):
            return self.caption.parties.get(name, name), None
        name = member_name(pack.rewrite("voter-office", name), pack)
        if meaning("voter-name", name, pack) is None:
            cause = f"{written[:40]!r} is listed as a voter, but is no one's name"
            raise self.source.error(self.vote.place, cause)
        return self.caption.parties.get(party, party) or None, name

"""A table as councils print it: a line for each bill, with marks, names or only its result."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from itertools import groupby

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.records.canonical import squeezed
from pledgetool.assembly.records.names import member_name
from pledgetool.assembly.tables.bills import vote_of
from pledgetool.assembly.tables.captions import Caption
from pledgetool.assembly.tables.cells import cell_text, column, meaning, voter_name
from pledgetool.assembly.tables.grids import Merged, same_cell, texts_of
from pledgetool.assembly.tables.layout import SIDES, Layout, layout_of
from pledgetool.assembly.tables.legend import Entry, entry_for, mark_key
from pledgetool.assembly.tables.long import no_stance
from pledgetool.assembly.tables.printed import NO_VOTE, Mark, PublishedVote
from pledgetool.assembly.tables.sections import NAMING, Cells, Section, has_marks
from pledgetool.assembly.tables.voters import Column, Unreadable, voter_columns
from pledgetool.core.files.sources import Source

log = logging.getLogger("pledgetool")

_FILLED_DOWN = ("session", "date", "kind", "assembly")
_LISTS = {"ayes": "for", "noes": "against", "absentees": "absent", "abstainers": "abstain"}
_JOINED = ("bill", "title", "kind", "result", "remarks")


class WideReader:
    """Reads one file's tables in turn, as a table may go on from the one before."""

    def __init__(self, source: Source, pack: Pack) -> None:
        self.source, self.pack = source, pack
        self.unread: dict[str, None] = {}
        self._above: dict[str, str] = {}
        self._row_above: Cells = []
        self._goes_on = False
        self._last: PublishedVote | None = None

    def votes(self, section: Section, caption: Caption) -> Iterator[PublishedVote]:
        layout = layout_of(section, caption, self.pack)
        try:
            if not any(layout.fields.get(name) for name in NAMING):
                if sum(has_marks(row, self.pack) for row in layout.body) and len(layout.marked) > 2:
                    raise Unreadable("no column gives the number or title of a bill")
                return
            voters = voter_columns(layout, caption, self.pack)
            self._refuse_ambiguous(layout, caption)
        except Unreadable as cause:
            raise self.source.error(section.place, f"the table cannot be read: {cause}") from None
        if not (voters or any(layout.fields.get(name) for name in ("result", *SIDES))):
            return
        self._goes_on = section.goes_on
        self.unread |= dict.fromkeys(layout.unread)
        for number, (row, place) in enumerate(zip(layout.body, layout.places, strict=True)):
            if layout.column_places:
                place = f"{section.places[0].rpartition(', ')[0]}, {place}".removeprefix(", ")
            fields = self._fields(layout, row, number)
            vote = vote_of(fields, self.source, place, caption, self.pack, printed=True)
            cells = _Cells(layout, number, vote, caption, self.source, self.pack)
            vote.marks = cells.marks(voters) or cells.listed()
            vote.whole = any(row[each.at] for each in voters)
            vote.only_lists = bool(vote.marks) and not vote.whole
            margins = {meaning("cell-margin", mark.written, self.pack) for mark in vote.marks}
            vote.tie_break = vote.tie_break or "tie" in margins
            cells.count()
            if self._is_vote(vote, number == 0 and section.drawn):
                self._last = vote
                yield vote

    def _refuse_ambiguous(self, layout: Layout, caption: Caption) -> None:
        """Beside the usual mark for a side, a second one must mean something else."""
        used = {mark_key(row[at], self.pack) for row in layout.body for at in layout.marked}
        for usual, other in self.pack.setting("tables.rival_marks"):
            if other in used - caption.legend.keys() and usual in used | caption.legend.keys():
                raise Unreadable(f"it has both {usual} and {other}, and no legend explains {other}")

    def _fields(self, layout: Layout, row: Cells, number: int) -> dict[str, str]:
        fields, row = {}, self._filled_down(layout, row, number)
        for name, columns in layout.fields.items():
            texts = texts_of(row[at] for at in columns)
            if name in NAMING and layout.stack(columns[0]) != layout.stack(columns[-1]):
                # Of two columns with one meaning, the later is the fuller.
                texts = texts[-1:] if name == "bill" or not layout.column_places else texts
            if name not in _LISTS:
                texts = [self._unwrapped(text, name) for text in texts]
            text = " ".join(texts if name in _JOINED or name in _LISTS else texts[-1:])
            ditto = meaning("cell-ditto", text, self.pack) is not None
            fields[name] = self._above.get(name, "") if ditto else text
        if fields.get("part") and not any(fields.get(name) for name in NAMING):
            fields |= {name: self._above.get(name, "") for name in NAMING}
        self._above = fields
        return fields

    def _filled_down(self, layout: Layout, row: Cells, number: int) -> Cells:
        """A merged cell has its words once: in its first row, or on one of its pages."""
        above, filled = self._row_above, list(row)
        sessions = layout.fields.get("session", ())
        if len(above) == len(row) and all(row[at] in ("", above[at]) for at in sessions):
            for at in (at for name in _FILLED_DOWN for at in layout.fields.get(name, ())):
                cut = self._goes_on and (number == 0 or same_cell(row[at], layout.body[0][at]))
                if not row[at] and (cut or not layout.drawn):
                    filled[at] = above[at]
        self._row_above = filled
        return filled

    def _unwrapped(self, text: str, name: str) -> str:
        if name == "kind":
            return "".join(text.split())
        return self.pack.rewrite("cell-wrap", text)

    def _is_vote(self, vote: PublishedVote, opens_page: bool) -> bool:
        last, known = self._last, any(mark.sense not in ("unknown", NO_VOTE) for mark in vote.marks)
        if vote.title and column(vote.title, self.pack) and not vote.bill:
            return False  # a line of totals
        if not vote.label and known:
            raise self.source.error(vote.place, "has marks, but names no bill")
        if last and not vote.bill and meaning("title-above", vote.title, self.pack) is not None:
            vote.bill = last.bill
        if opens_page and last and vote.title and not (vote.bill or known or vote.outcome):
            last.title = f"{last.title or ''}{vote.title}"  # The page broke inside the row.
        return bool(vote.label and (known or vote.result))


class _Cells:
    """The marks, names and counts of one row."""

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
        hit = self.pack.search("mark-seats", mark_key(written, self.pack))
        seats = int(hit.match["seats"]) if hit else voter.seats
        who = voter.party, voter.member
        return Mark(*who, entry.sense, str(written), self._place(voter), entry.words, seats, basis)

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
        sides = [_LISTS[side] for side in SIDES if counts.get(side)]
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
        for name, sense in _LISTS.items():
            for at in self.layout.fields.get(name, ()):
                told = meaning("table-voters", "".join(self.layout.stack(at)), self.pack)
                for written in self._names(self.row[at]):
                    who = self._who(written, told)
                    marks.append(Mark(*who, sense, written, self.vote.place))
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

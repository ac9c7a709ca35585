"""A table as councils print it: a line for each bill, with marks, names or only its result."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.records.numerals import bill_number
from pledgetool.assembly.tables.bills import vote_of
from pledgetool.assembly.tables.captions import Caption
from pledgetool.assembly.tables.cells import column, meaning
from pledgetool.assembly.tables.grids import same_cell, texts_of
from pledgetool.assembly.tables.layout import SIDES, Layout, layout_of
from pledgetool.assembly.tables.legend import mark_key
from pledgetool.assembly.tables.marks import LISTS, RowReader
from pledgetool.assembly.tables.printed import NO_VOTE, PublishedVote
from pledgetool.assembly.tables.sections import NAMING, Cells, Section, has_marks
from pledgetool.assembly.tables.voters import Unreadable, voter_columns
from pledgetool.core.files.sources import Source

_FILLED_DOWN = ("session", "date", "kind", "assembly")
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
            if layout.counted:
                party = layout.stack(layout.counted[0])[-1]
                raise Unreadable(f"nothing says what the numbers under {party} count")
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
            cells = RowReader(layout, number, vote, caption, self.source, self.pack)
            vote.marks = cells.marks(voters) or cells.listed()
            vote.whole = any(row[each.at] for each in voters)
            vote.only_lists = bool(vote.marks) and not vote.whole
            margins = {meaning("cell-margin", mark.written, self.pack) for mark in vote.marks}
            vote.tie_break = vote.tie_break or "tie" in margins
            cells.count()
            if self._is_vote(vote, number == 0 and section.drawn):
                self._last = vote
                yield from self._of_each_bill(vote, layout, row)

    def _of_each_bill(
        self, vote: PublishedVote, layout: Layout, row: Cells
    ) -> Iterator[PublishedVote]:
        """Bills that were voted together may share a row, with a line for each."""
        lines = {name: texts_of(row[at] for at in layout.fields.get(name, ())) for name in NAMING}
        listed = "".join(lines["bill"])
        numbers = [hit.match[0] for hit in self.pack.find_all("cell-numbers", listed)]
        rest = self.pack.rewrite("cell-separator", self.pack.rewrite("cell-numbers", listed))
        if len(numbers) < 2 or rest.strip() or vote.question != "bill":
            yield vote
            return
        titles = "\n".join(lines["title"]).split("\n")
        for n, number in enumerate(numbers):
            title = titles[n] if len(titles) == len(numbers) else None
            yield replace(
                vote, bill=bill_number(number, self.pack), title=title, marks=[*vote.marks]
            )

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
            if name not in LISTS:
                texts = [self._unwrapped(text, name) for text in texts]
            text = " ".join(texts if name in _JOINED or name in LISTS else texts[-1:])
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

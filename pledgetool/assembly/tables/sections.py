"""Cuts a file's grids into tables that each have a header, a body and the notes that apply."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.tables.cells import column, meaning
from pledgetool.assembly.tables.grids import Grid, Merged, Part, same_cell, texts_of
from pledgetool.assembly.tables.legend import entries_in, mark_key

NAMING = ("bill", "title")
VOTERS = ("member", "party")
#: A title above a table fills no more cells than this.
_TITLE_CELLS = 2
_LEAST_WORD_MARKS = 2
_ROWS_AHEAD = 8

Cells = list[str]


@dataclass
class Section:
    """A header and the rows under it, up to the next note or page."""

    header: list[Cells]
    place: str
    drawn: bool
    body: list[Cells] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    #: It has no header of its own, but goes on from the section before.
    goes_on: bool = False

    @property
    def is_long(self) -> bool:
        return self.long_header is not None

    long_header: Cells | None = None
    """The header of a table that has a row for each voter's stance on each bill."""


def sections(parts: Iterable[Part], pack: Pack) -> list[Section | str]:
    """The tables, and the notes around them, in order."""
    cutter = _Cutter(pack)
    for part in parts:
        if isinstance(part, str):
            cutter.found.append(part)
        else:
            cutter.cut(part)
    return cutter.found


@lru_cache(maxsize=16384)
def is_mark(cell: str, pack: Pack) -> bool:
    return bool(cell) and meaning("cell-mark", mark_key(cell, pack), pack) is not None


def has_marks(row: Cells, pack: Pack) -> bool:
    """Words such as "for" also head the columns of counts, so they need others beside them."""
    marks = [cell for cell in row if is_mark(cell, pack)]
    if any(meaning("cell-mark", mark_key(cell, pack), pack) == "sign" for cell in marks):
        return True
    return len(marks) >= _LEAST_WORD_MARKS and any(names_bill(cell, pack) for cell in row)


@lru_cache(maxsize=16384)
def names_bill(cell: str, pack: Pack) -> bool:
    return bool(cell) and not column(cell, pack) and meaning("cell-bill", cell, pack) is not None


def labels(row: Iterable[str], pack: Pack) -> list[str | None]:
    return [column(cell, pack) if cell else None for cell in row]


def is_data(row: Cells, header: Sequence[Cells], pack: Pack) -> bool:
    """Whether the body starts here, if `header` is above."""
    own = [n for n, cell in enumerate(row) if not (header and same_cell(cell, header[-1][n]))]
    found = labels(row, pack)
    if sum(found[n] in (*NAMING, *VOTERS) for n in own) > has_marks(row, pack):
        return False
    above = [labels(line, pack) for line in header]
    if has_marks(row, pack):
        return True
    marks = sum(is_mark(row[n], pack) for n in own)
    named = any(row[n] and not found[n] for n in own if any(line[n] in NAMING for line in above))
    voter = any(row[n] and not found[n] for n in own if any(line[n] in VOTERS for line in above))
    says = marks or any(
        names_bill(row[n], pack) or meaning("cell-result", row[n], pack) for n in own
    )
    return bool((named and says) or (voter and not found[0] and marks))


class _Cutter:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.found: list[Section | str] = []
        self.last: Section | None = None
        self.header: list[tuple[Cells, str]] = []
        self.open: Section | None = None

    def cut(self, grid: Grid) -> None:
        self.open, self.header, told = None, [], None
        for number, (row, place) in enumerate(zip(grid.rows, grid.places, strict=True)):
            if number == told:
                continue
            if self.open and self.open.long_header and self._is_long_row(row):
                if row != self.open.long_header:
                    self.open.body.append(row)
                    self.open.places.append(place)
            elif legend := self._legend_under(row, grid.rows[number + 1 : number + 2]):
                self.found.append(legend)
                self.open, told = None, number + 1
            elif self._is_long_header(row, grid.rows[number + 1 : number + _ROWS_AHEAD]):
                self.found += [" ".join(texts_of(each)) for each, _ in self.header]
                self._start(Section([row], place, grid.drawn, long_header=row))
            elif texts := texts_of(row):
                self._take(row, texts, place, grid.drawn)
        if self.header:  # No body followed, so it is a note, or is no table of votes.
            self.found += [" ".join(texts_of(row)) for row, _ in self.header]
            self.found.append(Section([row for row, _ in self.header], self.header[0][1], True))

    def _take(self, row: Cells, texts: list[str], place: str, drawn: bool) -> None:
        found = set(labels(texts, self.pack))
        if self._is_note(row, texts):
            self.found.append(" ".join(texts))
            self.open = None
        elif self.open and self._starts_table(row, found):
            self.header = [*self._bands(self.open), (row, place)]
            self.open = None
        else:
            if not self.open:
                self._open(row, place, drawn)
            if self.open:
                self.open.body.append(row)
                self.open.places.append(place)
            else:
                self.header.append((row, place))

    def _open(self, row: Cells, place: str, drawn: bool) -> None:
        last, header = self.last, [each for each, _ in self.header]
        if not header and last and last.header and len(last.header[0]) == len(row):
            if is_data(row, last.header, self.pack):
                self._start(Section(last.header, last.place, drawn, [], [], True, last.long_header))
        elif is_data(row, header, self.pack):
            self._start(Section(header, self.header[0][1] if header else place, drawn))

    def _start(self, section: Section) -> None:
        self.found.append(section)
        self.open = self.last = section
        self.header = []

    def _legend_under(self, row: Cells, below: Sequence[Cells]) -> str | None:
        """A row of different marks alone, with their meanings in the next, as one line."""
        marks = texts_of(row)
        if not below or len(set(marks)) < max(len(marks), 2) or any(len(e) > 1 for e in marks):
            return None
        by_turns = [cell for pair in zip(row, below[0], strict=True) for cell in pair if cell]
        return " ".join(by_turns) if self._is_legend(by_turns) else None

    def _is_long_row(self, row: Cells) -> bool:
        if len(row) - row.count("") > _TITLE_CELLS and not isinstance(row[0], Merged):
            return True
        return len(texts := texts_of(row)) > 1 and not self._is_legend(texts)

    def _is_long_header(self, row: Cells, below: Sequence[Cells]) -> bool:
        """The same word heads a column of stances, and a band over many voters' columns."""
        found = labels(row, self.pack)
        if "stance" not in found:
            return False
        at = found.index("stance")
        if any(same_cell(row[at], cell) for cell in row[at + 1 :][:1]):
            return False
        beside = (cell for line in below for cell in line[at + 1 :][:1])
        if not any(row[at + 1 :][:1]) and any(is_mark(cell, self.pack) for cell in beside):
            return False
        unknown = sum(bool(cell) and not label for cell, label in zip(row, found, strict=True))
        return bool({*VOTERS} & {*found} or (unknown == 1 and {*NAMING} & {*found}))

    def _is_note(self, row: Cells, texts: list[str]) -> bool:
        pack = self.pack
        if not any(names_bill(text, pack) for text in texts) and self._is_legend(texts):
            return True
        if len(texts) == 1:
            is_band = not (row[0] or self.open) and (
                self.header or meaning("party-header", texts[0], pack)
            )
            return not is_band or meaning("table-heading", texts[0], pack) is not None
        is_title = len(texts) <= _TITLE_CELLS and not (self.open or self.header)
        found = {*NAMING, *VOTERS} & {*labels(texts, pack)}
        return is_title and bool(row[0]) and not found and not has_marks(row, pack)

    def _is_legend(self, texts: list[str]) -> bool:
        """Marks and their meanings in cells by turns, or in cells of their own."""
        if {*NAMING, *VOTERS} & {*labels(texts, self.pack)}:
            return False
        entries = [entry for _, entry in entries_in(" ".join(texts), self.pack)]
        sides = {entry.sense for entry in entries} & {"for", "against"}
        if len(texts) == _TITLE_CELLS and is_mark(texts[0], self.pack):
            return bool(entries)
        return bool(sides) and len(texts) <= 2 * len(entries) + 1

    def _starts_table(self, row: Cells, found: set[str | None]) -> bool:
        """Parties' abbreviations under the last row have a label too, but start no table."""
        named = [cell for cell in texts_of(row) if column(cell, self.pack) in NAMING]
        with_bills = "member" in found and sum(names_bill(cell, self.pack) for cell in row) > 1
        assert self.open
        return bool(named or with_bills) and not is_data(row, [], self.pack)

    def _bands(self, section: Section) -> list[tuple[Cells, str]]:
        """Takes back the last rows of a table, if they are the top of the next one's header."""
        rows: list[tuple[Cells, str]] = []
        while (
            section.body
            and not section.body[-1][0]
            and not any(
                is_mark(cell, self.pack) or names_bill(cell, self.pack) for cell in section.body[-1]
            )
        ):
            rows.insert(0, (section.body.pop(), section.places.pop()))
        return rows

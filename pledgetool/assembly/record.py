"""What stance rows add up to: the divided votes, and each party's or member's record."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, Literal

from pledgetool.assembly.packs import pack_for
from pledgetool.assembly.records.names import folded
from pledgetool.core.errors import InputError, UsageError
from pledgetool.core.rows import Row

Period = Literal["session", "year"]
Cell = Mapping[str, Any]

COUNTED = ("for", "against", "abstain", "absent", "split", "unknown")
_SIDES = ("for", "against")
_LOSERS = {"passed": "against", "rejected": "for"}
_VOTE = ("assembly", "session", "date", "meeting", "vote_id", "bill", "title", "question")


def contested(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows of the votes that are known to have been divided."""
    for _, group in groupby(rows, _vote_of):
        cells = list(group)
        if is_divided(cells[0], {_stance(cell) for cell in cells}):
            yield from cells


def is_divided(vote: Cell, stances: Collection[str]) -> bool:
    """Whether the vote's own fields, or these stances on it, show two sides."""
    tallied = (vote.get("ayes") and vote.get("noes")) or vote.get("tie_break")
    both = "split" in stances or all(side in stances for side in _SIDES)
    return bool(tallied or both or vote.get("divided") or losing_side(vote) in stances)


def summarize_stances(rows: Iterable[Cell], per: Period | None = None) -> list[Row]:
    """A row for each party or member, or for each of them in each session or year.

    Each bill counts once, also where several were voted together. A prediction counts as unknown.
    """
    if per not in (None, "session", "year"):
        raise UsageError(f"per is 'session' or 'year', not {per!r}")
    records: dict[tuple[object, ...], _Record] = {}
    for cells in _votes(rows):
        first, lines = cells[0], PartyLines(cells)
        period: Row = {per: _period(first, per)} if per else {}
        pack = pack_for(first.get("assembly"))
        for cell in cells:
            name = cell.get("member") or cell.get("party")
            if name:
                voter = (
                    bool(cell.get("member")),
                    folded(str(name), pack) if lines.distinct else name,
                )
                key = first.get("assembly"), *period.values(), *voter
                if key not in records:
                    records[key] = _Record({"assembly": first.get("assembly"), **period})
                records[key].add(cell, lines)
    return [record.row() for record in records.values()]


def _vote_of(row: Cell) -> tuple[object, ...]:
    return tuple(map(row.get, _VOTE))


def _stance(cell: Cell) -> str:
    return "unknown" if cell.get("basis") == "predicted" else str(cell["stance"])


def losing_side(cell: Cell) -> str | None:
    """The side that lost, by the result or else by the tally."""
    ayes, noes = cell.get("ayes"), cell.get("noes")
    if cell.get("result") or ayes is None or noes is None or ayes == noes:
        return _LOSERS.get(cell.get("result") or "")
    return "against" if ayes > noes else "for"


def _period(cell: Cell, per: Period) -> object:
    if per == "session":
        return cell.get("session")
    year = str(cell.get("date") or "")[:4]
    return int(year) if year.isdecimal() else None


def _votes(rows: Iterable[Cell]) -> Iterator[list[Cell]]:
    """Each vote's cells, in whatever order they come, and once if they come twice."""
    votes: dict[tuple[object, ...], dict[object, Cell]] = {}
    for number, row in enumerate(rows, 1):
        if row.get("stance") not in COUNTED:
            raise InputError(f"row {number} is not a result of `stance`: it has no known stance")
        votes.setdefault(_vote_of(row), {})[row.get("member") or row.get("party")] = row
    return (list(cells.values()) for cells in votes.values())


class PartyLines:
    """How the members of each party voted on one bill."""

    def __init__(self, cells: Sequence[Cell]) -> None:
        members = [cell for cell in cells if cell.get("member")]
        self._counts = Counter((cell.get("party"), _stance(cell)) for cell in members)
        pack = pack_for(cells[0].get("assembly"))
        #: Two spellings of a name are one member, unless both vote at once.
        self.distinct = len({folded(str(c["member"]), pack) for c in members}) == len(members)

    def broken_by(self, cell: Cell) -> bool:
        """More of the party's other members are known to have taken the other side than not."""
        party, stance = cell.get("party"), _stance(cell)
        other = _SIDES[stance == "for"]
        own = self._counts[party, stance] + self._counts[party, "unknown"]
        return stance in _SIDES and self._counts[party, other] > own


class _Record:
    def __init__(self, about: Row) -> None:
        self.about = about
        self.counts: Counter[str] = Counter()
        self.parties: dict[str, None] = {}
        self.dates: set[str] = set()
        self.member = self.made_by = None

    def add(self, cell: Cell, lines: PartyLines) -> None:
        stance = _stance(cell)
        self.member, self.made_by = self.member or cell.get("member"), cell.get("made_by")
        self.counts[stance] += 1
        if losers := losing_side(cell):
            self.counts["losing_side"] += stance == losers
        if cell.get("party"):
            self.parties[str(cell["party"])] = None
            self.counts["against_party"] += bool(self.member) and lines.broken_by(cell)
        if cell.get("date"):
            self.dates.add(str(cell["date"]))

    def row(self) -> Row:
        counts = {name: self.counts[name] for name in COUNTED}
        return {
            **self.about,
            "party": "; ".join(self.parties) or None,
            **({"member": self.member} if self.member else {}),
            "votes": sum(counts.values()),
            **counts,
            "losing_side": self.counts.get("losing_side"),
            "against_party": self.counts["against_party"] if self.member and self.parties else None,
            "first_date": min(self.dates, default=None),
            "last_date": max(self.dates, default=None),
            "made_by": self.made_by,
        }

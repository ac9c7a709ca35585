"""Stance rows, as the page's bill-by-voter matrices."""

from __future__ import annotations

import logging
from collections import Counter
from dataclasses import dataclass, field

from pledgetool.assembly.packs import pack_for
from pledgetool.assembly.record import PartyLines, is_divided, losing_side
from pledgetool.assembly.records.names import folded
from pledgetool.core.rows import Row
from pledgetool.report.rows import (
    BadRow,
    Keys,
    WrongResults,
    flag,
    number,
    over_limit,
    present,
    text,
)
from pledgetool.report.stances import Bill, Cell, Evidence, numbered

log = logging.getLogger("pledgetool")

MOST_CELLS = 1_000_000


@dataclass
class _Vote:
    about: Row
    """How it was taken, and its tally."""
    cells: dict[str, Cell] = field(default_factory=dict)


@dataclass
class _Matrix:
    votes: dict[tuple[Bill, int], _Vote] = field(default_factory=dict)
    """The number tells apart bills that look the same."""
    members: set[str] = field(default_factory=set)
    """A matrix by party also has the members of no party."""


class Votes:
    """Collects rows."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._matrices: dict[tuple[str | None, str], _Matrix] = {}
        self._cells: dict[Cell, Cell] = {}
        self._namesakes: Counter[object] = Counter()
        self._count = 0

    def __bool__(self) -> bool:
        return bool(self._count)

    def add(self, row: Row, origin: object) -> None:
        """`origin` tells the inputs apart."""
        self._count += 1
        if self._count > MOST_CELLS:
            raise over_limit(MOST_CELLS, "stances")
        member, party = text(row, "member"), text(row, "party")
        voter = member or party
        cell = self._evidence.cell(row, party if member else None)
        # A table of results alone gives a bill and nobody's stance.
        if voter is None and cell.basis:
            raise BadRow("names no party or member")
        by = "member" if member and "member_stances" not in row else "party"
        key, bill, namesake = (text(row, "assembly"), by), Bill.of(row), 0
        if bill.bill is None:
            # Several appointments, say, can have one title and no number.
            namesake = self._namesakes[origin, key, bill, voter]
            self._namesakes[origin, key, bill, voter] += 1
        matrix = self._matrices.get(key) or _Matrix()
        vote = matrix.votes.get((bill, namesake)) or _Vote(_about(row))
        self._matrices[key], matrix.votes[bill, namesake] = matrix, vote
        if member:
            matrix.members.add(member)
        if voter:
            _put(vote.cells, voter, self._cells.setdefault(cell, cell), bill)

    def to_page(self) -> Row:
        numbers: dict[Cell, int] = {}
        matrices = [_describe(*key, matrix, numbers) for key, matrix in self._matrices.items()]
        from_minutes = [cell for cell in numbers if cell.basis not in (None, "published")]
        if from_minutes and not any(cell.quotes for cell in numbers):
            log.warning("the results have no quotes to show. For those, run stance with --explain")
        return {
            "matrices": sorted(matrices, key=lambda matrix: -len(matrix["bills"])),
            "cells": [present(cell._asdict()) for cell in numbers],
        }


def _about(row: Row) -> Row:
    return {
        **{name: text(row, name) for name in ("outcome", "method")},
        **{name: number(row, name, 0) for name in ("ayes", "noes")},
        **{name: flag(row, name) for name in ("tie_break", "divided")},
    }


def _put(cells: dict[str, Cell], voter: str, cell: Cell, bill: Bill) -> None:
    earlier = cells.setdefault(voter, cell)
    if (earlier.stance, earlier.basis) != (cell.stance, cell.basis):
        raise WrongResults(
            f"an earlier row gives {voter} another stance or basis on "
            f"{bill.bill or bill.title}. Give the results of one run for each session"
        )
    if cell.quotes and not earlier.quotes:
        cells[voter] = cell


def _describe(assembly: str | None, by: str, matrix: _Matrix, numbers: dict[Cell, int]) -> Row:
    """Voters and cells are given as numbers. `numbers` is shared by all the matrices."""
    voters: dict[str, int] = {}
    names, keys, bills = _spellings(assembly, matrix), Keys(), []
    for (bill, _), vote in matrix.votes.items():
        about = bill._asdict() | vote.about | {"key": keys.unique(bill.key)}
        about["losers"] = losing_side(about)
        own = [numbered(voters, names.get(voter, voter)) for voter in vote.cells]
        rows = [
            {"member": voter, "party": cell.party, "stance": cell.stance, "basis": cell.basis}
            for voter, cell in vote.cells.items()
        ]
        if any(row["party"] and row["stance"] == "against" for row in rows):
            lines = PartyLines(rows)
            rebels = (row["party"] and lines.broken_by(row) for row in rows)
            about["rebels"] = [voter for voter, broke in zip(own, rebels, strict=True) if broke]
        cells = [numbered(numbers, cell) for cell in vote.cells.values()]
        bills.append(present(about | _contest(about, rows)) | {"voters": own, "cells": cells})
    return {
        "assembly": assembly,
        "by": by,
        "voters": list(voters),
        "members": [place for name, place in voters.items() if name in matrix.members],
        "bills": bills,
    }


def _spellings(assembly: str | None, matrix: _Matrix) -> dict[str, str]:
    """Two spellings of a name are one member, unless both vote at once."""
    pack = pack_for(assembly)
    groups: dict[str, list[str]] = {}
    for name in sorted(matrix.members):
        groups.setdefault(folded(name, pack), []).append(name)
    return {
        name: names[0]
        for names in groups.values()
        if names[1:] and all(len(vote.cells.keys() & names) < 2 for vote in matrix.votes.values())
        for name in names
    }


def _contest(about: Row, rows: list[Row]) -> Row:
    """Whether the record shows two sides, and what share is known to be on the smaller."""
    known = Counter(row["stance"] for row in rows if row["basis"] not in (None, "predicted"))
    if is_divided(about, known.keys()):
        contest = "contested"
    elif is_divided(about, {row["stance"] for row in rows}):
        contest = "predicted"
    else:
        is_whole = known.total() == len(rows) > 0 or about["divided"] is False
        contest = "uncontested" if is_whole else "incomplete"
    smaller = min(known["for"], known["against"]) + known["split"] / 2
    closeness = round(smaller / (len(rows) or 1), 3)
    return {"contest": contest, "closeness": closeness, "known": known.total()}

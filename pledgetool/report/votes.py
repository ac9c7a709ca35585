"""Stance rows, as the page's bill-by-voter matrices."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Collection, Hashable
from functools import lru_cache
from pathlib import PureWindowsPath
from typing import NamedTuple, TypeVar, get_args

from pledgetool.assembly.cascade.findings import BASES
from pledgetool.assembly.packs import load_pack
from pledgetool.assembly.parsing.facts import Question, Stance
from pledgetool.assembly.records.dates import parse_date
from pledgetool.core.rows import Row
from pledgetool.report.rows import BadRow, WrongResults, choice, number, objects, over_limit, text

log = logging.getLogger("pledgetool")

MOST_CELLS = 1_000_000
GIVEN = "given"
"""The basis of a row from a votes table that is not ours, which does not say how it knows."""

_STANCES = get_args(Stance)
_QUESTIONS = get_args(Question)
_SIDES = {"for": {"for"}, "against": {"against"}, "split": {"for", "against"}}
_WINNERS = {"passed": {"for"}, "rejected": {"against"}}
_Item = TypeVar("_Item", bound=Hashable)


class MatrixRow(NamedTuple):
    """One question on one bill: a row of the matrix."""

    session: str | None
    date: str | None
    meeting: str | None
    vote_id: str | None
    bill: str | None
    title: str | None
    question: str | None
    result: str | None


class Quote(NamedTuple):
    quote: str | None
    speaker: str | None
    file: str | None
    place: str | None
    conflict: bool


class MatrixCell(NamedTuple):
    stance: str
    basis: str | None
    party: str | None
    """A member's, on that day."""
    confidence: float | None
    stage: str | None
    rule: str | None
    reason: str | None
    conflict: str | None
    quotes: tuple[int, ...]


_Matrix = dict[tuple[MatrixRow, int], dict[str, MatrixCell]]
"""Each bill's cells by voter. The number tells apart bills that look the same."""


class Votes:
    """Collects rows. Most cells of a vote share their grounds and quotes, which are kept once."""

    def __init__(self) -> None:
        self._matrices: dict[tuple[str | None, str], _Matrix] = {}
        self._cells: dict[MatrixCell, MatrixCell] = {}
        self._quotes: dict[Quote, int] = {}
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
        if voter is None:
            raise BadRow("names no party or member")
        cell = self._cell(row, party if member else None)
        key = text(row, "assembly"), "member" if member else "party"
        bill, namesake = _bill(row), 0
        if bill.bill is None:
            # Several appointments, say, can have one title and no number.
            namesake = self._namesakes[origin, key, bill, voter]
            self._namesakes[origin, key, bill, voter] += 1
        cells = self._matrices.setdefault(key, {}).setdefault((bill, namesake), {})
        earlier = cells.setdefault(voter, cell)
        if (earlier.stance, earlier.basis) != (cell.stance, cell.basis):
            raise WrongResults(
                f"an earlier row gives {voter} another stance or basis on "
                f"{bill.bill or bill.title}. Give the results of one run for each session"
            )
        if cell.quotes and not earlier.quotes:
            cells[voter] = cell

    def to_page(self) -> Row:
        numbers: dict[MatrixCell, int] = {}
        matrices = [_describe(*key, matrix, numbers) for key, matrix in self._matrices.items()]
        if not self._quotes and any(cell.basis in BASES for cell in numbers):
            log.warning("the results have no quotes to show. For those, run stance with --explain")
        return {
            "matrices": sorted(matrices, key=lambda matrix: -len(matrix["bills"])),
            "cells": [cell._asdict() for cell in numbers],
            "quotes": [quote._asdict() for quote in self._quotes],
        }

    def _cell(self, row: Row, party: str | None) -> MatrixCell:
        stance = choice(row, "stance", _STANCES) or "unknown"
        basis = None if stance == "unknown" else choice(row, "basis", BASES)
        if basis is None and stance != "unknown":
            if "basis" in row or "made_by" in row or "confidence" in row:
                raise BadRow("has a stance but no basis, so it could be a prediction or a fact")
            basis = GIVEN
        cell = MatrixCell(
            stance,
            basis,
            party,
            confidence=number(row, "confidence", 0, 1),
            stage=text(row, "stage"),
            rule=text(row, "rule"),
            reason=text(row, "reason"),
            conflict=text(row, "conflict"),
            quotes=tuple(_numbered(self._quotes, _quote(one)) for one in objects(row, "evidence")),
        )
        return self._cells.setdefault(cell, cell)


def _numbered(numbers: dict[_Item, int], item: _Item) -> int:
    return numbers.setdefault(item, len(numbers))


def _bill(row: Row) -> MatrixRow:
    session, date, *names = [text(row, name) for name in MatrixRow._fields[:-2]]
    question, result = choice(row, "question", _QUESTIONS), choice(row, "result", _WINNERS)
    return MatrixRow._make([session, date and _iso_date(date), *names, question, result])


@lru_cache(maxsize=1024)
def _iso_date(written: str) -> str:
    """A spreadsheet rewrites dates. One with two readings is shown as it is written."""
    return parse_date(written, load_pack()) or written


def _quote(item: Row) -> Quote:
    quote, speaker, file, place = [text(item, name) for name in Quote._fields[:-1]]
    # The page is for publishing, and the folders above a file are its owner's business.
    name = file and PureWindowsPath(file).name
    return Quote(quote, speaker, name, place, bool(item.get("conflict")))


def _describe(
    assembly: str | None, by: str, matrix: _Matrix, numbers: dict[MatrixCell, int]
) -> Row:
    """Voters and cells are given as numbers. `numbers` is shared by all the matrices."""
    voters: dict[str, int] = {}
    bills = [
        {
            **bill._asdict(),
            **_contest(bill, cells.values()),
            "voters": [_numbered(voters, voter) for voter in cells],
            "cells": [_numbered(numbers, cell) for cell in cells.values()],
        }
        for (bill, _), cells in matrix.items()
    ]
    return {"assembly": assembly, "by": by, "voters": list(voters), "bills": bills}


def _contest(bill: MatrixRow, cells: Collection[MatrixCell]) -> Row:
    """Whether the record shows two sides, and what share is known to be on the smaller."""
    known = Counter(cell.stance for cell in cells if cell.basis not in (None, "predicted"))
    shown = _WINNERS.get(bill.result or "", set()).union(*(_SIDES.get(s, ()) for s in known))
    guessed = shown.union(*(_SIDES.get(cell.stance, ()) for cell in cells))
    if len(shown) == 2:
        contest = "contested"
    elif len(guessed) == 2:
        contest = "predicted"
    else:
        contest = "uncontested" if known.total() == len(cells) else "incomplete"
    smaller = min(known["for"], known["against"]) + known["split"] / 2
    return {"contest": contest, "closeness": round(smaller / len(cells), 3)}

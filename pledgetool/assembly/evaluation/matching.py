"""Pairs each cell of a votes table with the row that a run gave for it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pledgetool.assembly.history.votes import covers_session
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.records.canonical import compact
from pledgetool.assembly.records.inputs import VoteRecord
from pledgetool.assembly.records.names import name_key
from pledgetool.core.rows import Row

MISSED = "missed"


class Cell(NamedTuple):
    """A known stance, and the run's row for it, if it has one."""

    gold: VoteRecord
    row: Row | None

    @property
    def answer(self) -> str:
        return self.row["stance"] if self.row else MISSED

    @property
    def is_answered(self) -> bool:
        return self.answer not in (MISSED, "unknown")

    @property
    def is_right(self) -> bool:
        return self.answer == self.gold.stance


def match(gold: Sequence[VoteRecord], rows: Iterable[Row], by: str, pack: Pack) -> list[Cell]:
    """A cell for every gold record, in order. `by` is the field that names the voter."""
    listed = dict.fromkeys(record.session for record in gold if record.session)
    sessions: dict[str, list[str]] = {}
    found: dict[tuple[str | None, ...], list[Row]] = {}
    for row in rows:
        name = row["session"] or ""
        if name not in sessions:
            sessions[name] = [each for each in listed if covers_session(each, name, pack)]
        # A table that names no session is matched by date.
        for when in (*sessions[name], row["date"]) if row.get(by) else ():
            for bill in {compact(row["bill"]), compact(row["title"])} - {""}:
                found.setdefault((when, row["question"], name_key(row[by], pack), bill), []).append(
                    row
                )
    cells = []
    for record in gold:
        who = name_key(getattr(record, by) or "", pack)
        voter = (record.session or record.date, record.question, who)
        same_title = found.get((*voter, compact(record.title)), [])
        # A title never overrides a number: bills with different numbers may share one.
        candidates = found.get((*voter, compact(record.bill))) or [
            row for row in same_title if not (record.bill and row["bill"])
        ]
        # A bill may be voted on twice. Tables give the last vote, unless they date another.
        same_day = [row for row in candidates if row["date"] == record.date]
        cells.append(Cell(record, (same_day or candidates)[-1] if candidates else None))
    return cells


def by_party(records: Iterable[VoteRecord]) -> list[VoteRecord]:
    """One record for each party and bill, also where the table lists the party's members."""
    stances: dict[VoteRecord, list[str]] = {}
    for record in records:
        if record.party:
            stances.setdefault(replace(record, member=None, stance=""), []).append(record.stance)
    cells = []
    for cell, found in stances.items():
        sides = set(found) - {"absent"} or {"absent"}
        cells.append(replace(cell, stance=sides.pop() if len(sides) == 1 else "split"))
    return cells

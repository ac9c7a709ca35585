"""Gives a session to the sittings that name none, as committee records often do not."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date as Date
from pathlib import Path

from pledgetool.assembly.minutes.sittings import PackedSitting
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.records.dates import era_year

Spans = dict[str, tuple[str, str]]
"""Each session's first and last known day."""


def assign_sessions(sittings: Sequence[PackedSitting], pack: Pack) -> list[PackedSitting]:
    """Fills in the sessions of one assembly's sittings. Returns those that nothing could place."""
    plenary = pack.setting("formats.plenary")
    spans: Spans = {}
    unplaced = []

    def order(each: PackedSitting) -> tuple[bool, bool, str]:
        # The plenary's days say when a session sat, so they come before committees'.
        return each.session is None, each.meeting != plenary, each.date or ""

    for sitting in sorted(sittings, key=order):
        in_plenary = sitting.meeting == plenary
        if sitting.session is None and sitting.date:
            sitting.session = _session_on(sitting.date, in_plenary, spans, pack)
        if sitting.session is None:
            sitting.session = _stand_in(sitting, pack)
            unplaced.append(sitting)
        elif sitting.date and in_plenary:
            first, last = spans.get(sitting.session, (sitting.date, sitting.date))
            spans[sitting.session] = min(first, sitting.date), max(last, sitting.date)
    return unplaced


def _session_on(date: str, in_plenary: bool, spans: Spans, pack: Pack) -> str | None:
    def days_from(name: str) -> int:
        first, last = map(Date.fromisoformat, spans[name])
        day = Date.fromisoformat(date)
        return max((first - day).days, (day - last).days, 0)

    by_distance = sorted(spans, key=lambda name: (days_from(name), name))
    if by_distance and not days_from(by_distance[0]):
        return by_distance[0]
    if regular := _regular_session(date, pack):
        return regular
    near = [
        name for name in by_distance if days_from(name) <= pack.setting("formats.session_gap_days")
    ]
    if not in_plenary:
        # A committee reports to a plenary that is still to come.
        near = [name for name in near if spans[name][1] >= date]
    return near[0] if near else None


def _regular_session(date: str, pack: Pack) -> str | None:
    """The first regular session that is not over by `date`."""
    for year in (int(date[:4]), int(date[:4]) + 1):
        for count, day in enumerate(pack.setting("formats.regular_sessions"), 1):
            if date <= (last := f"{year}-{day}") and (shown := era_year(last, pack)):
                return str(pack.setting("formats.regular_session").format(year=shown, count=count))
    return None


def _stand_in(sitting: PackedSitting, pack: Pack) -> str:
    if sitting.date and (year := era_year(sitting.date, pack)):
        month = int(sitting.date[5:7])
        return str(pack.setting("formats.month_session").format(year=year, month=month))
    return sitting.date or Path(sitting.file).name

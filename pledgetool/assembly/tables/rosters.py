"""Rosters: a table of members, JSON that maps them to parties, or NTCIR's answer sheet."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

import orjson

from pledgetool.assembly.packs import Pack, load_pack
from pledgetool.assembly.records.dates import parse_date
from pledgetool.assembly.records.inputs import Roster, RosterEntry
from pledgetool.assembly.records.names import member_name
from pledgetool.assembly.tables.answer_sheet import is_sheet_row, sheet_bill
from pledgetool.assembly.tables.cells import (
    TableRow,
    cell_text,
    column,
    table_rows,
    table_sources,
    voter_name,
)
from pledgetool.core.files.sources import PathLike, ReadOptions, Source
from pledgetool.core.host import Host


def read_roster(
    table: PathLike | Source,
    host: Host | None = None,
    read: ReadOptions = ReadOptions(),
    rules: PathLike | Pack | None = None,
) -> Roster:
    entries: list[RosterEntry] = []
    pack = load_pack(rules)
    for source in table_sources(table, read):
        rows = _from_mapping(source, pack) or list(table_rows(source, host, pack))
        found = [entry for row in rows for entry in _entries(row)] + list(_seen_voting(rows))
        if not found:
            raise source.error(None, "the roster names no members")
        entries += found
        source.report_skipped()
    return Roster(dict.fromkeys(entries), pack)


def _from_mapping(source: Source, pack: Pack) -> list[TableRow]:
    """{member: party}, {member: {party: [year]}} or {party: [member]}, perhaps under "roster"."""
    source.spool()
    if not source.head_text.lstrip().startswith("{"):
        return []
    try:
        mapping = orjson.loads(source.text())
    except orjson.JSONDecodeError:
        return []  # JSON Lines, or a mistake that the table reader will place
    if isinstance(mapping.get("roster"), dict):
        mapping = mapping["roster"]
    elif any(column(key, pack) or _lists_objects(value) for key, value in mapping.items()):
        return []
    return [
        TableRow(source, pack, f"entry {name!r}", fields, fields)
        for name, value in mapping.items()
        for fields in _mapped(name, value, pack)
    ]


def _lists_objects(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _mapped(name: str, value: Any, pack: Pack) -> Iterator[dict[str, Any]]:
    if isinstance(value, list):
        yield from ({"member": member, "party": name} for member in value)
    elif not isinstance(value, dict):
        yield {"member": name, "party": value}
    elif any(column(key, pack) for key in value):
        yield {"member": name} | {column(key, pack) or key: cell for key, cell in value.items()}
    else:
        yield from ({"member": name, "party": party, "year": on} for party, on in value.items())


def _entries(row: TableRow) -> Iterator[RosterEntry]:
    if is_sheet_row(row):
        yield from sheet_bill(row).speakers
    elif "member" not in row.fields:
        raise row.error(f"a roster needs a member column, but has: {', '.join(row.cells)}")
    elif not row.text("member"):
        row.source.bad_record(row.place, "names no member")
    elif "stance" not in row.fields:
        for start, end in _periods(row):
            yield from _named(row, start, end)


def _named(row: TableRow, start: str | None, end: str | None) -> Iterator[RosterEntry]:
    party = row.text("party")
    for member in _listed(row.fields["member"], row.pack):
        yield RosterEntry(
            member_name(voter_name(member, row.pack), row.pack),
            party and voter_name(party, row.pack),
            start,
            end,
        )


def _listed(cell: Any, pack: Pack) -> list[str]:
    if not isinstance(cell, list):
        cell = pack.rewrite("cell-separator", cell_text(cell, pack) or "").split("\n")
    return list(filter(None, (cell_text(each, pack) for each in cell)))


def _seen_voting(rows: Iterable[TableRow]) -> Iterator[RosterEntry]:
    """In a votes table, a member sits from their first vote to their last."""
    dates: dict[RosterEntry, set[str | None]] = {}
    for row in rows:
        for entry in _named(row, None, None) if "stance" in row.fields else ():
            dates.setdefault(entry, set()).add(row.date("date"))
    for entry, days in dates.items():
        known = list(filter(None, days))
        yield replace(entry, start=min(known, default=None), end=max(known, default=None))


def _periods(row: TableRow) -> list[tuple[str | None, str | None]]:
    if years := _listed(row.fields.get("year"), row.pack):
        return [_year(row, year) for year in years]

    def bound(field: str, side: int) -> str | None:
        text = row.text(field)
        return text and (_year(row, text)[side] if _year_start(text, row.pack) else row.date(field))

    start, end = bound("start", 0), bound("end", 1)
    if start and end and start > end:
        raise row.error(f"starts ({start}) after it ends ({end})")
    return [(start, end)]


def _year(row: TableRow, written: str) -> tuple[str, str]:
    start = _year_start(written, row.pack)
    if start is None:
        raise row.error(f"{written[:40]!r} is not a year. Write it like 2020")
    return start.isoformat(), (start.replace(year=start.year + 1) - timedelta(1)).isoformat()


def _year_start(written: str, pack: Pack) -> date | None:
    hit = pack.search("cell-year", "".join(written.split()))
    if hit is None:
        return None
    day = pack.setting("tables.fiscal_year_start") if hit.rule.value == "fiscal" else "01-01"
    start = parse_date(f"{hit.group('era') or ''}{hit.match['year']}-{day}", pack)
    return date.fromisoformat(start) if start else None

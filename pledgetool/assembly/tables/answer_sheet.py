"""The answer sheet of NTCIR's stance classification task: reading it, and filling it in."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import BinaryIO

import orjson

from pledgetool.assembly.packs import Pack, load_pack
from pledgetool.assembly.records.dates import parse_date
from pledgetool.assembly.records.inputs import RosterEntry
from pledgetool.assembly.records.names import member_name
from pledgetool.assembly.records.numerals import bill_number
from pledgetool.assembly.tables.cells import (
    TableRow,
    cell_text,
    meaning,
    table_rows,
    table_sources,
    voter_name,
)
from pledgetool.core.files.sources import PathLike, Source
from pledgetool.core.hooks import Writer
from pledgetool.core.host import Host
from pledgetool.core.rows import Row

BINARY, TERNARY, BASIS = (f"ProsConsPartyList{each}" for each in ("Binary", "Ternary", "Basis"))


@dataclass(frozen=True)
class SheetBill:
    """One entry of the sheet, with its number and title as the minutes have them."""

    id: str
    place: str
    assembly: str | None
    session: str
    start: str | None
    end: str | None
    number: str | None
    title: str | None
    proponent: str | None
    parties: tuple[str, ...]
    speakers: tuple[RosterEntry, ...]


def is_sheet_row(row: TableRow) -> bool:
    return BINARY in row.cells or TERNARY in row.cells


def sheet_bill(row: TableRow) -> SheetBill:
    """The question that an entry asks. Its answers are left behind."""

    def text(name: str) -> str:
        return cell_text(row.cells.get(name), row.pack) or ""

    session, speakers = text("Meeting"), row.cells.get("SpeakerList") or {}
    if not (session and isinstance(speakers, dict) and (text("Bill") or text("BillNumber"))):
        raise row.error(
            "an answer sheet's entry needs Meeting, SpeakerList, and Bill or BillNumber"
        )
    start, end = (
        parse_date(text("MeetingStartDate"), row.pack),
        parse_date(text("MeetingEndDate"), row.pack),
    )
    number = row.pack.rewrite("sheet-number", f"{text('Proponent')}\n{text('BillNumber')}")
    return SheetBill(
        text("ID") or row.place,
        row.place,
        text("Prefecture") or None,
        session,
        start,
        end,
        bill_number(number, row.pack) or None,
        _full_title(text("Bill"), text("BillSubClass"), session, text("Prefecture"), row.pack)
        or None,
        meaning("cell-proponent", text("Proponent"), row.pack),
        tuple(dict.fromkeys(voter_name(party, row.pack) for party in answers(row))),
        tuple(
            RosterEntry(member_name(member, row.pack), voter_name(str(party), row.pack), start, end)
            for member, party in speakers.items()
            if party
        ),
    )


def answers(row: TableRow) -> Row:
    found = row.cells.get(BINARY) or row.cells.get(TERNARY) or {}
    if not isinstance(found, dict):
        raise row.error(f"{BINARY} should map each party to its answer")
    return found


def _full_title(title: str, subclass: str, session: str, place: str, pack: Pack) -> str:
    """The sheet gives a budget's account as its title, and the year as its class."""
    hit = pack.search("sheet-budget", f"{subclass}\n{title}")
    if hit is None:
        return title
    parts = hit.match.groupdict(default="")
    named = pack.search("session-name", session)
    parts["era"] = parts["era"] or (named and named.group("era")) or ""
    return hit.rule.value.format(**parts, place="" if place in title else place)


def read_sheet(sheet: PathLike | Source, host: Host | None, pack: Pack) -> list[TableRow]:
    sources = table_sources(sheet)
    rows = [row for source in sources for row in table_rows(source, host, pack)]
    if not rows:
        raise sources[0].error(None, "the answer sheet lists no bills")
    places: dict[str, str] = {}
    for row in rows:
        if not is_sheet_row(row):
            raise row.error(f"is not an entry of NTCIR's answer sheet: it has no {BINARY}")
        if (first := places.setdefault(sheet_bill(row).id, row.place)) is not row.place:
            raise row.error(f"has the same ID as {first}")
    return rows


def ntcir_writer(
    sheet: PathLike, host: Host | None = None, rules: PathLike | Pack | None = None
) -> Writer:
    """Fills in the sheet from the rows of `stance(bills=sheet)`. Its own answers are discarded."""
    entries = read_sheet(sheet, host, load_pack(rules))

    def write(rows: Iterable[Row], stream: BinaryIO) -> None:
        cells = {(row["sheet_id"], row["party"]): row for row in rows}
        filled = [_filled(entry, cells) for entry in entries]
        stream.write(orjson.dumps(filled, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))

    return Writer("ntcir", write)


def _filled(entry: TableRow, cells: dict[tuple[str, str], Row]) -> Row:
    words, key = entry.pack.setting("tables.answers"), sheet_bill(entry).id
    binary, ternary, basis = {}, {}, {}
    for party in answers(entry):
        row = cells[key, voter_name(party, entry.pack)]
        side, basis[party] = row["stance"], row["basis"]
        if side not in ("for", "against", "unknown"):
            # The sheet has no word for a party that abstained or divided.
            side, basis[party] = "against" if row["result"] == "rejected" else "for", "predicted"
        binary[party] = None if side == "unknown" else words[side]
        ternary[party] = words.get(row["stated"], words["unknown"])
    return entry.cells | {BINARY: binary, TERNARY: ternary, BASIS: basis}

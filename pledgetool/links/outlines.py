"""Gives bills the outlines that `--bills-text` holds."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pledgetool.assembly.notices import some
from pledgetool.assembly.packs import load_pack
from pledgetool.assembly.records.numerals import bill_number
from pledgetool.assembly.tables.cells import table_rows
from pledgetool.core.files.sources import Source
from pledgetool.core.host import Host
from pledgetool.links.bills import Bill
from pledgetool.links.rules import key_of, pattern, plain, read_file, without_labels

log = logging.getLogger("pledgetool")

_SESSION_FIRST = re.compile(r"(\d+)-\D")
_NUMBER = re.compile(r"\d+")


class Outline(NamedTuple):
    number: str | None
    title: str | None
    session: str | None
    text: str


def add_outlines(bills: Sequence[Bill], sources: Sequence[Source], host: Host) -> None:
    by_name: dict[str, list[Bill]] = {}
    for bill in bills:
        for name in {_number_key(bill.number), _title_key(bill.title)} - {""}:
            by_name.setdefault(name, []).append(bill)
    for source in sources:
        outlines, unused, unclear = list(_read(source, host)), 0, []
        for outline in outlines:
            names = _number_key(outline.number), _title_key(outline.title)
            named = dict.fromkeys(bill for name in names for bill in by_name.get(name, ()))
            own = [bill for bill in named if _describes(outline, bill)]
            unused += not own
            if len({(bill.session, _title_key(bill.title)) for bill in own}) > 1:
                unclear.append(outline.number or outline.title or "")
                continue
            said = [one.strip() for one in pattern("sentence").findall(outline.text)]
            for bill in own:
                bill.passages = said + bill.passages
                bill.title = bill.title or outline.title
        if unclear:
            fix = "Add a column for the session or the bill's number"
            log.warning(
                "%s: left out, as each fits several bills: %s. %s", source.name, some(unclear), fix
            )
        if unused:
            log.info(
                "%s: %d of %d outlines are of no bill in the votes.",
                source.name,
                unused,
                len(outlines),
            )


def _read(source: Source, host: Host) -> Iterator[Outline]:
    names = read_file("sheets")["outline_columns"]
    for row in table_rows(source, host, load_pack(None)):
        cells = {key_of(name): cell for name, cell in row.cells.items()}
        column = next((name for name in names if name in cells), None)
        if column is None or not row.fields.keys() & {"bill", "title"}:
            found = ", ".join(row.cells)
            raise row.error(
                f"outlines need a text column, and a bill or title column. It has: {found}"
            )
        if cells[column]:
            number, title, session = map(row.text, ("bill", "title", "session"))
            yield Outline(number, title, session, str(cells[column]))


def _describes(outline: Outline, bill: Bill) -> bool:
    """Numbers start again each year, and a law is amended again and again under one title."""
    if outline.session and bill.session and key_of(outline.session) != key_of(bill.session):
        return False
    if outline.number and bill.number:
        if _number_key(outline.number) != _number_key(bill.number):
            return False
        is_unique = outline.session or _SESSION_FIRST.match(outline.number)
        titles = sorted(map(_title_key, (outline.title, bill.title)), key=len)
        return bool(is_unique) or titles[0] in titles[1]
    if session := _SESSION_FIRST.match(outline.number or ""):
        by_executive = [
            pattern("executive").search(plain(one)) for one in (outline.number, bill.title)
        ]
        in_session = not bill.session or session[1] in _NUMBER.findall(plain(bill.session))
        return in_session and not (by_executive[1] and not by_executive[0])
    return True


def _number_key(number: str | None) -> str:
    return bill_number(number, load_pack(None)).casefold() if number else ""


def _title_key(title: str | None) -> str:
    return key_of(without_labels(title))

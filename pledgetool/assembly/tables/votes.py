"""Vote tables: a row a vote, a row a bill with a column a voter, or NTCIR's answer sheet."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from pledgetool.assembly.packs import Pack, load_pack
from pledgetool.assembly.records.dates import parse_date, session_name
from pledgetool.assembly.records.inputs import VoteRecord
from pledgetool.assembly.records.names import member_name
from pledgetool.assembly.records.numerals import bill_number
from pledgetool.assembly.tables.answer_sheet import answers, is_sheet_row, sheet_bill
from pledgetool.assembly.tables.cells import (
    TableRow,
    cell_text,
    column,
    meaning,
    table_rows,
    table_sources,
    voter_name,
)
from pledgetool.core.errors import InputError
from pledgetool.core.files.sources import PathLike, ReadOptions, Source
from pledgetool.core.host import Host

log = logging.getLogger("pledgetool")

# As in the matrix that we write.
_WITH_BASIS = re.compile(r"(\w+) \((inferred|predicted)\)")
# A merged cell has its value in the first row only.
_MERGED = "session", "date"


def read_votes(
    table: PathLike | Source,
    host: Host | None = None,
    read: ReadOptions = ReadOptions(),
    rules: PathLike | Pack | None = None,
) -> list[VoteRecord]:
    """The votes in a table, or a folder of them. Cells with no vote, as the chair's, give none."""
    votes: list[VoteRecord] = []
    pack = load_pack(rules)
    sources = table_sources(table, read)
    for source in sources:
        # Each sheet of a workbook has its own columns.
        for _, rows in groupby(table_rows(source, host, pack), key=_layout):
            votes += _votes(list(rows))
        source.report_skipped()
    if not votes:
        raise InputError(f"{table.name if isinstance(table, Source) else table}: holds no votes")
    return votes


def _layout(row: TableRow) -> object:
    return "stance" in row.fields or _sheet(row)


def _sheet(row: TableRow) -> str:
    return row.place.rpartition(",")[0]


def _votes(rows: Sequence[TableRow]) -> Iterator[VoteRecord]:
    if is_sheet_row(rows[0]):
        return _from_answer_sheet(rows)
    known = {field for row in rows for field in row.fields}
    if not known & {"bill", "title"}:
        raise _lacking(rows[0], "a bill or title column")
    rows = list(_filled_down(rows, merged="stance" not in known))
    if "stance" not in known:
        return _from_wide(rows)
    if not known & {"party", "member"}:
        raise _lacking(rows[0], "a party or member column")
    return _from_long(rows)


def _lacking(row: TableRow, what: str) -> InputError:
    return row.error(f"a votes table needs {what}, but its columns are: {', '.join(row.cells)}")


def _from_answer_sheet(rows: Sequence[TableRow]) -> Iterator[VoteRecord]:
    for row in rows:
        bill = sheet_bill(row)
        about = bill.session, bill.end, bill.number, bill.title
        for party, answer in answers(row).items():
            if stance := _stance(row, party, answer):
                yield VoteRecord(
                    *about,
                    stance,
                    voter_name(party, row.pack),
                    None,
                    bill.proponent,
                    assembly=bill.assembly,
                )


def _from_long(rows: Sequence[TableRow]) -> Iterator[VoteRecord]:
    guesses = 0
    for row in rows:
        party, member = row.text("party"), row.text("member")
        stance = _stance(row, "stance", row.fields.get("stance"))
        if row.text("basis") == "predicted":
            guesses += 1
        elif stance and not (party or member):
            row.source.bad_record(row.place, "names no party or member")
        elif stance:
            yield _record(row, stance, party, member)
    if guesses:
        log.info("%s: %d predictions are not taken as votes.", rows[0].source.name, guesses)


def _from_wide(rows: Sequence[TableRow]) -> Iterator[VoteRecord]:
    pack = rows[0].pack
    lower = _lower_header(rows[0])
    tables = [
        (row, {lower.get(header, header): mark for header, mark in _marks(row).items()})
        for row in rows[bool(lower) :]
    ]
    columns: dict[str, list[str]] = {}
    for _, marks in tables:
        for header, mark in marks.items():
            columns.setdefault(header, []).extend(filter(None, [cell_text(mark, pack)]))
    voters = [
        each
        for each, marks in columns.items()
        if _holds_votes(marks, pack) and not column(each, pack)
    ]
    if not voters:
        raise _lacking(rows[0], "a stance column, or a column of marks for each party or member")
    if others := [header for header, marks in columns.items() if marks and header not in voters]:
        log.info("%s: no votes are in the columns %s.", rows[0].source.name, ", ".join(others))
    parties = 2 * sum(meaning("party-header", each, pack) is not None for each in voters) >= len(
        voters
    )
    for row, marks in tables:
        for header in voters:
            if stance := _stance(row, header, marks.get(header)):
                yield _record(row, stance, *((header, None) if parties else (None, header)))


def _lower_header(row: TableRow) -> dict[str, str]:
    """A second row of headers, such as members under their parties, by the header above each."""
    names = {
        header: name for header, cell in _marks(row).items() if (name := cell_text(cell, row.pack))
    }
    is_data = row.text("bill") or row.text("title") or _holds_votes(list(names.values()), row.pack)
    return {} if is_data else names


def _marks(row: TableRow) -> dict[str, object]:
    nested = row.fields.get("votes")
    if isinstance(nested, dict):
        return nested
    return {header: cell for header, cell in row.cells.items() if not column(header, row.pack)}


def _holds_votes(marks: Sequence[str], pack: Pack) -> bool:
    stances = [meaning("cell-stance", _WITH_BASIS.sub(r"\1", mark), pack) for mark in marks]
    # A voter whose marks are all unknown ones must stop the run, not pass for a column of notes.
    symbols = sum(len(mark) == 1 and not mark.isdigit() for mark in marks)
    return bool(marks) and 2 * max(len(marks) - stances.count(None), symbols) >= len(marks)


def _stance(row: TableRow, header: str, value: object) -> str | None:
    written = cell_text(value, row.pack)
    if written and (based := _WITH_BASIS.fullmatch(written)):
        written = None if based[2] == "predicted" else based[1]
    stance = written and meaning("cell-stance", written, row.pack)
    if written and not stance:
        expected = "Write ○ or for, × or against, abstain, absent or split"
        row.source.bad_record(
            row.place, f"{written[:40]!r} under {header} is no stance. {expected}"
        )
    return None if stance == "none" else stance


def _record(row: TableRow, stance: str, party: str | None, member: str | None) -> VoteRecord:
    number, title = row.text("bill"), row.text("title")
    session, date = row.text("session"), row.date("date")
    if not (number or title):
        raise row.error("names no bill")
    if not (session or date):
        session, date = _named_in(row.title, _sheet(row), row.source.stem, pack=row.pack)
        if not (session or date):
            raise row.error("has no session or date. Add a column for one of them")
    if number and not title and not any(each.isnumeric() for each in number):
        number, title = None, number
    question = meaning("cell-question", row.text("question"), row.pack) or "bill"
    return VoteRecord(
        _session(session or "", row.pack),
        date,
        number and bill_number(number, row.pack),
        title,
        stance,
        party and voter_name(party, row.pack),
        member and member_name(voter_name(member, row.pack), row.pack),
        meaning("cell-proponent", row.text("proponent"), row.pack),
        meaning("cell-result", row.text("result"), row.pack),
        question,
        row.text("assembly"),
    )


@lru_cache(maxsize=1024)
def _session(written: str, pack: Pack) -> str:
    merged = pack.search("cell-separator", written)
    return written if merged else session_name(written, pack) or written


@lru_cache(maxsize=64)
def _named_in(*texts: str, pack: Pack) -> tuple[str | None, str | None]:
    """Councils put the session in a title above the table, or in the sheet's or file's name."""
    session = next(filter(None, (session_name(text, pack) for text in texts)), None)
    # A date beside the session's name may be the day it opened, or the day of printing.
    return session, None if session else next(
        filter(None, (parse_date(text, pack) for text in texts)), None
    )


def _filled_down(rows: Sequence[TableRow], *, merged: bool) -> Iterator[TableRow]:
    above: dict[str, object] = {}
    for row in rows:
        repeated = {
            field: above.get(field)
            for field, cell in row.fields.items()
            if isinstance(cell, str) and meaning("cell-ditto", cell, row.pack) is not None
        }
        if merged and row.text("session") in (None, cell_text(above.get("session"), row.pack)):
            repeated |= {field: above.get(field) for field in _MERGED if not row.text(field)}
        row = replace(row, fields=row.fields | repeated) if repeated else row
        above = row.fields
        yield row

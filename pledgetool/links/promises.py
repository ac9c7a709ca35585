"""The pledges of a run, each with the day after which votes bear on it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from pledgetool.assembly.packs import load_pack
from pledgetool.assembly.tables.cells import cell_date
from pledgetool.core.errors import InputError
from pledgetool.core.rows import Row
from pledgetool.inference.network import Floats
from pledgetool.manifesto.identity import MISSING, read_date
from pledgetool.manifesto.pledges.repeats import once_each
from pledgetool.manifesto.pledges.standing import standing_pledges
from pledgetool.manifesto.pledges.statements import Reading
from pledgetool.manifesto.text.fields import plain_name


@dataclass(eq=False, slots=True)
class Promise:
    text: str
    """With its lead-in."""
    language: str
    vector: Floats | None
    after: str
    """The last day on which it may have been made. Empty if that is not known."""
    fields: Row


def read_promises(reading: Reading) -> Iterator[Promise]:
    reported: set[str] = set()
    for statements in reading.statements():
        found = once_each(list(standing_pledges(statements, reported)), reading)
        reading.fill_vectors(found)
        for one in found:
            row = {plain_name(str(name)): cell for name, cell in one.row.items()} | one.row
            made = _when(row)
            fields = {name: row.get(name) for name in ("pledge_id", "party", "text", "lead_in")}
            fields |= {
                "year": int(made[:4]) if made else None,
                "pledge_date": (made[4:] and made) or None,
            }
            fields |= {name: row.get(name) for name in ("subject", "doc_id", "page")}
            text = " ".join(filter(None, [one.lead_in, one.text]))
            yield Promise(text, one.language, one.vector, last_day(made), fields)


def last_day(period: str) -> str:
    """Of a year, a month or a day, for comparing with other ISO dates."""
    return period and period + "-12-31"[len(period) - len("2020") :]


def period_of(written: object) -> str | None:
    """A day, a month or a year, as exactly as it is written."""
    if day := cell_date(str(written).strip(), load_pack(None)):
        return day
    found = read_date(written)
    return found and (f"{found[0]}-{found[1]:02}" if found[1] else str(found[0]))


def _when(row: Row) -> str:
    for name in ("date", "year"):
        if row.get(name) not in MISSING:
            if period := period_of(row[name]):
                return period
            cause = f"its {name}, {str(row[name])[:40]!r}, is not like 2019 or 2019-07-21"
            raise InputError(f"pledge {row['pledge_id']}: {cause}")
    return ""

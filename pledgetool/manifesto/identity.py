"""Which manifesto a row belongs to, for every command that adds sentences up."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from pledgetool.core.rows import Row
from pledgetool.manifesto.text.fields import plain_name, whole_number

_PROJECT_ID = re.compile(r"(?P<party>\d{5,6})_(?P<date>(?:19|20)\d\d(?:0[1-9]|1[0-2]))")
_PROJECT_PARTY = re.compile(r"\d{5,6}")
_DATE = re.compile(
    r"(?P<year>(?:1[6-9]|2\d)\d\d)(?:[-/]?(?P<month>0[1-9]|1[0-2])(?:[-/]?\d\d.*)?)?"
)
_ANY_YEAR = re.compile(r"(?<!\d)(?:1[6-9]|2\d)\d\d(?!\d)")
MISSING = (None, "", "NA")


@dataclass(eq=False)
class Identity:
    """Whose manifesto it is, and for which election."""

    doc_id: object
    party: object = None
    year: int | None = None
    month: int | None = None
    country: object = None
    party_code: str | None = None
    """The Manifesto Project's."""

    @property
    def party_names(self) -> list[str]:
        """The first links a party's manifestos. A code outlasts a renaming."""
        return [name_key(name) for name in (self.party_code, self.party) if name is not None]

    @property
    def nation(self) -> str:
        """The Manifesto Project's party codes start with the country's."""
        return name_key(self.country) if self.country else (self.party_code or "")[:-3]

    @property
    def election(self) -> tuple[str, int, int] | None:
        return (self.nation, self.year, self.month or 0) if self.year else None

    def identity(self) -> Row:
        return {name: getattr(self, name) for name in ("doc_id", "party", "year", "country")}


Found = TypeVar("Found", bound=Identity)


def name_key(name: object) -> str:
    """What the spellings of a party, country or issue have in common."""
    return plain_name(unicodedata.normalize("NFKC", str(name))).strip("_")


def identified(rows: Iterable[Row], kind: Callable[..., Found]) -> Iterator[tuple[Found, Row]]:
    """Rows of one `doc_id` are one manifesto, unless they differ in party, election or country.

    What one manifesto tells about another is filled in once the last row has been read.
    """
    known: dict[object, Found] = {}
    latest: dict[str, tuple[tuple[object, ...], Found]] = {}
    for row in rows:
        doc_id = str(row.get("doc_id"))
        stated = tuple(row.get(name) for name in _identity_fields(tuple(row)))
        before, manifesto = latest.get(doc_id, ((None,) * len(stated), None))
        if manifesto is None or stated != before:
            # A spreadsheet may give the party and year only in a manifesto's first row.
            pairs = [
                (old, old if new in MISSING else new)
                for old, new in zip(before, stated, strict=True)
            ]
            stated = tuple(new for _, new in pairs)
            fields = vars(_identify(row.get("doc_id"), *stated))
            if manifesto and all(old in (None, new) for old, new in pairs):
                # The rows so far only left blank what this one states.
                vars(manifesto).update(fields)
            else:
                manifesto = kind(**fields)
            key = (doc_id, *manifesto.party_names[:1], manifesto.nation, manifesto.election)
            manifesto = known.setdefault(key, manifesto)
            latest[doc_id] = (stated, manifesto)
        yield manifesto, row
    _share_months(list(known.values()))
    _share_party_names(list(known.values()))


@lru_cache(maxsize=256)
def _identity_fields(columns: tuple[str, ...]) -> list[str]:
    named = {plain_name(str(column)): column for column in columns}
    country = named.get("countryname") or named.get("country", "country")
    party_name = named.get("partyname") or named.get("party_name", "party_name")
    return ["party", party_name, "year", named.get("date", "date"), country]


def _identify(
    doc_id: object, party: object, party_name: object, year: object, date: object, country: object
) -> Identity:
    party = party.strip() if isinstance(party, str) else whole_number(party)
    code = str(party) if _PROJECT_PARTY.fullmatch(str(party)) else None
    if project := _PROJECT_ID.fullmatch(str(doc_id)):
        code, date = project["party"], date or project["date"]
    if party is None or str(party) == code:
        party = party_name or party or code
    known = [found for found in map(read_date, (year, date)) if found]
    months = [month for found_year, month in known if month and found_year == known[0][0]]
    return Identity(
        doc_id, party, known[0][0] if known else None, months[0] if months else None, country, code
    )


def read_date(value: object) -> tuple[int, int | None] | None:
    """The year and, where the year comes first, the month: 05/06/2010 has two readings."""
    text = str(whole_number(value)).strip()
    if match := _DATE.fullmatch(text):
        return int(match["year"]), int(match["month"]) if match["month"] else None
    year = _ANY_YEAR.search(text)
    return (int(year[0]), None) if year else None


def _share_months(manifestos: Sequence[Identity]) -> None:
    """A year has one election, unless a party has manifestos of two months in it."""
    months: dict[tuple[object, ...], set[int]] = {}
    for one in manifestos:
        if one.month and one.party_names:
            months.setdefault((one.nation, one.year, one.party_names[0]), set()).add(one.month)
    twice = {key[:2] for key, found in months.items() if len(found) > 1}
    for one in manifestos:
        if (one.nation, one.year) not in twice:
            one.month = None


def _share_party_names(manifestos: Sequence[Identity]) -> None:
    """A party that one manifesto names, and another gives by its code alone, is one party."""
    named = [one for one in manifestos if one.party_code and str(one.party) != one.party_code]
    names = {one.party_code: one.party for one in named}
    for one in manifestos:
        if str(one.party) == one.party_code:
            one.party = names.get(one.party_code, one.party)

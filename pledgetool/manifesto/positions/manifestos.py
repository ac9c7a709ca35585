"""Gathers annotated sentences into manifestos."""

from __future__ import annotations

import logging
import math
import re
import unicodedata
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from pledgetool.core.errors import InputError
from pledgetool.core.hooks import Sentence
from pledgetool.core.results import made_by
from pledgetool.core.rows import Row
from pledgetool.manifesto.codes import COLUMNS, HEADING, read_code
from pledgetool.manifesto.text.fields import plain_name, whole_number

log = logging.getLogger("pledgetool")

MOST_MANIFESTOS = 10_000
_PROJECT_ID = re.compile(r"(?P<party>\d{5,6})_(?P<date>(?:19|20)\d\d(?:0[1-9]|1[0-2]))")
_PROJECT_PARTY = re.compile(r"\d{5,6}")
_DATE = re.compile(
    r"(?P<year>(?:1[6-9]|2\d)\d\d)(?:[-/]?(?P<month>0[1-9]|1[0-2])(?:[-/]?\d\d.*)?)?"
)
_ANY_YEAR = re.compile(r"(?<!\d)(?:1[6-9]|2\d)\d\d(?!\d)")
_MISSING = (None, "", "NA")


@dataclass(eq=False)
class Manifesto:
    """The sentences that count, in order: no heading, and none without a theme."""

    doc_id: object
    party: object = None
    year: int | None = None
    month: int | None = None
    country: object = None
    themes: np.ndarray = field(default_factory=lambda: np.zeros(0, int))
    """Each sentence's column among the themes."""
    specificity: np.ndarray = field(default_factory=lambda: np.zeros(0))
    """NaN where the sentence has no score."""
    predicted: int = 0
    left_out: int = 0
    """Sentences with a missing code, or which the theme model cannot judge."""
    made_by: dict[str, None] = field(default_factory=dict)

    @property
    def party_names(self) -> list[str]:
        """The first links a party's manifestos. A Manifesto Project id outlasts a renaming."""
        project = _PROJECT_ID.fullmatch(str(self.doc_id))
        names = [project and project["party"], self.party]
        return [name_key(name) for name in names if name is not None]

    @property
    def nation(self) -> str:
        """The Manifesto Project's party codes start with the country's."""
        code = next((name for name in self.party_names if _PROJECT_PARTY.fullmatch(name)), "")
        return name_key(self.country) if self.country else code[:-3]

    @property
    def election(self) -> tuple[str, int, int] | None:
        return (self.nation, self.year, self.month or 0) if self.year else None

    def identity(self) -> Row:
        return {name: getattr(self, name) for name in ("doc_id", "party", "year", "country")}

    def why_empty(self) -> str:
        if self.left_out:
            return "The text is not English, or has no words, and it has no cmp_code."
        return "No sentences."


def name_key(name: object) -> str:
    """What the spellings of a party, country or issue have in common."""
    return plain_name(unicodedata.normalize("NFKC", str(name))).strip("_")


def stamp(manifestos: Iterable[Manifesto], *parts: str) -> str:
    """`made_by`: the stamps that name the sentences' models, then this run's."""
    earlier = {one: None for manifesto in manifestos for one in manifesto.made_by}
    return "; ".join([*(one for one in earlier if one not in ("", made_by())), made_by(*parts)])


def has_specificity(sentence: Sentence) -> bool:
    value = sentence.fields.get("specificity")
    if value is None:
        return "specificity" in sentence.fields and "made_by" in sentence.fields
    try:
        if 1 <= read_number(value) <= 7:
            return True
    except ValueError:
        pass
    raise InputError(
        f"{sentence.place}: specificity {value!r} is not a number from 1 to 7. "
        "To have the sentences scored, rename that field"
    )


def has_theme(sentence: Sentence) -> bool:
    fields = sentence.fields
    if read_code(fields.get("cmp_code"), sentence.place):
        return True
    theme = fields.get("theme")
    if theme is None:
        return "theme" in fields and "made_by" in fields
    # A column of the user's own topics, such as "Health", is not an earlier result.
    return str(theme)[:1].isdigit() and bool(read_code(theme, sentence.place, "theme"))


def read_number(value: object) -> float:
    return float(value.replace(",", ".") if isinstance(value, str) else str(value))


def gather(rows: Iterable[Row]) -> list[Manifesto]:
    drafts: dict[Manifesto, _Draft] = {}
    for manifesto, row in identified(rows):
        if manifesto not in drafts:
            drafts[manifesto] = _Draft(manifesto)
        drafts[manifesto].add(row)
    manifestos = [draft.finish() for draft in drafts.values()]
    _share_months(manifestos)
    return manifestos


def identified(rows: Iterable[Row]) -> Iterator[tuple[Manifesto, Row]]:
    """Rows of one `doc_id` are one manifesto, unless they differ in party, election or country."""
    known: dict[object, Manifesto] = {}
    latest: dict[str, tuple[tuple[object, ...], Manifesto]] = {}
    for row in rows:
        doc_id = str(row["doc_id"])
        stated = tuple(row.get(name) for name in _identity_fields(tuple(row)))
        before, manifesto = latest.get(doc_id, ((None,) * len(stated), None))
        if manifesto is None or stated != before:
            # A spreadsheet may give the party and year only in a manifesto's first row.
            stated = tuple(
                old if new in _MISSING else new for old, new in zip(before, stated, strict=True)
            )
            found = _identify(row["doc_id"], *stated)
            key = (doc_id, tuple(found.party_names), found.nation, found.election)
            if manifesto and all(
                old in (None, new) for old, new in zip(before, stated, strict=True)
            ):
                # The rows so far only left blank what this one states.
                vars(manifesto).update(found.identity(), month=found.month)
                found = manifesto
            manifesto = known.setdefault(key, found)
            latest[doc_id] = (stated, manifesto)
            if len(known) > MOST_MANIFESTOS:
                raise InputError(
                    f"the input has more than the limit of {MOST_MANIFESTOS:,} manifestos. "
                    "Check that doc_id names a manifesto rather than a sentence, or split the run"
                )
        yield manifesto, row


@lru_cache(maxsize=256)
def _identity_fields(columns: tuple[str, ...]) -> list[str]:
    named = {plain_name(column): column for column in columns}
    country = named.get("countryname") or named.get("country", "country")
    return ["party", "year", named.get("date", "date"), country]


def _identify(doc_id: object, party: object, year: object, date: object, land: object) -> Manifesto:
    if project := _PROJECT_ID.fullmatch(str(doc_id)):
        party, date = party or project["party"], date or project["date"]
    when = [read_date(value) for value in (year, date)]
    if year is not None and when[0] is None:
        raise InputError(f"{doc_id}: year {year!r} is not a year. Write it with four digits")
    known = [found for found in when if found]
    months = [month for found_year, month in known if month and found_year == known[0][0]]
    return Manifesto(
        doc_id,
        party=party.strip() if isinstance(party, str) else whole_number(party),
        year=known[0][0] if known else None,
        month=months[0] if months else None,
        country=land,
    )


def read_date(value: object) -> tuple[int, int | None] | None:
    """The year and, where the year comes first, the month: 05/06/2010 has two readings."""
    text = str(whole_number(value)).strip()
    if match := _DATE.fullmatch(text):
        return int(match["year"]), int(match["month"]) if match["month"] else None
    year = _ANY_YEAR.search(text)
    return (int(year[0]), None) if year else None


def _share_months(manifestos: list[Manifesto]) -> None:
    """A year has one election, unless a party has manifestos of two months in it."""
    months: dict[tuple[object, ...], set[int]] = {}
    for one in manifestos:
        if one.month and one.party_names:
            months.setdefault((one.nation, one.year, one.party_names[0]), set()).add(one.month)
    twice = {key[:2] for key, found in months.items() if len(found) > 1}
    for one in manifestos:
        if (one.nation, one.year) not in twice:
            one.month = None


class _Draft:
    def __init__(self, manifesto: Manifesto) -> None:
        self.manifesto = manifesto
        self.themes, self.coded, self.uncoded = array("b"), array("b"), array("b")
        self.specificity = array("d")
        self.seen: set[int] = set()
        self.repeats = 0

    def add(self, row: Row) -> None:
        self.manifesto.made_by.update(dict.fromkeys(str(row.get("made_by") or "").split("; ")))
        if type(row.get("pos")) is int:
            key = hash((row["pos"], str(row["text"])))
            if key in self.seen:
                self.repeats += 1
                return
            self.seen.add(key)
        place = str(row["doc_id"])
        code = read_code(row.get("cmp_code"), place)
        theme = code or read_code(row.get("theme"), place, "theme")
        if theme == HEADING or (code is None and row.get("unit") == "heading"):
            return
        if theme is None:
            self.manifesto.left_out += bool(row["text"])
            return
        self.themes.append(COLUMNS[theme])
        self.coded.append(code is not None or row.get("theme_source") == "coded")
        self.uncoded.append(code is None and "cmp_code" in row)
        score = row.get("specificity")
        self.specificity.append(math.nan if score is None else read_number(score))

    def finish(self) -> Manifesto:
        manifesto = self.manifesto
        if self.repeats:
            log.warning(
                "%s: %d sentences are given twice, and count once", manifesto.doc_id, self.repeats
            )
        coded, scores = np.array(self.coded, bool), np.array(self.specificity)
        # What coders passed over stays out. Where they coded nothing, predictions stand in.
        kept = ~(np.array(self.uncoded, bool) & coded.any())
        # In a foreign manifesto, a few short lines pass for English. They do not speak for it.
        if manifesto.left_out > len(kept):
            kept &= coded
        if 2 * np.isnan(scores).sum() > len(scores):
            scores[:] = np.nan
        manifesto.themes = np.array(self.themes, int)[kept]
        manifesto.specificity = scores[kept]
        manifesto.predicted = int((kept & ~coded).sum())
        manifesto.left_out += int((~kept).sum())
        return manifesto

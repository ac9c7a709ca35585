"""What the text around a table says of it: whose it is, of when, and what its marks mean."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from unicodedata import normalize

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.records.canonical import canonical, squeezed
from pledgetool.assembly.records.dates import parse_date, session_name
from pledgetool.assembly.tables.cells import column, meaning
from pledgetool.assembly.tables.grids import texts_of
from pledgetool.assembly.tables.legend import Legend, entries_in, legend_in
from pledgetool.assembly.tables.sections import Section, is_mark, names_bill

_MONTHS = 12


@dataclass(frozen=True)
class Caption:
    assembly: str | None = None
    session: str | None = None
    date: str | None = None
    """The day of the votes."""
    near: str | None = None
    """A date near the votes, which gives its year to one that lacks it."""
    committee: str | None = None
    heading: str = ""
    """The last note, which may name the kind of bill or the party of the rows below."""
    legend: Legend = field(default_factory=dict)
    marks_on: str | None = None
    notes: Sequence[str] = ()
    parties: Mapping[str, str] = field(default_factory=dict)
    """The full name for each abbreviation."""

    def day(self, written: str, pack: Pack) -> str | None:
        """A date that may lack its year. A session that opens in December can run into January."""
        hit = pack.search("cell-day", squeezed(written, pack))
        if (date := parse_date(written, pack)) or not (hit and self.near):
            return date
        year, month = int(self.near[:4]), int(hit.match["month"])
        if self.near[5:]:
            year += round((int(self.near[5:7]) - month) / _MONTHS * 0.75)
        return parse_date(f"{year}-{month}-{hit.match['day']}", pack)


def captioned(
    found: Sequence[Section | str], file_name: str, pack: Pack
) -> Iterator[tuple[Section, Caption]]:
    """Each table that has a body. It takes what it lacks from the rest of the file, or its name."""
    notes = [each for each in found if isinstance(each, str)]
    whole = Caption()
    for note in reversed([*notes, file_name]):
        whole = _after(note, whole, pack)
    shared = {k: v for k, v in legend_in(notes, pack).items() if v.sense != "unclear"}
    caption = replace(whole, heading="", committee=None, parties=_abbreviations(notes, pack))
    tables = [n for n, each in enumerate(found) if isinstance(each, Section) and each.body]
    above = bool(tables) and bool(legend_in(_texts(found[: tables[0]]), pack))
    everywhere = {_marks_on([note], pack) for note in notes} - {None}
    fallback = everywhere.pop() if len(everywhere) == 1 else None
    for number, (start, at) in enumerate(zip([0, *tables], tables, strict=False)):
        section = found[at]
        assert isinstance(section, Section)
        before = _texts(found[start:at])
        if not section.goes_on:
            caption = replace(caption, heading="", committee=None)
        for note in before:
            caption = _after(note, caption, pack)
        end = next((n for n in tables[number + 1 :] if not _goes_on(found[n])), len(found))
        after, within = _texts(found[at:end]), [] if section.is_long else _within(section, pack)
        # A legend between two tables belongs to the one on the side where the file has them.
        own = [*within, *(before if above else after)]
        legend = {**(caption.legend if section.goes_on else shared), **legend_in(own, pack)}
        marks_on = _marks_on([*own, *after, *before], pack) or fallback
        caption = replace(caption, legend=legend, marks_on=marks_on, notes=[*notes, *within])
        yield section, caption


def _texts(found: Sequence[Section | str]) -> list[str]:
    return [each for each in found if isinstance(each, str)]


def _goes_on(each: Section | str) -> bool:
    return isinstance(each, Section) and each.goes_on


def _within(section: Section, pack: Pack) -> list[str]:
    """A legend may stand in the header, or in columns beside the table that have no header."""
    lines = [cell for row in section.header for cell in texts_of(row) if not names_bill(cell, pack)]
    filled = [n for row in section.header for n, cell in enumerate(row) if cell]
    keyed = [n for row in section.header for n, c in enumerate(row) if column(c, pack) == "legend"]
    gap = (n for n in range(min(filled, default=0), max(filled, default=0)) if n not in filled)
    unmarked = (n for n in gap if not any(row[n] for row in section.body))
    beside = min([*keyed, *unmarked, max(filled, default=0) + 1])
    rows = [*section.header, *section.body]
    sides = [texts_of(row[beside:]) for row in rows]
    return lines + [
        " ".join(texts)
        for texts in sides
        if texts and not (len(texts) > 2 and all(is_mark(each, pack) for each in texts))
    ]


def _after(note: str, caption: Caption, pack: Pack) -> Caption:
    if meaning("table-remark", note, pack) is not None:
        return caption
    text = squeezed(note, pack)
    changes: dict[str, str | None] = {}
    if hit := pack.search("assembly-name", canonical(note, pack)):
        changes["assembly"] = f"{hit.match['name']}{hit.rule.value}"
    if hit := pack.search("table-committee", text):
        changes["committee"] = hit.match["name"]
    session = session_name(text, pack) or _other_session(text, pack)
    if session and session != caption.session:
        changes |= {"session": session, "date": None}
    date = parse_date(text, pack)
    if near := date or _month(text, pack):
        changes["near"] = near
    caption = replace(caption, **changes)  # type: ignore[arg-type]
    # A date beside the session's name may be the day it opened, or the day of printing.
    if hit := pack.search("table-date", text):
        caption = replace(caption, date=caption.day(hit.match["date"], pack))
    elif date and not caption.session:
        caption = replace(caption, date=date)
    is_heading = text.strip("-0123456789/") and not entries_in(note, pack)
    return replace(caption, heading=note) if is_heading else caption


def _other_session(text: str, pack: Pack) -> str | None:
    hit = pack.search("table-session", text)
    return hit.rule.value.format_map(hit.match.groupdict(default="")) if hit else None


def _month(text: str, pack: Pack) -> str | None:
    """The year of a session's name, and its month if it has one."""
    hit = pack.search("table-year", text)
    if hit is None:
        return None
    month = hit.group("month")
    date = parse_date(f"{hit.group('era') or ''}{hit.match['year']}-{month or 6}-1", pack)
    return date and date[: 7 if month else 4]


def _marks_on(notes: Sequence[str], pack: Pack) -> str | None:
    return next(filter(None, (meaning("table-direction", note, pack) for note in notes)), None)


def _abbreviations(notes: Sequence[str], pack: Pack) -> dict[str, str]:
    hits = (hit for n in notes for hit in pack.find_all("party-key", normalize("NFKC", n)))
    return {
        hit.match["short"]: hit.match["full"]
        for hit in hits
        if len(hit.match["short"]) < len(hit.match["full"])
    }

"""Dates and session names, in the Japanese calendar or the Western one."""

from datetime import date
from functools import lru_cache

from pledgetool.assembly.packs import Hit, Pack
from pledgetool.assembly.records.canonical import canonical
from pledgetool.assembly.records.numerals import parse_number


@lru_cache(maxsize=4096)
def parse_date(text: str, pack: Pack) -> str | None:
    """The first date in `text` as an ISO string; None if there is none or it does not exist."""
    hit = next(iter(pack.find_all("date", canonical(text, pack))), None)
    if hit is None:
        return None
    year, month, day = (
        _year(hit, pack),
        parse_number(hit.match["month"], pack),
        parse_number(hit.match["day"], pack),
    )
    try:
        return date(year or 0, month or 0, day or 0).isoformat()
    except (ValueError, OverflowError):
        return None


def era_year(iso_date: str, pack: Pack) -> str | None:
    """The era and year of a date, as session names begin; None before the earliest era."""
    for era in reversed(pack.setting("calendar.eras")):
        if iso_date >= era["from"].isoformat():
            year = int(iso_date[:4]) - era["from"].year + 1
            return str(
                pack.setting("calendar.year").format(era=era["name"], year=_shown(year, pack))
            )
    return None


def session_name(text: str, pack: Pack) -> str | None:
    """The session that `text` names, written as rows give it; None if it names none."""
    hit = pack.search("session-name", canonical(text, pack))
    if hit is None:
        return None
    parts = {}
    for name, found in hit.match.groupdict(default="").items():
        number = parse_number(found, pack)
        parts[name] = "".join(found.split()) if number is None else str(number)
        if name == "year" and number:
            parts[name] = _shown(number, pack)
    try:
        return hit.rule.value.format_map(parts)
    except (KeyError, ValueError, IndexError, AttributeError) as error:
        raise hit.rule.error(f"its value must name groups of its pattern: {error}") from error


def session_year(name: str, pack: Pack) -> int | None:
    """The Western year in a session's name, if it has one."""
    hit = pack.search("session-name", canonical(name, pack))
    if hit and hit.group("year"):
        return _year(hit, pack)
    return parse_number(hit.group("western") or "", pack) if hit else None


def _shown(year: int, pack: Pack) -> str:
    return str(pack.setting("calendar.first_year") if year == 1 else year)


def _year(hit: Hit, pack: Pack) -> int | None:
    year, written_era = parse_number(hit.match["year"], pack), hit.group("era")
    if not year or not written_era:
        return year
    for era in pack.setting("calendar.eras"):
        if "".join(written_era.split()) in (era["name"], *era["aliases"]):
            return int(era["from"].year + year - 1)
    return None

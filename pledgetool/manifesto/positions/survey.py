"""Reads what voters name as important, and adds it up by policy area."""

from __future__ import annotations

import logging
import tomllib
from collections import Counter, defaultdict
from collections.abc import Sequence

from pledgetool.core.errors import InputError, RuleError
from pledgetool.core.files.sources import Source
from pledgetool.core.host import Host
from pledgetool.manifesto.identity import name_key
from pledgetool.manifesto.positions.columns import read_entries
from pledgetool.manifesto.positions.manifestos import Manifesto

log = logging.getLogger("pledgetool")

FORMAT = 1
_FIELDS = {
    "year": (),
    "party": ("voters_of", "cmp_id"),
    "issue": ("area",),
    "percent": ("pct_most_important", "pct", "share", "salience"),
    "country": ("countryname",),
}

Survey = dict[tuple[str, str, int], dict[str, float]]
"""By country, a name of the party, and year: each area's per cent."""


def read_areas(source: Source) -> dict[str, str]:
    """The area of each issue."""
    try:
        data = tomllib.loads(source.text())
    except tomllib.TOMLDecodeError as error:
        raise RuleError(f"{source.name}: {error}") from None
    if data.get("format") != FORMAT or not isinstance(data.get("areas"), dict):
        raise RuleError(f"{source.name}: needs `format = {FORMAT}`, then an [areas] table")
    areas: dict[str, str] = {}
    for area, issues in data["areas"].items():
        if not (isinstance(issues, list) and all(isinstance(issue, str) for issue in issues)):
            raise RuleError(f"{source.name}, areas.{area}: should be a list of names in quotes")
        for issue in (area, *issues):
            if (other := areas.setdefault(name_key(issue), area)) != area:
                raise RuleError(f"{source.name}, areas.{area}: {issue!r} is in {other} already")
    return areas


def read_survey(source: Source, areas: dict[str, str], host: Host) -> Survey:
    survey: Survey = defaultdict(dict)
    places: dict[object, str] = {}
    outside = set()
    for entry in read_entries(source, host, _FIELDS, ["year", "party", "issue", "percent"]):
        issue = name_key(entry.text("issue"))
        if issue not in areas:
            outside.add(entry.text("issue"))
            continue
        if not entry.text("percent"):
            continue
        percent, area = entry.number("percent"), areas[issue]
        if not 0 <= percent <= 100:
            raise InputError(f"{entry.place}: {percent:g} is not a percentage")
        for party in set(map(name_key, entry.values["party"])):
            key = (name_key(entry.text("country")), party, entry.date("year")[0])
            if (first := places.setdefault((key, issue), entry.place)) != entry.place:
                raise InputError(f"{entry.place}: repeats the party, year and issue of {first}")
            survey[key][area] = survey[key].get(area, 0) + percent
    if outside:
        log.info("these issues are in no area (see --areas): %s", "; ".join(sorted(outside)))
    return dict(survey)


def match_survey(
    survey: Survey, manifestos: Sequence[Manifesto]
) -> list[tuple[Manifesto, dict[str, float]]]:
    """Each manifesto whose party's voters were asked in its year, with their answers."""
    countries = sorted({country for country, _, _ in survey})
    matched = []
    for one in manifestos:
        # With one country in the survey, its name need not be spelt as in the manifestos.
        country = countries[0] if len(countries) == 1 else one.nation
        keys = [(country, name, one.year or 0) for name in one.party_names]
        if len(one.themes) and (found := [survey[key] for key in keys if key in survey]):
            matched.append((one, found[0]))
    nations = Counter(one.nation for one, _ in matched)
    if len(countries) == 1 and len(nations) > 1:
        # Parties of several countries can share a name.
        nation = (
            countries[0]
            if countries[0] and countries[0] in nations
            else nations.most_common(1)[0][0]
        )
        others = [str(one.doc_id) for one, _ in matched if one.nation != nation]
        log.warning("the survey is of one country, so it leaves out %s", ", ".join(others))
        matched = [pair for pair in matched if pair[0].nation == nation]
    log.info("the survey covers %d of the %d manifestos", len(matched), len(manifestos))
    return matched

"""Counts how often two parties have governed together."""

from __future__ import annotations

import logging
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations

from pledgetool.core.files.sources import Source
from pledgetool.core.host import Host
from pledgetool.manifesto.codes import IDEOLOGY_RULES
from pledgetool.manifesto.identity import name_key
from pledgetool.manifesto.positions.columns import read_entries
from pledgetool.manifesto.positions.manifestos import Manifesto

log = logging.getLogger("pledgetool")

_ALIASES = tomllib.loads((IDEOLOGY_RULES / "parties.toml").read_text("utf-8"))["aliases"]
_FIELDS = {
    "cabinet": ("cabinet_name", "cabinet_id"),
    "start_date": ("start", "date", "year"),
    "party": ("party_name_short", "party_name_english", "party_name", "cmp_id", "cmp"),
    "country": ("country_name_short", "country_name"),
    "cabinet_party": (),
}


@dataclass(frozen=True)
class Seat:
    """One party in one cabinet."""

    countries: tuple[str, ...]
    cabinet: str
    start: tuple[int, int]
    party: str
    names: frozenset[str]


def read_cabinets(source: Source, host: Host) -> list[Seat]:
    seats = []
    for entry in read_entries(source, host, _FIELDS, ["start_date", "party"]):
        # ParlGov's full table lists the opposition too.
        if entry.text("cabinet_party").lower() in ("0", "false") or not entry.text("party"):
            continue
        names = [name.strip() for value in entry.values["party"] for name in value.split("|")]
        aliases = _ALIASES.get(entry.text("country").upper(), {})
        names += [alias for name in names for alias in aliases.get(name, ())]
        year, month = entry.date("start_date")
        seats.append(
            Seat(
                countries=tuple(map(name_key, entry.values["country"])),
                cabinet=entry.text("cabinet") or entry.text("start_date"),
                start=(year, month or 12),
                party=entry.text("party"),
                names=frozenset(map(name_key, names)),
            )
        )
    return seats


def past_coalitions(
    seats: Sequence[Seat], manifestos: Sequence[Manifesto]
) -> Counter[tuple[str, str, object]]:
    """For two parties of one election, how many cabinets they had shared before it."""
    nations: dict[str, list[Manifesto]] = defaultdict(list)
    for manifesto in manifestos:
        if manifesto.election and manifesto.party_names:
            nations[manifesto.nation].append(manifesto)
    counts: Counter[tuple[str, str, object]] = Counter()
    for nation, own in nations.items():
        links = {name: one.party_names[0] for one in own for name in one.party_names}
        elections = {one.election for one in own if one.election}
        unmatched = set()
        for cabinet in _coalitions(_in_country(seats, nation, set(links))):
            partners = {links[name] for seat in cabinet for name in seat.names & links.keys()}
            unmatched |= {seat.party for seat in cabinet if seat.names.isdisjoint(links)}
            for election in elections:
                if cabinet[0].start < election[1:]:
                    counts.update((a, b, election) for a, b in permutations(sorted(partners), 2))
        if unmatched:
            log.info(
                "no manifesto is from the coalition partners %s. If one has another name in the "
                "manifestos, put that in a `party` column of the cabinets file",
                ", ".join(sorted(unmatched)),
            )
    if not counts:
        log.warning("the cabinets file has no earlier coalition between the manifestos' parties")
    return counts


def _in_country(seats: Sequence[Seat], nation: str, parties: set[str]) -> list[Seat]:
    """The seats of the country of that name, else of the one with most of these parties."""
    if named := [seat for seat in seats if nation in seat.countries]:
        return named
    matched = {(seat.countries, seat.party) for seat in seats if seat.names & parties}
    ranked = Counter(countries for countries, _ in sorted(matched)).most_common(2)
    if not ranked:
        return []
    if len(ranked) > 1 and ranked[0][1] == ranked[1][1]:
        log.warning(
            "the manifestos' parties fit more than one country of the cabinets file, so no "
            "coalition is used. Give the manifestos a `country`, spelt as in that file"
        )
        return []
    return [seat for seat in seats if seat.countries == ranked[0][0]]


def _coalitions(seats: Iterable[Seat]) -> list[list[Seat]]:
    cabinets: dict[object, list[Seat]] = defaultdict(list)
    for seat in seats:
        cabinets[seat.cabinet, seat.start].append(seat)
    return [cabinet for cabinet in cabinets.values() if len(cabinet) > 1]

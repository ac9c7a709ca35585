"""Which parliamentary group a party sat in on a day."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pledgetool.assembly.packs import load_pack
from pledgetool.assembly.tables.cells import cell_date
from pledgetool.core.files.sources import Source
from pledgetool.core.host import Host
from pledgetool.core.reading import read_table
from pledgetool.links.rules import FOLDER, key_of, pattern, plain

_COLUMNS = "party", "alias", "group", "from", "until"


class Entry(NamedTuple):
    """A row of the table: another name of a party, or a group that it sat in."""

    party: str
    alias: str | None
    group: str | None
    first: str | None
    last: str | None

    def holds_on(self, date: str | None) -> bool:
        return not date or (self.first or date) <= date <= (self.last or date)


class Seat(NamedTuple):
    group: str
    is_joint: bool


class Parties:
    """The shipped table, in which a user's rows replace those of the same group or alias."""

    def __init__(self, sources: Sequence[Source], host: Host) -> None:
        tables = [list(_read(Source(Path(str(FOLDER / "parties.csv"))), host))]
        tables.append([entry for source in sources for entry in _read(source, host)])
        self._names = {
            _bare(one.alias): _bare(one.party) for table in tables for one in table if one.alias
        }
        self._groups: dict[str, list[Entry]] = {}
        for table in tables:
            own: dict[str, list[Entry]] = {}
            for entry in table:
                own.setdefault(key_of(entry.group), []).append(entry)
            self._groups |= own
        self._groups.pop("", None)
        self._party = cache(self._party_of)
        self._members = cache(self._members_of)

    def seats(self, party: object, groups: Iterable[str], date: str | None) -> list[Seat]:
        """Those of the groups that the party sat in. One of its very name is the only one."""
        wanted, found = self._party(str(party)), []
        for group in groups:
            if key_of(group) == key_of(party) and key_of(group) not in self._groups:
                return [Seat(group, False)]
            members = self._members(group, date if key_of(group) in self._groups else None)
            if self._party(group) == wanted or wanted in members:
                found.append(Seat(group, len(members) > 1 and self._party(group) != wanted))
        return [seat for seat in found if self._party(seat.group) == wanted] or sorted(found)

    def _party_of(self, name: str) -> str:
        return self._names.get(_bare(name), _bare(name))

    def _members_of(self, group: str, date: str | None) -> set[str]:
        if entries := self._groups.get(key_of(group)):
            return {self._party(entry.party) for entry in entries if entry.holds_on(date)}
        parts = pattern("group-joint").split(pattern("group").sub("", plain(group)))
        return {self._party(part) for part in parts if not pattern("no-party").match(part)}


def _bare(name: str | None) -> str:
    return key_of(pattern("group").sub("", plain(name).strip())) or key_of(name)


def _read(source: Source, host: Host) -> Iterator[Entry]:
    for place, row in read_table(source, host):
        cells = {key_of(name): cell for name, cell in row.items()}
        if "party" not in cells or not cells.keys() & {"alias", "group"}:
            cause = "a table of parties needs a party column, and a group or alias column"
            raise source.error(place, f"{cause}. It has: {', '.join(row)}")
        party, alias, group, *written = (
            str(cells.get(name) or "").strip() or None for name in _COLUMNS
        )
        if not party or not (alias or group):
            source.bad_record(place, "needs a party, and a group or an alias")
            continue
        first, last = (one and cell_date(one, load_pack(None)) for one in written)
        if bad := [
            one for one, date in zip(written, (first, last), strict=True) if one and not date
        ]:
            source.bad_record(place, f"{bad[0][:40]!r} is not a date like 2020-03-27")
        elif first and last and first > last:
            source.bad_record(place, f"ends on {last}, before it starts")
        else:
            yield Entry(party, alias, group, first, last)

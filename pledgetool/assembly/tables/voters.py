"""Whose marks each column holds, from the names, parties and seat numbers stacked above it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.records.canonical import squeezed
from pledgetool.assembly.records.names import member_name, name_key
from pledgetool.assembly.tables.captions import Caption
from pledgetool.assembly.tables.cells import column, meaning, voter_name
from pledgetool.assembly.tables.grids import Merged, same_cell
from pledgetool.assembly.tables.layout import ABOUT_VOTERS, SIDES, Layout
from pledgetool.assembly.tables.legend import entries_in


class Unreadable(Exception):
    """Whoever catches it knows the table's file and place."""


class Column(NamedTuple):
    at: int
    party: str | None
    member: str | None
    seats: int | None = None
    presides: bool = False
    side: str | None = None
    """It holds a party's count of `ayes` or of `noes`, in place of a mark."""


class _Band(NamedTuple):
    """One row of the header, over the columns of marks."""

    cells: list[str]
    role: str | None


def voter_columns(layout: Layout, caption: Caption, pack: Pack) -> list[Column]:
    if not layout.marked:
        return []
    bands = _bands(layout, pack)
    parties, members = _parties_and_members(bands, layout, caption, pack)
    if not members and not parties:
        raise Unreadable("no party's or member's name stands over its marks")
    heading = squeezed(caption.heading, pack).strip("〔〕【】")
    of_all = heading if layout.column_places and _is_party(heading, pack, "sure") else ""
    columns = []
    for n, at in enumerate(layout.marked):
        party = parties[n] if parties else of_all
        member = "".join(band.cells[n] for band in members)
        if members and parties and same_cell(members[0].cells[n], party):
            member = ""
        columns.append(_column(at, party, member, layout, caption, pack))
    counts = next((band.cells for band in bands if band.role == "seats"), None)
    for n, cell in enumerate(counts or ()):
        columns[n] = columns[n]._replace(seats=_digits(cell, pack))
    return _distinct(columns, next((b.cells for b in bands if b.role == "seat"), None), pack)


def _bands(layout: Layout, pack: Pack) -> list[_Band]:
    bands: list[_Band] = []
    for number, row in enumerate(layout.header):
        cells = [_over(row, at, layout) for at in layout.marked]
        cells = [cell if _says_who(cell, pack) else "" for cell in cells]
        if not any(cells) or any(all(map(_same, cells, band.cells)) for band in bands):
            continue
        others = [*layout.header[:number], *layout.header[number + 1 :]]
        roles = {
            column(cell, pack)
            for at, cell in enumerate(row)
            if cell and not any(same_cell(cell, other[at]) for other in others)
        } & {*ABOUT_VOTERS} - {"stance"}
        role = roles.pop() if len(roles) == 1 else None
        if all(_digits(cell, pack) is not None for cell in cells if cell):
            distinct = len({squeezed(cell, pack) for cell in cells}) == len(cells)
            role = role if role in ("seat", "seats") else "seat" if distinct else "count"
        bands.append(_Band(cells, role))
    return bands


def _over(row: Sequence[str], at: int, layout: Layout) -> str:
    """Saved without its merge, a party's name may stand over the chair's empty column alone."""
    if row[at] or layout.drawn or not at or layout.cells(at - 1) or row is layout.header[-1]:
        return row[at]
    is_field = any(at - 1 in columns for columns in layout.fields.values())
    return "" if is_field else row[at - 1]


def _same(one: str, other: str) -> bool:
    return same_cell(one, other) or not (one or other)


def _says_who(cell: str, pack: Pack) -> bool:
    noise = column(cell, pack) or meaning("table-heading", cell, pack) is not None
    return bool(cell) and not noise and not entries_in(cell, pack)


def _parties_and_members(
    bands: Sequence[_Band], layout: Layout, caption: Caption, pack: Pack
) -> tuple[list[str], list[_Band]]:
    """Each column's party, and the bands that spell out its member's name."""
    named = [band for band in bands if band.role in (None, "party", "member")]
    said = {column(cell, pack) for row in layout.header for cell in row if cell}
    said |= {meaning("table-voters", cell, pack) for row in layout.header for cell in row}
    if len(named) == 1:
        return _alone(named[0], said, layout, caption, pack)
    parties = [band for band in named if _holds_parties(band, caption, pack)]
    # Under the parties, a band that names no one twice may name only the independents.
    parties[1:] = [band for band in parties[1:] if band.role or not _is_names(band, pack)]
    members = [band for band in named if band not in parties]
    if parties and members and _one_column_each(parties[0], members, pack):
        members = []
    if not members and len(parties) > 1 and _mostly_distinct(parties[-1].cells):
        members = [parties.pop()]  # Independents' names, beside parties that fill both rows.
    if len(members) > 1 and any(_is_full_name(band, pack) for band in members):
        parties += [band for band in members if not _is_full_name(band, pack)]
        members = [band for band in members if band not in parties]
        if len(members) > 1:
            raise Unreadable("two rows of its header both read as members' names")
    fullest = max(parties, key=lambda band: sum(map(len, band.cells)), default=None)
    return _filled(fullest.cells, layout) if fullest else [], members


def _alone(
    band: _Band, said: set[str | None], layout: Layout, caption: Caption, pack: Pack
) -> tuple[list[str], list[_Band]]:
    cells = [
        pack.rewrite("voter-party", squeezed(cell, pack)).split("\n")[0] for cell in band.cells
    ]
    names = [cell for cell in cells if cell]
    sure = sum(_is_party(name, pack, "sure") or name in caption.parties for name in names)
    likely = sum(_is_party(name, pack) or name in caption.parties for name in names)
    told = said & {"party", "member"}
    if 2 * likely >= len(names) or 4 * sure >= len(names) or (told == {"party"} and likely):
        return _filled(band.cells, layout), []
    if told == {"party"} and not _is_full_name(band, pack):
        return _filled(band.cells, layout), []
    return [], [band]


def _holds_parties(band: _Band, caption: Caption, pack: Pack) -> bool:
    if band.role:
        return band.role == "party"
    names = [cell for cell in band.cells if cell]
    likely = sum(_is_party(name, pack) or name in caption.parties for name in names)
    spans = any(map(same_cell, band.cells, band.cells[1:]))
    return 2 * likely >= len(names) or spans or not _mostly_distinct(band.cells)


def _is_names(band: _Band, pack: Pack) -> bool:
    names = [cell for cell in band.cells if cell]
    distinct = len(set(names)) == len(names) < len(band.cells)
    return distinct and not any(_is_party(name, pack) for name in names)


def _one_column_each(parties: _Band, members: Sequence[_Band], pack: Pack) -> bool:
    """A party's one column may list its members, or its leader, under its name."""
    cells = [cell for band in members for cell in band.cells]
    if any(
        meaning("cell-names", pack.rewrite("voter-office", squeezed(c, pack)), pack) is not None
        for c in cells
    ):
        return len(set(parties.cells)) == len(parties.cells)
    own = all(cells) and not any(
        same_cell(a, b) for a, b in zip(parties.cells, cells, strict=False)
    )
    return own and len(set(parties.cells) - {""}) == len(parties.cells) > 2


def _mostly_distinct(cells: Sequence[str]) -> bool:
    return 3 * len(set(cells) - {""}) > 2 * len(cells)


def _is_full_name(band: _Band, pack: Pack) -> bool:
    lengths = [len(squeezed(cell, pack)) for cell in band.cells if cell]
    return bool(sum(lengths) >= pack.setting("tables.full_name_letters") * len(lengths))


def _is_party(name: str, pack: Pack, value: str | None = None) -> bool:
    found = meaning("party-header", name, pack)
    return found is not None and value in (None, found)


def _filled(cells: Sequence[str], layout: Layout) -> list[str]:
    """Saved without its merges, a band has each name over the first of its columns only."""
    filled = list(cells)
    if not layout.drawn and not any(isinstance(cell, Merged) for cell in cells):
        for n in range(1, len(filled)):
            filled[n] = filled[n] or filled[n - 1]
    return filled


def _column(
    at: int, party: str, member: str, layout: Layout, caption: Caption, pack: Pack
) -> Column:
    stack = layout.stack(at)
    presides = any(meaning("voter-chair", cell, pack) is not None for cell in stack)
    member, _, own = pack.rewrite("voter-party", squeezed(member, pack)).partition("\n")
    member = member_name(voter_name(pack.rewrite("voter-office", member), pack), pack)
    party = "".join((own or party).split("\n"))
    if layout.drawn:
        party = pack.rewrite("cell-spacing", party)
    hit = pack.search("party-seats", squeezed(party, pack))
    party = voter_name(party, pack)
    party = caption.parties.get(squeezed(party, pack), party)
    if member and meaning("voter-name", member, pack) is None:
        raise Unreadable(f"{member[:40]!r} stands over a column of marks, but is no one's name")
    if not (member or party):
        raise Unreadable(f"its column {at + 1} holds marks, but no name stands over it")
    side = column(stack[-1], pack) if stack else None
    seats = int(hit.match["seats"]) if hit and not member else None
    return Column(
        at, party or None, member or None, seats, presides, side if side in SIDES else None
    )


def _digits(cell: str, pack: Pack) -> int | None:
    hit = pack.search("cell-count", squeezed(cell, pack))
    return int(hit.match["count"]) if hit else None


def _distinct(columns: list[Column], seats: Sequence[str] | None, pack: Pack) -> list[Column]:
    """Namesakes are told apart by their seats, or else by their parties."""
    names = [each.member for each in columns]
    for n, each in enumerate(columns):
        if each.member and names.count(each.member) > 1:
            which = _digits(seats[n], pack) if seats else each.party
            columns[n] = each._replace(member=f"{each.member}（{which}）" if which else each.member)
    keys = [(name_key(each.member, pack), each.member) for each in columns if each.member]
    if twice := next((name for key, name in keys if keys.count((key, name)) > 1), None):
        raise Unreadable(f"{twice} heads two columns, and nothing tells the two apart")
    return columns

"""The names under one heading of a roll, in whatever columns they are laid out.

Seats, offices, honorifics and line ends are found first. The names are what is left between them.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby, pairwise

from pledgetool.assembly.packs import Hit, Pack, Rule
from pledgetool.assembly.packs.load import BASE
from pledgetool.assembly.records.canonical import squeezed
from pledgetool.assembly.records.names import is_name
from pledgetool.assembly.records.numerals import parse_number

#: No roll is longer, so the text after one that nothing ends need not be read.
_LONGEST_LIST = 20_000
_NOTES = "absent", "late", "partly"


@dataclass(slots=True)
class Listed:
    """A name as printed, with what stands beside it."""

    name: str
    start: int
    end: int
    line: int = 0
    seat: int | None = None
    number: int | None = None  # a bare one, which may be a seat's or the next heading's
    office: str = ""
    titled: bool = False  # an office or an honorific shows that it is a name
    note: str = ""
    party: str | None = None


def listed_in(text: str, start: int, end: int, count: int | None, pack: Pack) -> list[Listed]:
    """The names in a stretch of text, of which a heading says that there are `count`."""
    found = _listed(text[start : min(end, start + _LONGEST_LIST)], count, pack)
    return [replace(each, start=start + each.start, end=start + each.end) for each in found]


@lru_cache(maxsize=64)  # most days have the roll of the day before
def _listed(text: str, count: int | None, pack: Pack) -> list[Listed]:
    for rule in pack.rules("listed-name"):
        if rule.origin.pack != BASE and (matches := rule.find_all(text)):
            return [_as_matched(Hit(rule, match), pack) for match in matches]
    cells = _cells(text, pack)
    if not cells or (count == 0 and cells[0].seat is None):
        return []
    if not any(cell.seat for cell in cells):
        cells = [replace(cell, seat=cell.number) for cell in cells]
    names = [cell for cell in cells if is_name(cell.name, pack)]
    seated, titled = sum(bool(each.seat) for each in names), sum(each.titled for each in names)
    offices = sum(bool(each.office) for each in names)
    if seated and (seated > 1 or count == 1 or 2 * (seated + offices) >= len(names)):
        return _until_other_matter(_with_rivals(cells, pack), count, lambda c: c.seat or c.office)
    cells = [replace(cell, seat=None) for cell in cells]
    if titled > len(names) / 2:
        lines = {cell.line for cell in cells if cell.titled}
        cells = _until_other_matter(cells, count, lambda cell: cell.line in lines)
    readings = [_parted(cells, [rule], pack) for rule in pack.rules("bare-name")]
    whole = _parted(cells, (), pack)
    counted = (
        names
        for each in (whole, *readings)
        if len(names := _until_other_matter(each, count, lambda c: is_name(c.name, pack))) == count
    )
    if exact := _one_a_line(whole, count, pack) or next(counted, []):
        return exact
    parted = _parted(cells, pack.rules("bare-name"), pack, only_impossible=True)
    return _until_other_matter(parted, count, lambda cell: is_name(cell.name, pack))


def _with_rivals(cells: Sequence[Listed], pack: Pack) -> list[Listed]:
    """What follows a seat may be another column, and the name further on. Then both are kept."""
    found = list(cells)
    for at, (cell, after) in enumerate(pairwise(cells)):
        loose = after.line == cell.line and not (after.seat or after.number or after.office)
        if loose and not cell.titled and is_name(after.name, pack):
            likelier = after.titled or len(squeezed(after.name, pack)) >= len(
                squeezed(cell.name, pack)
            )
            found[at] = replace(cell, name=f"{cell.name} | {after.name}") if likelier else cell
    return found


def _one_a_line(cells: Sequence[Listed], count: int | None, pack: Pack) -> list[Listed]:
    """As many lines as the count are its names, even those that the check will refuse.

    Otherwise the count would be made up by cutting good names in two.
    """
    first = list(cells[:count]) if count else []
    alone = len({cell.line for cell in cells[: len(first) + 1]}) == len(cells[: len(first) + 1])
    names = [is_name(cell.name, pack) for cell in first]
    fits = alone and len(first) == count and sum(names) > len(first) / 2 and names[-1]
    ends = not any(is_name(cell.name, pack) for cell in cells[len(first) :][:1])
    return first if fits and ends else []


def _as_matched(hit: Hit, pack: Pack) -> Listed:
    return Listed(
        hit.match["name"],
        *hit.match.span(),
        seat=parse_number(hit.group("seat") or "", pack),
        office=squeezed(hit.group("office") or "", pack),
        note="absent" if hit.group("absent") else "",
    )


def _cells(text: str, pack: Pack) -> list[Listed]:
    """Each run of letters between the other parts."""
    cells: list[Listed] = []
    coming, reached, line = Listed("", -1, 0), 0, 0
    unsure = None
    for hit in [*pack.find_all("roll-part", text), None]:
        start, end = hit.match.span() if hit else (len(text), len(text))
        if letters := text[reached:start].strip():
            at = text.index(letters, reached)
            coming.name, coming.end, coming.line = letters, at + len(letters), line
            coming.start = at if coming.start < 0 else coming.start
            cells.append(coming)
            coming = Listed("", -1, 0)
        if hit is None or hit.rule.value == "none":
            break
        last = cells[-1] if cells and cells[-1].line == line else None
        if hit.rule.value == "vacant":
            coming = Listed("", -1, 0)
        elif hit.rule.value in ("seat", "number", "office"):
            _leads(hit, coming, pack)
        elif hit.rule.value in _NOTES and coming.seat and "\n" not in text[coming.start : start]:
            coming.note = hit.rule.value  # between a seat and its name
        elif hit.rule.value == "absent" and not last:
            unsure = len(cells)  # a heading that no rule knows may have opened the absentees
        elif last:
            _follows(hit, last, pack)
        reached, line = end, line + text.count("\n", start, end)
    for cell in cells[unsure:] if unsure else ():
        cell.note = cell.note or "partly"
    return cells


def _leads(hit: Hit, cell: Listed, pack: Pack) -> None:
    number = parse_number(hit.group("seat") or "", pack)
    if hit.rule.value == "seat":
        cell.seat, cell.start = number, hit.match.start()
    elif hit.rule.value == "number":
        cell.number, cell.start = number, hit.match.start()
    else:
        cell.office, cell.titled = squeezed(hit.group("office") or cell.office, pack), True


def _follows(hit: Hit, cell: Listed, pack: Pack) -> None:
    part = hit.rule.value
    if part == "honorific":
        cell.titled = True
    elif part == "seat-held":
        cell.seat = parse_number(hit.match["seat"], pack)
    elif part == "office-held":
        cell.office = squeezed(hit.group("office") or "", pack)
    elif part == "party":
        cell.party = hit.group("party")
    elif part != "gap":
        cell.note = part
    if part != "gap":
        cell.end = hit.match.end()


def _parted(
    cells: Sequence[Listed], rules: Sequence[Rule], pack: Pack, only_impossible: bool = False
) -> list[Listed]:
    """Each cell as the names in it, by the first rule that leaves no letter over."""
    parted = []
    for cell in cells:
        ways = (rule.find_all(cell.name) for rule in rules)
        parts = ([match["name"] for match in matches] for matches in ways)
        fitting = (
            names
            for names in parts
            if "".join(names).replace(" ", "") == cell.name.replace(" ", "")
            and all(is_name(name, pack) for name in names)
        )
        names = None if only_impossible and is_name(cell.name, pack) else next(fitting, None)
        first, *others = names or [cell.name]
        parted.append(replace(cell, name=first))
        parted += (Listed(name, cell.start, cell.end, cell.line) for name in others)
    return parted


def _until_other_matter(
    cells: Sequence[Listed], count: int | None, belongs: Callable[[Listed], object]
) -> list[Listed]:
    """A line with no name ends the list, unless it is a page's head with names still to come."""
    found: list[Listed] = []
    for _, line in groupby(cells, key=lambda cell: cell.line):
        names = list(filter(belongs, line))
        if not names and (count is None or len(found) >= count):
            break
        found += names
    return found

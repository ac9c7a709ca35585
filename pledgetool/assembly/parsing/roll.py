"""Read the roll: the names under its headings, or a table that marks each member."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from pledgetool.assembly.packs import Hit, Pack
from pledgetool.assembly.parsing.extra_columns import without_extra_columns
from pledgetool.assembly.parsing.facts import Attendance, Roll, RollEntry, Span
from pledgetool.assembly.parsing.name_lists import Listed, listed_in
from pledgetool.assembly.records.canonical import squeezed
from pledgetool.assembly.records.inputs import Utterance
from pledgetool.assembly.records.numerals import parse_number

#: Fewer rows than this may be a chance likeness to a table.
_SHORTEST_TABLE = 4
_SHORTEST_ROLL = 8
_PRESENT = "present", "summoned", "unheaded"
#: What stands within this many characters of a heading belongs to it.
_NEAR = 80


def read_roll(utterance: Utterance, pack: Pack) -> Roll | None:
    """None if the utterance has no heading of a roll."""
    if len(utterance.text) < _SHORTEST_ROLL:
        return None
    marked = pack.search("roll-marked", utterance.text)
    roll = (marked and _from_table(utterance, pack)) or _from_lists(utterance, pack)
    return without_extra_columns(roll, pack) if roll else None


def _entry(listed: Listed, attendance: str, utterance: Utterance, heading: int) -> RollEntry:
    span = Span(utterance, heading if attendance != "present" else listed.start, listed.end)
    attendance = cast(Attendance, listed.note or attendance)
    return RollEntry(listed.name, attendance, span, listed.seat, listed.office, listed.party)


def _from_lists(utterance: Utterance, pack: Pack) -> Roll | None:
    text = utterance.text
    headings = _headings(text, pack)
    if not headings:
        return None
    lists: dict[str, list[RollEntry]] = {}
    counts: dict[str, list[int | None]] = {}
    before, away = None, []
    for heading, end in headings:
        kind = heading.rule.value
        count = (
            _count(heading, pack) if heading.group("count") else _count_below(heading, end, pack)
        )
        if kind == "absent" and count == 0 and before and not lists.get("present"):
            kind, count = "present", before  # the two headings stand side by side, above one list
        found = listed_in(text, heading.match.end(), end, count, pack)
        if kind not in _PRESENT and count != 0:
            away.append(Span(utterance, heading.match.start(), _list_end(heading, end, pack)))
        own = lists.setdefault(kind, [])
        if not own or (found and [each.name for each in found] != [each.name for each in own]):
            attendance = "present" if kind in _PRESENT else kind
            counts[kind] = [*(counts.get(kind, ()) if own else ()), count]
            own += (_entry(each, attendance, utterance, heading.match.start()) for each in found)
        before = count if kind == "present" and not found else None
    summoned = lists.pop("summoned", [])
    unheaded, listed = lists.pop("unheaded", []), lists.get("present") or summoned
    # Seats that the headed list has too are some other list, and not its first half.
    if {each.seat for each in unheaded} & {each.seat for each in listed}:
        unheaded = []
    lists["present"] = unheaded + listed
    totals = {kind: sum(filter(None, own)) for kind, own in counts.items() if None not in own}
    entries = [entry for own in lists.values() for entry in own]
    span = Span(utterance, *headings[0][0].match.span())
    return Roll(span, entries, totals.get("present"), totals.get("absent"), away, not unheaded)


def _headings(text: str, pack: Pack) -> list[tuple[Hit, int]]:
    """Each heading of a list, and where the text under it ends."""
    rules = pack.may_match("roll", text)
    hits = (Hit(rule, m) for rule in rules if rule.value != "end" for m in rule.find_all(text))
    openers: list[Hit] = []
    for hit in sorted(hits, key=lambda hit: hit.match.start()):
        if not openers or hit.match.start() >= openers[-1].match.end():
            openers.append(hit)
    found = []
    for opener, limit in zip(
        openers, [*(h.match.start() for h in openers[1:]), len(text)], strict=False
    ):
        ends = (rule.search(text, opener.match.end()) for rule in rules if rule.value == "end")
        found.append((opener, min([limit, *(end.start() for end in ends if end)])))
    return found


def _list_end(heading: Hit, end: int, pack: Pack) -> int:
    """Where a list is closed by "none", or else a few lines on."""
    start = heading.match.end()
    near = heading.match.string[start : min(end, start + _NEAR)]
    parts = pack.find_all("roll-part", near)
    return start + next((hit.match.start() for hit in parts if hit.rule.value == "none"), len(near))


def _count_below(heading: Hit, end: int, pack: Pack) -> int | None:
    hit = pack.search("roll-count-below", heading.match.string[heading.match.end() : end][:_NEAR])
    return _count(hit, pack) if hit else None


def _count(hit: Hit, pack: Pack) -> int | None:
    return parse_number(hit.group("count") or "", pack)


def _from_table(utterance: Utterance, pack: Pack) -> Roll | None:
    text = utterance.text
    # With a mark between each two names, only the count of rows shows which name it belongs to.
    readings = (
        [Hit(rule, match) for match in rule.find_all(text)]
        for rule in pack.may_match("roll-row", text)
    )
    rows = max((table for rows in readings for table in _tables(rows)), key=len, default=[])
    if len(rows) < _SHORTEST_TABLE:
        return None
    totals = {
        hit.rule.value: _count(hit, pack) for hit in reversed(pack.find_all("roll-total", text))
    }
    marks = list(_marks(rows, pack))
    meanings = _meanings(marks, text, totals, pack)
    entries = [
        RollEntry(
            row.match["name"],
            cast(Attendance, meanings[mark]),
            Span(utterance, *row.match.span()),
            parse_number(row.group("seat") or "", pack),
            squeezed(row.group("office") or "", pack),
        )
        for row, mark in zip(rows, marks, strict=True)
    ]
    return Roll(entries[0].span, entries, totals.get("present"), totals.get("absent"))


def _tables(rows: Sequence[Hit]) -> Iterator[list[Hit]]:
    """A number that comes again starts another table, such as the agenda."""
    table: dict[str, Hit] = {}
    for row in rows:
        if (key := row.group("seat") or row.match["name"]) in table:
            yield list(table.values())
            table = {}
        table[key] = row
    yield list(table.values())


def _marks(rows: Sequence[Hit], pack: Pack) -> Iterator[str]:
    """Each row's marks, with a ditto replaced by what is above it in its column."""
    above: dict[int, str] = {}
    columns: Counter[int] = Counter()
    for row in rows:
        line = row.match.string.rfind("\n", 0, row.match.start())
        columns[line] += 1
        mark = squeezed("".join(dict.fromkeys(row.match.captures("mark"))), pack)
        hit = pack.search("roll-mark", mark)
        if not (hit and hit.rule.value == "ditto"):
            above[columns[line]] = mark
        yield above.get(columns[line], above.get(1, mark))


def _meanings(
    marks: Sequence[str], text: str, totals: Mapping[str, int | None], pack: Pack
) -> dict[str, str]:
    legend = {hit.match["mark"]: hit.rule.value for hit in pack.find_every("roll-legend", text)}
    known = {mark: hit.rule.value for mark in marks if (hit := pack.search("roll-mark", mark))}
    known = {mark: meaning for mark, meaning in known.items() if meaning != "ditto"} | legend
    present = sum(known.get(mark) == "present" for mark in marks)
    all_absent = totals.get("present") == present or totals.get("absent") == len(marks) - present
    return {mark: known.get(mark, "absent" if all_absent else "partly") for mark in marks}

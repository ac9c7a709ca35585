"""Which session, vote, member and party of the minutes a table means. In doubt, none."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pledgetool.assembly.history.votes import covers_session, same_assembly
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.catalog import numbers_in
from pledgetool.assembly.parsing.facts import Bill, Vote
from pledgetool.assembly.records.canonical import compact, squeezed
from pledgetool.assembly.records.dates import parse_date
from pledgetool.assembly.records.names import folded, name_key
from pledgetool.assembly.tables.printed import PublishedVote

Item = tuple[Vote, Bill]


class Held(NamedTuple):
    """A session of the minutes."""

    assembly: str
    name: str
    dates: Collection[str]


def session_of(vote: PublishedVote, held: Sequence[Held], pack: Pack) -> int | None:
    """The position of the session in which the vote was taken."""
    ours = [n for n, each in enumerate(held) if same_assembly(vote.assembly, each.assembly)]
    month = _month_named(vote.session, pack)
    tests: list[Callable[[Held], bool]] = [
        lambda each: bool(vote.session) and covers_session(vote.session, each.name, pack),
        lambda each: vote.date in each.dates,
        # A table may name a session by its month, and the minutes by its number.
        lambda each: (
            month is not None
            and not _month_named(each.name, pack)
            and vote.session[-3:] == each.name[-3:]
            and any(date.startswith(month) for date in each.dates)
        ),
        lambda _: not (vote.session or vote.date),
    ]
    for test in tests:
        found = [n for n in ours if test(held[n])]
        if len(found) > 1:
            found = [n for n in found if vote.date in held[n].dates]
        if len(found) == 1:
            return found[0]
    return None


@lru_cache(maxsize=1024)
def _month_named(session: str, pack: Pack) -> str | None:
    hit = pack.search("table-year", session)
    if not (hit and hit.group("month")):
        return None
    date = parse_date(f"{hit.group('era') or ''}{hit.match['year']}-{hit.match['month']}-1", pack)
    return date and date[:7]


def paired(
    listed: Sequence[PublishedVote], votes: Sequence[Vote], pack: Pack
) -> dict[Item, PublishedVote]:
    """The table's row for each bill of each plenary vote that has one."""
    items = [(vote, bill) for vote in votes if vote.sitting.plenary for bill in vote.bills]
    bills = list(dict.fromkeys(bill for _, bill in items))
    rows: dict[tuple[Bill | None, str], list[PublishedVote]] = {}
    for each in (e for e in listed if e.meeting in (None, pack.setting("formats.plenary"))):
        rows.setdefault((_bill_of(each, bills, pack), each.question), []).append(each)
    pairs: dict[Item, PublishedVote] = {}
    for (bill, question), own in rows.items():
        put = [item for item in items if item[1] is bill and item[0].question == question]
        if len(put) == len(own):
            pairs.update(zip(put, own, strict=True))
            continue
        for each in own:
            fitting = [item for item in put if item[0].date == each.date] or put
            if len(fitting) > 1 and each.result:
                fitting = [item for item in fitting if item[0].result == each.result]
            # Tables give the last vote on a bill that is put again. Amendments differ.
            if len(own) == 1 and (len(fitting) == 1 or (fitting and question == "bill")):
                pairs[fitting[-1]] = each
    return pairs


def _bill_of(vote: PublishedVote, bills: Sequence[Bill], pack: Pack) -> Bill | None:
    wanted = _number(vote.bill, pack)
    found = [bill for bill in bills if wanted and wanted.fits(_number(bill.number, pack))]
    if vote.question == "bill" or not found:
        found = [bill for bill in found if not _titles_differ(vote.title, bill, pack)]
    if len(found) != 1 and vote.title:
        # A title never overrides a number, though a series may go by two names.
        serials = (None, wanted.serial) if wanted else ()
        found = [
            bill
            for bill in found or bills
            if _title(vote.title, pack) in {_title(each, pack) for each in _titles(bill)}
            and (not wanted or getattr(_number(bill.number, pack), "serial", None) in serials)
        ]
    if not found and wanted and wanted.series is None and not vote.title:
        found = [bill for bill in bills if bill.serial == wanted.serial]
    return found[0] if len(found) == 1 else None


class _Number(NamedTuple):
    series: object
    """None for a bare number."""
    serial: int | None
    year: str = ""

    def fits(self, other: _Number | None) -> bool:
        return (
            other is not None and self[:2] == other[:2] and len({self.year, other.year} - {""}) < 2
        )


@lru_cache(maxsize=8192)
def _number(written: str | None, pack: Pack) -> _Number | None:
    text = squeezed(written or "", pack)
    if bare := pack.search("cell-bare-number", text):
        return _Number(
            None, int(bare.match["serial"]) if bare.match["serial"].isdecimal() else None
        )
    hit = pack.search("bill-number", text)
    numbers = numbers_in(hit, pack) if hit and hit.match.end() == len(text) else []
    if len(numbers) != 1:
        return _Number(text, None) if text else None
    series, serial, branch = numbers[0][:3]
    before = text[: hit.match.start()] if hit else ""
    return _Number((series.name, series.stem, branch), serial, series.year or before)


def _titles(bill: Bill) -> list[str]:
    return [each for each in (bill.title, *bill.titles) if each]


@lru_cache(maxsize=8192)
def _title(title: str, pack: Pack) -> str:
    return pack.rewrite("title-affix", compact(title))


def _titles_differ(title: str | None, bill: Bill, pack: Pack) -> bool:
    """Tables shorten titles, so only one that has little in common is another bill's."""
    own = set(pairwise(_title(title or "", pack)))
    others = [set(pairwise(_title(each, pack))) for each in _titles(bill)]
    least = pack.setting("tables.title_overlap")
    if min(map(len, [own, *others])) < pack.setting("tables.shortest_title"):
        return False
    return bool(others) and all(len(own & e) < least * min(len(own), len(e)) for e in others)


def members_meant(written: Iterable[str], known: Iterable[str], pack: Pack) -> dict[str, str]:
    """The minutes' name for each of a table's. Either may give a surname alone."""

    def key(name: str) -> str:
        return name_key(name, pack)

    def shortens(one: str, other: str) -> bool:
        short, long = sorted((key(one), key(other)), key=len)
        initial = short.endswith(")") and short.replace("(", "").removesuffix(")")
        is_surname = len(short) <= pack.setting("tables.full_name_letters")
        return long.startswith(initial) if initial else is_surname and long.startswith(short)

    return _meant(written, known, [str.__eq__, lambda a, b: key(a) == key(b), shortens])


def parties_meant(
    written: Iterable[str], known: Iterable[str], date: str | None, pack: Pack
) -> dict[str, str]:
    def key(name: str) -> str:
        return pack.rewrite("party-affix", folded(pack.party_named(name, date) or name, pack))

    return _meant(written, known, [str.__eq__, lambda a, b: key(a) == key(b)])


def _meant(
    written: Iterable[str], known: Iterable[str], tests: Sequence[Callable[[str, str], bool]]
) -> dict[str, str]:
    """Pairs that a test fits to each other alone, by the strictest test first."""
    meant: dict[str, str] = {}
    ours, theirs = list(dict.fromkeys(written)), list(dict.fromkeys(known))
    for test in tests:
        pairs = [(one, other) for one in ours for other in theirs if test(one, other)]
        for one, other in pairs:
            if sum(one == a or other == b for a, b in pairs) == 1:
                meant[one] = other
        ours = [each for each in ours if each not in meant]
        theirs = [each for each in theirs if each not in meant.values()]
    return meant

"""The bills of a session: one object for each, however the minutes write its number."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from pledgetool.assembly.packs import Hit, Pack
from pledgetool.assembly.parsing.facts import Bill, Span
from pledgetool.assembly.records.numerals import bill_number, parse_number

Proponent = Literal["executive", "member", "petitioner"]
_PROPONENTS: dict[str, Proponent] = {
    "bill": "executive",
    "report": "executive",
    "member-bill": "member",
    "petition": "petitioner",
}


class Series(NamedTuple):
    """A run of numbers, and how to write one of them."""

    name: str  # the value of the bill-number rule
    stem: str  # what tells it from other series of that name
    year: str
    before: str
    after: str


class Number(NamedTuple):
    series: Series
    serial: int | None  # None if malformed
    branch: str = ""  # a petition's part, where it was divided between committees


def numbers_in(hit: Hit, pack: Pack, series: Series | None = None) -> list[Number]:
    """The numbers that a hit lists. A bare number belongs to the `series` given."""
    match = hit.match
    spans = match.spans("n")
    if series is None:
        text = match.string
        before = bill_number(text[match.start() : spans[0][0]], pack)
        after = "".join(text[spans[-1][1] : match.end()].split())
        if branch := hit.group("branch"):
            after = after.removesuffix("".join(branch.split()))
        stem, year = hit.group("stem") or "", bill_number(hit.group("year") or "", pack)
        series = Series(hit.rule.value, "".join(stem.split()), year, before, after)
    branch = bill_number(hit.group("branch") or "", pack)
    return [Number(series, parse_number(each, pack), branch) for each in match.captures("n")]


@lru_cache(maxsize=8192)
def classes_of(title: str, pack: Pack) -> frozenset[str]:
    """What a title shows a bill to be, such as a budget or a petition."""
    return frozenset(
        rule.value for rule in pack.may_match("bill-class", title) if rule.search(title)
    )


class Catalog:
    """Finds bills by number or title, and adds those it has not met."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.blanks: str = pack.setting("bills.blanks")
        self.bills: list[Bill] = []
        self._numbers: dict[Bill, Number] = {}
        self._by_serial: dict[int, list[Bill]] = {}
        self._by_title: dict[str, Bill] = {}

    def series_of(self, bill: Bill) -> Series | None:
        number = self._numbers.get(bill)
        return number.series if number else None

    def find(self, number: Number, prefer: Sequence[Bill] = ()) -> Bill | None:
        """The one bill with this number. A year that is left out matches any."""
        series, found = number.series, []
        for bill in self._by_serial.get(number.serial or 0, ()):
            known = self._numbers[bill]
            if (known.series.stem, known.branch) != (series.stem, number.branch):
                continue
            if known.series.name != series.name:
                continue
            if known.series.year == series.year and (series.year or not prefer):
                return bill
            if not (known.series.year and series.year):
                found.append(bill)
        if len(found) > 1:
            found = [bill for bill in found if bill in prefer]
        return found[0] if len(found) == 1 else None

    def add(self, number: Number, span: Span) -> Bill:
        """A new bill with this number."""
        series, serial = number.series, number.serial
        label = f"{series.before}{serial}{series.after}{number.branch}"
        bill = Bill(label, None, span, series.name, serial, _PROPONENTS.get(series.name))
        self._numbers[bill] = number
        self._by_serial.setdefault(serial or 0, []).append(bill)
        self.bills.append(bill)
        return bill

    def titled(self, title: str, span: Span, distinct: bool = False) -> Bill:
        """The unnumbered bill with this title, added if it is new or must be `distinct`."""
        if title in self._by_title and not distinct:
            return self._by_title[title]
        bill = Bill(None, title, span)
        self.classify(bill)
        self._by_title[title] = bill
        self.bills.append(bill)
        return bill

    def classify(self, bill: Bill) -> None:
        """Tell from an unnumbered bill's title who brought it."""
        classes = classes_of(bill.title or "", self.pack)
        if "petition" in classes:
            bill.series, bill.proponent = "petition", "petitioner"
        elif "by-member" in classes:
            bill.series, bill.proponent = "member-bill", "member"
        elif "by-executive" in classes:
            bill.proponent = "executive"

    def select(self, selectors: str, words: Sequence[str], among: Iterable[Bill]) -> list[Bill]:
        """The bills that are all of `selectors` (or not, after a minus) and have all `words`."""
        if selectors == "this" and not words:
            return list(among)
        wanted = [(each.removeprefix("-"), not each.startswith("-")) for each in selectors.split()]
        chosen = []
        for bill in among:
            title = bill.title or ""
            traits = {"any", "this", bill.series, bill.proponent, *classes_of(title, self.pack)}
            fits = all((name in traits) == present for name, present in wanted)
            if fits and all(word in title for word in words):
                chosen.append(bill)
        return chosen

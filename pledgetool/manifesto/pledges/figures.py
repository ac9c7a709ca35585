"""Reads a pledge's amounts and its deadline."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

from pledgetool.core.rows import Row
from pledgetool.manifesto.pledges.numerals import Numeral, numerals_of
from pledgetool.manifesto.pledges.rules import YEAR, Rule, read_file, rules_of

KINDS = "amount", "wait", "deadline", "name", "date", "measure", "code", "count"
"""In this order they claim the numerals, each of which has one meaning."""
_DAYS = {"days": 1, "weeks": 7, "months": 365.25 / 12, "years": 365.25, "decades": 3652.5}
_FURTHEST_YEARS = 100
_LATEST_PAST_YEAR = read_file("common")["latest_past_year"]
_RANGE = r"\ ?(?:[-–]|{{to}})\ ?(?:{{sign}})?"
_RANGE_RATIO = 20
"""The ends of a range are closer than this: "2 to 3 million", but not "500 to 2 million"."""


@dataclass(frozen=True)
class Finding:
    rule: Rule
    match: re.Match[str]
    numerals: list[Numeral]

    def numeral(self, *groups: str) -> Numeral | None:
        """That of the first of these groups that took part."""
        starts = [self.match.start(name) for name in groups if name in self.match.re.groupindex]
        return next((one for one in self.numerals if one.start in starts), None)

    def group(self, name: str) -> str | None:
        return self.match[name] if name in self.match.re.groupindex else None


@lru_cache(maxsize=4096)
def figures_of(text: str, language: str) -> Figures:
    return Figures(text, language)


class Figures:
    """What the numerals of one text mean."""

    def __init__(self, text: str, language: str) -> None:
        self.text = text
        self._rules = rules_of(language)
        self._shape, free = numerals_of(language).find(text)
        kinds = KINDS if free or self._rules.has_cue(text) else ()
        self.findings = [found for kind in kinds for found in self._claim(kind, free)]

    def _claim(self, kind: str, free: dict[int, Numeral]) -> Iterator[Finding]:
        for rule in self._rules.of_kind(kind):
            if not free and kind not in ("amount", "deadline"):
                return
            for match in self._rules.compiled(rule.pattern).finditer(self._shape):
                numerals = self._rules.compiled("{{number}}").finditer(self._shape, *match.span())
                starts = [numeral.start() for numeral in numerals]
                inside = [start for start in starts if start in free]
                if inside == starts or (inside and kind in ("name", "measure", "code")):
                    yield Finding(rule, match, [free.pop(start) for start in inside])

    def _of(self, *kinds: str) -> list[Finding]:
        found = [one for one in self.findings if one.rule.kind in kinds]
        return sorted(found, key=lambda one: one.match.start())

    def _quote(self, found: Finding) -> str:
        return self.text[found.match.start() : found.match.end()].strip()

    def amounts(self) -> list[Row]:
        """Sums of money, percentages and counts, in the text's order."""
        read = [(found, self._amount(found)) for found in self._of("amount", "count")]
        for (first, low), (second, high) in reversed(list(pairwise(read))):
            if not (first.numerals and second.numerals):
                continue
            start, end = first.numerals[-1], second.numerals[0]
            if self._rules.compiled(_RANGE).fullmatch(self._shape, start.end, end.start):
                is_near = (
                    1 / _RANGE_RATIO < start.value * end.scale / (end.value or 1) < _RANGE_RATIO
                )
                factor = end.scale if start.scale == 1 and is_near else 1
                if low["unit"] is None:
                    low["unit"], factor = high["unit"], factor * Decimal(second.rule.value)
                low["value"] = _plain(Decimal(str(low["value"])) * factor)
        return [amount for _, amount in read]

    def _amount(self, found: Finding) -> Row:
        number, over = found.numeral("number", "bare"), found.numeral("over")
        value = number.value if number else Decimal(1)
        if tenths := found.numeral("tenths"):
            value += tenths.value / 10
        value *= Decimal(str(found.rule.value))
        if found.rule.unit:
            value = round(value / ((over and over.value) or 1), 2)
        unit = found.group("unit")
        if unit and found.rule.kind == "amount":
            unit = self._rules.unit_name(unit)
        elif unit:
            unit = self.text[slice(*found.match.span("unit"))]
        amount = {
            "text": self._quote(found),
            "value": _plain(value),
            "unit": found.rule.unit or unit,
        }
        return amount | {"per": per.lower()} if (per := found.group("per")) else amount

    def measures(self) -> Iterator[tuple[float, str]]:
        """Its durations and ages, which are not amounts but can change: number and words."""
        for found in self._of("wait", "measure"):
            for one in found.numerals:
                if self._shape[one.start] != YEAR:
                    yield float(one.value), self._quote(found)

    def span(self) -> int | None:
        """What makes two relative deadlines the same: the year that it would be from year 0."""
        deadline = self.deadline(0)
        return deadline["year"] if deadline else None

    def deadline(self, year: int | None = None, day: date | None = None) -> Row | None:
        """The first deadline, or else the first date. `year` and `day` are the manifesto's."""
        for found in [*self._of("deadline"), *self._of("date")]:
            due = self._due(found, year, day)
            earliest = (year or _LATEST_PAST_YEAR) + 1 if found.rule.ahead else year
            if due is None or earliest is None or due >= earliest:
                return {"text": self._quote(found), "year": due}
        return None

    def _named_year(self, found: Finding) -> int | None:
        if era := found.group("era"):
            number = found.numeral("year_of_era")
            return int(self._rules.own["eras"][era] + (number.value if number else 1))
        named = found.numeral("year")
        return int(named.value) if named else None

    def _due(self, found: Finding, year: int | None, day: date | None) -> int | None:
        count = found.numeral("count")
        if first := self._named_year(found):
            last = first
            if until := found.numeral("until"):
                # A financial year such as 2031-32 ends in the second.
                last = first + (int(until.value) - first) % 100
            elif count and found.group("years"):
                last = first + int(count.value) - 1
            return last if last - first < _FURTHEST_YEARS / 2 else first
        if year is None:
            return None
        if found.rule.round_up:
            return (year // found.rule.round_up + 1) * found.rule.round_up
        if found.rule.years is not None:
            return year + found.rule.years
        for period, length in _DAYS.items():
            days = length * float(count.value if count else 1)
            if found.group(period) and days <= _FURTHEST_YEARS * _DAYS["years"]:
                if day and period in ("days", "weeks", "months"):
                    return (day + timedelta(days)).year
                return year + int((days + 1) / _DAYS["years"])
        return None


def _plain(value: Decimal) -> int | float:
    # Beyond 2^53 JSON readers and spreadsheets have no integers.
    return int(value) if value == int(value) and value < 2**53 else float(value)

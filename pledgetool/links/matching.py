"""Finds each pledge's bills, with the chance that each is about that very measure."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pledgetool.core.odds import logistic
from pledgetool.links.bills import Bill
from pledgetool.links.features import Columns, Features, Measures
from pledgetool.links.promises import Promise
from pledgetool.links.rules import read_file
from pledgetool.links.subjects import Encode, Subject, Terms, subjects_of

Odds = NDArray[np.float64]
Weights = Mapping[str, Mapping[str, float]]

SHORTLIST = 16
"""So many subjects are measured in full for each pledge."""
MOST_NAMESAKES = 8
"""Of the bills that nothing tells apart, so many are considered: the earliest."""
_PLEDGES_AT_ONCE = 128
_FAR = -100
_TERMS_SHOWN = 8
_UNDATED = "9999"


class Match(NamedTuple):
    bill: Bill
    confidence: float


class Shortlist(NamedTuple):
    """For some pledges, a row of subjects each."""

    promises: Sequence[Promise]
    subjects: Columns
    features: Features
    is_later: NDArray[np.bool_]
    """False for the subjects that only fill the row."""


class Matcher:
    """Among the bills that were voted on up to `until`, which are in order of date."""

    def __init__(
        self, bills: Sequence[Bill], until: str | None, language: str, encode: Encode
    ) -> None:
        self._subjects = subjects_of(bills, language)
        self._numbers = {bill: at for at, one in enumerate(self._subjects) for bill in one.bills}
        self._terms = Terms(self._subjects, language)
        self._measures = Measures(self._subjects, self._terms, encode)
        self._last_days = {bill: _last_day(bill, until) for bill in bills}
        houses = {name: at for at, name in enumerate({bill.assembly for bill in bills})}
        self._days = np.array([*self._last_days.values()])
        self._cells = np.array(
            [self._numbers[bill] * len(houses) + houses[bill.assembly] for bill in bills]
        )
        self._shape = len(self._subjects), len(houses)

    def _counts(self, after: str) -> Columns:
        """Each subject's later bills. One that passes two houses is not its own namesake."""
        counts = np.bincount(self._cells[self._days > after], minlength=prod(self._shape))
        most: Columns = counts.reshape(self._shape).max(1)
        return most

    def shortlists(self, promises: Sequence[Promise], least: int = 0) -> Iterator[Shortlist]:
        """For one run of the pledges after another."""
        for start in range(0, len(promises), _PLEDGES_AT_ONCE):
            own = promises[start : start + _PLEDGES_AT_ONCE]
            counted = {after: self._counts(after) for after in {one.after for one in own}}
            counts = np.array([counted[one.after] for one in own], np.int32)
            chosen, features = self._measures.nearest(own, counts > 0, max(SHORTLIST, least))
            namesakes = np.take_along_axis(counts, chosen, 1)
            features["namesakes"] = np.log(np.maximum(namesakes, 1), dtype=np.float32)
            yield Shortlist(own, chosen, features, namesakes > 0)

    def bills(self, subject: int, promise: Promise) -> Iterator[Bill]:
        return (
            one for one in self._subjects[subject].bills if self._last_days[one] > promise.after
        )

    def matches(self, promises: Sequence[Promise], best: int | None) -> Iterator[list[Match]]:
        """Each pledge's sure bills, or its `best` so many, the likeliest first."""
        weights = read_file("weights")
        least = 0 if best else weights["sure"]
        for own, chosen, features, is_later in self.shortlists(promises, best or 0):
            chances = confidences(features, weights, is_later)
            order = np.argsort(-chances, kind="stable")[:, :best]
            ranked = (np.take_along_axis(one, order, 1).tolist() for one in (chosen, chances))
            for promise, subjects, row in zip(own, *ranked, strict=True):
                yield [
                    Match(bill, chance)
                    for subject, chance in zip(subjects, row, strict=True)
                    if chance >= least
                    for bill in islice(self.bills(subject, promise), best or MOST_NAMESAKES)
                ][:best]

    def ties(self, promise: Promise, bill: Bill) -> tuple[list[str], str | None]:
        """The words that the two share, the rarest first, and the bill's nearest sentence."""
        at, terms = self._numbers[bill], self._terms
        own = terms.lexicon.terms(promise.text)
        keywords = (words for words in terms.keywords[at] if words <= own)
        shared = own & set().union(*terms.parts[at], *keywords, *terms.passages[at])
        words = terms.lexicon.spelt(promise.text, shared)
        words.sort(key=lambda one: -self._weight(terms.lexicon.terms(one) & shared))
        return words[:_TERMS_SHOWN], self._passage(self._subjects[at], terms.passages[at], own)

    def _passage(self, subject: Subject, said: Sequence[set[str]], own: set[str]) -> str | None:
        nearness = [self._weight(one & own) / (self._weight(one) + 4) ** 0.5 for one in said]
        return subject.passages[int(np.argmax(nearness))] if any(nearness) else None

    def _weight(self, terms: set[str]) -> float:
        return float(self._terms.weights[sorted(map(self._terms.columns.__getitem__, terms))].sum())


def _last_day(bill: Bill, until: str | None) -> str:
    """Empty if it has no vote up to `until`."""
    days = (vote.earliest or _UNDATED for vote in bill.votes if vote.is_within("", until))
    return max(days, default="")


def weighed(features: Features, weights: Mapping[str, float]) -> Odds:
    parts = [weights[name] * feature for name, feature in features.items()]
    return np.asarray(sum(parts, weights["base"]), np.float64)


def standings(nearness: Odds) -> Features:
    """How each subject stands among the others of its pledge. One rival is always: no bill."""
    odds = np.exp(nearness)
    rivals = np.log1p(np.maximum(odds.sum(1, keepdims=True) - odds, 0))
    return {"nearness": nearness.astype(np.float32), "rivals": rivals.astype(np.float32)}


def confidences(features: Features, weights: Weights, is_later: NDArray[np.bool_]) -> Odds:
    nearness = np.where(is_later, weighed(features, weights["nearness"]), _FAR)
    return logistic(weighed(standings(nearness), weights["confidence"]))

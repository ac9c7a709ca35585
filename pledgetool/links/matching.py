"""Finds each pledge's bills, with the chance that each is about that very measure."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pledgetool.core.odds import logistic
from pledgetool.links.bills import Bill
from pledgetool.links.features import Features, Measures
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
_TERMS_SHOWN = 8


class Match(NamedTuple):
    bill: Bill
    confidence: float


class Shortlist(NamedTuple):
    """For some pledges, a row of subjects each."""

    bills: list[list[list[Bill]]]
    features: Features


class Matcher:
    def __init__(self, bills: Sequence[Bill], language: str, encode: Encode) -> None:
        self._subjects = subjects_of(bills, language)
        self._numbers = {bill: at for at, one in enumerate(self._subjects) for bill in one.bills}
        self._terms = Terms(self._subjects, language)
        self._measures = Measures(self._subjects, self._terms, encode)

    def shortlists(
        self, promises: Sequence[Promise], bills: Sequence[Bill], least: int = 0
    ) -> Iterator[Shortlist]:
        """For one run of the pledges after another, among some of the bills, in order of date."""
        open_bills: list[list[Bill]] = [[] for _ in self._subjects]
        for bill in bills:
            open_bills[self._numbers[bill]].append(bill)
        # A bill that passes two houses is not its own namesake.
        houses = (Counter(bill.assembly for bill in own) for own in open_bills)
        counts = np.array([max(own.values(), default=0) for own in houses])
        for start in range(0, len(promises), _PLEDGES_AT_ONCE):
            own = promises[start : start + _PLEDGES_AT_ONCE]
            chosen, features = self._measures.nearest(own, counts > 0, max(SHORTLIST, least))
            features["namesakes"] = np.log(counts[chosen], dtype=np.float32)
            listed = [[open_bills[at] for at in row] for row in chosen.tolist()]
            yield Shortlist(listed, features)

    def matches(
        self, promises: Sequence[Promise], bills: Sequence[Bill], best: int | None
    ) -> Iterator[list[Match]]:
        """Each pledge's sure bills, or its `best` so many, the likeliest first."""
        weights = read_file("weights")
        least = 0 if best else weights["sure"]
        for shortlist in self.shortlists(promises, bills, best or 0):
            chances = confidences(shortlist.features, weights)
            order = np.argsort(-chances, kind="stable")[:, :best].tolist()
            for listed, own, columns in zip(shortlist.bills, chances.tolist(), order, strict=True):
                found = [(listed[at], own[at]) for at in columns if own[at] >= least]
                yield [
                    Match(bill, chance)
                    for namesakes, chance in found
                    for bill in namesakes[: best or MOST_NAMESAKES]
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


def weighed(features: Features, weights: Mapping[str, float]) -> Odds:
    parts = [weights[name] * feature for name, feature in features.items()]
    return np.asarray(sum(parts, weights["base"]), np.float64)


def standings(nearness: Odds) -> Features:
    """How each subject stands among the others of its pledge. One rival is always: no bill."""
    odds = np.exp(nearness)
    rivals = np.log1p(np.maximum(odds.sum(1, keepdims=True) - odds, 0))
    return {"nearness": nearness.astype(np.float32), "rivals": rivals.astype(np.float32)}


def confidences(features: Features, weights: Weights) -> Odds:
    nearness = weighed(features, weights["nearness"])
    return logistic(weighed(standings(nearness), weights["confidence"]))

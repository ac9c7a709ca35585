"""Finds what became of each old pledge."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pledgetool.core.odds import logistic
from pledgetool.manifesto.pledges.differences import amounts
from pledgetool.manifesto.pledges.matching import Likeness, Matcher, by_language, setting
from pledgetool.manifesto.pledges.rules import read_file
from pledgetool.manifesto.pledges.standing import read_figures
from pledgetool.manifesto.pledges.statements import Reading, Statement

SURE = 0.5


@dataclass(frozen=True)
class Pair:
    old: Statement
    new: Statement
    confidence: float
    is_vague: bool
    """The new one is a sentence, but no testable pledge."""


def pair_up(
    old: Sequence[Statement],
    new: Sequence[Statement],
    others: Sequence[Statement],
    reading: Reading,
) -> list[Pair]:
    """Each old pledge's best match among the new pledges, or else among the other sentences."""
    pairs: dict[Statement, Pair] = {}
    for own in by_language([*old, *new, *others]):
        matcher = Matcher(own, reading)
        for is_vague, pool in ((False, new), (True, others)):
            firsts = [one for one in old if one in matcher.wording and one not in pairs]
            seconds = [one for one in pool if one in matcher.wording]
            found = matcher.candidates(firsts, seconds, setting("match_nearness"))
            for one in found if is_vague else ():
                one.second.row |= read_figures(one.second, None)
            scored = [Pair(one.first, one.second, confidence(one), is_vague) for one in found]
            for pair in sorted(scored, key=lambda one: -one.confidence):
                if pair.confidence >= SURE:
                    pairs.setdefault(pair.old, pair)
    return list(pairs.values())


def features(pair: Likeness) -> dict[str, float]:
    covers = pair.first_covered, pair.second_covered
    return {
        "base": 1,
        "cosine": pair.cosine,
        "least_covered": min(covers),
        "most_covered": max(covers),
        "shared": min(pair.shared, 4),
        "same_amount": bool(amounts(pair.first).keys() & amounts(pair.second).keys()),
    }


def confidence(pair: Likeness) -> float:
    weights = read_file("common")["confidence"]
    return float(logistic(np.array(sum(weights[n] * x for n, x in features(pair).items()))))

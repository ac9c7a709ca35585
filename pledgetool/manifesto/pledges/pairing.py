"""Finds what became of each old pledge."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

import numpy as np

from pledgetool.core.odds import logistic
from pledgetool.manifesto.pledges.differences import amounts, durations
from pledgetool.manifesto.pledges.matching import Likeness, Matcher, by_language, setting
from pledgetool.manifesto.pledges.rules import read_file
from pledgetool.manifesto.pledges.standing import read_figures
from pledgetool.manifesto.pledges.statements import Reading, Statement
from pledgetool.manifesto.pledges.wording import vocabulary_of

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
    taken: set[Statement] = set()
    for own in by_language([*old, *new, *others]):
        matcher = Matcher(own, reading)
        for is_vague, pool in ((False, new), (True, others)):
            firsts = [one for one in old if one in matcher.wording and one not in pairs]
            seconds = [one for one in pool if one in matcher.wording]
            found = matcher.candidates(firsts, seconds, setting("match_nearness"))
            for one in found if is_vague else ():
                one.second.row |= read_figures(one.second, None)
            scored = [
                Pair(one.first, one.second, confidence(one), is_vague and _says_less(one))
                for one in found
            ]
            for pair in sorted(scored, key=lambda one: -one.confidence):
                least = setting("shared_match") if pair.new in taken else SURE
                if pair.confidence >= least and pair.old not in pairs:
                    pairs[pair.old] = pair
                    taken.add(pair.new)
    return list(pairs.values())


def _says_less(pair: Likeness) -> bool:
    """Otherwise it is the same sentence, which fell on the other side of the model's line."""
    return pair.unmatched != (0, 0) or bool(amounts(pair.first) and not amounts(pair.second))


def features(pair: Likeness) -> dict[str, float]:
    """What `[confidence]` in the rules weighs."""
    one, other = (vocabulary_of(s.language).read(s.text) for s in (pair.first, pair.second))
    most = setting("enough_shared")
    is_same_duration = durations(pair.first).keys() & durations(pair.second).keys()
    is_same_amount = amounts(pair.first).keys() & amounts(pair.second).keys()
    is_same_count = bool(_counted(pair.first) & _counted(pair.second))
    is_topic = pair.shared <= setting("topic_weight")
    return {
        "base": 1,
        "cosine": pair.cosine,
        # Long sentences have much in common by chance.
        "log_words": math.log1p(max(len(one.topic), len(other.topic))),
        "phrases": min(pair.phrases, most),
        "rarest_phrase": pair.rarest_phrase,
        "covered": max(pair.first_covered, pair.second_covered),
        "shared": min(pair.shared, most),
        "same_words": pair.unmatched == (0, 0) and pair.shared > 0,
        "same_amount": bool(is_same_amount) and (is_same_count or not is_topic),
        "same_count": is_same_count,
        "same_duration": bool(is_same_duration) and pair.cosine > setting("match_nearness"),
        "same_subject": pair.first.row.get("subject") == pair.second.row.get("subject"),
        "only_a_topic": is_topic and not is_same_count and max(pair.unmatched) > 1,
    }


def _counted(statement: Statement) -> set[str]:
    """What it gives a number of: "prison" for 10,000 prison places."""
    vocabulary = vocabulary_of(statement.language)
    units = (one.get("unit") for one in statement.row.get("amounts") or [])
    return {stem for unit in units if unit for stem in vocabulary.read(str(unit)).topic}


def _is_swapped(pair: Likeness) -> bool:
    """One sentence with another thing in it: 5,000 nurses and 5,000 teachers.

    Their meanings are as near as a paraphrase's, but a paraphrase changes the frame too.
    """
    if not all(0 < count <= setting("swapped_words") for count in pair.unmatched):
        return False
    one, other = (vocabulary_of(s.language).read(s.text).words for s in (pair.first, pair.second))
    is_same_frame = SequenceMatcher(None, one, other).ratio() >= setting("same_frame")
    return is_same_frame and pair.shared < setting("stands_by_itself")


def confidence(pair: Likeness) -> float:
    if _is_swapped(pair):
        return 0
    weights = read_file("common")["confidence"]
    odds = sum(weights[name] * value for name, value in features(pair).items())
    return float(logistic(np.array(odds)))

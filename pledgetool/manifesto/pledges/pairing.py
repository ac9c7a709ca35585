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
    """The pledges that match, and for the old ones that are left the other sentences that do."""
    pairs: list[Pair] = []
    for own in by_language([*old, *new, *others]):
        matcher, least = Matcher(own, reading), setting("match_nearness")
        olds, news, vague = (
            [s for s in side if s in matcher.wording] for side in (old, new, others)
        )
        # What is said again word for word is no evidence for any other pledge.
        again = {(one.text, one.lead_in): one for one in news}
        same = [(one, again[key]) for one in olds if (key := (one.text, one.lead_in)) in again]
        pairs += [Pair(before, after, 1, False) for before, after in same]
        olds, news = _unpaired(olds, pairs), _unpaired(news, pairs)
        found = matcher.candidates(olds, news, least)
        _choose([Pair(one.first, one.second, confidence(one), False) for one in found], pairs)
        found = matcher.candidates(_unpaired(olds, pairs), vague, setting("vague_nearness"))
        for one in found:
            one.second.row |= read_figures(one.second, None)
        scored = [Pair(one.first, one.second, confidence(one), _says_less(one)) for one in found]
        _choose(scored, pairs, once_each=True)
    return pairs


def _unpaired(statements: list[Statement], pairs: list[Pair]) -> list[Statement]:
    paired = {one for pair in pairs for one in (pair.old, pair.new)}
    return [one for one in statements if one not in paired]


def _choose(scored: list[Pair], pairs: list[Pair], once_each: bool = False) -> None:
    """The best first. One pledge may have become two, or two one, but that takes more evidence."""
    taken: set[Statement] = set()
    for pair in sorted(scored, key=lambda one: -one.confidence):
        known = (pair.old in taken) + (pair.new in taken)
        if known == 2 or (once_each and pair.old in taken):
            continue
        if pair.confidence >= (setting("shared_match") if known else SURE):
            pairs.append(pair)
            taken |= {pair.old, pair.new}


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
        "same_words_but_one": sum(pair.unmatched) == 1 and not is_topic,
        "same_amount": bool(is_same_amount) and (is_same_count or not is_topic),
        "same_count": is_same_count,
        "same_duration": bool(is_same_duration) and max(pair.unmatched) < most,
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
    frame = sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())
    length = min(len(one), len(other)) if pair.unmatched == (1, 1) else (len(one) + len(other)) / 2
    return frame >= setting("same_frame") * length and pair.shared < setting("stands_by_itself")


def confidence(pair: Likeness) -> float:
    if _is_swapped(pair):
        return 0
    weights = read_file("common")["confidence"]
    odds = sum(weights[name] * value for name, value in features(pair).items())
    return float(logistic(np.array(odds)))

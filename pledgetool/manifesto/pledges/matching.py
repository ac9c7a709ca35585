"""Judges whether two statements are about the same thing."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from pledgetool.inference.network import Floats
from pledgetool.manifesto.pledges.rules import read_file
from pledgetool.manifesto.pledges.statements import Reading, Statement
from pledgetool.manifesto.pledges.wording import Wording, vocabulary_of

_CELLS_AT_ONCE = 1_000_000


@cache
def setting(name: str) -> float:
    return float(read_file("common")["matching"][name])


@dataclass(frozen=True)
class Likeness:
    first: Statement
    second: Statement
    cosine: float
    first_covered: float
    """The share of the first's content words, by rarity, that the second has too or paraphrases."""
    second_covered: float
    shared: float
    """The weight of the words that they share, where a word that occurs once weighs 1."""
    unmatched: tuple[int, int]
    """How many content words of each the other has nothing for."""
    phrases: int
    """How many pairs of content words follow each other in both."""
    rarest_phrase: float
    """The weight of the rarest of those."""


class Matcher:
    """For statements of one language. All of them together show which words are rare."""

    def __init__(self, statements: Sequence[Statement], reading: Reading) -> None:
        self._reading, self._language = reading, statements[0].language
        vocabulary = vocabulary_of(self._language)
        self.wording = {one: vocabulary.read(one.text) for one in statements}
        counts = Counter(key for one in self.wording.values() for key in (*one.topic, *one.phrases))
        # A short list says little about which words are common.
        size = len(statements) + setting("unseen_statements")
        self._weight = {
            stem: math.log(size / count) / math.log(size) for stem, count in counts.items()
        }
        self._word_vectors: dict[str, Floats] = {}

    def candidates(
        self, firsts: Sequence[Statement], seconds: Sequence[Statement], least: float
    ) -> list[Likeness]:
        """Each first with the few seconds that are nearest in meaning and in words."""
        return self.likenesses(list(self.nearest(firsts, seconds, least)) if seconds else [])

    def likenesses(self, pairs: Sequence[tuple[Statement, Statement]]) -> list[Likeness]:
        self._encode_words(one for pair in pairs for one in pair)
        return [self._likeness(*pair) for pair in pairs]

    def nearest(
        self, firsts: Sequence[Statement], seconds: Sequence[Statement], least: float
    ) -> Iterator[tuple[Statement, Statement]]:
        vectors = np.stack([_vector(one) for one in seconds]).T
        lists = defaultdict(list)
        for column, one in enumerate(seconds):
            for stem in self.wording[one].topic:
                lists[stem].append(column)
        holders = {stem: np.array(columns) for stem, columns in lists.items()}
        norms = np.array([self._norm(one) for one in seconds], np.float32)
        most = min(int(setting("candidates")), len(seconds))
        step = max(_CELLS_AT_ONCE // len(seconds), 1)
        for start in range(0, len(firsts), step):
            block = firsts[start : start + step]
            cosines = np.stack([_vector(one) for one in block]) @ vectors
            overlaps = np.zeros_like(cosines)
            for one, overlap in zip(block, overlaps, strict=True):
                norm = self._norm(one)
                for stem in self.wording[one].topic.keys() & holders.keys():
                    overlap[holders[stem]] += self._weight[stem] ** 2 / norm
            nearness = (cosines + overlaps / norms) / 2
            for row, columns in enumerate(np.argpartition(-nearness, most - 1)[:, :most]):
                for column in sorted(columns[nearness[row, columns] >= least].tolist()):
                    if block[row] is not seconds[column]:
                        yield block[row], seconds[column]

    def _norm(self, statement: Statement) -> float:
        weights = (self._weight[stem] for stem in self.wording[statement].topic)
        return math.hypot(*weights) or 1.0

    def _encode_words(self, statements: Iterable[Statement]) -> None:
        words = {word for one in set(statements) for word in self.wording[one].topic.values()}
        if new := sorted(words - self._word_vectors.keys()):
            vectors = self._reading.meanings(new, self._language)
            self._word_vectors.update(zip(new, vectors, strict=True))

    def _likeness(self, first: Statement, second: Statement) -> Likeness:
        cosine = float(_vector(first) @ _vector(second))
        one, other = self.wording[first], self.wording[second]
        if not (one.topic and other.topic):
            same, left = float(one.topic == other.topic), (len(one.topic), len(other.topic))
            return Likeness(first, second, cosine, same, same, 0, left, 0, 0)
        products = self._vectors(one) @ self._vectors(other).T
        found, whole, unmatched = self._covered(one, other, products.max(1))
        found_back, whole_back, unmatched_back = self._covered(other, one, products.max(0))
        phrases = [self._weight[phrase] for phrase in one.phrases & other.phrases]
        return Likeness(
            first,
            second,
            cosine,
            found / whole,
            found_back / whole_back,
            min(found, found_back),
            (unmatched, unmatched_back),
            len(phrases),
            max(phrases, default=0),
        )

    def _vectors(self, wording: Wording) -> Floats:
        return np.array([self._word_vectors[word] for word in wording.topic.values()])

    def _covered(self, own: Wording, other: Wording, nearest: Floats) -> tuple[float, float, int]:
        """The weight of its words that the other has, that of all, and how many are left."""
        low, high = setting("unrelated_words"), setting("synonyms")
        found, whole, left = 0.0, 0.0, 0
        for stem, product in zip(own.topic, nearest.tolist(), strict=True):
            share = min(max((product - low) / (high - low), 0), 1)
            if stem in other.topic or stem in own.names:
                share = stem in other.topic  # One town is not a paraphrase of another.
            found += self._weight[stem] * share
            whole += self._weight[stem]
            left += share < setting("as_good_as_shared")
        return found, whole, left


def by_language(statements: Iterable[Statement]) -> Iterable[list[Statement]]:
    """Those that the model could read. Only vectors of one language are compared."""
    groups = defaultdict(list)
    for one in statements:
        if one.vector is not None:
            groups[one.language].append(one)
    return groups.values()


def _vector(statement: Statement) -> Floats:
    assert statement.vector is not None
    return statement.vector

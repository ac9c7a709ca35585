"""What is known of the subject of each bill, as matrices that pledges are compared with."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, chain

import numpy as np
from scipy.sparse import csr_array

from pledgetool.inference.network import Floats
from pledgetool.links.bills import Bill
from pledgetool.links.rules import pattern, plain, read_file, without_labels
from pledgetool.links.terms import frequencies, lexicon_of

Encode = Callable[[Sequence[str]], Floats]

RAREST = 1 / 5000
"""The frequency of a term that was never counted."""
_SENTENCES_A_SUBJECT = 3
"""Makes a term's frequency among subjects comparable with that among sentences."""
_LEAST_SUBJECTS = 30
"""In a shorter list of bills, two titles with one word do not make it a common word."""


@dataclass(eq=False, slots=True)
class Subject:
    """All that bills with the same title and the same passages have in common."""

    parts: list[str]
    """Of the title: each law that it names, and its purpose."""
    keywords: list[str]
    """What those laws govern."""
    passages: list[str]
    is_routine: bool
    amends: bool
    bills: list[Bill]

    @property
    def title(self) -> str:
        return " ".join(self.parts)


def subjects_of(bills: Iterable[Bill], language: str) -> list[Subject]:
    subjects: dict[object, Subject] = {}
    for bill in bills:
        title = without_labels(bill.title)
        key = title, *bill.passages
        if key not in subjects:
            parts = (
                pattern("formula").sub(" ", part).strip() for part in pattern("joint").split(title)
            )
            laws = (words for law, words in _laws(language) if law.search(title))
            subjects[key] = Subject(
                [part for part in parts if part] or [title],
                list(dict.fromkeys(chain.from_iterable(laws))),
                [one for one in bill.passages if not pattern("drafting").search(plain(one))],
                bool(pattern("routine").search(title)),
                bool(pattern("amends").search(title)),
                [],
            )
        subjects[key].bills.append(bill)
    return list(subjects.values())


@cache
def _laws(language: str) -> list[tuple[re.Pattern[str], list[str]]]:
    laws = read_file("laws").get(language, {})
    return [(re.compile(law), words.split()) for law, words in laws.items()]


class Terms:
    """Each subject's terms, and their weights: 1 for the rarest, and near 0 for the commonest."""

    def __init__(self, subjects: Sequence[Subject], language: str) -> None:
        self.lexicon = lexicon_of(language)
        terms = cache(self.lexicon.terms)
        self.parts = [[terms(part) for part in one.parts] for one in subjects]
        self.keywords = [[terms(word) for word in one.keywords] for one in subjects]
        self.passages = [[terms(passage) for passage in one.passages] for one in subjects]
        pieces = zip(self.parts, self.keywords, self.passages, strict=True)
        self.known: list[set[str]] = [set().union(*chain(*own)) for own in pieces]
        self.columns = {term: at for at, term in enumerate(sorted(set().union(*self.known)))}
        self._usual = frequencies(language)
        usual = np.array([self._usual.get(term, RAREST) for term in self.columns])
        distinct = self.matrix(list(set(map(frozenset, self.known))))
        others = (distinct.sum(0) - 1) / (distinct.shape[0] + _LEAST_SUBJECTS)
        self.weights = _rarity(np.maximum(usual, others / _SENTENCES_A_SUBJECT))

    def weighed(self, sets: Sequence[set[str]]) -> csr_array:
        """A column of weights for each set."""
        return csr_array(self.matrix(sets).multiply(self.weights).T)

    def matrix(self, sets: Sequence[Iterable[str]]) -> csr_array:
        """A row of ones for each set. Terms that no bill has are left out."""
        columns = self.columns
        rows = [[columns[term] for term in terms if term in columns] for terms in sets]
        starts = np.fromiter(accumulate(map(len, rows), initial=0), np.int32)
        indices = np.fromiter(chain.from_iterable(rows), np.int32)
        shape = len(rows), len(columns)
        return csr_array((np.ones(len(indices), np.float32), indices, starts), shape)

    def masses(self, sets: Sequence[set[str]]) -> Floats:
        """The weight of all the terms of each set, also of those that no bill has."""
        usual = np.array([self._usual.get(term, RAREST) for terms in sets for term in terms])
        owners = np.repeat(np.arange(len(sets)), [*map(len, sets)])
        return np.bincount(owners, _rarity(usual), len(sets)).astype(np.float32)


def _rarity(frequency: Floats) -> Floats:
    rarity: Floats = (np.log(np.maximum(frequency, RAREST)) / np.log(RAREST)) ** 2
    return rarity.astype(np.float32)

"""How alike two titles are: the cosine of their pairs of characters, weighted by rarity."""

from __future__ import annotations

from collections.abc import Sequence
from math import log, sqrt

import numpy as np

from .regression import Floats


class TitleIndex:
    """Compares one title with many."""

    def __init__(self, titles: Sequence[str]) -> None:
        self._size = len(titles)
        pairs = [_pairs(title) for title in titles]
        self._rows: dict[str, list[int]] = {}
        for row, own in enumerate(pairs):
            for pair in own:
                self._rows.setdefault(pair, []).append(row)
        self._weights = {pair: self._rarity(len(rows)) for pair, rows in self._rows.items()}
        self._lengths = np.array([self._length(own) for own in pairs])

    def likeness(self, title: str) -> Floats:
        """From 0 to 1, for each title of the index."""
        pairs = _pairs(title)
        shared = np.zeros(self._size)
        for pair in pairs:
            if pair in self._rows:
                shared[self._rows[pair]] += self._weights[pair]
        shared /= self._lengths * self._length(pairs)
        return shared

    def _rarity(self, count: int) -> float:
        return log((self._size + 1) / (count + 0.5)) ** 2

    def _length(self, pairs: Sequence[str]) -> float:
        unseen = self._rarity(0)
        return sqrt(sum(self._weights.get(pair, unseen) for pair in pairs)) or 1


def _pairs(title: str) -> list[str]:
    return list(dict.fromkeys(title[at : at + 2] for at in range(len(title) - 1)))

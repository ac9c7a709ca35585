"""A manifesto's totals by theme, as observed and in each bootstrap draw."""

from __future__ import annotations

import zlib
from functools import cached_property

import numpy as np

from pledgetool.core.rows import Row
from pledgetool.manifesto.codes import THEMES
from pledgetool.manifesto.positions.manifestos import Manifesto

UNSEEN_SENTENCES = 2
"""Each draw adds about so many sentences on any theme, or a few alike would look certain."""


class ThemeTotals:
    """Arrays have a column for each theme. Row 0 is observed, and the others are draws.

    The bootstrap is Bayesian: it reweights sentences rather than dropping them, so a rare theme
    never vanishes. Neighbours share a weight, because themes come in runs.
    """

    def __init__(self, manifesto: Manifesto, draws: int) -> None:
        self.manifesto = manifesto
        sentences = len(manifesto.themes)
        blocks = np.arange(sentences) // round(sentences ** (1 / 3))
        self._cells = blocks * len(THEMES) + manifesto.themes
        # Seeded by the content, so that neither names nor other inputs change the draws.
        random = np.random.default_rng(zlib.crc32(manifesto.themes.astype(np.int8).tobytes()))
        weights = random.exponential(size=(draws, blocks[-1] + 1))
        weights *= sentences / (weights * np.bincount(blocks)).sum(axis=1, keepdims=True)
        self._unseen = random.gamma(UNSEEN_SENTENCES / len(THEMES), size=(draws, len(THEMES)))
        self._weights = np.vstack([np.ones(blocks[-1] + 1), weights])

    def total(self, values: np.ndarray | None = None) -> np.ndarray:
        size = self._weights.shape[1] * len(THEMES)
        by_block = np.bincount(self._cells, values, size).reshape(-1, len(THEMES))
        # Not `@`: for products this small, starting BLAS's threads costs more than the sums.
        return np.asarray(np.einsum("db,bt->dt", self._weights, by_block))

    @cached_property
    def counts(self) -> np.ndarray:
        counts = self.total()
        counts[1:] += self._unseen
        counts[1:] *= len(self.manifesto.themes) / counts[1:].sum(axis=1, keepdims=True)
        return counts

    @cached_property
    def shares(self) -> np.ndarray:
        return np.asarray(self.counts / len(self.manifesto.themes))

    @cached_property
    def specificity(self) -> np.ndarray:
        """The specificity weight: the mean score, 1 to 7. NaN for a theme with no score."""
        scores = self.manifesto.specificity
        with np.errstate(invalid="ignore"):
            return np.asarray(self.total(np.nan_to_num(scores)) / self.total(~np.isnan(scores)))


def estimate(name: str, values: np.ndarray | None, digits: int = 4) -> Row:
    """The fields `name`, `name_low` and `name_high`, from the observed value and its draws."""
    fields: Row = dict.fromkeys([name, f"{name}_low", f"{name}_high"])
    if values is None:
        return fields
    found = [values[0]]
    if len(values) > 1:
        low, high = np.quantile(values[1:], [0.025, 0.975])
        found += [min(low, values[0]), max(high, values[0])]
    return fields | {
        key: round(float(v), digits) + 0 for key, v in zip(fields, found, strict=False)
    }

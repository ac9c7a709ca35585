"""The count-based measures: RILE, logit RILE and the first principal component."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from pledgetool.manifesto.codes import SIDES, THEMES

FEWEST_FOR_PCA = 3


def signs(sides: Mapping[str, int]) -> np.ndarray:
    return np.array([sides.get(code, 0) for code in THEMES], float)


RILE = signs(SIDES["rile"])


def rile(shares: np.ndarray) -> np.ndarray:
    """Per cent of sentences on the right, less per cent on the left."""
    return np.asarray(100 * shares @ RILE)


def logit_rile(counts: np.ndarray) -> np.ndarray:
    return log_ratio(counts @ (RILE > 0), counts @ (RILE < 0))


def log_ratio(right: np.ndarray, left: np.ndarray) -> np.ndarray:
    """With half a sentence added to each side, so that a few sentences prove little."""
    return np.asarray(np.log((right + 0.5) / (left + 0.5)))


def principal_component(shares: np.ndarray) -> np.ndarray | None:
    """Each manifesto's projection, in percentage points, signed so that it rises with RILE."""
    if len(shares) < FEWEST_FOR_PCA:
        return None
    centred = 100 * (shares - shares.mean(axis=0))
    scores = centred @ np.linalg.svd(centred, full_matrices=False).Vh[0]
    return np.asarray(-scores if scores @ rile(shares) < 0 else scores)

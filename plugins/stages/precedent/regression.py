"""Logistic regression for many voters at once: shared weights, plus each voter's own."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pledgetool.plugin import logistic

Floats = NDArray[np.float64]

_MOST_STEPS = 50
_LONGEST_STEP = 2.0  # Newton's method overshoots where a voter has never dissented
_SETTLED = 0.01


class Fit(NamedTuple):
    """The likeliest weights."""

    shared: Floats  # feature
    own: Floats  # voter x feature
    fitted: Floats  # vote x voter: the chance of each past outcome


def fit(
    features: Floats, outcomes: Floats, weights: Floats, shared_spread: Floats, own_spread: Floats
) -> Fit:
    """`features` is vote x feature; `outcomes` and `weights` are vote x voter.

    The spreads are the standard deviations of the weights' normal priors.
    """
    shared_prior, own_prior = shared_spread**-2, own_spread**-2
    shared, own = np.zeros(features.shape[1]), np.zeros((outcomes.shape[1], features.shape[1]))
    # Most votes have the same features, so their sums are taken once.
    distinct, which = np.unique(features, axis=0, return_inverse=True)
    trials, hits = np.zeros((2, len(distinct), len(own)))
    np.add.at(trials, which, weights)
    np.add.at(hits, which, weights * outcomes)
    for _ in range(_MOST_STEPS):
        chance = logistic(distinct @ (shared + own).T)
        slope = (hits - trials * chance).T @ distinct
        curve = (trials * chance * (1 - chance)).T[:, None, :] * distinct.T @ distinct
        # Voters meet only in the shared weights, so each one's block is solved apart.
        own_inverse = np.linalg.inv(curve + np.diag(own_prior))
        own_slope = slope - own * own_prior
        absorbed = curve @ own_inverse
        shared_step = np.linalg.solve(
            np.diag(shared_prior) + (curve - absorbed @ curve).sum(0),
            slope.sum(0) - shared * shared_prior - np.einsum("vij,vj->i", absorbed, own_slope),
        )
        own_step = np.einsum("vij,vj->vi", own_inverse, own_slope - curve @ shared_step)
        length = np.abs(shared_step + own_step).max(initial=0)
        damping = max(1, length / _LONGEST_STEP)
        shared += shared_step / damping
        own += own_step / damping
        if length < _SETTLED:
            break
    return Fit(shared, own, logistic(features @ (shared + own).T))

"""Finds the most probable state of a hinge-loss Markov random field."""

from __future__ import annotations

from dataclasses import dataclass, replace

import clarabel
import numpy as np
from scipy import sparse

from pledgetool.core.errors import RuleError

CENTRE = 0.5
PRIOR = 1e-4
"""A weak pull to the centre, without which the answer need not be unique."""


@dataclass(frozen=True)
class Problem:
    """Minimise the weighted sum of `max(0, targets @ y + offsets)`, some squared, on [0, 1]."""

    targets: sparse.csr_array
    offsets: np.ndarray
    weights: np.ndarray
    squared: np.ndarray


@dataclass(frozen=True)
class Solution:
    unknowns: np.ndarray
    forces: np.ndarray
    """The slope of each ground rule's loss."""


def solve(problem: Problem) -> Solution:
    """As a quadratic programme, with a slack variable for each hinge."""
    hinges, unknowns = problem.targets.shape
    squared, weights = problem.squared, problem.weights
    slack, own = sparse.eye_array(hinges, format="csr"), sparse.eye_array(unknowns)
    constraints = sparse.block_array(
        [[problem.targets, -slack], [None, -slack[~squared]], [own, None], [-own, None]],
        format="csc",
    )
    limits = [-problem.offsets, np.zeros((~squared).sum()), np.ones(unknowns), np.zeros(unknowns)]
    quadratic = 2 * np.concatenate([np.full(unknowns, PRIOR), weights * squared])
    linear = np.concatenate([np.full(unknowns, -2 * PRIOR * CENTRE), weights * ~squared])
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.max_threads = 1
    settings.tol_gap_abs = settings.tol_gap_rel = 1e-11
    result = clarabel.DefaultSolver(
        sparse.diags_array(quadratic, format="csc"),
        linear,
        constraints,
        np.concatenate(limits),
        [clarabel.NonnegativeConeT(constraints.shape[0])],
        settings,
    ).solve()
    if result.status not in (clarabel.SolverStatus.Solved, clarabel.SolverStatus.AlmostSolved):
        raise RuleError(f"the solver stopped ({result.status}). Bring the rules' weights closer")
    return Solution(np.clip(result.x[:unknowns], 0, 1), np.array(result.z[:hinges]))


def descend(problem: Problem, start: np.ndarray, tolerance: float = 1e-9) -> np.ndarray:
    """The same minimum by L-BFGS-B, where every hinge is squared.

    The offsets may have several columns. Each is a problem, and gets a column of the result.
    """
    from scipy.optimize import Bounds, minimize

    offsets = problem.offsets if problem.offsets.ndim > 1 else problem.offsets[:, None]
    shape = (len(start), offsets.shape[1])
    weighted = problem.targets.T * problem.weights
    # Where an unknown's rules have small weights, so has its gradient: scale that away.
    scale = np.sqrt(PRIOR + abs(weighted).sum(axis=1)).repeat(shape[1])

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        unknowns = (scaled / scale).reshape(shape)
        distances = np.maximum(problem.targets @ unknowns + offsets, 0)
        hinges = np.einsum("r,rd,rd->", problem.weights, distances, distances)
        gradient = 2 * (weighted @ distances + PRIOR * (unknowns - CENTRE))
        return hinges + PRIOR * ((unknowns - CENTRE) ** 2).sum(), gradient.ravel() / scale

    found = minimize(
        loss,
        start.repeat(shape[1]) * scale,
        jac=True,
        method="L-BFGS-B",
        bounds=Bounds(0, scale),
        options={"gtol": tolerance, "ftol": 0, "maxcor": 5},
    )
    return np.reshape(found.x / scale, (len(start), *problem.offsets.shape[1:]))


def solve_draws(problem: Problem, start: np.ndarray) -> np.ndarray:
    """For a column of offsets in each bootstrap draw. These need only a few digits."""
    if problem.squared.all():
        return descend(problem, start, 1e-4)
    return np.transpose(
        [solve(replace(problem, offsets=one)).unknowns for one in problem.offsets.T]
    )

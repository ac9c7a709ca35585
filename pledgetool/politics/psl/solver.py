"""Finds the most probable state of a hinge-loss Markov random field."""

from __future__ import annotations

from dataclasses import dataclass

import clarabel
import numpy as np
from scipy import sparse

from pledgetool.errors import RuleError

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
    """The same minimum by L-BFGS-B, where every hinge is squared. Quick from a nearby start."""
    from scipy.optimize import Bounds, minimize

    transposed = problem.targets.T
    # Where an unknown's rules have small weights, so has its gradient: scale that away.
    scale = np.sqrt(PRIOR + abs(transposed) @ problem.weights)

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        away = scaled / scale - CENTRE
        distances = np.maximum(problem.targets @ (scaled / scale) + problem.offsets, 0)
        weighted = problem.weights * distances
        gradient = 2 * (transposed @ weighted + PRIOR * away)
        return (weighted * distances).sum() + PRIOR * (away**2).sum(), gradient / scale

    found = minimize(
        loss,
        start * scale,
        jac=True,
        method="L-BFGS-B",
        bounds=Bounds(0, scale),
        options={"gtol": tolerance, "ftol": 0},
    )
    return np.asarray(found.x / scale)


def solve_near(problem: Problem, start: np.ndarray) -> np.ndarray:
    """For a bootstrap draw, which needs only a few digits."""
    return descend(problem, start, 1e-4) if problem.squared.all() else solve(problem).unknowns

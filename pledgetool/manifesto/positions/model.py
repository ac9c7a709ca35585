"""The PSL model of some manifestos under one setting."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from functools import cached_property

import numpy as np

from pledgetool.core.rows import Row
from pledgetool.manifesto.codes import THEMES
from pledgetool.manifesto.positions.predicates import Evidence
from pledgetool.manifesto.positions.psl.grounding import Field
from pledgetool.manifesto.positions.psl.program import DIMENSIONS, TARGETS, Setting
from pledgetool.manifesto.positions.psl.solver import CENTRE, PRIOR, Problem, solve, solve_draws

WIDTH = len(TARGETS)
HINGES_AT_ONCE = 200_000
SMALLEST_PULL = 5e-5


class PositionModel:
    def __init__(self, field: Field, setting: Setting) -> None:
        self.field = field
        weights = field.weights(setting)
        self.rows = np.flatnonzero(weights)
        self.problem = Problem(
            field.targets[self.rows],
            field.offsets()[self.rows],
            weights[self.rows],
            field.squared()[self.rows],
        )
        self.solution = solve(self.problem)

    @property
    def positions(self) -> np.ndarray:
        """A row for each manifesto, and a column for each target."""
        return self.solution.unknowns.reshape(-1, WIDTH)

    def with_draws(self) -> np.ndarray:
        """The positions, then those of each bootstrap draw, along a last axis."""
        found = [self.solution.unknowns]
        step = 1 + HINGES_AT_ONCE // (1 + len(self.rows))
        for draw in range(1, self.field.values.shape[1], step):
            offsets = self.field.offsets(slice(draw, draw + step))[self.rows]
            found.append(solve_draws(replace(self.problem, offsets=offsets), found[0]))
        return np.column_stack(found).reshape(*self.positions.shape, -1)

    def informed(self) -> np.ndarray:
        """Which positions rest on the manifesto's own content."""
        touched = self.problem.targets.astype(bool).astype(int)
        alone = touched.sum(axis=1) == 1
        informed = (touched.T @ alone > 0).reshape(-1, WIDTH)
        informed[:, 0] = informed.any(axis=1) & (touched.sum(axis=0)[::WIDTH] > 0)
        return np.asarray(informed)

    def groups(self, manifesto: int) -> list[str]:
        """The groups with a rule that applies to it."""
        numbers = np.unique(self.field.rule_numbers[self.rows[self._touching[manifesto]]])
        return list(dict.fromkeys(self.field.rules[number].group.id for number in numbers))

    def explain(self, manifesto: int, evidence: Evidence) -> Row:
        """Splits the position's distance from the centre among rules, and among themes.

        At the solution each strained rule acts as a spring, so the position is linear in where
        the springs are anchored. Other manifestos stay where the solution has them.
        """
        rows = self._touching[manifesto]
        own = slice(manifesto * WIDTH, (manifesto + 1) * WIDTH)
        targets = self.problem.targets[rows]
        slopes = targets[:, own].toarray()
        strain = targets @ self.solution.unknowns + self.problem.offsets[rows]
        stiffness = np.where(
            self.problem.squared[rows],
            2 * self.problem.weights[rows] * (strain > 0),
            self.solution.forces[rows] / np.maximum(strain, 1e-7),
        )
        curvature = (slopes.T * stiffness) @ slopes + 2 * PRIOR * np.eye(WIDTH)
        influence = -np.linalg.solve(curvature, slopes.T * stiffness)
        at_centre = strain - slopes @ (self.solution.unknowns[own] - CENTRE)
        by_rule = np.bincount(self.field.rule_numbers[self.rows[rows]], influence[0] * at_centre)
        through = influence @ self.field.observed[self.rows[rows]]
        by_theme = np.zeros((WIDTH, len(THEMES)))
        for observation in evidence.parts.keys() & np.flatnonzero(through.any(axis=0)).tolist():
            by_theme += np.outer(through[:, observation], evidence.parts[observation])
        on_dimensions = (by_theme[1:].T.round(4) + 0).tolist()
        themes = [
            {"theme": theme.code, "theme_name": theme.name, "share": round(float(share), 4)}
            | {f"{name}_pull": pull for name, pull in zip(DIMENSIONS, pulls, strict=True)}
            for theme, share, pulls in zip(
                THEMES.values(), evidence.shares[manifesto], on_dimensions, strict=True
            )
        ]
        rules = [
            {"rule": rule.id, "group": rule.group.id, "description": rule.group.description}
            for rule in self.field.rules
        ]
        return {"themes": _strongest(themes, by_theme[0]), "rules": _strongest(rules, by_rule)}

    @cached_property
    def _touching(self) -> dict[int, np.ndarray]:
        rows: dict[int, set[int]] = defaultdict(set)
        for row, column in np.transpose(self.problem.targets.nonzero()).tolist():
            rows[column // WIDTH].add(row)
        return {n: np.array(sorted(rows[n]), int) for n in range(len(self.positions))}


def _strongest(items: list[Row], pulls: np.ndarray) -> list[Row]:
    order = np.argsort(-abs(pulls), kind="stable")
    return [
        items[n] | {"pull": round(float(pulls[n]), 4)}
        for n in order
        if abs(pulls[n]) > SMALLEST_PULL
    ]

from dataclasses import replace

import numpy as np
import pytest
from scipy import optimize, sparse

from pledgetool.core.errors import RuleError
from pledgetool.manifesto.positions.model import PositionModel
from pledgetool.manifesto.positions.psl.grounding import Atoms, ground
from pledgetool.manifesto.positions.psl.rulefile import parse_program
from pledgetool.manifesto.positions.psl.solver import PRIOR, Problem, descend, solve, solve_draws


def random_problem(seed, squared_share):
    random = np.random.default_rng(seed)
    targets = random.choice([-1.0, 0, 0, 0, 1], (30, 6))
    offsets, weights = random.uniform(-1, 1, 30), random.uniform(0.1, 3, 30)
    return Problem(sparse.csr_array(targets), offsets, weights, random.random(30) < squared_share)


def loss(problem, unknowns):
    distances = np.maximum(problem.targets @ unknowns + problem.offsets, 0)
    hinges = problem.weights @ distances ** (1 + problem.squared)
    return hinges + PRIOR * ((unknowns - 0.5) ** 2).sum()


@pytest.mark.parametrize("seed", range(5))
def test_clarabel_agrees_with_l_bfgs_b(seed):
    problem, centre = random_problem(seed, 1), np.full(6, 0.5)
    assert solve(problem).unknowns == pytest.approx(descend(problem, centre), abs=1e-5)


@pytest.mark.parametrize("squared_share", [1, 0.5])
def test_draws_solved_together_match_those_solved_apart(squared_share):
    problem = random_problem(0, squared_share)
    offsets = problem.offsets[:, None] + np.random.default_rng(0).normal(0, 0.2, (30, 4))
    apart = [solve(replace(problem, offsets=column)).unknowns for column in offsets.T]
    together = solve_draws(replace(problem, offsets=offsets), solve(problem).unknowns)
    assert together == pytest.approx(np.transpose(apart), abs=1e-3)


@pytest.mark.parametrize("seed", range(5))
def test_clarabel_agrees_with_highs_on_linear_hinges(seed):
    problem = random_problem(seed, 0)
    other = optimize.linprog(
        np.r_[np.zeros(6), problem.weights],
        np.c_[problem.targets.toarray(), -np.eye(30)],
        -problem.offsets,
        bounds=[(0, 1)] * 6 + [(0, None)] * 30,
    )
    assert loss(problem, solve(problem).unknowns) == pytest.approx(other.fun, abs=2 * PRIOR)


@pytest.mark.parametrize("seed", range(3))
def test_no_step_improves_on_mixed_hinges(seed):
    problem = random_problem(seed, 0.5)
    best = solve(problem).unknowns
    nearby = (best + np.random.default_rng(0).normal(0, 0.01, (300, 6))).clip(0, 1)
    assert min(loss(problem, point) for point in nearby) >= loss(problem, best) - 1e-9


def solved(rules, facts):
    program = parse_program(f'format 1\ngroup G "" weight 1\n{rules}', "my.psl")
    return PositionModel(ground(program.rules, facts), program.setting()).positions[:, 0]


def test_grounding_gives_the_answer_worked_by_hand():
    facts = Atoms(3, 0)
    facts.add("Specw", (0, "401"), np.array(0.9))
    facts.add("Share", (0, "401"), np.array(0.9))
    facts.add("Specw", (0, "504"), np.array(0.6))
    facts.add("PreviousManifesto", (1, 0))
    rules = """
rule right 3: Specw(X, "401") & Share(X, "401") -> pos(X) ^2
rule left 1: Specw(X, "504") -> ~pos(X) ^2
rule same 1: PreviousManifesto(X, T) & pos(T) <-> pos(X) ^2
"""
    # 3 (0.8 - y)² + (y - 0.4)² is least at 0.7. The third manifesto has only the prior.
    assert solved(rules, facts) == pytest.approx([0.7, 0.7, 0.5], abs=1e-3)


def test_a_rule_that_pairs_everything_is_refused():
    with pytest.raises(RuleError, match=r"line 3 \(rule all\): it applies in more than"):
        solved("rule all 1: pos(X) & ~pos(Y) -> socpos(Y)", Atoms(1500, 0))

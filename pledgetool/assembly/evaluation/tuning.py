"""Chooses the thresholds of the stage `bill_names` by cross-validation over sessions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from pledgetool.assembly.history import History, NameHabits
from pledgetool.assembly.history.names import Clue
from pledgetool.assembly.packs import Pack
from pledgetool.core.rows import Row

Thresholds = Mapping[str, float]


class _Case(NamedTuple):
    """A held-out stance, and what the other sessions say about its bill's name."""

    session: str
    opposed: bool
    clues: frozenset[Clue]


def tune(history: History, by: str, pack: Pack) -> Iterator[Row]:
    """For each family of titles: the pack's thresholds, the best ones, and the gain to expect."""
    options = pack.setting("habits.names.grid")
    grid = [dict(zip(options, each, strict=True)) for each in product(*options.values())]
    for family, cases in _cases(history, by, pack).items():
        current = dict(pack.setting(f"habits.names.{family}"))
        # The pack's own come first, so that they win a tie.
        candidates = [current, *grid]
        wrong = [_wrong_by_session(cases, thresholds) for thresholds in candidates]
        best = min(range(len(candidates)), key=lambda at: wrong[at].total())
        # The best on all sessions flatters itself: so score each by what the others would choose.
        fair = sum(
            min(wrong, key=lambda errors: errors.total() - errors[session])[session]
            for session in history.sessions()
        )
        for name, thresholds, errors in (
            ("current", current, wrong[0].total()),
            ("best", candidates[best], wrong[best].total()),
            ("chosen without each session", {}, fair),
        ):
            yield {
                "section": "tuning",
                "name": name,
                "titles": family,
                **{key: thresholds.get(key) for key in current},
                "cells": cases.total(),
                "wrong": errors,
                "accuracy": round(1 - errors / cases.total(), 4),
            }


def _cases(history: History, by: str, pack: Pack) -> dict[str, Counter[_Case]]:
    cases: dict[str, Counter[_Case]] = {}
    for session, own, others in history.folds():
        habits = NameHabits(others)
        for vote in own.votes:
            if not vote.title or vote.question != "bill":
                continue
            family = cases.setdefault(habits.family(vote.title), Counter())
            for voter, opposed in vote.opposed.items():
                if voter.kind == by:
                    family[_Case(session, opposed, _telling(habits.clues(vote.title, voter)))] += 1
    return cases


def _telling(clues: Iterator[Clue]) -> frozenset[Clue]:
    """Only the counts matter here, and only where some clue could give `against`."""
    counts = frozenset(clue._replace(title="", words="") for clue in clues)
    could = any(clue.stance == "against" and clue.record.chance > 0.5 for clue in counts)
    return counts if could else frozenset()


def _wrong_by_session(cases: Counter[_Case], thresholds: Thresholds) -> Counter[str]:
    """A cell with no verdict counts as `for`, as in the paper."""
    wrong: Counter[str] = Counter()
    for (session, opposed, clues), count in cases.items():
        sides = {clue.stance for clue in clues if clue.holds(thresholds)}
        if (sides == {"against"}) != opposed:
            wrong[session] += count
    return wrong

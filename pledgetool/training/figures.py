"""The figures that each kind of label gives, from the rows of `score` or `themes`."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from pledgetool.core.rows import Row
from pledgetool.manifesto.codes import THEMES
from pledgetool.manifesto.scores.subjects import NO_SUBJECT
from pledgetool.training import metrics
from pledgetool.training.examples import Example

Figures = dict[str, float]


def figures(examples: Sequence[Example], rows: Sequence[Row]) -> Figures:
    """Each measure, on the examples that have its label and the rows that have its field."""
    found: Figures = {}
    for label, field, measure in _MEASURES:
        pairs = [
            (true, row)
            for example, row in zip(examples, rows, strict=True)
            if (true := getattr(example, label)) is not None and row.get(field) is not None
        ]
        if pairs:
            found |= measure([true for true, _ in pairs], [row for _, row in pairs])
    return found


def _levels(levels: list[int], rows: list[Row]) -> Figures:
    return metrics.ordinal_metrics(levels, [row["specificity"] for row in rows])


def _pledges(truths: list[bool], rows: list[Row]) -> Figures:
    error = metrics.calibration_error(truths, [row["p_pledge"] for row in rows])
    return _yes_or_no("pledge", truths, rows) | {"calibration_error": error}


def _yes_or_no(name: str, truths: list[bool], rows: list[Row]) -> Figures:
    chances = np.array([row[f"p_{name}"] for row in rows])
    return {
        f"{name}_auc": metrics.auc(truths, chances),
        f"{name}_f1": metrics.macro_f1(truths, chances >= 0.5),
    }


def _themes(true: list[str], rows: list[Row]) -> Figures:
    found = [row["theme"] for row in rows]
    right = np.equal(true, found)
    domains = [THEMES[a].domain == THEMES[b].domain for a, b in zip(true, found, strict=True)]
    return {
        "accuracy": float(right.mean()),
        "macro_f1": metrics.macro_f1(true, found),
        "domain_accuracy": float(np.mean(domains)),
        "calibration_error": metrics.calibration_error(right, [row["p_theme"] for row in rows]),
    }


def _subjects(true: list[str], rows: list[Row]) -> Figures:
    found = [row["subject"] or NO_SUBJECT for row in rows]
    has_subjects = set(found) != {NO_SUBJECT}
    return {"subject_accuracy": float(np.equal(true, found).mean())} if has_subjects else {}


_MEASURES: list[tuple[str, str, Callable[[list[Any], list[Row]], Figures]]] = [
    ("level", "specificity", _levels),
    ("is_pledge", "p_pledge", _pledges),
    ("testable", "p_testable", lambda truths, rows: _yes_or_no("testable", truths, rows)),
    ("theme", "theme", _themes),
    ("subject", "theme", _subjects),
]

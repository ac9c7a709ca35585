"""Do counts or specificity better predict what a party's voters care about?"""

from __future__ import annotations

from collections.abc import Collection, Sequence

import numpy as np

from pledgetool.core.errors import InputError
from pledgetool.core.rows import Row
from pledgetool.manifesto.positions.manifestos import Manifesto, stamp
from pledgetool.manifesto.positions.totals import ThemeTotals

FEWEST_MANIFESTOS = 6
LEVEL = 0.05
"""Shared among the areas, since each is another chance of a fluke."""
PENALTIES = np.logspace(-2, 3, 11)
"""As multiples of the features' total variance."""
_FIGURES = (
    "loglik_counts",
    "loglik_specificity",
    "loo_counts",
    "loo_specificity",
    "loo_mean",
    "p_value",
)


def regression_rows(
    matched: Sequence[tuple[Manifesto, dict[str, float]]], areas: Collection[str]
) -> list[Row]:
    if not matched:
        raise InputError(
            "no manifesto has the party and year of a survey row on one of the areas. "
            "Give the manifestos `party` and `year` fields, spelt as in the survey"
        )
    tallies = [ThemeTotals(manifesto, 0) for manifesto, _ in matched]
    counts = np.array([tally.shares[0] for tally in tallies])
    # Silence on a theme pledges nothing, which is level 1.
    specificity = np.nan_to_num([tally.specificity[0] for tally in tallies], nan=1)
    scored = np.array([not np.isnan(manifesto.specificity).all() for manifesto, _ in matched])
    made_by = stamp(manifesto for manifesto, _ in matched)
    rows = []
    for area in areas:
        answers = np.array([answers.get(area, np.nan) for _, answers in matched])
        asked = scored & ~np.isnan(answers)
        figures = compare(counts[asked], specificity[asked], answers[asked], LEVEL / len(areas))
        rows.append({"area": area, "manifestos": int(asked.sum()), **figures, "made_by": made_by})
    return rows


def compare(counts: np.ndarray, specificity: np.ndarray, answers: np.ndarray, level: float) -> Row:
    size = len(answers)
    if size < FEWEST_MANIFESTOS or not np.ptp(answers):
        cause = "The survey's figures do not vary"
        if size < FEWEST_MANIFESTOS:
            cause = f"It takes {FEWEST_MANIFESTOS} scored manifestos with survey figures"
        return dict.fromkeys(_FIGURES) | {
            "better": None,
            "verdict": f"{cause}, so the data cannot tell counts and specificity apart.",
        }
    features = {"counts": counts, "specificity": specificity}
    errors = {name: _left_out_errors(values, answers) ** 2 for name, values in features.items()}
    of_mean = ((answers - answers.mean()) * size / (size - 1)) ** 2
    p_value = _paired_test(errors["counts"], errors["specificity"])
    figures = [
        *(_log_likelihood(values, answers) for values in features.values()),
        *(np.sqrt(squares.mean()) for squares in (*errors.values(), of_mean)),
        p_value,
    ]
    lower = min(errors, key=lambda name: errors[name].mean())
    useful = errors[lower].mean() < of_mean.mean()
    better = lower if useful and p_value < level else None
    verdict = (
        f"The model from {better} predicts better."
        if better
        else "The data cannot tell counts and specificity apart."
    )
    if not (useful and _paired_test(errors[lower], of_mean) < level):
        verdict += " Neither clearly beats guessing the mean."
    rounded = {name: round(float(x), 3) for name, x in zip(_FIGURES, figures, strict=True)}
    return rounded | {"better": better, "verdict": verdict}


def _predict(features: np.ndarray, answers: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Ridge regression, with the penalty that has the least leave-one-out error on `features`."""
    centre, mean = features.mean(axis=0), answers.mean()
    left, singular, right = np.linalg.svd(features - centre, full_matrices=False)
    variance = (singular**2).sum() / len(answers) or 1.0
    gains = singular / (singular**2 + variance * PENALTIES[:, None])
    projected = left.T @ (answers - mean)
    residuals = answers - mean - (gains * singular * projected) @ left.T
    leverage = (gains * singular) @ (left**2).T + 1 / len(answers)
    best = ((residuals / (1 - leverage)) ** 2).sum(axis=1).argmin()
    return np.asarray(mean + (new - centre) @ right.T @ (gains[best] * projected))


def _left_out_errors(features: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """The penalty, too, is chosen without the manifesto that is left out."""
    others = ~np.eye(len(answers), dtype=bool)
    predicted = [
        _predict(features[kept], answers[kept], new)
        for kept, new in zip(others, features, strict=True)
    ]
    return np.asarray(np.array(predicted) - answers)


def _log_likelihood(features: np.ndarray, answers: np.ndarray) -> float:
    variance = ((_predict(features, answers, features) - answers) ** 2).mean()
    return float(-len(answers) / 2 * (np.log(2 * np.pi * variance) + 1))


def _paired_test(first: np.ndarray, second: np.ndarray) -> float:
    """The two-sided p-value of a paired t-test."""
    from scipy.special import stdtr

    differences = first - second
    error = differences.std(ddof=1) / np.sqrt(len(differences))
    return (
        float(2 * stdtr(len(first) - 1, -abs(differences.mean()) / error)) if error > 1e-12 else 1.0
    )

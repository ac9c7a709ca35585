"""Measures of a model's predictions. One that the data leaves undefined is NaN.

They use SciPy alone, since `eval` must run without the `train` extra.
"""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

CALIBRATION_BINS = 10


def mae(levels: ArrayLike, scores: ArrayLike) -> float:
    """Mean absolute error."""
    return float(np.abs(np.subtract(scores, levels)).mean())


def mmae(levels: ArrayLike, scores: ArrayLike) -> float:
    """Mean absolute error of each true level that occurs, averaged over those levels."""
    errors = np.abs(np.subtract(scores, levels))
    return float(np.mean([errors[np.equal(levels, level)].mean() for level in np.unique(levels)]))


def spearman(levels: ArrayLike, scores: ArrayLike) -> float:
    """Spearman's rank correlation."""
    if np.ptp(levels) == 0 or np.ptp(scores) == 0:
        return math.nan
    return float(stats.spearmanr(levels, scores).statistic)


def ordinal_metrics(levels: ArrayLike, scores: ArrayLike) -> dict[str, float]:
    """MMAE, MAE and Spearman, all from the same scores."""
    return {
        "mmae": mmae(levels, scores),
        "mae": mae(levels, scores),
        "spearman": spearman(levels, scores),
    }


def auc(truths: ArrayLike, scores: ArrayLike) -> float:
    """Area under the ROC curve: the chance that a true case outscores a false one."""
    true, values = np.asarray(truths, dtype=bool), np.asarray(scores)
    if true.all() or not true.any():
        return math.nan
    wins = stats.mannwhitneyu(values[true], values[~true], method="asymptotic").statistic
    return float(wins / (true.sum() * (~true).sum()))


def macro_f1(true: ArrayLike, found: ArrayLike) -> float:
    """F1 of each true class that occurs, averaged over those classes."""
    classes = np.union1d(np.asarray(true), np.asarray(found))
    counts = stats.contingency.crosstab(true, found, levels=(classes, classes)).count
    return float((2 * counts.diagonal() / (counts.sum(0) + counts.sum(1)))[counts.any(1)].mean())


def calibration_error(truths: ArrayLike, chances: ArrayLike) -> float:
    """Expected calibration error, over bins of equal width."""
    errors = np.subtract(chances, truths, dtype=float)
    gaps = stats.binned_statistic(chances, errors, "sum", CALIBRATION_BINS, (0, 1)).statistic
    return float(np.abs(gaps).sum() / len(errors))

"""Fits the few numbers that turn an exported model's logits into results."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import optimize, special
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from pledgetool.inference.folder import Parts
from pledgetool.inference.neighbours import neighbour_table, places_in_stream
from pledgetool.inference.network import ExportedNetwork, Floats
from pledgetool.manifesto.scores.levels import Calibration, Line, pledge_log_odds
from pledgetool.training.corpora import in_order
from pledgetool.training.examples import Example, as_sentences, texts_of
from pledgetool.training.metrics import mae, mmae
from pledgetool.training.splits import Split
from pledgetool.training.tasks import CLASSES, LEVEL, MEANING, TESTABLE

# A coarse grid: validation sets are small, and a sharper curve would tie most scores at 1.
_SHARPNESS = np.arange(1, 2.6, 0.25)
_TILT = np.arange(-0.2, 0.45, 0.1)
_MAE_WEIGHT = 0.8
# Test sentences leave gaps among the validation context, which are closed up.
_WIDEST_GAP = 4
_LEAST_SLOPE = 0.1


def calibrate(parts: Parts, tasks: Sequence[str], split: Split) -> dict[str, dict[str, Any]]:
    """The settings of each output of a model with these parts, from the validation sentences."""
    wanted, documents = set(split.validation), {example.doc_id for example in split.validation}
    examples = in_order([*wanted, *(one for one in split.train if one.doc_id in documents)])
    settings: dict[str, dict[str, Any]] = {}
    for task, logits in zip(tasks, logits_of(parts, examples), strict=True):
        if task == MEANING:
            settings[task] = {}
            continue
        classes = list(CLASSES[task])
        labels = [getattr(one, task) if one in wanted else None for one in examples]
        rows = [row for row, label in enumerate(labels) if label in classes]
        true, logits = np.array([classes.index(labels[row]) for row in rows]), logits[rows]
        if task == LEVEL:
            settings[task] = asdict(calibrate_levels(logits, true + 1))
        elif task == TESTABLE:
            settings[task] = asdict(fit_line(logits[:, 1] - logits[:, 0], true))
        else:
            settings[task] = {"codes": classes, "temperature": fit_temperature(logits, true)}
    return settings


def logits_of(parts: Parts, examples: Sequence[Example]) -> list[Floats]:
    """Each output of an exported model, for the examples among their neighbours."""
    network = ExportedNetwork(parts)
    sums, sizes = network.encode(texts_of(examples))
    places = places_in_stream(as_sentences(examples, _WIDEST_GAP))
    return network.head(sums / sizes, neighbour_table(places))


def calibrate_levels(logits: Floats, levels: NDArray[np.int64]) -> Calibration:
    """Make `p_pledge` likeliest, and then a weighted sum of the score's MMAE and MAE least.

    MMAE alone gains from calling too much a pledge, and MAE alone from calling too little one.
    """

    def error(calibration: Calibration) -> float:
        scores = calibration.specificity(logits)
        return mmae(levels, scores) + _MAE_WEIGHT * mae(levels, scores)

    line = fit_line(pledge_log_odds(logits), levels > 1)
    grid = product(_SHARPNESS.round(3).tolist(), _TILT.round(3).tolist())
    return min((Calibration.around(line, *point) for point in grid), key=error)


def fit_line(odds: NDArray[np.floating], truths: ArrayLike) -> Line:
    """The line through the log-odds under which the truths are likeliest."""
    if len(np.unique(truths)) < 2:
        return Line()
    fitted = LogisticRegression().fit(odds[:, None], truths)
    slope, intercept = max(fitted.coef_.item(), _LEAST_SLOPE), fitted.intercept_.item()
    return Line(round(slope, 4), round(intercept, 4))


def fit_temperature(logits: Floats, classes: NDArray[np.int64]) -> float:
    """The temperature under which the true classes are likeliest."""
    if not len(classes):
        return 1.0

    def loss(temperature: float) -> float:
        chances = special.softmax(logits.astype(float) / temperature, axis=1)
        return float(log_loss(classes, chances, labels=range(logits.shape[1])))

    return round(float(optimize.minimize_scalar(loss, bounds=(0.2, 5)).x), 4)

"""Fits the few numbers that turn an exported model's logits into results."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special

from pledgetool.core.errors import InputError
from pledgetool.core.hooks import Sentence
from pledgetool.inference.folder import ModelFolder
from pledgetool.inference.model import Floats, Model
from pledgetool.manifesto.codes import THEMES
from pledgetool.manifesto.scores.levels import Calibration, pledge_log_odds
from pledgetool.training.corpora import in_order
from pledgetool.training.examples import Example, levels_of, places_of
from pledgetool.training.metrics import mae, mmae
from pledgetool.training.splits import Split

# A coarse grid: validation sets are small, and a sharper curve would tie most scores at 1.
_SHARPNESS = np.arange(1, 2.6, 0.25)
_SHIFT = np.arange(-1, 2.1, 0.125)
_TILT = np.arange(-0.2, 0.45, 0.1)
_MAE_WEIGHT = 0.8
# Test sentences leave gaps among the validation context, which are closed up.
_WIDEST_GAP = 4


def specificity_settings(parts: Mapping[str, bytes], split: Split) -> dict[str, Any]:
    """The settings of a specificity model with these parts."""
    judged, logits = _validation_logits(parts, split.validation, split.train, lead_ins=True)
    return asdict(calibrate_levels(logits, levels_of(judged)))


def theme_settings(parts: Mapping[str, bytes], split: Split) -> dict[str, Any]:
    """The settings of a theme model with these parts."""
    codes = list(THEMES)
    coded = [example for example in split.validation if example.theme in THEMES]
    judged, logits = _validation_logits(parts, coded, split.train, lead_ins=False)
    classes = [codes.index(str(example.theme)) for example in judged]
    return {"codes": codes, "temperature": fit_temperature(logits, classes)}


def _validation_logits(
    parts: Mapping[str, bytes],
    validation: Sequence[Example],
    context: Sequence[Example],
    *,
    lead_ins: bool,
) -> tuple[list[Example], Floats]:
    """The validation sentences that the model can judge, and its logits for them in context."""
    wanted, documents = set(validation), {example.doc_id for example in validation}
    examples = in_order([*validation, *(one for one in context if one.doc_id in documents)])
    follows = np.diff(places_of(examples), prepend=0) <= _WIDEST_GAP
    sentences = [
        Sentence(one.text, {}, one.doc_id, "", bool(follow), lead_in=one.lead_in)
        for one, follow in zip(examples, follows, strict=True)
    ]
    judgement = Model(ModelFolder("", parts, {})).judge(sentences, lead_ins=lead_ins)
    judged = [one for one, reason in zip(examples, judgement.reasons, strict=True) if not reason]
    rows = [row for row, example in enumerate(judged) if example in wanted]
    if not rows:
        raise InputError("no validation sentence is English, so the model cannot be calibrated")
    return [judged[row] for row in rows], judgement.logits[rows]


def calibrate_levels(logits: Floats, levels: NDArray[np.int64]) -> Calibration:
    """Make a weighted sum of the score's MMAE and MAE least, and `p_pledge` likeliest.

    MMAE alone gains from calling too much a pledge, and MAE alone from calling too little one.
    """

    def error(calibration: Calibration) -> float:
        scores = calibration.specificity(logits)
        return mmae(levels, scores) + _MAE_WEIGHT * mae(levels, scores)

    grid = product(*(axis.round(3).tolist() for axis in (_SHARPNESS, _SHIFT, _TILT)))
    best = min((Calibration(*point) for point in grid), key=error)
    odds, signs = pledge_log_odds(logits), np.where(levels > 1, 1, -1)
    slope, intercept = _likeliest(
        lambda line: special.log_expit(signs * (line[0] * odds + line[1])),
        start=[1.0, 0.0],
        bounds=[(0.1, 5), (-5, 5)],
    )
    return replace(best, pledge_slope=slope, pledge_intercept=intercept)


def fit_temperature(logits: Floats, classes: Sequence[int]) -> float:
    """The temperature under which the true classes are likeliest."""
    rows, exact = np.arange(len(logits)), logits.astype(float)
    (temperature,) = _likeliest(
        lambda point: special.log_softmax(exact / point[0], axis=1)[rows, classes],
        start=[1.0],
        bounds=[(0.2, 5)],
    )
    return temperature


def _likeliest(
    log_chances: Callable[[NDArray[np.float64]], NDArray[np.float64]],
    start: list[float],
    bounds: list[tuple[float, float]],
) -> list[float]:
    found = optimize.minimize(lambda point: -log_chances(point).sum(), start, bounds=bounds)
    return [round(float(value), 4) for value in found.x]

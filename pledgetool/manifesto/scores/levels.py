"""From a model's outputs for levels to the numbers that users get."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pledgetool.core.hooks import Sentence
from pledgetool.core.odds import logistic
from pledgetool.core.rows import Row
from pledgetool.inference.folder import ModelFolder
from pledgetool.inference.judging import Judgement
from pledgetool.inference.network import Floats, softmax
from pledgetool.manifesto.scores.judged import SentenceModel
from pledgetool.manifesto.scores.words import word_spans

_DIGITS = 4
CATEGORIES = (
    "not a pledge",
    "rhetorical pledge",
    "general pledge",
    "continuity pledge",
    "goal pledge",
    "action pledge",
    "detailed pledge",
)
LEVELS = np.arange(1, len(CATEGORIES) + 1)


@dataclass(frozen=True)
class Line:
    """Calibrates the log-odds of a yes or a no."""

    slope: float = 1.0
    intercept: float = 0.0

    def chances(self, logits: Floats) -> NDArray[np.float64]:
        """The chance of the second of two classes."""
        odds = np.subtract(logits[:, 1], logits[:, 0], dtype=np.float64)
        return logistic(self.slope * odds + self.intercept)


@dataclass(frozen=True)
class Calibration:
    """Fitted on validation sentences. The defaults leave the logits as they are."""

    #: For the distribution: multiplies the log-odds of a pledge, adds to them, and favours the
    #: higher levels among pledges.
    sharpness: float = 1.0
    shift: float = 0.0
    tilt: float = 0.0
    #: For `p_pledge`: a line through the same log-odds.
    pledge_slope: float = 1.0
    pledge_intercept: float = 0.0

    @classmethod
    def around(cls, pledge: Line, sharpening: float, tilt: float) -> Self:
        """One whose distribution calls a sentence a pledge exactly where `p_pledge` does."""
        slope, intercept = pledge.slope, pledge.intercept
        return cls(sharpening * slope, sharpening * intercept, tilt, slope, intercept)

    def probs(self, logits: Floats) -> NDArray[np.float64]:
        """The distribution over the levels, whose mean is the score."""
        pledge = logistic(self.sharpness * pledge_log_odds(logits) + self.shift)[:, None]
        return np.hstack([1 - pledge, pledge * softmax(logits[:, 1:] + self.tilt * LEVELS[1:])])

    def specificity(self, logits: Floats) -> NDArray[np.float64]:
        """The expected level."""
        return np.asarray((self.probs(logits) * LEVELS).sum(1))

    def p_pledge(self, logits: Floats) -> NDArray[np.float64]:
        """The chance that a labeller would give a level above 1."""
        return logistic(self.pledge_slope * pledge_log_odds(logits) + self.pledge_intercept)


class SpecificityModel(SentenceModel):
    """Rates each sentence on the seven levels, and says whether it is a testable pledge."""

    output, reason_field = "level", "reason"
    fields = "specificity", "level", "category", "p_pledge", "p_testable", "probs"

    def check(self, folder: ModelFolder) -> None:
        Calibration(**_numbers(folder.outputs["level"]))
        Line(**_numbers(folder.outputs.get("testable", {})))

    def annotate(self, sentences: Sequence[Sentence]) -> list[Row]:
        rows = super().annotate(sentences)
        for row, sentence in zip(rows, sentences, strict=True):
            if sentence.fields.get("language") != sentence.language:
                row["language"] = sentence.language
            if self.options.explain:
                row.setdefault("words", None)
        return rows

    def rows(self, judgement: Judgement, sentences: Sequence[Sentence]) -> Iterator[Row]:
        settings, logits = judgement.folder.outputs, judgement.outputs["level"]
        calibration = Calibration(**_numbers(settings["level"]))
        probs, p_pledge = calibration.probs(logits), calibration.p_pledge(logits).round(_DIGITS)
        scores = (probs * LEVELS).sum(1)
        p_testable = [None] * len(logits)
        if "testable" in settings:
            chances = Line(**_numbers(settings["testable"])).chances(judgement.outputs["testable"])
            # A testable pledge is a pledge.
            p_testable = np.minimum(chances.round(_DIGITS), p_pledge).tolist()
        columns = (
            scores.round(_DIGITS).tolist(),
            np.where(p_pledge < 0.5, 1, probs[:, 1:].argmax(1) + 2).tolist(),
            p_pledge.tolist(),
            p_testable,
            probs.round(_DIGITS + 1).tolist(),
        )
        for number, (score, level, pledge, testable, chances) in enumerate(
            zip(*columns, strict=True)
        ):
            row: Row = {
                "specificity": score,
                "level": level,
                "category": CATEGORIES[level - 1],
                "p_pledge": pledge,
                "p_testable": testable,
                "probs": chances,
                "reason": None,
            }
            if self.options.explain:
                sentence = sentences[judgement.rows[number]]
                spans = word_spans(sentence.text, sentence.language)
                without = judgement.without_each(number, sentence, spans)["level"]
                effects = scores[number] - calibration.specificity(without)
                row["words"] = _words(sentence.text, spans, effects.round(3).tolist())
            yield row


def _words(text: str, spans: list[tuple[int, int]], effects: list[float]) -> list[Row]:
    return [
        {"word": text[start:end], "start": start, "end": end, "effect": effect}
        for (start, end), effect in zip(spans, effects, strict=True)
    ]


def _numbers(settings: Mapping[str, Any]) -> dict[str, float]:
    return {name: float(value) for name, value in settings.items()}


def pledge_log_odds(logits: Floats) -> NDArray[np.float64]:
    """The log-odds of any level above 1, before calibration."""
    odds: NDArray[np.float64] = np.logaddexp.reduce(logits[:, 1:], 1, np.float64) - logits[:, 0]
    return odds

"""From a specificity model's logits to the numbers that users get."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pledgetool.core.odds import logistic
from pledgetool.inference.model import Floats, Judgement, Model, softmax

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


class SpecificityModel(Model):
    """Rates each sentence on the seven levels."""

    task = "specificity"

    def configure(self, settings: Mapping[str, Any]) -> None:
        self.calibration = Calibration(**{name: float(value) for name, value in settings.items()})

    def word_effects(self, judgement: Judgement) -> Iterator[list[float]]:
        """For each judged sentence, how far its score falls without each word."""
        for row, score in enumerate(self.calibration.specificity(judgement.logits)):
            without = self.calibration.specificity(self.without_each_word(judgement, row))
            yield (score - without).tolist()


def pledge_log_odds(logits: Floats) -> NDArray[np.float64]:
    """The log-odds of any level above 1, before calibration."""
    odds: NDArray[np.float64] = np.logaddexp.reduce(logits[:, 1:], 1, np.float64) - logits[:, 0]
    return odds

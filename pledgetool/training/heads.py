"""The paper's seven ways to read a specificity level from a network's outputs.

A head has no weights. The network ends in a linear layer of `head.size` outputs, and the head
turns those into a distribution over the levels, a score and a loss. Levels run from 1 to 7.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import torch
from torch import Tensor
from torch.nn import functional

from pledgetool.training.examples import LEVELS

_TINY = 1e-6


def _levels(like: Tensor) -> Tensor:
    return torch.arange(1, LEVELS + 1, dtype=torch.float32, device=like.device)


def expected_level(distribution: Tensor) -> Tensor:
    """The mean of each row's distribution over the levels."""
    return (distribution * _levels(distribution)).sum(-1)


@dataclass(frozen=True)
class Head(ABC):
    """`alpha` weighs the squared error against the distributional loss, where a head has both."""

    alpha: float = 0.5
    size: ClassVar[int]

    @abstractmethod
    def distribution(self, outputs: Tensor) -> Tensor:
        """The chance of each level."""

    @abstractmethod
    def score(self, outputs: Tensor) -> Tensor:
        """The predicted level, as a real number."""

    @abstractmethod
    def loss(self, outputs: Tensor, levels: Tensor) -> Tensor:
        """The mean loss against the true levels."""


class Categorical(Head):
    """A free distribution, fitted to one-hot labels jointly with its mean's squared error."""

    size = LEVELS

    def logits(self, outputs: Tensor) -> Tensor:
        return outputs.float()

    def target(self, levels: Tensor) -> Tensor:
        return functional.one_hot(levels.long() - 1, LEVELS).float()

    def distribution(self, outputs: Tensor) -> Tensor:
        return self.logits(outputs).softmax(-1)

    def score(self, outputs: Tensor) -> Tensor:
        return expected_level(self.distribution(outputs))

    def loss(self, outputs: Tensor, levels: Tensor) -> Tensor:
        distributional = functional.cross_entropy(self.logits(outputs), self.target(levels))
        squared = functional.mse_loss(self.score(outputs), levels.float())
        return distributional + self.alpha * squared


class Gaussian(Categorical):
    """A free distribution, fitted to a truncated Gaussian of unit variance around the label."""

    def target(self, levels: Tensor) -> Tensor:
        # Bin k is [k - 0.5, k + 0.5]. The paper prints [k - 1, k], which shifts every target up.
        distances = _levels(levels) - levels.float()[:, None]
        mass: Tensor = torch.special.ndtr(distances + 0.5) - torch.special.ndtr(distances - 0.5)
        return mass / mass.sum(-1, keepdim=True)


class _Unimodal(Categorical):
    """One output sets a distribution's parameter, and the other its temperature."""

    size = 2

    @abstractmethod
    def log_mass(self, parameter: Tensor, counts: Tensor) -> Tensor:
        """The log probability of each count from 0 to 6."""

    def logits(self, outputs: Tensor) -> Tensor:
        parameter, temperature = outputs.float().split(1, dim=-1)
        log_mass = self.log_mass(parameter, _levels(outputs) - 1)
        return log_mass / (functional.softplus(temperature) + _TINY)


class Binomial(_Unimodal):
    """Six trials with a predicted chance of success."""

    def log_mass(self, parameter: Tensor, counts: Tensor) -> Tensor:
        failures = LEVELS - 1 - counts
        ways = (counts + failures + 1).lgamma() - (counts + 1).lgamma() - (failures + 1).lgamma()
        return (
            ways
            + counts * functional.logsigmoid(parameter)
            + failures * functional.logsigmoid(-parameter)
        )


class Poisson(_Unimodal):
    """A Poisson distribution with a predicted rate, cut off at the top level."""

    def log_mass(self, parameter: Tensor, counts: Tensor) -> Tensor:
        rate = functional.softplus(parameter) + _TINY
        return counts * rate.log() - rate - (counts + 1).lgamma()


class Classification(Categorical):
    """Cross-entropy alone; the score is the likeliest level."""

    def score(self, outputs: Tensor) -> Tensor:
        return outputs.argmax(-1).float() + 1

    def loss(self, outputs: Tensor, levels: Tensor) -> Tensor:
        return functional.cross_entropy(self.logits(outputs), self.target(levels))


class L2Regression(Head):
    """One number, fitted by squared error."""

    size = 1

    def score(self, outputs: Tensor) -> Tensor:
        return outputs.float()[..., 0]

    def distribution(self, outputs: Tensor) -> Tensor:
        """The score shared between the two nearest levels."""
        score = self.score(outputs).clamp(1, LEVELS)
        return (1 - (score[..., None] - _levels(outputs)).abs()).clamp(min=0)

    def loss(self, outputs: Tensor, levels: Tensor) -> Tensor:
        return functional.mse_loss(self.score(outputs), levels.float())


class L1Regression(L2Regression):
    """One number, fitted by absolute error."""

    def loss(self, outputs: Tensor, levels: Tensor) -> Tensor:
        return functional.l1_loss(self.score(outputs), levels.float())


HEADS: dict[str, type[Head]] = {
    "gaussian": Gaussian,
    "binomial": Binomial,
    "poisson": Poisson,
    "categorical": Categorical,
    "l2": L2Regression,
    "l1": L1Regression,
    "classification": Classification,
}

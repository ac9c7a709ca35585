"""How far an auxiliary model's distribution over the levels is from its teacher's."""

import math
from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

from pledgetool.training.examples import LEVELS
from pledgetool.training.heads import expected_level

_TINY = 1e-8


def squared_error(teacher: Tensor, auxiliary: Tensor) -> Tensor:
    """The mean squared difference of the expected levels."""
    return functional.mse_loss(expected_level(auxiliary), expected_level(teacher))


def kl_divergence(teacher: Tensor, auxiliary: Tensor) -> Tensor:
    """The mean of KL(teacher, auxiliary)."""
    return functional.kl_div((auxiliary + _TINY).log(), teacher, reduction="batchmean")


def earth_movers_distance(teacher: Tensor, auxiliary: Tensor) -> Tensor:
    """The mean of (1/K)^(1/2) times the Euclidean distance between the cumulative masses."""
    distances: Tensor = torch.linalg.vector_norm((teacher - auxiliary).cumsum(-1), dim=-1)
    return distances.mean() / math.sqrt(LEVELS)


CONSENSUS: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "mse": squared_error,
    "kld": kl_divergence,
    "emd": earth_movers_distance,
}

"""The one training loop, shared by teachers, students and the paper's models."""

import copy
import math
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

Batch = TypeVar("Batch")
#: Told the share of the work that is done, from 0 to 1.
Progress = Callable[[float], None]


@dataclass(frozen=True)
class Schedule:
    """AdamW's settings. The rate rises through `warmup` of the steps, then falls to zero."""

    epochs: int
    learning_rate: float
    #: Multiplies the rate of the parameters whose names start with a key.
    rate_factors: Mapping[str, float] = field(default_factory=dict)
    warmup: float = 0.06
    weight_decay: float = 0.01
    #: Stop after this many epochs without a better validation error.
    patience: int | None = None
    #: Compute in bfloat16 where the processor has instructions for it.
    mixed_precision: bool = True
    seed: int = 0


def device() -> torch.device:
    """CUDA when present, else the CPU."""
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_bfloat16() -> bool:
    """Whether bfloat16 is fast here. Emulated, it is many times slower than float32."""
    if torch.cuda.is_available():
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


def autocast(enabled: bool = True) -> torch.autocast:
    """A context that computes in bfloat16 where that is fast."""
    return torch.autocast(device().type, torch.bfloat16, enabled=enabled and has_bfloat16())


def fit(
    model: nn.Module,
    batches: Callable[[random.Random], Sequence[Batch]],
    loss: Callable[[Batch], Tensor],
    schedule: Schedule,
    *,
    validate: Callable[[], float] | None = None,
    progress: Progress | None = None,
) -> list[float]:
    """Train `model` in place on `device()`, and leave it in evaluation mode.

    `batches` makes one epoch's batches. `validate` gives an error after each epoch: the weights
    with the lowest are kept, and all the errors are returned.
    """
    torch.manual_seed(schedule.seed)
    shuffler = random.Random(schedule.seed)
    model.to(device())
    groups = _parameter_groups(model, schedule)
    parameters = [parameter for group in groups for parameter in group["params"]]
    optimiser = torch.optim.AdamW(groups, fused=True)
    errors: list[float] = []
    best_error, best_epoch, best_weights = math.inf, 0, None

    for epoch in range(schedule.epochs):
        model.train()
        epoch_batches = batches(shuffler)
        for step, batch in enumerate(epoch_batches):
            done = (epoch + (step + 0.5) / len(epoch_batches)) / schedule.epochs
            for group in optimiser.param_groups:
                group["lr"] = group["peak_rate"] * _rate_share(done, schedule.warmup)
            with autocast(schedule.mixed_precision):
                batch_loss = loss(batch)
            torch.autograd.backward(batch_loss)
            nn.utils.clip_grad_norm_(parameters, 1.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
            if progress:
                progress(done)
        model.eval()
        if validate is None:
            continue
        with torch.no_grad():
            errors.append(validate())
        if errors[-1] < best_error:
            best_error, best_epoch = errors[-1], epoch
            best_weights = copy.deepcopy(model.state_dict())
        elif schedule.patience is not None and epoch - best_epoch >= schedule.patience:
            break

    if best_weights is not None:
        model.load_state_dict(best_weights)
    return errors


def _rate_share(done: float, warmup: float) -> float:
    return done / warmup if done < warmup else (1 - done) / (1 - warmup)


def _parameter_groups(model: nn.Module, schedule: Schedule) -> list[dict[str, Any]]:
    groups: dict[tuple[float, float], list[nn.Parameter]] = {}
    for name, parameter in model.named_parameters():
        if parameter.requires_grad:
            factors = (f for prefix, f in schedule.rate_factors.items() if name.startswith(prefix))
            rate = schedule.learning_rate * next(factors, 1.0)
            decay = schedule.weight_decay if parameter.ndim > 1 else 0.0
            groups.setdefault((rate, decay), []).append(parameter)
    return [
        {"params": parameters, "peak_rate": rate, "weight_decay": decay}
        for (rate, decay), parameters in groups.items()
    ]

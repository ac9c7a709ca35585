"""Trains the paper's models: supervised, with context, and across views of unlabelled text."""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import torch
from torch import Tensor

from pledgetool.core.errors import InputError
from pledgetool.training.cache import Tensors
from pledgetool.training.examples import fingerprint, levels_of
from pledgetool.training.heads import HEADS
from pledgetool.training.loop import Progress, Schedule, autocast, device, fit
from pledgetool.training.metrics import mmae
from pledgetool.training.paper.bigru import BiGRU, previous_distributions
from pledgetool.training.paper.consensus import CONSENSUS
from pledgetool.training.paper.design import Design
from pledgetool.training.paper.embedded import Embedded, Rows

BATCH = 128
LEARNING_RATE = 8e-3
WEIGHT_DECAY = 0.1
WORD_DROPOUT = 0.25
#: Few labels make short epochs. An epoch goes through them again until it has this many batches.
FEWEST_BATCHES = 20
_PREDICTION_BATCH = 256


@dataclass(frozen=True)
class Run:
    """A trained model's weights, and its outputs for every labelled sentence."""

    design: Design
    tensors: Tensors

    @property
    def outputs(self) -> Tensor:
        return self.tensors["outputs"]

    @property
    def scores(self) -> np.ndarray:
        return HEADS[self.design.head]().score(self.outputs).numpy()

    def network(self) -> BiGRU:
        network = BiGRU(self.tensors["forwards.weight_ih_l0"].shape[1], self.design)
        network.load_state_dict({name: self.tensors[name] for name in network.state_dict()})
        return network.eval()


class Trainer:
    """Trains on some rows of `labelled`, and picks the epoch with the lowest MMAE on others.

    The text of any row may be context, but only the labels of those rows are read. Given an
    `earlier` trainer, this one takes that one's models through one more, gentler epoch.
    """

    def __init__(
        self,
        labelled: Embedded,
        train: Rows,
        validation: Rows,
        pool: Embedded | None = None,
        earlier: "Trainer | None" = None,
    ) -> None:
        self.labelled, self.train, self.validation, self.pool = labelled, train, validation, pool
        self.levels = levels_of(labelled.examples)
        self.earlier = earlier
        self.key: str = fingerprint(labelled.key, train.tolist(), validation.tolist())
        if earlier:
            self.key = fingerprint(self.key, earlier.key)
        self._contexts: dict[tuple[Design, int, str], Tensor] = {}

    def run(self, design: Design) -> Run:
        """The trained model. It is kept, so no model is trained twice."""
        if design.consensus and not (self.pool and self.pool.examples):
            raise InputError("cross-view training needs unlabelled text: name some with --pool")
        if design.context:
            self.run(design.first_stage)
        pool = self.pool.key if self.pool and design.consensus else None
        constants = BATCH, LEARNING_RATE, WEIGHT_DECAY, WORD_DROPOUT, FEWEST_BATCHES
        key = f"bigru-{fingerprint(self.key, design, pool, constants)}"
        parts = [design.head, design.context and "context", design.consensus]
        name = f"biGRU {' + '.join(part for part in parts if part)}, alpha {design.alpha:g}"
        name += f", {len(self.train):,} labels, seed {design.seed}"
        return Run(design, self.labelled.cache.tensors(name, key, partial(self._train, design)))

    def error(self, run: Run) -> float:
        """The model's MMAE on the validation rows."""
        return mmae(self.levels[self.validation], run.scores[self.validation])

    def _train(self, design: Design, progress: Progress | None) -> Tensors:
        context = self._context(design, self.labelled)
        consensus = self._consensus(design)
        width = self.labelled.width  # This may load a transformer, which draws random numbers.
        torch.manual_seed(design.seed)
        if self.earlier:
            network, epochs, rate = self.earlier.run(design).network(), 1, LEARNING_RATE / 3
        else:
            network, epochs, rate = BiGRU(width, design), design.epochs, LEARNING_RATE
        levels = torch.from_numpy(self.levels).to(device())

        def batches(shuffler: random.Random) -> list[Rows]:
            passes = math.ceil(FEWEST_BATCHES / math.ceil(len(self.train) / BATCH))
            lengths = self.labelled.lengths
            return [one for _ in range(passes) for one in _shuffled(self.train, lengths, shuffler)]

        def loss(rows: Rows) -> Tensor:
            outputs = network.read(network.encode(*self.labelled.batch(rows)), context[rows])
            supervised = network.head.loss(outputs, levels[rows])
            return supervised + consensus(network) if consensus else supervised

        def validate() -> float:
            outputs = _predict(network, self.labelled, context, self.validation)
            return mmae(self.levels[self.validation], network.head.score(outputs).numpy())

        schedule = Schedule(epochs, rate, weight_decay=WEIGHT_DECAY, seed=design.seed)
        errors = fit(network, batches, loss, schedule, validate=validate, progress=progress)
        outputs = _predict(network, self.labelled, context)
        return {**network.state_dict(), "outputs": outputs, "errors": torch.tensor(errors)}

    def _context(self, design: Design, text: Embedded) -> Tensor:
        """For each sentence, what the first stage predicts for those before it."""
        if not design.context:
            return torch.zeros(len(text.examples), 0, device=device())
        key = design.first_stage, design.context, text.key
        if key not in self._contexts:
            first = self.run(design.first_stage)
            network, outputs = first.network(), first.outputs
            if text is not self.labelled:
                outputs = _predict(network, text, self._context(first.design, text))
            distributions = network.head.distribution(outputs)
            self._contexts[key] = previous_distributions(
                distributions, text.neighbours, design.context
            ).to(device())
        return self._contexts[key]

    def _consensus(self, design: Design) -> Callable[[BiGRU], Tensor] | None:
        """Gives the consensus loss on the next batch of the pool, each time that it is called."""
        if design.consensus is None or self.pool is None:
            return None
        pool, distance = self.pool, CONSENSUS[design.consensus]
        context, batches = self._context(design, pool), _endless(pool, design.seed)

        def loss(network: BiGRU) -> Tensor:
            rows = next(batches)
            return cross_view_loss(network, *pool.batch(rows), context[rows], distance)

        return loss


def cross_view_loss(
    network: BiGRU,
    states: Tensor,
    lengths: Tensor,
    context: Tensor,
    distance: Callable[[Tensor, Tensor], Tensor],
) -> Tensor:
    """How far the auxiliary model, with words dropped and no context, is from the whole model."""
    with torch.no_grad():
        network.eval()
        teacher = network.read(network.encode(states, lengths), context)
        network.train()
    visible = torch.rand(*states.shape[:2], 1, device=states.device) >= WORD_DROPOUT
    auxiliary = network.auxiliary(network.encode(states * visible, lengths))
    return distance(network.head.distribution(teacher), network.head.distribution(auxiliary))


@torch.no_grad()
def _predict(network: BiGRU, text: Embedded, context: Tensor, rows: Rows | None = None) -> Tensor:
    network.to(device()).eval()
    everything = np.arange(len(text.examples))
    rows = everything if rows is None else rows
    outputs = torch.zeros(len(everything), network.head.size)
    for batch in _cut(rows[text.lengths[rows].argsort(kind="stable")], _PREDICTION_BATCH):
        with autocast():
            vectors = network.encode(*text.batch(batch))
        outputs[batch] = network.read(vectors.float(), context[batch]).cpu()
    return outputs[rows]


def _shuffled(rows: Rows, lengths: Rows, shuffler: random.Random) -> list[Rows]:
    """Batches in random order, each of sentences of about one length, so that padding is short."""
    noise = np.random.default_rng(shuffler.getrandbits(64)).uniform(0.95, 1.05, len(rows))
    batches = _cut(rows[(lengths[rows] * noise).argsort()], BATCH)
    shuffler.shuffle(batches)
    return batches


def _endless(text: Embedded, seed: int) -> Iterator[Rows]:
    shuffler = random.Random(seed)
    while True:
        yield from _shuffled(np.arange(len(text.examples)), text.lengths, shuffler)


def _cut(rows: Rows, size: int) -> list[Rows]:
    return np.array_split(rows, math.ceil(len(rows) / size))

"""Teaches a network several tasks at once, from runs of neighbouring sentences."""

import hashlib
import math
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np
import torch
from torch import Tensor

from pledgetool.inference.neighbours import NO_NEIGHBOUR, REACH, neighbour_table
from pledgetool.training.examples import Example, fingerprint, places_of, texts_of
from pledgetool.training.loop import Progress, Schedule, device, fit
from pledgetool.training.network import Network
from pledgetool.training.tasks import WEIGHTS, Loss, Targets


@dataclass(frozen=True)
class Lesson:
    """Sentences in order, with the targets of one or more tasks."""

    examples: Sequence[Example]
    targets: Targets
    #: How many times an epoch goes through the lesson. A fraction takes a random part.
    passes: float = 1.0
    #: The share of sentences shown without neighbours, so that the model also works on one alone.
    alone: float = 0.15
    #: Changes the texts of a run, anew each time that it is read.
    reword: Callable[[Sequence[str], random.Random], Sequence[str]] | None = None
    #: Stands in for the texts where the network has no encoder.
    vectors: Tensor | None = None

    @cached_property
    def texts(self) -> list[str]:
        """What the encoder reads of each example."""
        return texts_of(self.examples)

    @property
    def key(self) -> str:
        """Changes with whatever the lesson teaches."""
        targets = {
            task: hashlib.sha256(values.numpy().tobytes()).hexdigest()
            for task, values in self.targets.items()
        }
        places = places_of(self.examples).tolist()
        return fingerprint(self.texts, places, targets, self.passes, self.alone, bool(self.reword))


@dataclass(frozen=True)
class Batching:
    """A batch has about `size` sentences, in runs of `run` neighbours."""

    size: int
    run: int


@dataclass(frozen=True)
class _Run:
    lesson: Lesson
    rows: slice
    places: np.ndarray

    def target(self, task: str, width: int) -> Tensor:
        targets = self.lesson.targets
        return targets[task][self.rows] if task in targets else torch.zeros(len(self.places), width)


def teach(
    network: Network,
    lessons: Sequence[Lesson],
    losses: Mapping[str, Loss],
    schedule: Schedule,
    batching: Batching,
    progress: Progress | None = None,
) -> None:
    """Train on the lessons. Each sentence of a batch is encoded once, and is context too."""
    lessons = [lesson for lesson in lessons if lesson.examples]
    places = [places_of(lesson.examples) for lesson in lessons]
    widths = {task: rows.shape[1] for lesson in lessons for task, rows in lesson.targets.items()}
    encoder = network.encoder
    dice = random.Random(schedule.seed)

    def batches(shuffler: random.Random) -> list[list[_Run]]:
        runs = [
            _Run(lesson, rows, place[rows])
            for lesson, place in zip(lessons, places, strict=True)
            for rows in _cut(len(place), lesson.passes, batching.run, shuffler)
        ]
        shuffler.shuffle(runs)
        step = max(1, batching.size // batching.run)
        return [runs[start : start + step] for start in range(0, len(runs), step)]

    def texts_in(run: _Run) -> Sequence[str]:
        texts = run.lesson.texts[run.rows]
        return run.lesson.reword(texts, dice) if run.lesson.reword else texts

    def vectors_of(runs: list[_Run]) -> Tensor:
        if encoder:
            texts = [text for run in runs for text in texts_in(run)]
            encoded: Tensor = encoder(encoder.tokenize(texts))
            return encoded
        frozen = [(run.lesson.vectors, run.rows) for run in runs]
        return torch.cat([v[rows].float() for v, rows in frozen if v is not None]).to(device())

    def loss(runs: list[_Run]) -> Tensor:
        neighbours = neighbour_table(_apart([run.places for run in runs]))
        alone = [dice.random() < run.lesson.alone for run in runs for _ in run.places]
        neighbours[alone] = NO_NEIGHBOUR
        doc_ids = [one.doc_id for run in runs for one in run.lesson.examples[run.rows]]
        terms = []
        for task, outputs in network(vectors_of(runs), neighbours, doc_ids).items():
            if task in widths:
                wanted = torch.cat([run.target(task, widths[task]) for run in runs]).to(device())
                known = bool(wanted.any())
                terms.append(
                    WEIGHTS[task] * losses[task](outputs, wanted) if known else 0 * outputs.sum()
                )
        return torch.stack(terms).sum() / len(doc_ids)

    fit(network, batches, loss, schedule, progress=progress)


def _cut(count: int, passes: float, run: int, shuffler: random.Random) -> list[slice]:
    """Runs that cover the rows `passes` times, cut at new places each time."""
    runs = []
    for whole in range(math.ceil(passes)):
        edges = [0, *range(shuffler.randint(1, run), count, run), count]
        cut = [slice(start, stop) for start, stop in pairwise(edges)]
        runs += shuffler.sample(cut, math.ceil(len(cut) * min(1, passes - whole)))
    return runs


def _apart(runs: Sequence[np.ndarray]) -> np.ndarray:
    """The runs' places, renumbered so that no run is within reach of another."""
    starts = accumulate((run[-1] - run[0] + REACH + 1 for run in runs), initial=0)
    return np.concatenate([run - run[0] + start for run, start in zip(runs, starts, strict=False)])

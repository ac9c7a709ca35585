"""Teaches a network several tasks at once, from runs of neighbouring sentences."""

import math
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
import torch
from torch import Tensor

from pledgetool.inference.neighbours import NO_NEIGHBOUR, REACH, neighbour_table
from pledgetool.training.examples import Example, places_of
from pledgetool.training.loop import Progress, Schedule, device, fit
from pledgetool.training.network import Network

#: The share of sentences shown without neighbours, so that the model also works on one alone.
CONTEXT_DROPOUT = 0.15

#: The mean loss of a task's outputs against its targets.
Loss = Callable[[Tensor, Tensor], Tensor]


@dataclass(frozen=True)
class Lesson:
    """Sentences in order, with the targets of one or more tasks."""

    examples: Sequence[Example]
    #: What the encoder reads of each example.
    texts: Sequence[str]
    targets: Mapping[str, Tensor]
    #: How many times an epoch goes through the lesson. A fraction takes a random part.
    passes: float = 1.0
    #: Stands in for `texts` where the network has no encoder.
    vectors: Tensor | None = None
    #: Changes the texts of a run, anew each time that it is read.
    reword: Callable[[Sequence[str], random.Random], Sequence[str]] | None = None


@dataclass(frozen=True)
class Batching:
    """A batch has about `size` sentences, in runs of `run` neighbours."""

    size: int
    run: int


@dataclass(frozen=True)
class _Run:
    lesson: int
    rows: slice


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
    encoder = network.encoder
    dice = random.Random(schedule.seed)

    def batches(shuffler: random.Random) -> list[list[_Run]]:
        runs = [
            _Run(index, rows)
            for index, lesson in enumerate(lessons)
            for rows in _cut(len(lesson.examples), lesson.passes, batching.run, shuffler)
        ]
        shuffler.shuffle(runs)
        step = max(1, batching.size // batching.run)
        return [runs[start : start + step] for start in range(0, len(runs), step)]

    def texts_of(run: _Run) -> Sequence[str]:
        lesson = lessons[run.lesson]
        texts = lesson.texts[run.rows]
        return lesson.reword(texts, dice) if lesson.reword else texts

    def vectors_of(runs: list[_Run]) -> Tensor:
        if encoder:
            texts = [text for run in runs for text in texts_of(run)]
            encoded: Tensor = encoder(encoder.tokenize(texts))
            return encoded
        frozen = [(lessons[run.lesson].vectors, run.rows) for run in runs]
        return torch.cat([v[rows].float() for v, rows in frozen if v is not None]).to(device())

    def loss(runs: list[_Run]) -> Tensor:
        neighbours = neighbour_table(_apart([places[run.lesson][run.rows] for run in runs]))
        neighbours[torch.rand(len(neighbours)).numpy() < CONTEXT_DROPOUT] = NO_NEIGHBOUR
        doc_ids = [one.doc_id for run in runs for one in lessons[run.lesson].examples[run.rows]]
        outputs = network(vectors_of(runs), neighbours, doc_ids)
        edges = accumulate((run.rows.stop - run.rows.start for run in runs), initial=0)
        terms = [
            losses[task](outputs[task][start:stop], targets[run.rows].to(device())) * (stop - start)
            for run, (start, stop) in zip(runs, pairwise(edges), strict=True)
            for task, targets in lessons[run.lesson].targets.items()
        ]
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

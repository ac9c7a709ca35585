"""The small model that ships: it copies its teachers on far more text than has labels."""

import logging
import random
from collections.abc import Mapping, Sequence
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional

from pledgetool.training.encoders import TransformerEncoder
from pledgetool.training.examples import fingerprint
from pledgetool.training.export import check_exportable, export
from pledgetool.training.lessons import Batching, Lesson, Loss, teach
from pledgetool.training.loop import Schedule
from pledgetool.training.network import Network
from pledgetool.training.recipe import Recipe
from pledgetool.training.workshop import Workshop

log = logging.getLogger("pledgetool")

#: The student's tasks: the teachers' distribution, and the first teacher's sentence vector.
ANSWER, VECTOR = "answer", "vector"
_VECTOR_WIDTH = 192
_RANGE_SAMPLE = 512
_FEW_SENTENCES = 30_000
_RATE = 4e-4
_BATCHING = Batching(size=128, run=16)


class Compressor:
    """Keeps the main directions of a teacher's vectors, scaled to a total variance of one."""

    def __init__(self, vectors: Tensor) -> None:
        self.mean = vectors.float().mean(0)
        variances, directions = torch.linalg.eigh(vectors.float().T.cov())
        self.basis = directions[:, -_VECTOR_WIDTH:] / variances[-_VECTOR_WIDTH:].sum().sqrt()
        self.width = self.basis.shape[1]

    def __call__(self, vectors: Tensor) -> Tensor:
        # Unit variance in the mean, which suits a linear layer and a mean squared error.
        compressed: Tensor = (vectors.float() - self.mean) @ self.basis * self.width**0.5
        return compressed


def student_encoder(recipe: Recipe) -> TransformerEncoder:
    """The student's pretrained body. Call it early, so that a wrong name costs no training."""
    encoder = TransformerEncoder(recipe.student, recipe.layers)
    check_exportable(encoder, "--student")
    return encoder


class Student:
    """Learns `ANSWER`, which is exported, and other tasks that only shape its encoder."""

    def __init__(
        self,
        encoder: TransformerEncoder,
        sizes: Mapping[str, int],
        losses: Mapping[str, Loss],
        recipe: Recipe,
        workshop: Workshop,
    ) -> None:
        torch.manual_seed(recipe.seed)
        self.network = Network(encoder, encoder.width, sizes, dropout=0.0)
        self.losses = {VECTOR: functional.mse_loss, **losses}
        self.recipe, self.workshop = recipe, workshop
        self.key = fingerprint(recipe.student, recipe.layers, recipe.seed, sizes)
        self.sample: list[str] = []

    def learn(self, lessons: Sequence[Lesson], origin: object) -> None:
        """`origin` identifies whatever made the lessons' targets."""
        shown = self.recipe.student_epochs * sum(len(one.examples) * one.passes for one in lessons)
        if shown < _FEW_SENTENCES:
            log.warning(
                "the student will see only %d sentences in all, too few to match its teachers. "
                "Give unlabelled text with --pool, or more --student-epochs",
                shown,
            )
        self._teach("student: learning", lessons, origin, self.recipe.student_epochs, _RATE)

    def finish(self, lessons: Sequence[Lesson]) -> None:
        """One gentler epoch, on lessons that now include what was held out."""
        self._teach("student: learning what was held out", lessons, None, 1, _RATE / 3)

    def export(self) -> dict[str, bytes]:
        """The parts of an int8 model folder."""
        return export(self.network, self.sample)

    def _teach(
        self, name: str, lessons: Sequence[Lesson], origin: object, epochs: int, rate: float
    ) -> None:
        taught = [(lesson.examples, lesson.passes) for lesson in lessons]
        self.key = fingerprint(self.key, taught, origin, epochs, rate)
        schedule = Schedule(epochs, rate, {"head": 3}, seed=self.recipe.seed)
        step = partial(teach, self.network, lessons, self.losses, schedule, _BATCHING)
        self.workshop.train(name, self.key, self.network, step)
        texts = [text for lesson in lessons for text in lesson.texts]
        self.sample = random.Random(0).sample(texts, min(_RANGE_SAMPLE, len(texts)))

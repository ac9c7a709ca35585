"""A network whose every step of training is kept: a teacher or a student."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace

import torch
from torch import Tensor

from pledgetool.training.cache import StepCache, Tensors
from pledgetool.training.encoders import TransformerEncoder
from pledgetool.training.examples import Example, fingerprint, texts_of
from pledgetool.training.heads import Head
from pledgetool.training.lessons import Batching, Lesson, teach
from pledgetool.training.loop import Progress, Schedule
from pledgetool.training.network import Network
from pledgetool.training.tasks import LEVEL, LOSSES, MEANING, OTHER_LEVEL, Targets, head_loss

log = logging.getLogger("pledgetool")

SMALL_BATCHES, LARGE_BATCHES = Batching(size=48, run=8), Batching(size=128, run=16)
_HABIT_RATES = {"habits.offsets": 1e-2, "habits.care": 5e-2}
_MEANING_WIDTH = 256


class Learner:
    """An encoder under a head. If it is `frozen`, the head alone learns, from kept vectors."""

    def __init__(
        self,
        encoder: TransformerEncoder,
        sizes: Mapping[str, int],
        cache: StepCache,
        *,
        frozen: bool = False,
        dropout: float = 0.1,
        documents: Sequence[str] = (),
        head: Head | None = None,
        seed: int = 0,
    ) -> None:
        """`documents` have `Habits` on the first task. `head` reads the outputs for levels."""
        torch.manual_seed(seed)
        self.encoder, self.cache, self.head, self.seed = encoder, cache, head, seed
        self.network = Network(
            None if frozen else encoder, encoder.width, sizes, dropout=dropout, documents=documents
        )
        of_head = dict.fromkeys((LEVEL, OTHER_LEVEL), head_loss(head)) if head else {}
        self.losses = LOSSES | of_head
        self.key = fingerprint(encoder.key, sizes, frozen, dropout, documents, head, seed)

    def learn(
        self,
        name: str,
        lessons: Sequence[Lesson],
        epochs: int,
        rate: float,
        batching: Batching = LARGE_BATCHES,
        head_rate: float = 8e-4,
    ) -> None:
        """Go on from the present weights. `rate` is the encoder's, or a frozen one's head's."""
        tuned = self.network.encoder is not None
        rates = {"head": head_rate if tuned else rate} | _HABIT_RATES
        factors = {part: own / rate for part, own in rates.items()}
        schedule = Schedule(
            epochs, rate, factors, weight_decay=0.01 if tuned else 0.1, seed=self.seed
        )
        self.key = fingerprint(self.key, [lesson.key for lesson in lessons], schedule, batching)

        def train(progress: Progress | None) -> Tensors:
            given = lessons if tuned else [self._with_vectors(lesson) for lesson in lessons]
            teach(self.network, given, self.losses, schedule, batching, progress)
            return self.network.state_dict()

        step = f"weights-{self.key}"
        if self.cache.path(step).exists():
            log.info("%s: reusing %s", name, self.cache.path(step))
        self.network.load_state_dict(self.cache.tensors(name, step, train))
        if tuned:
            self.encoder.key = self.key

    def answers(self, examples: Sequence[Example], habits: bool = True) -> Targets:
        """The chance of each class of each task: with `habits`, as the labellers would give it."""
        vectors = self.cache.vectors(self.encoder, texts_of(examples))
        outputs = self.network.predict(vectors.numpy(), examples, habits)
        return {task: self._chances(task, one) for task, one in outputs.items() if task != MEANING}

    def _chances(self, task: str, outputs: Tensor) -> Tensor:
        if self.head and task in (LEVEL, OTHER_LEVEL):
            return self.head.distribution(outputs)
        return outputs.softmax(-1)

    def _with_vectors(self, lesson: Lesson) -> Lesson:
        return replace(lesson, vectors=self.cache.vectors(self.encoder, lesson.texts))


class Meanings:
    """An encoder's sentence vectors, along the main directions in which a sample's differ."""

    def __init__(
        self, encoder: TransformerEncoder, cache: StepCache, sample: Sequence[Example]
    ) -> None:
        self.encoder, self.cache = encoder, cache
        vectors = self._vectors(sample)
        self.mean = vectors.mean(0)
        self.basis = torch.linalg.eigh(vectors.T.cov()).eigenvectors[:, -_MEANING_WIDTH:]
        self.width = self.basis.shape[1]

    def __call__(self, examples: Sequence[Example]) -> Targets:
        return {MEANING: (self._vectors(examples) - self.mean) @ self.basis}

    def _vectors(self, examples: Sequence[Example]) -> Tensor:
        vectors = self.cache.vectors(self.encoder, texts_of(examples)).float()
        return torch.nn.functional.normalize(vectors)

"""Large models that learn from the labels, and then label the pool for a student."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import torch
from torch import Tensor

from pledgetool.core.errors import UsageError
from pledgetool.training.encoders import TransformerEncoder
from pledgetool.training.examples import Example, fingerprint
from pledgetool.training.lessons import Batching, Lesson, Loss, teach
from pledgetool.training.loop import Schedule
from pledgetool.training.network import Network
from pledgetool.training.recipe import Recipe
from pledgetool.training.workshop import Workshop

FROZEN, PRIMED = ":frozen", ":primed"
_WIDE = 512
_FROZEN_SHARE = 1 / 3
_FROZEN_EPOCHS = 3  # For each epoch of fine-tuning.
_TUNING_BATCH = Batching(size=48, run=8)
_FROZEN_BATCH = Batching(size=128, run=16)
_HABIT_RATES = {"habits.offsets": 1e-2, "habits.care": 5e-2}


@dataclass(frozen=True)
class Syllabus:
    """All that a teacher learns from."""

    lessons: Sequence[Lesson]
    sizes: Mapping[str, int]
    losses: Mapping[str, Loss]
    #: The documents whose labellers' habits the teacher sets apart.
    documents: Sequence[str] = ()
    #: Any setting behind `losses`, to tell kept teachers apart.
    settings: object = None
    #: Labels from other labellers, to be learned first.
    primer: Lesson | None = None
    #: For a head on fixed vectors. Noisy labels want it slower and more forgetful.
    frozen_rate: float = 1e-3
    frozen_dropout: float = 0.3


class Teacher:
    """A transformer by name, under a head that learns the syllabus.

    The transformer learns the primer and then the lessons. With `:primed` after its name it learns
    the primer alone, and with `:frozen` neither.
    """

    def __init__(
        self, name: str, syllabus: Syllabus, epochs: int, seed: int, workshop: Workshop
    ) -> None:
        self.name, self.workshop = name, workshop
        torch.manual_seed(seed)
        source = name.removesuffix(FROZEN).removesuffix(PRIMED)
        self.encoder = TransformerEncoder(source)
        self.encoder.freeze_lower(_FROZEN_SHARE)
        #: Names the encoder's weights as they now stand.
        self.vectors_key = fingerprint(source + FROZEN)
        primed = None if name.endswith(FROZEN) else self._prime(source, syllabus, seed)
        tuned = name == source
        self.network = Network(
            self.encoder if tuned else None,
            self.encoder.width,
            syllabus.sizes,
            dropout=0.1 if tuned else syllabus.frozen_dropout,
            documents=syllabus.documents,
        )
        lessons = syllabus.lessons
        taught = [(lesson.examples, lesson.passes) for lesson in lessons]
        self.key = fingerprint(name, self.vectors_key, taught, syllabus.settings, epochs, seed)
        if tuned:
            if primed:
                self.network.head.start_from(primed.head)
            self.vectors_key = self.key
            schedule, batching = self._tuning(epochs, seed, 0.6 if primed else 1), _TUNING_BATCH
        else:
            lessons = [replace(one, vectors=self.vectors(one.texts)) for one in lessons]
            rate, epochs = syllabus.frozen_rate, epochs * _FROZEN_EPOCHS
            factors = _factors(_HABIT_RATES, rate)
            schedule = Schedule(epochs, rate, factors, weight_decay=0.1, seed=seed)
            batching = _FROZEN_BATCH
        step = partial(teach, self.network, lessons, syllabus.losses, schedule, batching)
        workshop.train(f"{name}: learning", self.key, self.network, step)

    def _prime(self, source: str, syllabus: Syllabus, seed: int) -> Network | None:
        """One epoch on the primer. It has no held-out part, so every split can share the result."""
        primer = syllabus.primer
        if primer is None:
            return None
        sizes = {task: syllabus.sizes[task] for task in primer.targets}
        network = Network(self.encoder, self.encoder.width, sizes)
        self.vectors_key = fingerprint(source, primer.examples, syllabus.settings, seed)
        schedule = self._tuning(1, seed, 1)
        step = partial(teach, network, [primer], syllabus.losses, schedule, _TUNING_BATCH)
        self.workshop.train(f"{source}: priming", self.vectors_key, network, step)
        return network

    def _tuning(self, epochs: int, seed: int, share_of_rate: float) -> Schedule:
        rate = share_of_rate * (5e-5 if self.encoder.width > _WIDE else 1.5e-4)
        return Schedule(epochs, rate, _factors({"head": 5e-4, **_HABIT_RATES}, rate), seed=seed)

    def vectors(self, texts: Sequence[str]) -> Tensor:
        """A vector for each text."""
        vectors = self.workshop.vectors(self.name, self.vectors_key, self.encoder, texts)
        return torch.from_numpy(vectors)

    def predict(self, examples: Sequence[Example], texts: Sequence[str]) -> dict[str, Tensor]:
        """Each task's outputs for the examples."""
        return self.network.predict(self.vectors(texts).numpy(), examples)


def train_teachers(syllabus: Syllabus, recipe: Recipe, workshop: Workshop) -> list[Teacher]:
    """The recipe's teachers, each with its own seed."""
    if syllabus.primer is None and any(name.endswith(PRIMED) for name in recipe.teachers):
        raise UsageError(f"a {PRIMED} teacher is for specificity, and needs --extra labels")
    return [
        Teacher(name, syllabus, recipe.teacher_epochs, recipe.seed + number, workshop)
        for number, name in enumerate(recipe.teachers)
    ]


def _factors(rates: Mapping[str, float], base: float) -> dict[str, float]:
    return {part: rate / base for part, rate in rates.items()}

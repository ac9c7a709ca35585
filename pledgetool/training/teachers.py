"""Large models that learn from the labels, and then label the pool for a student."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import torch
from torch import Tensor

from pledgetool.training.encoders import TransformerEncoder
from pledgetool.training.examples import Example, fingerprint
from pledgetool.training.lessons import Batching, Lesson, Loss, teach
from pledgetool.training.loop import Schedule
from pledgetool.training.network import Network
from pledgetool.training.recipe import Recipe
from pledgetool.training.workshop import Workshop

FROZEN = ":frozen"
_WIDE = 512
_FROZEN_SHARE = 1 / 3
_FROZEN_EPOCHS = 3  # For each epoch of fine-tuning.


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


class Teacher:
    """A transformer by name, fine-tuned or, with `:frozen` after the name, left as it is."""

    def __init__(
        self, name: str, syllabus: Syllabus, epochs: int, seed: int, workshop: Workshop
    ) -> None:
        self.name, self.workshop = name, workshop
        torch.manual_seed(seed)
        self.encoder = TransformerEncoder(name.removesuffix(FROZEN))
        frozen = name.endswith(FROZEN)
        self.network = Network(
            None if frozen else self.encoder,
            self.encoder.width,
            syllabus.sizes,
            dropout=0.3 if frozen else 0.1,
            documents=syllabus.documents,
        )
        lessons = syllabus.lessons
        taught = [(lesson.examples, lesson.passes) for lesson in lessons]
        self.key = fingerprint(name, taught, syllabus.settings, epochs, seed)
        self.vectors_key = fingerprint(name) if frozen else self.key
        if frozen:
            lessons = [replace(one, vectors=self.vectors(one.texts)) for one in lessons]
            schedule = Schedule(
                epochs * _FROZEN_EPOCHS, 1e-3, {"offsets": 10}, weight_decay=0.1, seed=seed
            )
            batching = Batching(size=128, run=16)
        else:
            self.encoder.freeze_lower(_FROZEN_SHARE)
            rate = 5e-5 if self.encoder.width > _WIDE else 1.5e-4
            schedule = Schedule(
                epochs, rate, {"head": 5e-4 / rate, "offsets": 1e-2 / rate}, seed=seed
            )
            batching = Batching(size=48, run=8)
        step = partial(teach, self.network, lessons, syllabus.losses, schedule, batching)
        workshop.train(f"{name}: learning", self.key, self.network, step)

    def vectors(self, texts: Sequence[str]) -> Tensor:
        """A vector for each text."""
        vectors = self.workshop.vectors(self.name, self.vectors_key, self.encoder, texts)
        return torch.from_numpy(vectors)

    def predict(self, examples: Sequence[Example], texts: Sequence[str]) -> dict[str, Tensor]:
        """Each task's outputs for the examples."""
        return self.network.predict(self.vectors(texts).numpy(), examples)


def train_teachers(syllabus: Syllabus, recipe: Recipe, workshop: Workshop) -> list[Teacher]:
    """The recipe's teachers, each with its own seed."""
    return [
        Teacher(name, syllabus, recipe.teacher_epochs, recipe.seed + number, workshop)
        for number, name in enumerate(recipe.teachers)
    ]

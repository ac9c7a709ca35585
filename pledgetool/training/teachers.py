"""Large models that learn from the labels, and then label the pool for a student.

A teacher is a transformer by name, which learns the primer and then the lessons. With `:primed`
after its name only its head learns the lessons, and with `:frozen` it has no primer either.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import torch

from pledgetool.core.errors import UsageError
from pledgetool.training.cache import StepCache
from pledgetool.training.encoders import TransformerEncoder
from pledgetool.training.examples import Example
from pledgetool.training.heads import Head
from pledgetool.training.learners import SMALL_BATCHES, Learner
from pledgetool.training.lessons import Lesson
from pledgetool.training.recipe import Recipe
from pledgetool.training.tasks import LEVEL, OTHER_LEVEL, Targets

FROZEN, PRIMED = ":frozen", ":primed"
_WIDE = 512
_FROZEN_SHARE = 1 / 3
_FROZEN_EPOCHS = 3  # For each epoch of fine-tuning.


@dataclass(frozen=True)
class TeacherData:
    """All that a teacher learns from."""

    lessons: Sequence[Lesson]
    sizes: Mapping[str, int]
    #: The documents whose labellers' habits the teacher sets apart.
    documents: Sequence[str] = ()
    head: Head | None = None
    #: Labels from other labellers, to be learned first.
    primer: Lesson | None = None
    #: For a head on fixed vectors. Noisy labels want it slower and more forgetful.
    frozen_rate: float = 1e-3
    frozen_dropout: float = 0.3


def train_teachers(data: TeacherData, recipe: Recipe, cache: StepCache) -> list[Learner]:
    """The recipe's teachers, each with its own seed."""
    if data.primer is None and any(name.endswith(PRIMED) for name in recipe.teachers):
        raise UsageError(f"a {PRIMED} teacher is for specificity, and needs --extra labels")
    return [
        _train(name, data, recipe.teacher_epochs, recipe.seed + number, cache)
        for number, name in enumerate(recipe.teachers)
    ]


def mean_answers(teachers: Sequence[Learner], examples: Sequence[Example]) -> Targets:
    """The teachers' mean chance of each class of each task."""
    answers = [teacher.answers(examples) for teacher in teachers]
    return {task: torch.stack([one[task] for one in answers]).mean(0) for task in answers[0]}


def _train(name: str, data: TeacherData, epochs: int, seed: int, cache: StepCache) -> Learner:
    source = name.removesuffix(FROZEN).removesuffix(PRIMED)
    encoder = TransformerEncoder(source)
    encoder.freeze_lower(_FROZEN_SHARE)
    rate = 5e-5 if encoder.width > _WIDE else 1.5e-4
    primed = None
    if data.primer and not name.endswith(FROZEN):
        # A primer has no held-out part, so every split shares this step.
        primed = Learner(encoder, data.sizes, cache, head=data.head, seed=seed)
        primed.learn(f"{source}: priming", [data.primer], 1, rate, SMALL_BATCHES)
    frozen = name != source
    teacher = Learner(
        encoder,
        data.sizes,
        cache,
        frozen=frozen,
        dropout=data.frozen_dropout if frozen else 0.1,
        documents=data.documents,
        head=data.head,
        seed=seed,
    )
    if frozen:
        teacher.learn(f"{name}: learning", data.lessons, epochs * _FROZEN_EPOCHS, data.frozen_rate)
        return teacher
    if primed:
        # Both tasks for levels start from what the primer taught of one.
        teacher.network.head.load_state_dict(primed.network.head.state_dict())
        outputs = teacher.network.head.outputs
        outputs[LEVEL].load_state_dict(outputs[OTHER_LEVEL].state_dict())
        rate *= 0.6
    teacher.learn(f"{name}: learning", data.lessons, epochs, rate, SMALL_BATCHES)
    return teacher

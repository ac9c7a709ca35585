"""The recipe of a specificity model."""

import random
from collections.abc import Sequence
from dataclasses import asdict, replace

import torch
from torch import Tensor
from torch.nn import functional

from pledgetool.inference.words import with_lead_in
from pledgetool.training.examples import LEVELS, Example, levels_of
from pledgetool.training.heads import HEADS, Categorical, Head, expected_level
from pledgetool.training.lessons import Lesson, Loss
from pledgetool.training.parties import swap_parties
from pledgetool.training.recipe import Recipe
from pledgetool.training.splits import without
from pledgetool.training.students import ANSWER, VECTOR, Compressor, Student, student_encoder
from pledgetool.training.teachers import Syllabus, train_teachers
from pledgetool.training.workshop import Workshop

# The main labels set the scale. Extra labels, from other labellers, are a second task.
MAIN, EXTRA = "main", "extra"
# Naming a sentence's document, or none, keeps that document's habits from spreading to others.
DOCUMENT = "document"
_OTHER = 0
_SQUARED_WEIGHT = 0.25
# Beside a weight of 1 for the teacher's vector and for the document.
_ANSWER_WEIGHT, _EXTRA_WEIGHT = 3.0, 0.3
#: A main label's share of the student's target, where the teachers never learned that label.
_LABEL_SHARE = 0.3
#: On sentences without a main label, the share of the teachers' second task.
_EXTRA_SHARE = 0.2
#: The main sentences come round so often that the student would otherwise learn them by heart.
_WORD_DROPOUT = 0.12
#: The main labels' share of an epoch, as far as `_MOST_PASSES` over them allow.
_MAIN_SHARE = 0.27
_MOST_PASSES = 5.0
#: How many extra labels a teacher revisits for each main label.
_EXTRA_PER_MAIN = 0.25


class SpecificityTrainer:
    """Trains the teachers and the student on `train`, `extra` labels and a `pool`."""

    def __init__(
        self,
        train: Sequence[Example],
        extra: Sequence[Example],
        pool: Sequence[Example],
        recipe: Recipe,
        workshop: Workshop,
    ) -> None:
        self.head = HEADS[recipe.head](recipe.alpha)
        self.method: dict[str, object] = asdict(recipe)
        encoder = student_encoder(recipe)
        syllabus = _syllabus(train, extra, self.head)
        self.teachers = train_teachers(syllabus, recipe, workshop)
        self.compress = Compressor(self.teachers[0].vectors(_texts(train)))
        self.taught = set(train)
        self.documents = {name: row for row, name in enumerate(syllabus.documents, 1)}
        extra_share = _EXTRA_SHARE if extra else 0.0
        self.others = [self._lesson(part, extra_share) for part in (extra, pool) if part]
        sizes = {ANSWER: LEVELS, EXTRA: LEVELS, VECTOR: self.compress.width}
        sizes[DOCUMENT] = 1 + len(self.documents)
        losses: dict[str, Loss] = {ANSWER: _copying_loss, EXTRA: _extra_loss}
        losses[DOCUMENT] = functional.cross_entropy
        self.student = Student(encoder, sizes, losses, recipe, workshop)
        origin = [teacher.key for teacher in self.teachers], _EXTRA_SHARE, _WORD_DROPOUT
        self.student.learn([self._main_lesson(train), *self.others], origin)

    def export(self) -> dict[str, bytes]:
        """The int8 student."""
        return self.student.export()

    def finish(self, examples: Sequence[Example]) -> None:
        """Give the student an epoch that has all the main labels."""
        self.student.finish([self._main_lesson(examples), *self.others])

    def _answers(self, examples: Sequence[Example], texts: list[str], extra_share: float) -> Tensor:
        outputs = [teacher.predict(examples, texts) for teacher in self.teachers]
        main, extra = (
            torch.stack([self.head.distribution(one[task]) for one in outputs]).mean(0)
            for task in (MAIN, EXTRA)
        )
        return main.lerp(extra, extra_share)

    def _lesson(self, examples: Sequence[Example], extra_share: float) -> Lesson:
        texts = _texts(examples)
        targets = {
            ANSWER: self._answers(examples, texts, extra_share),
            VECTOR: self.compress(self.teachers[0].vectors(texts)),
            DOCUMENT: torch.tensor([self.documents.get(one.doc_id, _OTHER) for one in examples]),
        }
        if examples[0].level is not None:
            targets[EXTRA] = _levels(examples) - 1
        return Lesson(examples, texts, targets, reword=swap_parties)

    def _main_lesson(self, examples: Sequence[Example]) -> Lesson:
        lesson = self._lesson(examples, 0.0)
        labels = Categorical().target(_levels(examples))
        untaught = torch.tensor([[example not in self.taught] for example in examples])
        targets = {
            ANSWER: lesson.targets[ANSWER].lerp(labels, _LABEL_SHARE * untaught),
            VECTOR: lesson.targets[VECTOR],
            DOCUMENT: lesson.targets[DOCUMENT],
        }
        others = sum(len(other.examples) for other in self.others)
        passes = max(1.0, others * _MAIN_SHARE / (1 - _MAIN_SHARE) / len(examples))
        return replace(lesson, targets=targets, passes=min(passes, _MOST_PASSES), reword=_vary)


def _texts(examples: Sequence[Example]) -> list[str]:
    return [with_lead_in(example.text, example.lead_in) for example in examples]


def _levels(examples: Sequence[Example]) -> Tensor:
    return torch.from_numpy(levels_of(examples))


def _syllabus(main: Sequence[Example], extra: Sequence[Example], head: Head) -> Syllabus:
    lessons = [Lesson(main, _texts(main), {MAIN: _levels(main)}, reword=swap_parties)]
    primer = None
    if others := without(extra, main):
        primer = Lesson(others, _texts(others), {EXTRA: _levels(others)})
    if extra:
        passes = min(1.0, _EXTRA_PER_MAIN * len(main) / len(extra))
        targets = {EXTRA: _levels(extra)}
        lessons.append(Lesson(extra, _texts(extra), targets, passes, reword=swap_parties))
    return Syllabus(
        lessons,
        sizes={MAIN: head.size, EXTRA: head.size},
        losses={MAIN: head.loss, EXTRA: head.loss},
        documents=sorted({example.doc_id for example in main}),
        settings=head,
        primer=primer,
        frozen_rate=5e-4,
        frozen_dropout=0.5,
    )


def _vary(passage: Sequence[str], dice: random.Random) -> list[str]:
    return [
        " ".join(word for word in text.split() if dice.random() > _WORD_DROPOUT) or text
        for text in swap_parties(passage, dice)
    ]


def _copying_loss(logits: Tensor, wanted: Tensor) -> Tensor:
    """The paper's joint loss, against a distribution instead of a label."""
    squared = functional.mse_loss(expected_level(logits.softmax(-1)), expected_level(wanted))
    return _ANSWER_WEIGHT * (functional.cross_entropy(logits, wanted) + _SQUARED_WEIGHT * squared)


def _extra_loss(logits: Tensor, classes: Tensor) -> Tensor:
    return _EXTRA_WEIGHT * functional.cross_entropy(logits, classes)

"""The recipe of a specificity model."""

import random
from collections.abc import Sequence
from dataclasses import asdict, replace

import torch

from pledgetool.training.cache import StepCache
from pledgetool.training.examples import Example
from pledgetool.training.heads import HEADS, Head
from pledgetool.training.learners import Meanings
from pledgetool.training.lessons import Lesson
from pledgetool.training.parties import swap_parties
from pledgetool.training.recipe import Recipe
from pledgetool.training.splits import without
from pledgetool.training.students import Student, student_encoder
from pledgetool.training.tasks import LEVEL, OTHER_LEVEL, SIZES, TESTABLE, blend, label_targets
from pledgetool.training.teachers import TeacherData, mean_answers, train_teachers

#: A main label's share of the student's target, where the teachers never learned that label.
_LABEL_SHARE = 0.3
#: On sentences without a main label, the share of the teachers' answer for the extra labels.
_EXTRA_SHARE = 0.2
#: The main sentences come round so often that the student would otherwise learn them by heart.
_WORD_DROPOUT = 0.12
#: The main labels' share of an epoch, as far as `_MOST_PASSES` over them allow.
_MAIN_SHARE = 0.27
_MOST_PASSES = 5.0
#: How many extra labels a teacher revisits for each main label.
_EXTRA_PER_MAIN = 0.25


class SpecificityTrainer:
    """Trains the teachers and the student on `train`, `extra` labels and a `pool`.

    The main labels set the scale. Extra levels, from other labellers, are a second task.
    """

    def __init__(
        self,
        train: Sequence[Example],
        extra: Sequence[Example],
        pool: Sequence[Example],
        recipe: Recipe,
        cache: StepCache,
    ) -> None:
        self.method: dict[str, object] = asdict(recipe)
        encoder = student_encoder(recipe)
        data = _teacher_data(train, extra, HEADS[recipe.head](recipe.alpha))
        self.outputs = [task for task in (LEVEL, TESTABLE) if task in data.sizes]
        self.teachers = train_teachers(data, recipe, cache)
        self.meanings = Meanings(self.teachers[0].encoder, cache, train)
        self.taught = set(train)
        extra_share = _EXTRA_SHARE if extra else 0.0
        self.others = [self._lesson(part, extra_share) for part in (extra, pool) if part]
        self.student = Student(encoder, self.outputs, self.meanings, recipe, cache)
        self.student.learn([self._main_lesson(train), *self.others])

    def export(self) -> dict[str, bytes]:
        """The int8 student."""
        return self.student.export()

    def finish(self, examples: Sequence[Example]) -> None:
        """Give the student an epoch that has all the main labels."""
        self.student.finish([self._main_lesson(examples), *self.others])

    def _lesson(self, examples: Sequence[Example], extra_share: float) -> Lesson:
        answers = mean_answers(self.teachers, examples)
        answers[LEVEL] = answers[LEVEL].lerp(answers.pop(OTHER_LEVEL), extra_share)
        if extra_share and (levels := label_targets(examples).get(LEVEL)) is not None:
            answers[OTHER_LEVEL] = levels
        return Lesson(examples, answers | self.meanings(examples), reword=swap_parties)

    def _main_lesson(self, examples: Sequence[Example]) -> Lesson:
        lesson = self._lesson(examples, 0.0)
        untaught = torch.tensor([[example not in self.taught] for example in examples])
        labels = {task: rows * untaught for task, rows in label_targets(examples).items()}
        others = sum(len(other.examples) for other in self.others)
        passes = max(1.0, others * _MAIN_SHARE / (1 - _MAIN_SHARE) / len(examples))
        targets = blend(lesson.targets, labels, _LABEL_SHARE)
        return replace(lesson, targets=targets, passes=min(passes, _MOST_PASSES), reword=_vary)


def _teacher_data(main: Sequence[Example], extra: Sequence[Example], head: Head) -> TeacherData:
    lessons = [Lesson(main, label_targets(main), reword=swap_parties)]
    if extra:
        passes = min(1.0, _EXTRA_PER_MAIN * len(main) / len(extra))
        lessons.append(replace(_extra_lesson(extra), passes=passes, reword=swap_parties))
    sizes = {LEVEL: head.size, OTHER_LEVEL: head.size}
    if any(TESTABLE in lesson.targets for lesson in lessons):
        sizes[TESTABLE] = SIZES[TESTABLE]
    others = without(extra, main)
    return TeacherData(
        lessons,
        sizes,
        documents=sorted({example.doc_id for example in main}),
        head=head,
        primer=_extra_lesson(others) if others else None,
        frozen_rate=5e-4,
        frozen_dropout=0.5,
    )


def _extra_lesson(examples: Sequence[Example]) -> Lesson:
    targets = label_targets(examples)
    targets[OTHER_LEVEL] = targets.pop(LEVEL)
    return Lesson(examples, targets)


def _vary(passage: Sequence[str], dice: random.Random) -> list[str]:
    return [
        " ".join(word for word in text.split() if dice.random() > _WORD_DROPOUT) or text
        for text in swap_parties(passage, dice)
    ]

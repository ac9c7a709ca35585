"""The recipe of a theme model."""

from collections.abc import Sequence
from dataclasses import asdict

from pledgetool.core.errors import InputError
from pledgetool.training.cache import StepCache
from pledgetool.training.examples import Example
from pledgetool.training.learners import Meanings
from pledgetool.training.lessons import Lesson
from pledgetool.training.parties import swap_parties
from pledgetool.training.recipe import Recipe
from pledgetool.training.students import Student, student_encoder
from pledgetool.training.tasks import SIZES, SUBJECT, THEME, blend, label_targets
from pledgetool.training.teachers import TeacherData, mean_answers, train_teachers

#: On a coded sentence, the code's share of the student's target, beside the teachers' answer.
_LABEL_SHARE = 0.4


class ThemeTrainer:
    """Trains the teachers and the student on `train`, `extra` codes and a `pool`."""

    def __init__(
        self,
        train: Sequence[Example],
        extra: Sequence[Example],
        pool: Sequence[Example],
        recipe: Recipe,
        cache: StepCache,
    ) -> None:
        self.method: dict[str, object] = {
            k: v for k, v in asdict(recipe).items() if k not in ("head", "alpha")
        }
        coded = Lesson([*train, *extra], label_targets([*train, *extra]))
        if THEME not in coded.targets:
            raise InputError("no sentence has a theme. Subjects are learned only beside themes")
        self.outputs = [task for task in (THEME, SUBJECT) if task in coded.targets]
        encoder = student_encoder(recipe)
        data = TeacherData([coded], {task: SIZES[task] for task in self.outputs})
        self.teachers = train_teachers(data, recipe, cache)
        self.meanings = Meanings(self.teachers[0].encoder, cache, train)
        self.others = [self._lesson(part) for part in (extra, pool) if part]
        self.student = Student(encoder, self.outputs, self.meanings, recipe, cache)
        self.student.learn([self._lesson(train), *self.others])

    def export(self) -> dict[str, bytes]:
        """The int8 student."""
        return self.student.export()

    def finish(self, examples: Sequence[Example]) -> None:
        """Give the student an epoch that has all the codes."""
        self.student.finish([self._lesson(examples), *self.others])

    def _lesson(self, examples: Sequence[Example]) -> Lesson:
        answers = mean_answers(self.teachers, examples) | self.meanings(examples)
        targets = blend(answers, label_targets(examples), _LABEL_SHARE)
        return Lesson(examples, targets, reword=swap_parties)

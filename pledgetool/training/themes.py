"""The recipe of a theme model."""

from collections.abc import Sequence
from dataclasses import asdict

import torch
from torch import Tensor
from torch.nn import functional

from pledgetool.manifesto.codes import THEMES
from pledgetool.training.examples import Example
from pledgetool.training.lessons import Lesson
from pledgetool.training.recipe import Recipe
from pledgetool.training.students import ANSWER, VECTOR, Compressor, Student, student_encoder
from pledgetool.training.teachers import Syllabus, train_teachers
from pledgetool.training.workshop import Workshop

THEME = "theme"
CODES = list(THEMES)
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
        workshop: Workshop,
    ) -> None:
        self.method: dict[str, object] = {
            k: v for k, v in asdict(recipe).items() if k not in ("head", "alpha")
        }
        encoder = student_encoder(recipe)
        syllabus = _syllabus([*train, *extra])
        self.teachers = train_teachers(syllabus, recipe, workshop)
        self.compress = Compressor(self.teachers[0].vectors(_texts(train)))
        self.others = [self._lesson(part) for part in (extra, pool) if part]
        sizes = {ANSWER: len(CODES), VECTOR: self.compress.width}
        losses = {ANSWER: functional.cross_entropy}
        self.student = Student(encoder, sizes, losses, recipe, workshop)
        origin = [teacher.key for teacher in self.teachers], _LABEL_SHARE
        self.student.learn([self._lesson(train), *self.others], origin)

    def export(self) -> dict[str, bytes]:
        """The int8 student."""
        return self.student.export()

    def finish(self, examples: Sequence[Example]) -> None:
        """Give the student an epoch that has all the codes."""
        self.student.finish([self._lesson(examples), *self.others])

    def _lesson(self, examples: Sequence[Example]) -> Lesson:
        texts, codes = _texts(examples), _one_hot(examples)
        outputs = [teacher.predict(examples, texts)[THEME] for teacher in self.teachers]
        answers = torch.stack(outputs).softmax(-1).mean(0)
        targets = {
            ANSWER: answers.lerp(codes, _LABEL_SHARE * codes.sum(1, keepdim=True)),
            VECTOR: self.compress(self.teachers[0].vectors(texts)),
        }
        return Lesson(examples, texts, targets)


def _texts(examples: Sequence[Example]) -> list[str]:
    return [example.text for example in examples]


def _one_hot(examples: Sequence[Example]) -> Tensor:
    """A heading's row is all zeros: it has no loss, and is there as context."""
    return torch.tensor([[float(one.theme == code) for code in CODES] for one in examples])


def _syllabus(examples: Sequence[Example]) -> Syllabus:
    lesson = Lesson(examples, _texts(examples), {THEME: _one_hot(examples)})
    return Syllabus([lesson], {THEME: len(CODES)}, {THEME: functional.cross_entropy})

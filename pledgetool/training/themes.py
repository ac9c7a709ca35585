"""The recipe of a theme model."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from pledgetool.politics.codes import THEMES
from pledgetool.training.examples import Example
from pledgetool.training.lessons import Lesson
from pledgetool.training.teachers import Syllabus

THEME = "theme"
CODES = list(THEMES)


def _texts(examples: Sequence[Example]) -> list[str]:
    return [example.text for example in examples]


def _one_hot(examples: Sequence[Example]) -> Tensor:
    """A heading's row is all zeros: it has no loss, and is there as context."""
    return torch.tensor([[float(one.theme == code) for code in CODES] for one in examples])


def _syllabus(examples: Sequence[Example]) -> Syllabus:
    lesson = Lesson(examples, _texts(examples), {THEME: _one_hot(examples)})
    return Syllabus([lesson], {THEME: len(CODES)}, {THEME: functional.cross_entropy})

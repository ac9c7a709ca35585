"""The recipe of a specificity model."""

from collections.abc import Sequence

import torch

from pledgetool.inference.words import with_lead_in
from pledgetool.training.examples import Example, levels_of
from pledgetool.training.heads import Head
from pledgetool.training.lessons import Lesson
from pledgetool.training.teachers import Syllabus

# The main labels set the scale. Extra labels, from other labellers, are a second task.
MAIN, EXTRA = "main", "extra"


def _texts(examples: Sequence[Example]) -> list[str]:
    return [with_lead_in(example.text, example.lead_in) for example in examples]


def _lesson(examples: Sequence[Example], task: str, passes: float = 1.0) -> Lesson:
    return Lesson(examples, _texts(examples), {task: torch.from_numpy(levels_of(examples))}, passes)


def _syllabus(main: Sequence[Example], extra: Sequence[Example], head: Head) -> Syllabus:
    lessons = [_lesson(main, MAIN)]
    if extra:
        lessons.append(_lesson(extra, EXTRA, passes=min(1.0, len(main) / len(extra))))
    return Syllabus(
        lessons,
        sizes={MAIN: head.size, EXTRA: head.size},
        losses={MAIN: head.loss, EXTRA: head.loss},
        documents=sorted({example.doc_id for example in main}),
        settings=head,
    )

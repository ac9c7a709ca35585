"""What a network can learn about a sentence, and the targets that labels give it.

A target is a row of weights over the task's classes. A row of zeros teaches nothing, so a sentence
may have any of the labels.
"""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor
from torch.nn import functional

from pledgetool.manifesto.codes import THEMES
from pledgetool.manifesto.scores.subjects import NO_SUBJECT, SUBJECTS
from pledgetool.training.examples import LEVELS, Example
from pledgetool.training.heads import Head, expected_level

LEVEL, TESTABLE, SUBJECT, THEME = "level", "testable", "subject", "theme"
#: Levels as other labellers gave them, whose habits should not mix with the main labels'.
OTHER_LEVEL = "other_level"
#: A teacher's sentence vector. It has no classes, and does not depend on the neighbours.
MEANING = "meaning"

CLASSES: dict[str, Sequence[object]] = {
    LEVEL: range(1, LEVELS + 1),
    TESTABLE: (False, True),
    SUBJECT: (NO_SUBJECT, *SUBJECTS),
    THEME: tuple(THEMES),
}
SIZES = {task: len(classes) for task, classes in CLASSES.items()}

Targets = dict[str, Tensor]
#: The loss of a task's outputs against their targets, summed over the rows.
Loss = Callable[[Tensor, Tensor], Tensor]

_SQUARED_WEIGHT = 0.15


def label_targets(examples: Sequence[Example]) -> Targets:
    """A target for each task that any of the examples has a label for."""
    targets = {}
    for task, classes in CLASSES.items():
        columns = {label: column for column, label in enumerate(classes)}
        chosen = torch.tensor([columns.get(getattr(one, task), -1) for one in examples])
        if (chosen >= 0).any():
            targets[task] = (chosen[:, None] == torch.arange(len(classes))).float()
    return targets


def blend(answers: Targets, labels: Targets, share: float) -> Targets:
    """Teachers' answers, with `share` of the weight moved to the label where there is one."""
    return answers | {
        task: answers[task].lerp(label, share * label.sum(1, keepdim=True))
        for task, label in labels.items()
        if task in answers
    }


def class_loss(logits: Tensor, wanted: Tensor) -> Tensor:
    """Cross-entropy."""
    return functional.cross_entropy(logits, wanted, reduction="sum")


def level_loss(logits: Tensor, wanted: Tensor) -> Tensor:
    """The paper's joint loss, against a distribution instead of a label."""
    errors = expected_level(logits.softmax(-1)) - expected_level(wanted)
    return class_loss(logits, wanted) + _SQUARED_WEIGHT * (errors.square() * wanted.sum(1)).sum()


def head_loss(head: Head) -> Loss:
    """The loss of one of the paper's heads, for targets that are labels."""

    def loss(outputs: Tensor, wanted: Tensor) -> Tensor:
        known = wanted.any(1)
        return head.loss(outputs[known], wanted[known].argmax(1) + 1) * known.sum()

    return loss


def meaning_loss(vectors: Tensor, wanted: Tensor) -> Tensor:
    """The cosine distance, which is what matching by meaning uses."""
    return ((1 - functional.cosine_similarity(vectors, wanted)) * wanted.any(1)).sum()


LOSSES: dict[str, Loss] = {
    LEVEL: level_loss,
    OTHER_LEVEL: level_loss,
    TESTABLE: class_loss,
    SUBJECT: class_loss,
    THEME: class_loss,
    MEANING: meaning_loss,
}
WEIGHTS = {LEVEL: 1.0, OTHER_LEVEL: 1.0, TESTABLE: 1.5, SUBJECT: 0.7, THEME: 1.0, MEANING: 5.0}

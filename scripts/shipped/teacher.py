"""One multilingual teacher, which learns every task from all the labels."""

from collections.abc import Sequence

from shipped.parts import Parts
from shipped.varying import vary

from pledgetool.training.cache import StepCache
from pledgetool.training.encoders import TransformerEncoder
from pledgetool.training.examples import Example
from pledgetool.training.learners import SMALL_BATCHES, Learner
from pledgetool.training.lessons import Lesson
from pledgetool.training.parties import swap_parties
from pledgetool.training.recipe import MULTILINGUAL
from pledgetool.training.tasks import LEVEL, OTHER_LEVEL, SIZES, label_targets


def train_teacher(parts: Parts, cache: StepCache) -> Learner:
    """The crowd's levels are a task apart, seen through the habits of each document's labellers."""
    encoder = TransformerEncoder(MULTILINGUAL)
    encoder.freeze_lower(1 / 3)
    documents = sorted({one.doc_id for one in parts.crowd})
    teacher = Learner(encoder, {OTHER_LEVEL: SIZES[LEVEL]} | SIZES, cache, documents=documents)
    real = Lesson(parts.real, label_targets(parts.real), reword=swap_parties)
    lessons = [
        real,
        Lesson(parts.written, label_targets(parts.written), passes=0.6, alone=0.6),
        Lesson(parts.first, label_targets(parts.first), passes=0.28, reword=swap_parties),
        Lesson(parts.crowd, {OTHER_LEVEL: label_targets(parts.crowd)[LEVEL]}, passes=0.35),
    ]
    teacher.learn("teacher", lessons, 3, 1.4e-4, SMALL_BATCHES)
    return teacher


def teach_sides(teacher: Learner, parts: Parts, later: Sequence[Example]) -> Learner:
    """Go on with the later labels, most of which show which side of an issue a sentence takes."""
    lessons = [
        Lesson(later, label_targets(later), passes=3, alone=1, reword=vary),
        Lesson(parts.real, label_targets(parts.real), passes=0.6, reword=vary),
        Lesson(parts.written, label_targets(parts.written), passes=0.25, alone=0.6),
        Lesson(parts.first, label_targets(parts.first), passes=0.35, reword=vary),
    ]
    teacher.learn("teacher: the later labels", lessons, 1, 1e-4, SMALL_BATCHES)
    return teacher

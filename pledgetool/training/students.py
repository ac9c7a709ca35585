"""The small model that users run: it copies its teachers on far more text than has labels."""

import logging
import random
from collections.abc import Sequence

from pledgetool.training.cache import StepCache
from pledgetool.training.encoders import TransformerEncoder
from pledgetool.training.examples import LEVELS
from pledgetool.training.export import check_exportable, export
from pledgetool.training.learners import Learner, Meanings
from pledgetool.training.lessons import Lesson
from pledgetool.training.recipe import Recipe
from pledgetool.training.tasks import MEANING, OTHER_LEVEL, SIZES, meaning_loss

log = logging.getLogger("pledgetool")

_RANGE_SAMPLE = 512
_FEW_SENTENCES = 30_000
_RATE = 4e-4
#: Vectors that are not exported need not be as exact as those that sentences are matched by.
_MEANING_SHARE = 0.15


def student_encoder(recipe: Recipe) -> TransformerEncoder:
    """The student's pretrained body. Call it early, so that a wrong name costs no training."""
    encoder = TransformerEncoder(recipe.student, recipe.layers)
    check_exportable(encoder, "--student")
    return encoder


class Student:
    """Learns its `outputs`, and other tasks that only shape its encoder."""

    def __init__(
        self,
        encoder: TransformerEncoder,
        outputs: Sequence[str],
        meanings: Meanings,
        recipe: Recipe,
        cache: StepCache,
    ) -> None:
        sizes = {task: SIZES[task] for task in outputs} | {MEANING: meanings.width}
        sizes[OTHER_LEVEL] = LEVELS
        self.learner = Learner(encoder, sizes, cache, dropout=0.0, seed=recipe.seed)
        self.learner.losses[MEANING] = lambda *pair: _MEANING_SHARE * meaning_loss(*pair)
        self.outputs, self.epochs = outputs, recipe.student_epochs
        self.sample: list[str] = []

    def learn(self, lessons: Sequence[Lesson]) -> None:
        """All the recipe's epochs."""
        shown = self.epochs * sum(len(one.examples) * one.passes for one in lessons)
        if shown < _FEW_SENTENCES:
            log.warning(
                "the student will see only %d sentences in all, too few to match its teachers. "
                "Give unlabelled text with --pool, or more --student-epochs",
                shown,
            )
        self._teach("student: learning", lessons, self.epochs, _RATE)

    def finish(self, lessons: Sequence[Lesson]) -> None:
        """One gentler epoch, on lessons that now include what was held out."""
        self._teach("student: learning what was held out", lessons, 1, _RATE / 3)

    def export(self) -> dict[str, bytes]:
        """The parts of an int8 model folder."""
        return export(self.learner.network, self.outputs, self.sample)

    def _teach(self, name: str, lessons: Sequence[Lesson], epochs: int, rate: float) -> None:
        self.learner.learn(name, lessons, epochs, rate, head_rate=3 * rate)
        texts = [text for lesson in lessons for text in lesson.texts]
        self.sample = random.Random(0).sample(texts, min(_RANGE_SAMPLE, len(texts)))

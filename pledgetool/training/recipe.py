"""What a user may choose about training."""

from collections.abc import Collection
from dataclasses import dataclass, replace

MINI_LM = "sentence-transformers/all-MiniLM-L6-v2"
FROZEN_MPNET = "sentence-transformers/all-mpnet-base-v2:frozen"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SPLIT_NAMES = ("both", "random", "documents")
HEAD_NAMES = ("gaussian", "binomial", "poisson", "categorical", "l2", "l1", "classification")


@dataclass(frozen=True)
class Recipe:
    """Teachers learn from the labels, and a small student learns from both."""

    #: Transformers by name or folder. See `teachers.py` for `NAME:frozen` and `NAME:primed`.
    teachers: tuple[str, ...]
    #: What to hold out. Each has a model trained and measured, and the last goes on.
    splits: tuple[str, ...]
    teacher_epochs: int = 3
    #: A BERT model, of which the student keeps the lowest `layers`.
    student: str = MINI_LM
    layers: int = 2
    student_epochs: int = 4
    #: The most unlabelled sentences that the teachers label for the student.
    pool_size: int = 100_000
    #: Which fold of documents is held out whole.
    fold: int = 0
    seed: int = 0
    #: Stop once the model is measured, instead of going on to teach it the held-out sentences.
    keep_held_out: bool = False
    #: Once measured, start again with the test sentences among the labels.
    retrain: bool = False
    #: For specificity: the teachers' head, and the weight of its squared error.
    head: str = "categorical"
    alpha: float = 0.1

    def for_languages(self, languages: Collection[str]) -> "Recipe":
        """The default transformers know only English, so other labels get a multilingual one."""
        if set(languages) == {"en"}:
            return self
        is_default = self.teachers in (SPECIFICITY.teachers, THEMES.teachers)
        return replace(
            self,
            teachers=(MULTILINGUAL,) if is_default else self.teachers,
            student=MULTILINGUAL if self.student == MINI_LM else self.student,
        )


SPECIFICITY = Recipe(
    ("FacebookAI/roberta-base", FROZEN_MPNET), ("both",), student_epochs=5, pool_size=24_000
)
THEMES = Recipe((FROZEN_MPNET,), ("documents",))

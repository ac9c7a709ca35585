"""The settings of one of the paper's models."""

from dataclasses import dataclass, replace

from pledgetool.training.recipe import MINI_LM

#: Stands in for the paper's ELMo.
EMBEDDINGS = MINI_LM
EXPERIMENTS = ("table2", "table3", "figure3", "unseen")
CONSENSUS_LOSSES = ("mse", "kld", "emd")
#: The paper gives no L. Its annotators were shown the two sentences before.
CONTEXT = 2
#: As many unlabelled sentences as the paper had.
POOL_SIZE = 32_000
#: The training ratio that uses every label. The other tenth is for validation.
ALL_LABELS = 90


@dataclass(frozen=True)
class Design:
    """A biGRU over frozen token states, its head, and how it is trained."""

    head: str = "gaussian"
    alpha: float = 0.5
    #: How many previous sentences' predicted distributions the model sees: the paper's L.
    context: int = 0
    #: The loss of cross-view training on unlabelled text, or None for supervised training.
    consensus: str | None = None
    #: The width of each direction of the biGRU.
    hidden: int = 48
    epochs: int = 4
    seed: int = 0

    @property
    def first_stage(self) -> "Design":
        """The model whose predictions are this one's context."""
        return replace(self, context=0, consensus=None)


@dataclass(frozen=True)
class Plan:
    """How much of each experiment to run."""

    experiments: tuple[str, ...] = EXPERIMENTS
    seeds: int = 5
    alphas: tuple[float, ...] = (0.1, 0.5, 2.0)
    #: Percentages of the training part, up to `ALL_LABELS`.
    ratios: tuple[int, ...] = (10, 30, 50, 70, 90)
    context: int = CONTEXT
    hidden: int = Design.hidden
    epochs: int = Design.epochs
    embeddings: str = EMBEDDINGS
    pool_size: int = POOL_SIZE

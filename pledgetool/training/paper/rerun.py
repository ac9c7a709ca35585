"""From files to the rows of the paper's experiments."""

from collections.abc import Sequence

from pledgetool.core.errors import InputError
from pledgetool.core.files.sources import PathLike, ReadOptions, find_sources
from pledgetool.core.host import Host
from pledgetool.core.results import Results, made_by
from pledgetool.training.cache import StepCache
from pledgetool.training.corpora import check_examples, in_order, read_examples, read_pool
from pledgetool.training.paper.design import EXPERIMENTS, Plan
from pledgetool.training.paper.experiments import Experiments
from pledgetool.training.pipeline import FEWEST_SENTENCES
from pledgetool.training.splits import FOLDS


def rerun(
    labels: Sequence[PathLike],
    pool: Sequence[PathLike],
    plan: Plan,
    cache: StepCache,
    read: ReadOptions,
    host: Host,
) -> Results:
    """The rows of the plan's experiments, all with the same fields."""
    examples = in_order(read_examples(labels, ["level"], texts=pool, read=read, host=host))
    if any(example.level is None for example in examples):
        raise InputError(
            "the paper's experiments need levels from 1 to 7, not pledge-or-not labels"
        )
    check_examples(examples, ["level"], FEWEST_SENTENCES)
    documents = len({example.doc_id for example in examples})
    if "unseen" in plan.experiments and documents < FOLDS:
        raise InputError(
            f"holding documents out needs {FOLDS} or more, and the labels have {documents}. "
            "Choose the other experiments with --only"
        )
    unlabelled = read_pool(pool, host) if "figure3" in plan.experiments else []
    experiments = Experiments(examples, unlabelled, plan, cache)
    rows = [
        {"experiment": name, **row}
        for name in EXPERIMENTS
        if name in plan.experiments
        for row in getattr(experiments, name)()
    ]
    names = dict.fromkeys(name for row in rows for name in row)
    blank = dict.fromkeys(sorted(names, key=_column_order))
    sources = find_sources([*labels, *pool], ReadOptions())
    return Results.of([blank | row | {"made_by": made_by()} for row in rows], sources, host)


def _column_order(name: str) -> tuple[bool, bool]:
    """What names a row comes first, and the paper's figures last."""
    return name not in ("experiment", "level", "ratio", "model", "fold"), name.startswith("paper_")

"""Our Tables 2 and 3 and Figure 3, and the paper's design on manifestos held out whole."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import torch

from pledgetool.core.rows import Row
from pledgetool.training.cache import StepCache
from pledgetool.training.examples import Example, fingerprint, levels_of
from pledgetool.training.metrics import ordinal_metrics
from pledgetool.training.paper import baselines, published
from pledgetool.training.paper.design import ALL_LABELS, CONSENSUS_LOSSES, Design, Plan
from pledgetool.training.paper.embedded import Embedded
from pledgetool.training.paper.trainer import Run, Trainer
from pledgetool.training.splits import (
    FOLDS,
    Split,
    choose_pool,
    document_split,
    draw,
    random_split,
    without,
)

#: The heads whose loss has an alpha.
ORDINAL_HEADS = ("categorical", "binomial", "poisson", "gaussian")
OTHER_HEADS = ("l2", "classification", "l1")
SUPERVISED = "supervised"

Measures = dict[str, float]


class Experiments:
    """Each experiment gives rows. They share their models, and train each only once."""

    def __init__(
        self, examples: Sequence[Example], pool: Sequence[Example], plan: Plan, cache: StepCache
    ) -> None:
        self.examples, self.plan, self.cache = examples, plan, cache
        self.labelled = Embedded(examples, plan.embeddings, cache)
        unlabelled = choose_pool(without(pool, examples), plan.pool_size, seed=0)
        self.pool = Embedded(unlabelled, plan.embeddings, cache)

    def table2(self) -> Iterator[Row]:
        """How many sentences each level has, and how long they are."""
        for level, (sentences, percent, words) in published.TABLE_2.items():
            lengths = baselines.length([one for one in self.examples if one.level == level])
            yield {
                "level": level,
                "sentences": len(lengths),
                "percent": round(100 * len(lengths) / len(self.examples), 2),
                "length": round(float(lengths.mean()), 1) if len(lengths) else None,
                "paper_sentences": sentences,
                "paper_percent": percent,
                "paper_length": words,
            }

    def table3(self) -> Iterator[Row]:
        """Every model on the same random splits. Speciteller has only the paper's figure."""
        measured: dict[str, list[Measures]] = defaultdict(list)
        alphas: dict[str, list[float]] = defaultdict(list)
        for seed in range(self.plan.seeds):
            split = random_split(self.examples, seed)
            for model, measures in self._baselines(split, seed).items():
                measured[model].append(measures)
            trainer = self._trainer(split)
            designs = {one: self._tuned(trainer, one, seed) for one in OTHER_HEADS + ORDINAL_HEADS}
            designs["gaussian+context"] = self._papers_design(trainer, seed)
            for model, design in designs.items():
                measured[model].append(self._measure(trainer.run(design), split.test))
                if design.head in ORDINAL_HEADS:
                    alphas[model].append(design.alpha)
        for model, (mmae, spearman) in published.TABLE_3.items():
            yield {
                "model": model,
                **_summary(measured[model]),
                "alphas": alphas.get(model),
                "paper_mmae": mmae,
                "paper_spearman": spearman,
            }

    def figure3(self) -> Iterator[Row]:
        """Supervised and cross-view training, on growing parts of Table 3's training labels."""
        measured: dict[tuple[int, str], list[Measures]] = defaultdict(list)
        for seed in range(self.plan.seeds):
            split = random_split(self.examples, seed)
            design = self._papers_design(self._trainer(split), seed)
            for ratio in sorted(set(self.plan.ratios)):
                _, train = draw(split.train, ratio / ALL_LABELS, seed)
                trainer = self._trainer(replace(split, train=train), self.pool)
                supervised = self._measure(trainer.run(design), split.test)
                measured[ratio, SUPERVISED].append(supervised)
                for loss in CONSENSUS_LOSSES:
                    run = trainer.run(replace(design, consensus=loss))
                    measures = self._measure(run, split.test)
                    measures["spearman_gain"] = measures["spearman"] - supervised["spearman"]
                    measured[ratio, loss].append(measures)
        for (ratio, model), seeds in measured.items():
            gain = published.EMD_GAINS.get(ratio) if model == "emd" else None
            yield {"ratio": ratio, "model": model, **_summary(seeds), "paper_spearman_gain": gain}

    def unseen(self) -> Iterator[Row]:
        """The paper's best supervised model on each fold of whole manifestos, and their mean."""
        folds = []
        for fold in range(FOLDS):
            split = document_split(self.examples, fold)
            trainer = self._trainer(split)
            run = trainer.run(self._papers_design(trainer, seed=0))
            folds.append(self._measure(run, split.unseen))
            yield {"fold": fold, "sentences": len(split.unseen), **_summary(folds[-1:])}
        yield {"fold": "mean", "sentences": len(self.examples), **_summary(folds)}

    def _trainer(self, split: Split, pool: Embedded | None = None) -> Trainer:
        rows_of = self.labelled.rows_of
        return Trainer(self.labelled, rows_of(split.train), rows_of(split.validation), pool)

    def _tuned(self, trainer: Trainer, head: str, seed: int) -> Design:
        """The design with the alpha that does best on the validation part."""
        design = Design(head, hidden=self.plan.hidden, epochs=self.plan.epochs, seed=seed)
        alphas = self.plan.alphas if head in ORDINAL_HEADS else [design.alpha]
        designs = [replace(design, alpha=alpha) for alpha in alphas]
        if len(designs) == 1:
            return designs[0]
        return min(designs, key=lambda one: trainer.error(trainer.run(one)))

    def _papers_design(self, trainer: Trainer, seed: int) -> Design:
        return replace(self._tuned(trainer, "gaussian", seed), context=self.plan.context)

    def _measure(self, run: Run, part: Sequence[Example]) -> Measures:
        return ordinal_metrics(levels_of(part), run.scores[self.labelled.rows_of(part)])

    def _baselines(self, split: Split, seed: int) -> dict[str, Measures]:
        levels = levels_of(split.test)
        network = self.cache.tensors(
            f"bag of words, seed {seed}",
            f"words-{fingerprint(split, seed)}",
            lambda _: {"scores": torch.tensor(baselines.bag_of_words(split, seed))},
        )
        by_length = ordinal_metrics(levels, baselines.length(split.test))
        return {
            "majority": ordinal_metrics(levels, baselines.majority(split)),
            # A length is not on the scale of the levels, so only its ranking means anything.
            "length": {"spearman": by_length["spearman"]},
            "bag-of-words": ordinal_metrics(levels, network["scores"].numpy()),
        }


def _summary(runs: Sequence[Measures]) -> Row:
    """Each measure's mean and standard deviation over the runs, or null where it has none."""
    summary: Row = {}
    names = ["mmae", "mae", "spearman", *(name for run in runs for name in run)]
    for name in dict.fromkeys(names):
        values = [run.get(name, math.nan) for run in runs]
        defined = bool(values) and not np.isnan(values).any()
        # Adding zero turns -0.0 into 0.0.
        summary[name] = round(float(np.mean(values)), 3) + 0.0 if defined else None
        spread = defined and len(values) > 1
        summary[f"{name}_sd"] = round(float(np.std(values, ddof=1)), 3) if spread else None
    return summary

"""Dividing labelled sentences so that nothing tested on is learned from.

Every part keeps the order of the input, and repeats of a sentence never fall in two parts.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field

from pledgetool.training.examples import Example

TEST_SHARE = 0.2
VALIDATION_SHARE = 0.1
FOLDS = 5
_POOL_RUN = 32


@dataclass(frozen=True)
class Split:
    """Sentences to learn from, to choose settings on, and to report on."""

    train: list[Example]
    validation: list[Example]
    #: Drawn at random from the documents that `train` comes from.
    test: list[Example] = field(default_factory=list)
    #: Documents held out whole.
    unseen: list[Example] = field(default_factory=list)


def draw(
    examples: Sequence[Example], share: float, seed: int
) -> tuple[list[Example], list[Example]]:
    """Return what is left and what is drawn, after drawing a share of the distinct sentences."""
    wordings = sorted({example.wording for example in examples})
    drawn = set(random.Random(seed).sample(wordings, round(share * len(wordings))))
    return (
        [example for example in examples if example.wording not in drawn],
        [example for example in examples if example.wording in drawn],
    )


def without(examples: Sequence[Example], held_out: Sequence[Example]) -> list[Example]:
    """The examples that do not repeat a held-out sentence."""
    taken = {example.wording for example in held_out}
    return [example for example in examples if example.wording not in taken]


def document_folds(examples: Sequence[Example]) -> list[list[str]]:
    """Deal the documents, in order of name, into `FOLDS` folds."""
    names = sorted({example.doc_id for example in examples})
    return [names[fold::FOLDS] for fold in range(FOLDS)]


def hold_out_documents(
    examples: Sequence[Example], fold: int
) -> tuple[list[Example], list[Example]]:
    """Return the sentences outside one fold of whole documents, and those in it."""
    names = set(document_folds(examples)[fold])
    unseen = [example for example in examples if example.doc_id in names]
    return without(examples, unseen), unseen


def random_split(examples: Sequence[Example], seed: int = 0) -> Split:
    """The paper's split: 80:20, with a tenth of the training part for validation."""
    rest, test = draw(examples, TEST_SHARE, seed)
    train, validation = draw(rest, VALIDATION_SHARE, seed)
    return Split(train, validation, test)


def held_out_split(examples: Sequence[Example], fold: int = 0, seed: int = 0) -> Split:
    """Hold out one fold of documents whole, if there are enough, and split the others at random."""
    if len({example.doc_id for example in examples}) < FOLDS:
        return random_split(examples, seed)
    rest, unseen = hold_out_documents(examples, fold)
    split = random_split(rest, seed)
    return Split(split.train, split.validation, split.test, unseen)


def document_split(examples: Sequence[Example], fold: int = 0, seed: int = 0) -> Split:
    """Test on one fold of whole documents alone or, with too few documents, at random."""
    if len({example.doc_id for example in examples}) < FOLDS:
        return random_split(examples, seed)
    rest, unseen = hold_out_documents(examples, fold)
    return Split(*draw(rest, VALIDATION_SHARE / 2, seed), unseen=unseen)


def final_split(examples: Sequence[Example], seed: int = 0) -> Split:
    """Test on nothing, and keep back only what calibration needs."""
    return Split(*draw(examples, VALIDATION_SHARE, seed))


def named_split(name: str, examples: Sequence[Example], fold: int, seed: int) -> Split:
    """The split that one of `SPLIT_NAMES` stands for."""
    if name == "random":
        return random_split(examples, seed)
    return {"both": held_out_split, "documents": document_split}[name](examples, fold, seed)


def choose_pool(pool: Sequence[Example], size: int, seed: int) -> list[Example]:
    """About `size` of the sentences, in random runs. A larger size only adds to them."""
    starts = list(range(0, len(pool), _POOL_RUN))
    random.Random(seed).shuffle(starts)
    chosen = sorted(starts[: math.ceil(size / _POOL_RUN)])
    return [example for start in chosen for example in pool[start : start + _POOL_RUN]]


def share_pool(pools: Sequence[Sequence[Example]], size: int, seed: int) -> list[Example]:
    """About `size` sentences, from each pool alike, so that a large one cannot swamp the others."""
    chosen: list[Example] = []
    for number, pool in enumerate(sorted(pools, key=len)):
        chosen += choose_pool(pool, max(0, size - len(chosen)) // (len(pools) - number), seed)
    return chosen

import math
from itertools import combinations

import pytest

from pledgetool.inference.neighbours import OFFSETS, neighbour_table
from pledgetool.training import metrics, splits
from pledgetool.training.examples import Example, places_of


def corpus():
    texts = [f"Ferry {n} will sail." if n % 5 else f"WE KEEP promise {n % 40}!" for n in range(600)]
    texts[7] = "we keep promise 5"
    return [Example(text, f"doc{n // 60}", n, 1) for n, text in enumerate(texts)]


@pytest.mark.parametrize("fold", range(splits.FOLDS))
def test_repeats_never_fall_in_two_parts(fold):
    split = splits.held_out_split(corpus(), fold)
    parts = [split.train, split.validation, split.test, split.unseen]
    for one, other in combinations(parts, 2):
        assert one
        assert not {e.wording for e in one} & {e.wording for e in other}
    assert not {e.doc_id for e in split.unseen} & {e.doc_id for e in split.train + split.test}


def test_the_random_split_is_80_20_and_follows_its_seed():
    split = splits.random_split(corpus(), seed=1)
    assert len(split.train + split.validation + split.test) == 600
    assert len({e.wording for e in split.test}) == round(0.2 * len({e.wording for e in corpus()}))
    assert split == splits.random_split(corpus(), seed=1) != splits.random_split(corpus(), seed=2)


def test_a_held_out_sentence_leaves_a_gap_and_documents_stay_apart():
    examples = [Example("", doc, pos) for doc, pos in [("a", 1), ("a", 3), ("a", 4), ("b", 5)]]
    table = neighbour_table(places_of(examples))
    found = [{int(o): int(n) for o, n in zip(OFFSETS, row, strict=True) if n >= 0} for row in table]
    assert found == [{2: 1, 3: 2}, {-2: 0, 1: 2}, {-3: 0, -1: 1}, {}]


def test_mmae_weighs_every_level_alike():
    levels = [1, 1, 1, 1, 1, 1, 2, 3, 4, 5, 6, 7]
    found = metrics.ordinal_metrics(levels, [1] * 12)
    assert (found["mmae"], found["mae"]) == (3, 21 / 12)
    assert math.isnan(found["spearman"])


def test_auc_counts_ties_as_half():
    assert metrics.auc([0, 0, 1, 1], [0.1, 0.5, 0.5, 0.9]) == 0.875
    assert math.isnan(metrics.auc([1, 1], [0.1, 0.5]))


def test_calibration_error_is_the_gap_in_each_bin():
    assert metrics.calibration_error([0, 1, 1, 1], [0.75] * 4) == 0
    assert metrics.calibration_error([0, 1], [1.0, 0.2]) == pytest.approx(0.9)


def test_a_small_pool_is_taken_whole_beside_a_large_one():
    large, small = (
        [Example(f"Ferry {pos}", name, pos) for pos in range(count)]
        for name, count in {"large": 6400, "small": 64}.items()
    )
    chosen = splits.share_pool([large, small], 640, seed=0)
    assert len(chosen) == 640
    assert set(small) <= set(chosen)
    assert splits.share_pool([large, small], 0, seed=0) == []

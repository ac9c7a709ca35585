import re

import pytest

from pledgetool.inference.model import Model
from pledgetool.links.rules import read_file
from pledgetool.links.terms import lexicon_of


@pytest.mark.parametrize("rule", read_file("titles")["rule"], ids=lambda rule: rule["id"])
def test_a_rule_fits_its_examples(rule):
    found = [text for text in rule["match"] + rule["no_match"] if re.search(rule["pattern"], text)]
    assert found == rule["match"]


def test_the_weights_were_fitted_to_the_shipped_encoder():
    assert read_file("weights")["encoder"] == Model("level").version, (
        "run benchmarks/link_accuracy.py --write"
    )


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("ja", "子供の障がい", "こどもの障害"),
        ("ja", "ＡＩ", "人工知能"),
        ("en", "Ferries", "the ferry"),
    ],
)
def test_spellings_of_a_word_are_one_term(language, one, other):
    lexicon = lexicon_of(language)
    assert lexicon.terms(one) == lexicon.terms(other) != set()

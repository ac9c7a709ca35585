import tomllib
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kanjize import number2kanji

from pledgetool.manifesto.pledges import examples
from pledgetool.manifesto.pledges.figures import Figures
from pledgetool.manifesto.pledges.rules import Rule, languages

CASES = tomllib.loads(Path(__file__).with_name("figures.toml").read_text("utf-8"))


def values(text, language="en"):
    return [amount["value"] for amount in Figures(text, language).amounts()]


@pytest.mark.parametrize(
    ("language", "case"), [(language, case) for language in CASES for case in CASES[language]]
)
def test_amounts_and_deadline(language, case):
    text, amounts, *due = case
    deadline = Figures(text, language).deadline(2024)
    assert values(text, language) == amounts
    assert ([deadline["year"] or "no year"] if deadline else []) == due


def test_the_rules_pass_their_own_examples():
    assert examples.check_pledge_rules()["failures"] == []


def test_a_wrong_example_is_reported():
    rule = Rule("sentence.detail", "detail", "^this", match=["That"], no_match=["This"])
    assert len(list(examples._rule_problems(rule, "en"))) == 2


def test_an_amount_has_its_words_unit_and_period():
    assert Figures("Pay £12.50 an hour to 300 more carers.", "en").amounts() == [
        {"text": "£12.50 an hour", "value": 12.5, "unit": "£", "per": "hour"},
        {"text": "300 more carers", "value": 300, "unit": "carers"},
    ]
    assert Figures("３割と１兆２０００億円", "ja").amounts() == [
        {"text": "３割", "value": 30, "unit": "%"},
        {"text": "１兆２０００億円", "value": 1_200_000_000_000, "unit": "¥"},
    ]


def test_a_relative_deadline_counts_from_the_year_or_the_day():
    assert Figures("Do so within five years.", "en").deadline() == {
        "text": "within five years",
        "year": None,
    }
    soon = Figures("Do so in our first 100 days.", "en")
    assert soon.deadline(2019)["year"] == 2019
    assert soon.deadline(2019, date(2019, 12, 12))["year"] == 2020


@given(st.integers(3000, 10**15))
def test_any_number_is_read_as_each_language_writes_it(number):
    assert values(f"${number:,}") == [number]
    assert values(f"{number:,} €".replace(",", "."), "de") == [number]
    assert values(f"{number:,} kr".replace(",", "\u00a0"), "sv") == [number]
    assert values(f"{number2kanji(number)}円", "ja") == [number]


PIECES = ["0", "1", "2030", "9" * 70, ",", ".", " ", "-", "$", "%", "by ", "within ", " years"]
PIECES += [
    "million",
    "half a ",
    "万",
    "十",
    "〇",
    "割",
    "分の",
    "令和",
    "年までに",
    "ᚁ",
    "٣",
    "ſix",
    "İ",
]


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from([*languages(), "xx"]))
def test_whatever_is_found_is_quoted_verbatim(text, language):
    figures = Figures(text, language)
    found = [*figures.amounts(), figures.deadline(2024, date(2024, 7, 4))]
    assert all(one["text"] in text for one in found if one)

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pledgetool
from pledgetool.inference.folder import SHIPPED, read_folders
from pledgetool.plugin import ProcessorOptions, Sentence
from pledgetool_plugins import specificity

FACT = "Last year the harbour handled more ships than ever before."
VAGUE = "We will build a fairer and stronger country."
DETAILED = "We will invest $40 million over three years to build two new ferry terminals by 2031."


@pytest.fixture(scope="module")
def annotate():
    annotator = specificity.load(ProcessorOptions(explain=True))

    def run(*texts, follows=False, lead_in=None):
        sentences = [Sentence(text, {}, "", "", follows, lead_in=lead_in) for text in texts]
        return annotator.annotate(sentences)

    return run


def test_a_promise_is_rated_alike_whichever_party_makes_it(annotate):
    promises = ["reopen the ferry", "freeze bus fares", "back our farmers", "mend rural roads"]
    promises += ["end waste in government", "train 900 more midwives", "keep the libraries open"]
    means = [
        np.mean([row["specificity"] for row in annotate(*(f"{party} will {p}." for p in promises))])
        for party in ("Labour", "The Conservatives", "The Greens", "The Coalition", "Labor")
    ]
    assert np.ptp(means) < 0.5


def test_levels_are_told_apart(annotate):
    fact, vague, detailed = annotate(FACT, VAGUE, DETAILED)
    assert fact["specificity"] < 1.5 < vague["specificity"] < 4 < 5.5 < detailed["specificity"]
    assert (fact["category"], detailed["category"]) == ("not a pledge", "detailed pledge")


@given(st.text(max_size=60))
def test_any_text_gets_consistent_numbers_or_a_reason(annotate, text):
    for row in annotate(text, f"We will fund the {text} of the town"):
        if row["reason"]:
            assert row["specificity"] is row["level"] is row["probs"] is None
            continue
        assert (row["level"] == 1) == (row["p_pledge"] < 0.5)
        assert row["p_testable"] <= row["p_pledge"]
        assert row["specificity"] <= 4 if row["level"] == 1 else row["specificity"] >= 1.5
        assert sum(row["probs"]) == pytest.approx(1, abs=1e-4)
        mean = sum(level * chance for level, chance in enumerate(row["probs"], 1))
        assert row["specificity"] == pytest.approx(mean, abs=1e-3)


def test_a_score_does_not_depend_on_its_company(annotate):
    others = [f"We will spend ${n} million on {n % 7} piers." for n in range(60)]
    texts = [FACT, VAGUE, DETAILED, others[0]]
    together = annotate(*texts, *others)
    for text, row in zip(texts, together, strict=False):
        assert annotate(text)[0]["specificity"] == pytest.approx(row["specificity"], abs=0.001)


def test_neighbours_count_only_when_they_are_known(annotate):
    text = "This means more berths."
    alone = annotate(text)[0]["specificity"]
    assert annotate(DETAILED, text)[1]["specificity"] == pytest.approx(alone, abs=0.001)
    assert annotate(DETAILED, text, follows=True)[1]["specificity"] != alone


def test_a_bullet_is_scored_in_the_light_of_its_lead_in(annotate):
    bullet = "cut ferry fares by ten per cent"
    assert annotate(bullet, lead_in="We will:")[0]["level"] > 1
    assert annotate(bullet, lead_in="Over the last four years, we have:")[0]["level"] == 1


def test_a_bullets_closing_punctuation_does_not_move_its_score(annotate):
    scores = {annotate(f"cap rents{end}", lead_in="We will:")[0]["specificity"] for end in ",;. "}
    assert len(scores) == 1


def test_the_end_of_a_long_text_is_read(annotate):
    start = "The harbour was busy last year, " * 25
    plain, promising = annotate(start + FACT, start + f" {DETAILED}" * 15)
    assert promising["specificity"] > plain["specificity"] + 0.05
    assert any(word["effect"] for word in promising["words"][-30:])


def test_a_words_effect_is_what_the_score_loses_without_it(annotate):
    row, without = annotate(DETAILED, DETAILED.replace("will ", ""))
    assert all(DETAILED[word["start"] : word["end"]] == word["word"] for word in row["words"])
    lost = row["specificity"] - without["specificity"]
    assert row["words"][1]["effect"] == pytest.approx(lost, abs=0.002)


@pytest.mark.parametrize(
    "text",
    [
        "Wij willen meer woningen bouwen voor starters.",
        "Zbudujemy nowe szpitale w każdym województwie.",
        "Byddwn yn adeiladu mwy o gartrefi yng Nghymru.",
        "Rakennamme lisää kouluja kaikille lapsille.",
        "Мы построим новые школы.",
    ],
)
def test_other_languages_get_no_score(text):
    (row,) = pledgetool.score([{"text": text}])
    assert (row["specificity"], row["reason"]) == (None, "unsupported language")


@pytest.mark.parametrize(
    "text",
    [
        "Health",
        "NHS",
        "OUR PRIORITIES",
        "Decarbonising aviation",
        "• Abolish leasehold",
        "Fund Te Puni Kōkiri and Whānau Ora.",
        "Reform Dáil Éireann",
        "Cut CO₂ by 40% by 2030",
        "We will teach 日本語 in every school.",
    ],
)
def test_short_or_unusual_english_is_scored(text):
    (row,) = pledgetool.score([{"text": text}])
    assert (row["language"], row["reason"]) == ("en", None)


def test_a_contents_line_is_not_judged():
    (row,) = pledgetool.score([{"text": "We will cut taxes 14", "unit": "contents"}])
    assert (row["level"], row["reason"]) == (None, "contents")


@pytest.mark.parametrize("text", ["", " \n", "• • •", "14."])
def test_text_without_words_gets_no_score(annotate, text):
    assert annotate(text)[0]["reason"] == "empty"


def test_themes_are_predicted_only_where_there_is_no_code():
    school = "We will hire more teachers and cut class sizes in every primary school."
    dutch = "Wij willen meer leraren voor de scholen."
    records = [{"text": school, "cmp_code": code} for code in (None, "605.1", "H")]
    records += [{"text": dutch, "cmp_code": code} for code in (506, "NA")]
    rows = list(pledgetool.themes(records))
    assert [(row["theme"], row["theme_source"], row["theme_reason"]) for row in rows] == [
        ("506", "predicted", None),
        ("605", "coded", None),
        (None, "coded", "heading"),
        ("506", "coded", None),
        (None, None, "unsupported language"),
    ]
    assert 0.5 < rows[0]["p_theme"] <= 1


def test_the_shipped_models_are_small_and_have_cards():
    assert sum(path.stat().st_size for path in SHIPPED.glob("*/*")) < 80e6
    for folder in read_folders(None):
        assert "## Figures" in (folder.path / "README.md").read_text("utf-8")

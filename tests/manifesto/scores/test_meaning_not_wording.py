"""The shipped models judge what a sentence says, however it is put."""

import csv
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest

import pledgetool
from pledgetool.inference.network import ExportedNetwork
from pledgetool.plugin import Model

CASES = Path(__file__).parents[2] / "cases" / "text"
PLEDGES = {
    "en": "We will build 500 new schools by 2030.",
    "ja": "2030年までに学校を500校新設します。",
    "de": "Wir werden bis 2030 500 neue Schulen bauen.",
    "sv": "Vi ska bygga 500 nya skolor till 2030.",
    "no": "Vi vil bygge 500 nye skoler innen 2030.",
    "es": "Construiremos 500 nuevas escuelas antes de 2030.",
    "fr": "Nous construirons 500 nouvelles écoles d'ici 2030.",
}


def test_known_sentences_get_the_level_that_they_should():
    wanted = {"pledge": range(2, 8), "vague": (2, 3), "not": (1,)}
    rows = list(pledgetool.score(CASES / "known.tsv"))
    wrong = [row["text"] for row in rows if row["level"] not in wanted[row["want"]]]
    assert (len(rows), wrong) == (51, [])


def test_a_promise_has_one_level_whoever_makes_it():
    scores = defaultdict(list)
    for row in pledgetool.score(CASES / "wording.jsonl"):
        assert row["level"] > 1, row["text"]
        scores[row["text"].partition(f" {row['verb']} ")[2]].append(row["specificity"])
    assert max(np.ptp(alike) for alike in scores.values()) < 0.8


def test_a_heading_can_be_a_pledge():
    rows = list(pledgetool.score(CASES / "headline-pledges.md"))
    assert [row["text"] for row in rows if row["p_testable"] >= 0.5] == [
        "Cut the sales tax to 5%",
        "Abolish the upper house",
        "Double the widow's pension",
        "Pass a Right to Know Act",
    ]


@pytest.mark.parametrize("name", ["record-list.txt", "opponent-list.txt"])
def test_lists_of_achievements_and_of_rivals_plans_hold_no_pledge(name):
    assert {row["level"] for row in pledgetool.score(CASES / name)} == {1}


def test_english_with_local_names_is_read():
    assert all(row["level"] > 1 for row in pledgetool.score(CASES / "local-names.jsonl"))


def test_subjects_tell_apart_what_shares_a_theme():
    subjects = [row["subject"] for row in pledgetool.themes(CASES / "subjects.jsonl")]
    assert subjects == ["health", "housing", "social_welfare", "immigration", "immigration"]


def test_pledge_or_not_labels_are_measured(run):
    (row,) = run("eval", "specificity", CASES / "binary-labels.csv").rows
    assert (row["pledge_auc"], row["pledge_f1"], "mmae" in row) == (1, 1, False)


def test_wordings_that_training_lacks(root):
    with (root / "labels/held-out/wordings.tsv").open(encoding="utf-8") as file:
        rows = list(pledgetool.score(list(csv.DictReader(file, delimiter="\t"))))
    assert np.mean([row["level"] > 1 for row in rows if row["want"] == "pledge"]) >= 0.95
    assert np.mean([row["level"] >= 5 for row in rows if row["want"] == "other"]) < 0.05


@pytest.mark.parametrize(("language", "text"), PLEDGES.items())
def test_each_language_gets_every_label(language, text):
    (row,) = pledgetool.process([{"text": text}], ["specificity", "themes"], explain=True)
    assert (row["language"], row["level"], row["p_testable"] > 0.8) == (language, 7, True)
    assert row["subject"] == "education"
    assert len(row["words"]) > 5
    assert all(text[word["start"] : word["end"]] == word["word"] for word in row["words"])


@pytest.mark.parametrize(
    "frame",
    ["{} will raise the state pension.", "{}は年金を引き上げます。", "{} will die Renten erhöhen."],
)
def test_a_partys_name_does_not_move_the_theme(frame):
    records = [{"text": frame.format(party)} for party in ("UKIP", "SPD", "Labour", "FDP")]
    assert {(row["theme"], row["subject"]) for row in pledgetool.themes(records)} == {
        ("504", "social_welfare")
    }


def test_to_consider_is_less_than_to_do_in_japanese():
    do, consider, did = pledgetool.score(
        [
            {"text": f"給付型奨学金{end}。"}
            for end in ("を創設します", "の創設を検討します", "を創設しました")
        ]
    )
    assert (do["level"], consider["level"], did["level"]) == (6, 3, 1)


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        (
            "en",
            ["Lower the voting age to 16.", "Give sixteen-year-olds the vote.", "Cut VAT to 16%."],
        ),
        (
            "ja",
            [
                "最低賃金を引き上げます。",
                "最低賃金法の一部を改正する法律案",
                "消費税を引き下げます。",
            ],
        ),
    ],
)
def test_vectors_match_by_meaning(language, texts):
    first, same, other = Model("level").meanings(texts, language)
    assert first @ same > first @ other + 0.1


def test_scores_and_themes_share_one_pass(monkeypatch):
    encoded, encode = [], ExportedNetwork.encode
    monkeypatch.setattr(
        ExportedNetwork, "encode", lambda self, texts: encoded.extend(texts) or encode(self, texts)
    )
    list(pledgetool.process([{"text": "Mend the old pier."}], ["specificity", "themes"]))
    assert encoded == ["Mend the old pier."]

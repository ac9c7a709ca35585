import tomllib
from pathlib import Path

import pytest

import pledgetool

PAIRS = tomllib.loads(Path(__file__).with_name("pairs.toml").read_text("utf-8"))


@pytest.fixture
def both(examples):
    return examples / "harbour-2030.md", examples / "harbour-2034.md"


def outcomes(rows):
    return [(row["change"], row["old_text"], row["new_text"]) for row in rows]


def test_each_kind_of_change(run, both):
    rows = run("compare", *both, "--old-year", 2030, "--new-year", 2034).rows

    def about(words):
        (row,) = [row for row in rows if words in (row["old_text"] or row["new_text"])]
        return row

    assert (about("nurses")["change"], about("nurses")["new_text"]) == ("dropped", None)
    assert (about("teachers")["change"], about("teachers")["old_pledge_id"]) == ("new", None)
    assert (about("trees")["change"], about("trees")["differences"]) == ("repeated", [])
    assert about("wage")["differences"] == [
        {"kind": "amount", "old": "$28 an hour", "new": "$32 an hour"},
        {"kind": "deadline", "old": "Within two years", "new": "by 2036"},
    ]
    assert {"kind": "reversal", "old": "end", "new": "keep"} in about("ferry")["differences"]
    assert "vague" in [one["kind"] for one in about("homes")["differences"]]
    assert {(row["old_year"], row["new_year"]) for row in rows} == {(2030, 2034)}


def test_a_manifesto_repeats_itself(both):
    assert {row["change"] for row in pledgetool.compare(both[0], both[0])} == {"repeated"}


def test_saved_pledges_compare_like_the_manifesto(run, both, tmp_path):
    run("pledges", both[0], "-o", tmp_path / "old.csv")
    saved = run("compare", tmp_path / "old.csv", both[1]).rows
    assert outcomes(saved) == outcomes(run("compare", *both).rows)


def test_a_not_in_the_lead_in_is_a_reversal():
    old = [{"pledge_id": "a", "lead_in": "We will not:", "text": "raise the fuel tax"}]
    (row,) = pledgetool.compare(old, [{"pledge_id": "b", "text": "We will raise the fuel tax."}])
    assert row["differences"] == [{"kind": "reversal", "old": "not raise", "new": "raise"}]


def test_a_drop_is_not_hidden_by_a_like_pledge_that_stayed():
    texts = ["We will fund 200 rural bus routes.", "We will fund night bus routes in every city."]
    rows = pledgetool.compare([{"text": text} for text in texts], [{"text": texts[0]}])
    assert [row["change"] for row in rows] == ["repeated", "dropped"]


@pytest.mark.slow
def test_nine_in_ten_invented_pairs_are_right():
    wrong, total = [], 0
    for language, pairs in PAIRS.items():
        old, new = (
            [
                {"pledge_id": n, "text": pair[side], "language": language}
                for n, pair in enumerate(pairs)
            ]
            for side in (1, 2)
        )
        for row in (row for row in pledgetool.compare(old, new) if row["old_text"]):
            change, _, text = pairs[row["old_pledge_id"]]
            total += 1
            if row["change"] != change or row["new_text"] not in (None, text):
                wrong.append((change, *outcomes([row])))
    assert len(wrong) <= total / 10, wrong


def test_the_terminal_groups_rows_by_change(run, both):
    shown = run("compare", *both, "--format", "table").stdout
    assert "1 repeated" in shown and "reversal" in shown


def test_sides_that_cannot_be_compared(run, both, examples, tmp_path):
    assert "several parties" in run("compare", examples / "manifesto.jsonl", both[1]).stderr
    (tmp_path / "ja.txt").write_text("消費税を5%に引き下げます。", encoding="utf-8")
    assert "in one language" in run("compare", both[0], tmp_path / "ja.txt").stderr
    assert run("compare", "-", "-").code == 2

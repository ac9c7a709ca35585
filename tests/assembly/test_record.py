"""Divided votes, each voter's record, and the names of votes."""

import json
import re
from pathlib import Path

import pytest

import pledgetool
from pledgetool.assembly.record import contested

EXAMPLES = Path(__file__).parents[2] / "examples"
STANCES = {"f": "for", "a": "against", "x": "absent", "u": "unknown", "p": "against"}


def vote(bill, marks, result="passed", date="2024-03-21"):
    """Three members of one party, and an independent. The mark p is a prediction."""
    return [
        {"date": date, "bill": bill, "result": result, "party": party, "member": member}
        | {"stance": STANCES[mark], "basis": "predicted" if mark == "p" else "published"}
        for member, party, mark in zip("ABCD", ["緑", "緑", "緑", "無"], marks, strict=True)
    ]


def test_a_member_s_record():
    rows = vote("1", "affa") + vote("2", "ffff") + vote("3", "pfff") + vote("4", "xfff")
    first = pledgetool.summarize_stances(rows + vote("5", "faaa", "rejected"))[0]
    counted = "votes", "for", "against", "absent", "unknown", "losing_side", "against_party"
    assert [first[name] for name in counted] == [5, 2, 1, 1, 1, 2, 2]


@pytest.mark.parametrize("marks", ["afuf", "afxf", "afpf", "aaff"])
def test_no_one_is_a_rebel_unless_the_party_s_side_is_known(marks):
    assert pledgetool.summarize_stances(vote("1", marks))[0]["against_party"] == 0


def test_rows_in_any_order_and_twice_count_once():
    rows = vote("1", "affa") + vote("2", "ffff", date="2025-01-10")
    mixed = sorted(rows + rows, key=lambda row: row["member"])
    assert pledgetool.summarize_stances(mixed) == pledgetool.summarize_stances(rows)
    assert [r["year"] for r in pledgetool.summarize_stances(rows, "year")] == [2024] * 4 + [
        2025
    ] * 4


def test_a_prediction_makes_no_vote_contested():
    rows = vote("1", "affa") + vote("2", "ffxf") + vote("3", "pfff") + vote("4", "auuu")
    assert {row["bill"] for row in contested(rows)} == {"1", "4"}


def test_a_majority_is_contested_although_no_dissenter_is_known():
    rows = pledgetool.stance(EXAMPLES / "minutes", contested=True)
    assert {row["bill"] for row in rows} >= {"請願第1号", "議案第6号"}
    assert "議案第1号" not in {row["bill"] for row in rows}


@pytest.mark.parametrize("name", ["saved.jsonl", "saved.csv", "saved.xlsx"])
def test_saved_results_are_summarized_like_fresh_ones(tmp_path, name, run):
    given = {"by": "member", "published": EXAMPLES / "published.html"}
    pledgetool.stance(EXAMPLES / "minutes", **given).write(tmp_path / name)
    fresh = list(pledgetool.stance(EXAMPLES / "minutes", summary=True, **given))
    assert (
        list(map(json.loads, run("stance", tmp_path / name, "--summary").stdout.splitlines()))
        == fresh
    )


def test_a_vote_s_id_does_not_depend_on_other_votes(tmp_path):
    text = (EXAMPLES / "minutes/2025-03-21-plenary.txt").read_text("utf-8")
    (tmp_path / "a.txt").write_text(re.sub(".*(異議|両案).*\n", "", text), "utf-8")
    fewer, every = (
        {row["bill"]: row["vote_id"] for row in pledgetool.stance(each)}
        for each in (tmp_path, EXAMPLES / "minutes")
    )
    assert len(fewer) < len(every)
    assert fewer["議案第5号"] == every["議案第5号"] == "2025-03-21/議案第5号"

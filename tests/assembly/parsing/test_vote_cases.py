"""Whole sittings in which a vote is easily misread."""

from collections import Counter

import pytest

import pledgetool

#: For each bill: its result, and how many are for, against and unknown.
CASES = {
    "split-vote-false-unanimous.txt": {
        "議案第1号": ("passed", 4, 0, 0),
        "議案第2号": ("passed", 0, 0, 5),
        "議案第3号": ("passed", 0, 0, 5),
    },
    "range-naishi.txt": {
        "意見案第2号": ("passed", 0, 0, 5),
        "意見案第1号": ("passed", 5, 0, 0),
        "意見案第3号": ("passed", 5, 0, 0),
    },
    "count-corrected.txt": {"議案第1号": ("passed", 0, 0, 6)},
    "result-corrected.txt": {"議案第1号": ("rejected", 0, 0, 6)},
    "annulled.txt": {"議案第1号": ("passed", 4, 2, 0)},
    "lists-against-tally.txt": {"議案第1号": ("passed", 0, 0, 6)},
    "two-thirds.txt": {"議案第1号": ("rejected", 0, 2, 5)},
    "chair-votes.txt": {"議案第1号": ("rejected", 4, 3, 0)},
    "veto.txt": {"議案第1号": ("rejected", 0, 0, 6)},
    "haken-vote.txt": {"派遣第3号": ("passed", 0, 0, 5), "議案第2号": ("passed", 5, 0, 0)},
    "diet-ayes.json": {"港湾灯火法案": ("passed", 4, 2, 0)},
}


@pytest.fixture
def rows_of(root):
    def read(name):
        path = root / "tests" / "cases" / "minutes" / name
        return list(pledgetool.stance(path, by="member", workers=pledgetool.Workers(1)))

    return read


@pytest.mark.parametrize("name", CASES)
def test_each_bill_has_its_own_result_and_count(rows_of, name):
    counts = {}
    for row in rows_of(name):
        key = row["bill"] or row["title"], row["result"]
        counts.setdefault(key, Counter())[row["stance"]] += 1
    assert [
        (bill, (result, found["for"], found["against"], found["unknown"]))
        for (bill, result), found in counts.items()
    ] == list(CASES[name].items())


def test_the_chairs_title_replaces_one_that_a_table_tore_apart(rows_of):
    title = "令和7年度若葉市介護保険事業特別会計補正予算（第1号）について"
    assert {row["title"] for row in rows_of("title-fragment.txt")} == {title}

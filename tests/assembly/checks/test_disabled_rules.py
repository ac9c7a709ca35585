"""Without any one rule on votes, rows may become unknown, but never wrong."""

import runpy

import pytest

from pledgetool.assembly.packs import load_pack


@pytest.fixture(scope="module")
def effects(root):
    return runpy.run_path(str(root / "benchmarks" / "disabled_rules.py"))["effects"]


def rules(*prefixes):
    return [rule for rule in load_pack("base").by_id if rule.startswith(prefixes)]


def test_a_split_vote_on_a_range_is_never_misplaced(effects, root):
    paths = [root / "tests" / "cases" / "minutes" / "range-naishi.txt"]
    found = list(effects(paths, ["step.focus", "word.from", "word.and", "bill-title.none"]))
    assert [each.wrong for each in found if each.wrong] == []
    assert any(each.lost for each in found)


@pytest.mark.slow
def test_real_minutes(effects, shared_data):
    councils = shared_data / "councils"
    paths = [*councils.glob("abira/2024*"), *councils.glob("hokkaido/*")]
    found = list(effects(paths, rules("step.", "put.", "support.", "result.", "decision.")))
    assert [each for each in found if each.wrong] == []
    assert len({each.rule for each in found if each.lost}) >= 5

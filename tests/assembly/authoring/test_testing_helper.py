import subprocess
import sys

import pytest

from pledgetool.core.errors import PluginError
from pledgetool.plugin import Annotator, TextProcessor
from pledgetool.stages import Finding, Stage
from pledgetool.testing import Case, check_processor, check_stage


def all_abstain(context):
    for vote in context.facts.votes:
        for voter in context.undecided(vote):
            yield Finding(vote, voter, "abstain", "predicted", "test", confidence=0.1)


STAGE = Stage("all_abstain", all_abstain, before="party_propagation")
LENGTH = TextProcessor(
    "length", lambda _: Annotator(lambda sentences: [{"n": len(s.text)} for s in sentences])
)


@pytest.fixture
def case(minutes):
    text = minutes().read_text(encoding="utf-8")
    return lambda *expect: Case(
        "mine", text, expect, members={"青木一郎": "甲党", "石田真紀": "乙党"}
    )


def test_the_right_rows_pass_in_any_order(case):
    check_stage(STAGE, case({"stance": "abstain"}, {"party": "甲党", "stance": "abstain"}))
    check_processor(LENGTH, Case("two", "We build. We hire them.", [{"n": 13}, {"n": 9}]))


@pytest.mark.parametrize(
    ("expect", "message"),
    [
        ([], "unexpected.*甲党"),
        ([{"party": "甲党"}], "unexpected.*乙党"),
        ([{"party": "甲党"}, {"party": "乙党", "stance": "for"}], "missing.*乙党"),
        ([{"party": "甲党"}, {"party": "乙党", "stanse": None}], "missing.*stanse"),
    ],
)
def test_a_wrong_missing_or_extra_row_fails(expect, message, case):
    with pytest.raises(AssertionError, match=message):
        check_stage(STAGE, case(*expect))


def test_a_crash_names_the_stage(case):
    with pytest.raises(PluginError, match="broken"):
        check_stage(Stage("broken", lambda context: [1 / 0]), case())


def test_the_example_plugins_own_tests_pass(root):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    done = subprocess.run(command, cwd=root / "plugins" / "example", capture_output=True, text=True)
    assert done.returncode == 0, done.stdout

"""The runner's own rules, whatever the stages find."""

import pytest
from assembly.council import (
    CONSENT,
    MAJORITY,
    ROLL,
    SHIRAKAWA,
    debate_on,
    installed,
    pack_with,
    sit,
)
from hypothesis import given
from hypothesis import strategies as st

from pledgetool.assembly.cascade import cascade_order
from pledgetool.assembly.packs import load_pack
from pledgetool.core.errors import PluginError, RuleError
from pledgetool.stages import Finding, Stage, Voter

PARTY = Voter("party", "若草党")
TWO_BILLS = ROLL, debate_on("議案第1号及び議案第2号"), MAJORITY
OPPOSES = f"{SHIRAKAWA}>若草党を代表して、議案第1号に反対の立場で討論します。"


def finds(name, stance, basis, voter=PARTY, **fields):
    def decide(context):
        [vote] = context.facts.votes
        yield Finding(vote, voter, stance, basis, "test", vote.spans, **fields)

    return Stage(name, decide)


def decided_by(*stages, lines=TWO_BILLS, **options):
    return sit(*lines, extra=stages, stages=tuple(stage.name for stage in stages), **options)


def test_a_stage_that_the_pack_does_not_list_still_runs():
    early = Stage("early", lambda _: (), before="plenary_parse")
    stages = [*installed().values(), early, Stage("late", lambda _: ())]
    order = [stage.name for stage in cascade_order(load_pack(), stages)]
    assert order[order.index("early") + 1] == "plenary_parse"
    assert order[-2] == "late"


@given(st.permutations([("a", "b"), ("b", "c"), ("c", "plenary_parse")]))
def test_before_holds_whatever_the_order_of_registration(pairs):
    extra = [Stage(name, lambda _: (), before=later) for name, later in pairs]
    order = [stage.name for stage in cascade_order(load_pack(), [*extra, *installed().values()])]
    assert order[order.index("a") :][:4] == ["a", "b", "c", "plenary_parse"]


def test_stages_that_run_before_each_other_are_refused():
    extra = [Stage("a", lambda _: (), before="b"), Stage("b", lambda _: (), before="a")]
    with pytest.raises(RuleError, match="circle: a before b before a"):
        cascade_order(load_pack(), [*installed().values(), *extra])


@pytest.mark.parametrize(("later", "winner"), [(0.99, "second"), (0.8, "first"), (None, "first")])
def test_the_surer_of_two_predictions_stands(later, winner):
    first = finds("first", "for", "predicted", confidence=0.8)
    second = finds("second", "against", "predicted", confidence=later)
    assert decided_by(first, second, guess=True).cells()["若草党"]["stage"] == winner


def test_a_pack_that_lists_no_such_stage_is_refused(tmp_path):
    pack = pack_with(tmp_path, '[cascade]\norder = ["unanimous_vot"]')
    with pytest.raises(RuleError, match=r"council.toml.*Did you mean 'unanimous_vote'"):
        sit(*TWO_BILLS, pack=pack)


FINDINGS = st.lists(
    st.tuples(
        st.sampled_from(["for", "against"]), st.sampled_from(["stated", "inferred", "predicted"])
    ),
    min_size=1,
    max_size=5,
)


@given(FINDINGS)
def test_the_first_evidence_stands_or_else_the_first_prediction(findings):
    stages = [finds(f"stage{n}", *finding) for n, finding in enumerate(findings)]
    evidence = [n for n, (_, basis) in enumerate(findings) if basis != "predicted"]
    winner = evidence[0] if evidence else 0
    row = decided_by(*stages, guess=True).cells()["若草党"]
    assert (row["stance"], row["basis"], row["stage"]) == (*findings[winner], f"stage{winner}")
    assert bool(row["conflict"]) == any(findings[n][0] != row["stance"] for n in evidence)


def test_strict_order_lets_a_prediction_stand(tmp_path):
    pack = pack_with(tmp_path, "[settings.cascade]\nstrict_order = true")
    stages = finds("guess", "for", "predicted"), finds("proof", "against", "stated")
    row = decided_by(*stages, pack=pack, guess=True).cells()["若草党"]
    assert (row["stance"], row["conflict"]) == ("for", "stated against (proof)")


@pytest.mark.parametrize(
    ("confidence", "stance"), [(0.95, "for"), (0.89, "unknown"), (None, "unknown")]
)
def test_an_unsure_prediction_is_unknown_unless_guessing(confidence, stance):
    stage = finds("guess", "for", "predicted", confidence=confidence)
    assert decided_by(stage).cells()["若草党"]["stance"] == stance
    assert decided_by(stage, guess=True).cells()["若草党"]["stance"] == "for"


def test_a_guess_about_a_party_follows_the_one_member_who_spoke():
    lines = ROLL, TWO_BILLS[1], f"{SHIRAKAWA}>両案に反対の立場で討論します。", MAJORITY
    row = sit(*lines, guess=True, stages=None).cells()["若草党"]
    assert (row["stance"], row["basis"]) == ("against", "predicted")
    assert sit(*lines, stages=None).cells()["若草党"]["stance"] == "unknown"


def test_what_rests_on_a_prediction_is_a_prediction():
    def follows(context):
        [vote] = context.facts.votes
        premise = context.decided(vote, PARTY)
        voter = Voter("party", "青葉会")
        yield Finding(vote, voter, "for", "inferred", "test", confidence=0.5, rests_on=[premise])

    stages = finds("guess", "for", "predicted", confidence=0.8), Stage("follows", follows)
    row = decided_by(*stages, guess=True).cells()["青葉会"]
    assert (row["basis"], row["confidence"]) == ("predicted", 0.4)


def test_a_revising_prediction_overrules_or_rates_an_earlier_one():
    first = finds("first", "for", "predicted", confidence=0.99)
    for stance, stage in [("for", "first"), ("against", "second")]:
        second = finds("second", stance, "predicted", confidence=0.6, revises=True)
        row = decided_by(first, second, guess=True).cells()["若草党"]
        assert (row["stance"], row["stage"], row["confidence"]) == (stance, stage, 0.6)


def test_bills_voted_together_share_a_stance_except_under_stated_only():
    lines = ROLL, TWO_BILLS[1], OPPOSES, MAJORITY
    row = sit(*lines).cells("議案第2号")["若草党"]
    assert (row["stance"], row["basis"], row["rule"]) == ("against", "inferred", "voted-together")
    assert sit(*lines, stated_only=True).of("若草党") == {"議案第1号": "against"}


def test_stated_only_ignores_the_record():
    assert sit(ROLL, TWO_BILLS[1], CONSENT, stated_only=True).stances() == {}


@pytest.mark.parametrize(("by", "voter"), [("party", "若草党"), ("member", "白川花子")])
def test_a_stated_stance_against_the_record_is_shown_as_a_conflict(by, voter):
    listed = f"{MAJORITY}¶賛成者　白川花子　黒田三郎　青木一郎¶反対者　赤井次郎"
    outcome = sit(ROLL, debate_on("議案第1号"), OPPOSES, listed, by=by)
    row = outcome.cells()[voter]
    assert (row["stance"], row["conflict"]) == ("for", "stated against (plenary_parse)")
    assert [each["speaker"] for each in row["evidence"] if each.get("conflict")] == [SHIRAKAWA]
    assert "disagrees" in outcome.notices[-1]


@pytest.mark.parametrize(
    "decide",
    [
        lambda context: 1 / 0,
        lambda context: ["for"],
        lambda context: [Finding(context.facts.votes[0], PARTY, "yes", "inferred", "test")],
        lambda context: [Finding(context.facts.votes[0], "若草党", "for", "inferred", "test")],
        lambda context: [Finding(context.facts.votes[0], PARTY, "for", "stated", "test")],
    ],
    ids=["crash", "no finding", "bad stance", "bad voter", "no quote"],
)
def test_a_faulty_stage_stops_the_run_and_is_named(decide):
    with pytest.raises(PluginError, match="stage 'faulty'"):
        decided_by(Stage("faulty", decide))


WORDS = """議案第1号 第三十二十号 日程第2 から まで を除く 外3件 両案 修正案 に反対 に賛成し、
します。 「 」 〔 〕 （ ） ¶ 。 、 賛成者 提出者 退場
白川花子君 を議題とします。 を採決します。 ㍻ ①"""
PIECES = [*(line.split(">")[1] for line in (CONSENT, OPPOSES, *TWO_BILLS)), *WORDS.split()]
SPEECHES = st.tuples(
    st.sampled_from(["", "議長", SHIRAKAWA, "市長（森田五郎君）"]),
    st.lists(st.sampled_from(PIECES), max_size=8).map("".join),
).map(">".join)


@given(st.lists(SPEECHES, max_size=8), st.sampled_from(["party", "member"]))
def test_jumbled_minutes_give_only_verbatim_quotes_and_each_cell_once(lines, by):
    rows = sit(ROLL, *lines, by=by, guess=True, stages=None).rows
    assert all(row["stance"] != "unknown" for row in rows)
    cells = [(r["vote_id"], r["bill"], r["title"], r["party"], r.get("member")) for r in rows]
    assert len(cells) == len(set(cells))

"""Each check, on minutes that contradict themselves or that a missing rule makes us misread."""

import pytest
from assembly.council import (
    AOKI,
    CHAIR,
    CONSENT,
    MAJORITY,
    NO_OBJECTION,
    ROLL,
    SHIRAKAWA,
    STAND,
    debate_on,
    pack_with,
    sit,
    vote_on,
)

BILL = debate_on("議案第1号、公園条例")
TWO = debate_on("議案第1号及び議案第2号")
PETITION = debate_on("請願第1号、通学路の整備を求める請願")
ALL_STAND = vote_on("議案第1号", "起立全員です。よって、本案は可決されました。")


def failed(outcome):
    return [failure.cause.code for failure in outcome.facts.failures]


@pytest.fixture
def without(tmp_path):
    return lambda *rules: pack_with(tmp_path, f"disable = {list(rules)}")


def test_a_vote_never_falls_back_on_an_earlier_subject():
    turn = f"{CHAIR}>次に、第七号事件の表決に移ります。"
    outcome = sit(ROLL, BILL, turn, CONSENT)
    assert (outcome.rows, failed(outcome)) == ([], ["subject.other"])
    assert "line 3: this vote was read as on 議案第1号" in outcome.notices[0]


def test_a_result_that_names_another_bill_gives_no_vote():
    outcome = sit(ROLL, BILL, vote_on("議案第1号", "起立全員。よって、議案第5号は可決されました。"))
    assert (outcome.rows, failed(outcome)) == ([], ["subject.other"])


def test_the_result_may_be_the_first_to_name_an_items_bill():
    vote = f"{CHAIR}>日程第3を議題とします。本案は{NO_OBJECTION}よって、議案第2号は可決されました。"
    assert sit(ROLL, vote).votes() == [(["議案第2号"], "bill", "passed")]
    assert sit(">日程第3　議案第5号　公園条例", ROLL, vote).votes() == []


def test_a_slip_in_the_question_is_outweighed_by_the_debate_and_the_result():
    vote = f"{CHAIR}>議案第7号は{NO_OBJECTION}よって、議案第2号は可決されました。"
    outcome = sit(ROLL, TWO, f"{CHAIR}>議案第2号について討論を行います。", vote)
    assert outcome.of("若草党") == {"議案第2号": "for"}


def test_a_bill_decided_twice_in_different_ways_has_no_rows():
    outcome = sit(ROLL, BILL, ALL_STAND, vote_on("議案第1号"))
    assert (outcome.rows, failed(outcome)) == ([], ["decided-once.twice"])


def test_a_vetoed_bill_is_put_again():
    veto = debate_on("議案第1号の再議の件")
    again = f"{CHAIR}>本件をさきの議決のとおり決することに{STAND}よって、否決されました。"
    outcome = sit(ROLL, BILL, MAJORITY, veto, again)
    assert [result for _, _, result in outcome.votes()] == ["passed", "rejected"]


def test_a_bill_may_be_put_part_by_part():
    parts = [
        f"{CHAIR}>議案第1号のうち、{name}氏の選任を問題とします。{NO_OBJECTION}"
        for name in ("森", "林")
    ]
    assert sit(ROLL, BILL, *parts).votes() == [(["議案第1号"], "bill", "passed")] * 2


def test_a_speech_against_a_unanimous_vote_leaves_everyone_unknown():
    outcome = sit(ROLL, BILL, f"{SHIRAKAWA}>本案に反対します。", CONSENT, by="member")
    assert (outcome.stances(), failed(outcome)) == ({}, ["unanimity.speech"])
    assert outcome.votes() == [(["議案第1号"], "bill", "passed")]


def test_an_opponent_who_left_does_not_contradict_a_unanimous_vote():
    speech = f"{SHIRAKAWA}>本案に反対します。¶〔白川花子君退場〕"
    outcome = sit(ROLL, BILL, speech, CONSENT, by="member")
    assert (outcome.stances()["青木一郎"], outcome.stances()["白川花子"]) == ("for", "absent")


def test_an_objection_that_no_rule_heard_still_spoils_unanimity(without):
    vote = f"{CHAIR}>可決することに御異議ありませんか。¶（異議あり）¶異議なしと認めます。"
    outcome = sit(ROLL, BILL, vote, pack=without("objection.raised"))
    assert (outcome.stances(), failed(outcome)) == ({}, ["unanimity.dissent"])


@pytest.mark.parametrize(
    ("words", "result", "stances"),
    [
        ("起立全員と申しましたが、起立多数の誤りです。", "passed", 0),
        ("可決と申しましたが、否決の誤りです。", None, 0),
        ("訂正します。起立多数です。よって、本案は可決されました。", "passed", 0),
        ("先ほど条例の名を読み誤りましたが、訂正して、原案は可決されました。", "passed", 2),
    ],
)
def test_a_correction_withholds_what_it_touches(words, result, stances):
    outcome = sit(ROLL, BILL, ALL_STAND + words)
    assert (outcome.votes(), len(outcome.stances())) == ([(["議案第1号"], "bill", result)], stances)


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("起立少数です。よって、本案は可決されました。", "tally.result"),
        ("賛成2人、反対3人。よって、本案は可決されました。", "tally.result"),
        ("3分の2以上の同意を要します。賛成3人、反対2人。よって、可決されました。", "tally.short"),
    ],
)
def test_a_count_that_does_not_fit_the_result_gives_neither(words, code):
    outcome = sit(ROLL, BILL, vote_on("議案第1号", words))
    assert (outcome.votes(), failed(outcome)) == ([(["議案第1号"], "bill", None)], [code])


def test_more_votes_than_members_allow_no_inference():
    vote = vote_on("議案第1号", "起立7名です。よって、本案は可決されました。")
    outcome = sit(ROLL, BILL, f"{AOKI}>本案に賛成します。", vote, by="member")
    assert (outcome.stances(), failed(outcome)) == ({"青木一郎": "for"}, ["tally.over-seats"])


def test_a_question_to_reject_that_no_rule_reads_is_not_taken_for_one_to_adopt(without):
    vote = f"{CHAIR}>本件を不採択とすることに{STAND}起立全員です。よって、不採択と決しました。"
    outcome = sit(ROLL, PETITION, vote, pack=without("decision.reject"))
    assert (outcome.stances(), failed(outcome)) == ({}, ["question.result"])


def test_a_speech_on_an_amendment_is_not_taken_for_one_on_the_bill(without):
    speech = f"{SHIRAKAWA}>議案第1号の修正案に反対します。"
    outcome = sit(ROLL, BILL, speech, MAJORITY, by="member", pack=without("word.amendment"))
    assert (outcome.stances(), failed(outcome)) == ({}, ["question.speech"])


def test_a_result_that_became_no_vote_is_reported(without):
    rules = "put.standing", "support.majority", "result.announcement"
    outcome = sit(ROLL, BILL, MAJORITY, pack=without(*rules))
    assert "line 3: a result is announced here, but no vote was read" in outcome.notices[0]


def test_a_result_announced_by_someone_not_known_as_the_chair_is_reported():
    outcome = sit(ROLL, BILL, MAJORITY.replace(CHAIR, "座長役（山田太郎君）"))
    assert failed(outcome) == ["announced.not-chair"]


def test_a_bill_left_over_from_a_bundle_is_reported():
    assert failed(sit(ROLL, TWO, ALL_STAND)) == ["agenda.no-vote"]
    assert not failed(sit(ROLL, TWO, ALL_STAND + "議案第2号は、総務委員会に付託します。"))


def test_a_vote_on_more_bills_than_were_read_is_reported():
    assert failed(sit(ROLL, BILL, f"{CHAIR}>この2件は{NO_OBJECTION}")) == ["agenda.count"]


def test_a_question_that_no_rule_reads_is_reported():
    vote = f"{CHAIR}>本案をよしとすることに御異議ありませんか。御異議なしと認めます。"
    outcome = sit(ROLL, BILL, vote)
    assert (outcome.rows, failed(outcome)) == ([], ["agenda.unread"])


def test_coverage_lists_the_failed_checks(run, root):
    rows = run("rules", "coverage", root / "tests/cases/minutes/lists-against-tally.txt").rows
    assert [row["place"] for row in rows if row["kind"] == "check.tally"] == ["line 19"]

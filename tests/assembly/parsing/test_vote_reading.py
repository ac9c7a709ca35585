"""What the chair's words are taken to have decided."""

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
    VOTERS,
    debate_on,
    sit,
    vote_on,
)

BILL = debate_on("議案第1号、公園条例")
PETITION = debate_on("請願第1号、通学路の整備を求める請願")
AGREED = "ことに御異議ありませんか。御異議なしと認めます。"


def bills(*numbers):
    return [f"議案第{number}号" for number in numbers]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("議案第二号から議案第五号まで", bills(2, 3, 4, 5)),
        ("議案第２号から第４号まで及び第６号", bills(2, 3, 4, 6)),
        ("議案第二、三号", bills(2, 3)),
        ("議案第1号並びに議案第6号", bills(1, 6)),
        ("議案第2号及び議案第3号を除く各案", bills(1, 4, 5, 6)),
        ("議案第1号から議案第4号まで（議案第3号を除く）", bills(1, 2, 4)),
        ("議案第1号ほか5件", bills(1, 2, 3, 4, 5, 6)),
        ("全議案", bills(1, 2, 3, 4, 5, 6)),
    ],
)
def test_a_vote_covers_exactly_the_bills_named(words, expected):
    outcome = sit(ROLL, debate_on("議案第1号から議案第6号まで"), vote_on(words))
    assert outcome.votes() == [(expected, "bill", "passed")]


def test_agenda_items_stand_for_their_bills():
    agenda = (
        ">議事日程第1号¶第一　第七号議案¶公園条例¶"
        "第二　第三号議案¶水道条例¶第三　第九号議案¶図書館条例"
    )
    topic = debate_on("日程第一から第三まで、第七号議案、公園条例外議案二件")
    outcome = sit(agenda, ROLL, topic, vote_on("日程第一及び第二"), vote_on("日程第三"))
    assert [bills for bills, _, _ in outcome.votes()] == [["第7号議案", "第3号議案"], ["第9号議案"]]
    assert outcome.cells("第3号議案")["若草党"]["title"] == "水道条例"


def test_a_wrapped_title_is_joined():
    agenda = (
        ">日程第１　議案第１号　職員の給与に関する条例の一部を改正す¶"
        "　　　　る条例案¶　　　（委員会付託まで）"
    )
    outcome = sit(agenda, ROLL, debate_on("日程第１"), CONSENT)
    assert outcome.rows[0]["title"] == "職員の給与に関する条例の一部を改正する条例案"


def test_each_series_has_its_own_first_bill():
    numbers = ["議案第1号", "会議案第1号", "議員提出議案第1号", "報告第1号"]
    speech = f"{SHIRAKAWA}>会議案第1号に反対します。"
    outcome = sit(ROLL, debate_on("、".join(numbers)), speech, *map(vote_on, numbers), by="member")
    assert [bills for bills, _, _ in outcome.votes()] == [[number] for number in numbers]
    assert outcome.of("白川花子") == {"会議案第1号": "against"}


@pytest.mark.parametrize("words", ["第三十二十号議案", "議案第1号から議案第5000号まで"])
def test_an_unreadable_number_is_reported_and_becomes_no_other_bill(words):
    outcome = sit(ROLL, debate_on("第三十二号議案及び第三十号議案"), vote_on(words))
    assert outcome.rows == []
    assert any("cannot be read" in notice for notice in outcome.notices)
    assert any("could not be tied to a bill" in notice for notice in outcome.notices)


def test_two_votes_in_one_utterance_keep_their_own_bills():
    both = (
        f"{CHAIR}>議案第1号は{NO_OBJECTION}よって、本案は可決されました。"
        f"次に、議案第2号に{STAND}起立多数です。よって、本案は可決されました。"
    )
    outcome = sit(ROLL, debate_on("議案第1号及び議案第2号"), both)
    assert outcome.of("若草党") == {"議案第1号": "for"}
    assert len({row["vote_id"] for row in outcome.rows}) == 2


@pytest.mark.parametrize(
    "proposal",
    [
        "本案は総務委員会に付託する",
        "本案は委員会付託を省略する",
        "本案の朗読を省略する",
        "本日はこれにて延会する",
        "本案は閉会中の継続審査に付する",
        "本案は直ちに採決する",
        "本案の撤回を承認する",
        "市長から撤回の申し出があります。これを承認する",
    ],
)
def test_no_objection_to_procedure_is_no_stance(proposal):
    outcome = sit(ROLL, BILL, f"{CHAIR}>{proposal}{AGREED}よって、そのように決定しました。")
    assert outcome.rows == []
    assert outcome.notices == [
        "青葉市議会 令和6年第1回定例会: no vote on a bill was found. "
        "Found: 1 sitting(s), 1 bill(s), 0 stated stance(s), 1 procedural vote(s)"
    ]


def test_skipping_the_committee_and_passing_in_one_breath_is_a_vote():
    vote = f"{CHAIR}>本案は委員会付託を省略し、{NO_OBJECTION}よって、本案は可決されました。"
    assert sit(ROLL, BILL, vote).votes() == [(["議案第1号"], "bill", "passed")]


def test_an_objection_turns_a_voice_vote_into_a_count():
    asked = f"{CHAIR}>本案は原案のとおり決することに御異議ありませんか。¶〔「異議あり」の声〕"
    outcome = sit(ROLL, BILL, asked, f"{CHAIR}>{STAND}起立多数です。よって、本案は可決されました。")
    assert [(vote.method, vote.support) for vote in outcome.facts.votes] == [
        ("standing", "majority")
    ]


def test_an_amendment_is_kept_apart_from_its_bill():
    outcome = sit(
        ROLL,
        BILL,
        f"{SHIRAKAWA}>若草党を代表して、修正案に賛成し、原案に反対する立場で討論します。",
        (
            f"{CHAIR}>まず、修正案を採決します。"
            f"本修正案に{STAND}起立少数です。よって、修正案は否決されました。"
        ),
        (
            f"{CHAIR}>次に、原案を採決します。"
            f"原案に{STAND}起立多数です。よって、本案は可決されました。"
        ),
    )
    assert outcome.votes() == [(bills(1), "amendment", "rejected"), (bills(1), "bill", "passed")]
    assert outcome.stances(question="amendment")["若草党"] == "for"
    assert outcome.stances()["若草党"] == "against"


def test_a_rider_is_a_matter_of_its_own():
    rider = vote_on(
        "議案第1号に対する附帯決議案", "起立全員です。よって、附帯決議案は可決されました。"
    )
    assert sit(ROLL, BILL, MAJORITY, rider).of("若草党") == {"議案第1号に対する附帯決議案": "for"}


@pytest.mark.parametrize(
    "report",
    [
        f"{CHAIR}>本件に対する委員長の報告は不採択であります。",
        "総務委員長（青木一郎君）>審査の結果、請願第1号は不採択とすべきものと決しました。",
    ],
)
def test_agreeing_to_a_report_to_reject_is_a_vote_against(report):
    vote = f"{CHAIR}>本件は委員長の報告のとおり決する{AGREED}よって、報告のとおり決しました。"
    outcome = sit(ROLL, PETITION, report, vote, by="member")
    assert outcome.stances() == dict.fromkeys(VOTERS, "against")
    assert outcome.rows[0]["result"] == "rejected"


def test_a_report_that_is_not_known_gives_no_stance():
    vote = f"{CHAIR}>本件は委員長の報告のとおり決する{AGREED}よって、報告のとおり決しました。"
    outcome = sit(ROLL, PETITION, vote)
    assert outcome.rows == []
    assert "minutes.txt, line 3: this vote could not be tied" in outcome.notices[0]


def test_one_question_may_adopt_one_petition_and_reject_another():
    vote = f"{CHAIR}>請願第1号は採択、請願第2号は不採択とする{AGREED}よって、さよう決しました。"
    outcome = sit(ROLL, debate_on("請願第1号及び請願第2号"), vote)
    assert outcome.of("若草党") == {"請願第1号": "for", "請願第2号": "against"}


def test_a_ballot_on_a_report_to_reject_is_told_from_the_bills_side():
    vote = (
        f"{CHAIR}>本件を不採択とすることに賛成の諸君は白票を投票願います。"
        "賛成4票、反対1票。よって、本件は不採択と決しました。¶反対者　白川花子"
    )
    outcome = sit(ROLL, PETITION, vote, by="member")
    assert outcome.stances() == {**dict.fromkeys(VOTERS, "against"), "白川花子": "for"}
    assert outcome.facts.votes[0].tally[:2] == (1, 4)


def test_a_casting_vote_is_one_vote():
    vote = (
        f"{CHAIR}>本案に{STAND}可否同数であります。議長は否決と裁決いたします。"
        "よって、議案第1号は否決されました。"
    )
    assert sit(ROLL, BILL, vote).votes() == [(bills(1), "bill", "rejected")]


@pytest.mark.parametrize(
    "title",
    [
        "監査委員の選任の同意について",
        "通学路の整備を求める陳情",
        "青葉法の一部を改正する法律案",
        "市道路線の廃止について",
    ],
)
def test_a_bill_without_a_number_goes_by_its_title(title):
    row = sit(ROLL, debate_on(f"日程第2、{title}"), CONSENT).rows[0]
    assert (row["bill"], row["title"], row["stance"]) == (None, title, "for")


def test_a_petition_takes_its_title_from_the_committees_report():
    report = (
        f"{AOKI}>森氏から提出されております、"
        "通学路の整備を求める陳情書については、不採択と決しております。"
    )
    vote = f"{CHAIR}>本件を採択することに{STAND}起立少数です。よって、不採択と決しました。"
    outcome = sit(ROLL, f"{CHAIR}>日程第3、陳情のことを議題とします。", report, vote)
    assert outcome.votes() == [(["通学路の整備を求める陳情書"], "bill", "rejected")]


@pytest.mark.parametrize("before", ["", "討論を終結します。", "質疑を打ち切り、採決します。"])
def test_a_bare_question_is_about_the_bill_and_not_the_step_before_it(before):
    vote = f"{CHAIR}>{before}賛成の方は起立願います。起立多数。よって本案は可決されました。"
    outcome = sit(ROLL, f"{CHAIR}>議案第1号を議題とします。", vote)
    assert outcome.votes() == [(bills(1), "bill", "passed")]


@pytest.mark.parametrize(
    "words", ["まず、議案第2号であります。", "議案第2号について表決を採ります。"]
)
def test_this_bill_is_the_one_that_the_chair_last_named(words):
    outcome = sit(ROLL, debate_on("議案第1号から議案第3号まで"), f"{CHAIR}>{words}", CONSENT)
    assert outcome.votes() == [(bills(2), "bill", "passed")]


def test_bills_that_are_only_counted_are_reported():
    outcome = sit(ROLL, vote_on("第六十号議案、公園条例外議案十件"))
    assert outcome.votes() == [(["第60号議案"], "bill", "passed")]
    assert "so they have no rows: 10 of 11" in outcome.notices[0]


def test_minutes_with_no_formalities_are_read():
    outcome = sit(
        "白川花子|若草党>議案第1号に反対します",
        "青木一郎|青葉会>議案第1号に賛成します",
        "議長>議案第1号は賛成多数で可決されました",
        roster=None,
    )
    assert outcome.stances("議案第1号") == {"若草党": "against", "青葉会": "for"}


@pytest.mark.parametrize(
    "words",
    [
        f"議案第2号の採決は起立により行う{AGREED}本案に{STAND}起立多数。よって可決されました。",
        f"議案第2号について、委員長の報告は可決であります。報告のとおり決する{AGREED}",
    ],
)
def test_a_question_is_on_the_bill_that_the_chair_just_spoke_of(words):
    outcome = sit(ROLL, debate_on("議案第1号から議案第3号まで"), f"{CHAIR}>{words}")
    assert outcome.votes() == [(bills(2), "bill", "passed")]


@pytest.mark.parametrize("words", ["紹介議員の追加を承認する", "正誤表による訂正を了承する"])
def test_to_approve_a_change_of_papers_is_no_vote_on_them(words):
    assert sit(ROLL, PETITION, f"{CHAIR}>請願第1号の{words}{AGREED}").votes() == []


@pytest.mark.parametrize(
    "words",
    [
        "委員会の審査結果は不採択です。審査結果のとおり決する",
        "本請願は、採択すべきでないと決定しております。委員会決定のとおり決する",
    ],
)
def test_a_committees_finding_is_its_report(words):
    outcome = sit(ROLL, PETITION, f"{CHAIR}>{words}{AGREED}")
    assert outcome.votes() == [(["請願第1号"], "bill", "rejected")]

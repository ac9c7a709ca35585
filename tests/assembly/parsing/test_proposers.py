"""Whoever proposes or seconds a bill is for it, however the minutes name them."""

import pytest
from assembly.council import AOKI, CHAIR, MAJORITY, ROLL, SHIRAKAWA, STAND, sit, vote_on

import pledgetool

OPINION = f"{CHAIR}>意見書案第1号、図書館の充実を求める意見書を議題とします。"
BUDGET = f"{CHAIR}>議案第1号、令和6年度青葉市一般会計予算を議題とします。"
READ_ALOUD = "案文の朗読をもって説明に代えます。"


def supporters(*lines, question="bill"):
    stances = sit(ROLL, *lines, by="member", roster=None).stances(question=question)
    return {member for member, stance in stances.items() if stance == "for"}


@pytest.mark.parametrize(
    "call", ["提出者の説明を求めます。", "本案について趣旨説明を求めます。1番、青木議員。"]
)
def test_the_member_called_to_explain_a_bill_proposed_it(call):
    assert supporters(OPINION + call, f"{AOKI}>{READ_ALOUD}", MAJORITY) == {"青木一郎"}


@pytest.mark.parametrize(
    "lines",
    [
        [f"{BUDGET}提案理由の説明を求めます。", f"{AOKI}>資料がまだ手元に届いておりません。"],
        [f"{OPINION}提出者の説明を求めます。", f"{AOKI}>議長、その前に休憩をお願いします。"],
        [f"{OPINION}提出者の説明を省略し、質疑に入ります。", f"{AOKI}>財源が書かれていません。"],
        [f"{OPINION}提出者の説明を求めます。青木議員の退場を求めます。"],
        [f"{OPINION}青木議員から休憩の動議が提出されました。"],
        [f"{OPINION}意見書案第1号について、青木議員から討論の通告書が提出されました。"],
        [
            f"{CHAIR}>請願第1号を議題とします。紹介議員の趣旨説明を求めます。",
            f"{AOKI}>{READ_ALOUD}",
        ],
    ],
)
def test_others_who_rise_or_are_named_did_not(lines):
    assert supporters(*lines, MAJORITY) == set()


@pytest.mark.parametrize("between", [f"{CHAIR}>1番、青木君。", ">〔1番　青木一郎君　登壇〕"])
def test_the_call_stands_while_the_proposer_rises(between):
    lines = OPINION + "提出者から説明願います。", between, f"{AOKI}>{READ_ALOUD}"
    assert supporters(*lines, MAJORITY) == {"青木一郎"}


def test_the_chair_may_name_the_proposer_before_the_bill():
    taken_up = OPINION.replace(">", ">青木一郎議員ほか2名から提出されました")
    assert supporters(taken_up, MAJORITY) == {"青木一郎"}


def test_a_proposer_whom_the_chair_names_need_not_speak():
    call = "提案理由の説明を求めます。青木議員。¶（「説明省略」と言う者あり）"
    assert supporters(OPINION + call, f"{CHAIR}>説明を省略します。", MAJORITY) == {"青木一郎"}
    assert supporters(BUDGET + "提案理由の説明を求めます。総務課長、青木君。", MAJORITY) == set()


def test_of_several_bills_a_proposer_has_those_that_they_name():
    found = sit(
        ROLL,
        f"{CHAIR}>意見書案第1号及び意見書案第2号を一括議題とします。提出者の説明を求めます。",
        f"{AOKI}>意見書案第2号について申し上げます。{READ_ALOUD}",
        vote_on("意見書案第1号"),
        vote_on("意見書案第2号"),
        by="member",
    )
    assert found.of("青木一郎") == {"意見書案第2号": "for"}


@pytest.mark.parametrize(
    "lines",
    [
        [f"{BUDGET}本案に対して、青木一郎君ほか2名から修正の動議が提出されております。"],
        [f"{BUDGET}修正案について、提出者の説明を求めます。", f"{AOKI}>{READ_ALOUD}"],
    ],
)
def test_to_propose_an_amendment_is_not_to_support_the_bill(lines):
    amendment = f"{CHAIR}>修正案に{STAND}起立少数です。よって、修正案は否決されました。"
    script = *lines, amendment, vote_on("原案")
    assert (supporters(*script, question="amendment"), supporters(*script)) == ({"青木一郎"}, set())


@pytest.mark.parametrize(
    "line",
    [
        f"{CHAIR}>提出者は青木議員、賛成者は白川議員です。",
        "事務局長（森田五郎君）>意見書案第1号、提出者、青木一郎議員、賛成者、白川花子議員。",
        "事務局長（森田五郎君）>意見書案第1号¶提出者　青葉市議会議員　青木一郎¶賛成者　白川花子",
        f"{CHAIR}>意見書案第1号は、青木一郎議員及び白川花子議員の提出によるものです。",
        f"{CHAIR}>意見書案第1号は、青木議員、白川議員から提出されたものです。",
        f"{CHAIR}>本案は、青木一郎君、白川花子君から提出されております。",
        f"{AOKI}>意見書案第1号。提出者青木一郎、賛成者白川花子。別紙のとおり提出します。",
        f"{AOKI}>提出議員は、青木一郎、賛成議員、白川議員、提出先、衆議院議長、¶総務大臣です。",
        f"{AOKI}>提案理由を説明します。賛成者は白川花子議員です。",
        f"{AOKI}>白川議員の賛成を得て、意見書案第1号を提出するものです。",
    ],
)
def test_proposers_and_seconders_are_named_by_anyone(line):
    assert supporters(OPINION, line, MAJORITY) == {"青木一郎", "白川花子"}


def test_all_the_members_of_a_party_may_sign():
    said = "意見書案第1号は、若草党所属議員全員並びに青木一郎議員の提出によるものです。"
    found = sit(ROLL, OPINION + said, MAJORITY, by="member").stances()
    assert set(found) == {"青木一郎", "白川花子", "黒田三郎"}


def test_a_member_may_propose_for_several_parties():
    said = "私は青葉会、若草党を代表いたしまして、図書館の充実を求める意見書案を提案いたします。"
    found = sit(ROLL, OPINION, f"{SHIRAKAWA}>{said}", MAJORITY).stances()
    assert found == {"青葉会": "for", "若草党": "for"}


def test_a_speech_that_lost_its_mark_is_still_its_speakers(tmp_path):
    lines = [
        "令和６年第１回青葉市議会定例会会議録",
        f"○{CHAIR}　議案第１号を議題とします。討論を許します。",
        f"○{AOKI}　議案第１号について討論します。体育館は大切です。",
        f"{SHIRAKAWA}　議案第１号に反対の立場で討論します。",
        f"○{MAJORITY.replace('>', '　').replace('¶', '')}",
    ]
    (tmp_path / "minutes.txt").write_text("\n".join(lines), encoding="utf-8")
    rows = pledgetool.stance(tmp_path / "minutes.txt", by="member", workers=pledgetool.Workers(1))
    assert {r["member"]: r["stance"] for r in rows if r["basis"] == "stated"} == {
        "白川花子": "against"
    }


def test_whoever_seconds_a_minority_report_opposes_the_bill():
    report = f"{AOKI}>少数意見を報告します。この少数意見報告書の賛成委員は、白川花子委員です。"
    found = sit(
        ROLL, BUDGET, report, f"{CHAIR}>討論を終わります。", MAJORITY, by="member", roster=None
    )
    assert found.stances() == {"白川花子": "against"}

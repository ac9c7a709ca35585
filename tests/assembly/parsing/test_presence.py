"""Who was in the room for each vote."""

import pytest
from assembly.council import AOKI, CHAIR, CONSENT, ROLL, SHIRAKAWA, debate_on, sit

FIRST, SECOND, THIRD = (debate_on(f"議案第{n}号、第{n}公園条例") for n in (1, 2, 3))
CLERK, MAYOR = "議会事務局長（松本七海君）", "町長（桜井六郎君）"
TWO_AOKIS = ROLL.replace("赤井次郎", "青木次郎")


def exceptions(*lines, roll=ROLL):
    """Those who are not for a bill that nobody opposed."""
    cells = sit(roll, FIRST, *lines, CONSENT, by="member", roster=None).cells()
    return {member: row["stance"] for member, row in cells.items() if row["stance"] != "for"}


@pytest.mark.parametrize(
    "line",
    [
        f"{CHAIR}>欠席議員は、４番白川議員であります。",
        f"{CHAIR}>なお、４番、白川花子君から欠席する旨の通告がありましたので報告します。",
        f"{CLERK}>報告します。本日の会議に欠席の申出がある議員は、白川議員です。",
        f"{CHAIR}>本件は白川議員の一身上に関する事件でありますので、退場を求めます。",
        f"{CHAIR}>白川花子君は除斥に該当しますので、退席願います。",
        f"{MAYOR}>説明を終わります。¶（４番 白 川 議 員 退 席）",
        f"{MAYOR}>説明します。¶〔白川花子議員退場　午前10時15分〕¶{'公園を改修します。' * 40}",
        f"{AOKI}>質問します。¶（午後１時５分　白川議員退席）¶{'公園は大切です。' * 40}",
        ">〔４番（白川花子君）・除斥〕",
        ">－白川議員退場－",
        ">10時15分　白川議員退席",
    ],
)
def test_ways_to_say_that_a_member_is_away(line):
    assert exceptions(line) == {"白川花子": "absent"}


@pytest.mark.parametrize(
    "words",
    [
        "白川議員から欠席、黒田議員から遅参の届出があります。",
        "欠席は白川議員、遅刻は黒田議員であります。",
        "白川議員から欠席の、黒田議員から早退の届出がありました。",
        "白川議員は欠席、黒田議員は午後から欠席との連絡がありました。",
    ],
)
def test_one_notice_may_give_two_excuses(words):
    assert exceptions(f"{CHAIR}>{words}") == {"白川花子": "absent", "黒田三郎": "unknown"}


@pytest.mark.parametrize(
    "words",
    [
        "白川議員から、欠席児童への支援について質問の通告があります。",
        "欠席の届出はありませんが、白川議員から発言の申出があります。",
        "昨日欠席された白川議員から報告があります。",
        "本議員から欠席の届出がありました。",
        "白川課長は公務のため欠席です。",
    ],
)
def test_other_talk_of_absence_moves_nobody(words):
    assert exceptions(f"{CHAIR}>{words}") == {}


def test_one_who_will_leave_early_is_not_proved_present_by_speaking():
    notice = f"{CHAIR}>白川議員から早退の届出がありました。"
    assert exceptions(notice, f"{SHIRAKAWA}>質問します。") == {"白川花子": "unknown"}


def test_a_full_count_shows_that_a_latecomer_has_arrived():
    notice = f"{CHAIR}>白川議員から遅刻の届出がありました。ただいまの出席議員は５名です。"
    assert exceptions(notice) == {"白川花子": "unknown"}
    assert exceptions(notice, f"{CHAIR}>ただいまの出席議員は６名です。") == {}


def test_when_one_of_two_with_a_surname_leaves_both_are_unknown():
    unknown = dict.fromkeys(["青木一郎", "青木次郎"], "unknown")
    assert exceptions(">（青木議員退席）", roll=TWO_AOKIS) == unknown
    for direction in ("（２番青木議員退席）", "（青木（次）議員退席）"):
        assert exceptions(f">{direction}", roll=TWO_AOKIS) == {"青木次郎": "absent"}


def test_the_chairs_call_tells_which_of_two_speaks():
    lines = f"{CHAIR}>２番、青木次郎議員。", "青木議員>反対の立場で討論します。"
    outcome = sit(TWO_AOKIS, FIRST, *lines, CONSENT, by="member", roster=None)
    assert [each.member for each in outcome.facts.statements] == ["青木次郎"]


def test_a_recused_member_stays_out_until_the_minutes_let_them_in():
    lines = ROLL, FIRST, ">〔白川花子君除斥〕", CONSENT, SECOND, CONSENT
    let_in = sit(*lines, ">〔白川花子君入場〕", THIRD, CONSENT, by="member")
    assert list(let_in.of("白川花子").values()) == ["absent", "absent", "for"]
    assert list(sit(*lines, by="member").of("白川花子").values()) == ["absent", "for"]


def test_the_president_is_unknown_while_a_deputy_opens_the_day():
    roll = ROLL.replace("6番", "議長　6番")
    lines = (line.replace(CHAIR, "副議長（青木一郎君）") for line in (FIRST, CONSENT))
    assert "山田太郎" not in sit(roll, *lines, by="member").stances()


def test_a_chair_who_is_spelled_otherwise_on_the_roll_does_not_vote():
    roll = ROLL.replace("山田太郎", "山田たろう")
    assert exceptions(roll=roll) == {"山田たろう": "unknown"}


def test_words_of_coming_or_going_that_no_rule_reads_leave_a_member_unknown():
    unknown = {"白川花子": "unknown"}
    assert exceptions(f"{CHAIR}>白川議員は御退席のほどよろしく。") == unknown
    assert exceptions(">〔白川花子君退場〕", f"{CHAIR}>白川議員、お入りください。") == unknown


def test_without_a_roll_a_notice_may_name_a_member_who_is_not_otherwise_known():
    notice = f"{CHAIR}>なお、本日、白川花子議員より欠席の申し出がありました。"
    assert exceptions(notice, roll=f"{AOKI}>質問します。") == {"白川花子": "absent"}

"""Who gets a row, and under which party."""

import pytest
from assembly.council import (
    AKAI,
    AOKI,
    CHAIR,
    CONSENT,
    MAJORITY,
    PARTIES,
    ROLL,
    SHIRAKAWA,
    VOTERS,
    debate_on,
    pack_with,
    sit,
)

from pledgetool.assembly.packs import load_pack
from pledgetool.assembly.records.inputs import Roster, RosterEntry
from pledgetool.assembly.records.names import Speaker, name_key, parse_speaker

BILL, NEXT_BILL = debate_on("議案第1号、公園条例"), debate_on("議案第2号、水道条例")


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("○議長（山田君）", Speaker("山田", "chair", office="議長")),
        ("○議長(山田君)", Speaker("山田", "chair", office="議長")),
        ("〇議長（山田君）", Speaker("山田", "chair", office="議長")),
        ("◆３番（山田太郎）", Speaker("山田太郎", "member", seat=3)),
        ("山田（太）委員", Speaker("山田", "member", "太")),
        ("null", None),
        (None, None),
    ],
)
def test_speaker_labels(label, expected):
    assert parse_speaker(label, load_pack()) == expected


def test_names_match_whatever_their_spacing_or_kanji():
    assert name_key("髙﨑　一郎君", load_pack()) == name_key("高崎一郎", load_pack())


def test_the_chair_has_no_row_and_a_deputy_in_the_chair_has_none():
    assert list(sit(ROLL, BILL, CONSENT, by="member").cells()) == VOTERS
    deputy = CONSENT.replace(CHAIR, "副議長（青木一郎君）")
    cells = sit(ROLL, BILL, deputy, by="member").cells()
    assert "青木一郎" not in cells
    assert cells["山田太郎"]["stance"] == "unknown"


def test_a_member_listed_absent_is_absent_even_on_a_unanimous_vote():
    roll = ROLL.replace("¶4番　白川花子", "") + "¶欠席議員（１名）¶4番　白川花子"
    row = sit(roll, BILL, CONSENT, by="member").cells()["白川花子"]
    assert (row["stance"], row["basis"], row["stage"]) == ("absent", "recorded", "attendance")
    assert sit(roll, BILL, CONSENT).stances()["若草党"] == "for"


@pytest.mark.parametrize(
    ("line", "stance"),
    [
        (">〔白川花子君退場〕", "absent"),
        (">（4番議員退席）", "absent"),
        (f"{CHAIR}>白川議員から欠席の届出がありました。", "absent"),
        (f"{CHAIR}>本日、欠席の届出が１件ありました。白川議員です。", "absent"),
        (f"{CHAIR}>欠席議員を報告します。白川花子議員の１名であります。", "absent"),
        (f"{CHAIR}>欠席の届出があります。会議録署名議員は白川議員です。", "for"),
        (f"{CHAIR}>地方自治法第117条の規定により、白川花子君の退席を求めます。", "absent"),
        (f"{SHIRAKAWA}>採決には加わらず、退席します。", "abstain"),
    ],
)
def test_a_member_out_of_the_room_does_not_vote(line, stance):
    assert sit(ROLL, BILL, line, CONSENT, by="member").stances()["白川花子"] == stance


@pytest.mark.parametrize(
    "line", [">〔白川花子君入場〕", ">〔退場議員着席〕", f"{SHIRAKAWA}>質問します。"]
)
def test_a_member_who_comes_back_votes_again(line):
    lines = ROLL, BILL, ">〔白川花子君退場〕", CONSENT, NEXT_BILL, line, CONSENT
    assert sit(*lines, by="member").of("白川花子") == {"議案第1号": "absent", "議案第2号": "for"}


def test_a_party_that_walks_out_is_absent():
    outcome = sit(ROLL, BILL, ">〔白川花子君、黒田三郎君退場〕", CONSENT)
    assert outcome.stances() == {"青葉会": "for", "若草党": "absent"}


def test_a_party_whose_members_divide_is_split():
    speeches = f"{AOKI}>賛成の立場で討論します。", f"{AKAI}>反対の立場で討論します。"
    row = sit(ROLL, BILL, *speeches, MAJORITY).cells()["青葉会"]
    assert (row["stance"], len(row["evidence"])) == ("split", 2)


def test_a_speaker_for_an_unnamed_party_speaks_for_their_own():
    speech = f"{SHIRAKAWA}>会派を代表して、反対の立場で討論します。"
    assert sit(ROLL, BILL, speech, MAJORITY, stages=("plenary_parse",)).stances() == {
        "若草党": "against"
    }


def test_one_speaker_may_speak_for_two_parties():
    roster = {"青木一郎": "自由民主党", "白川花子": "公明党"}
    speech = f"{AOKI}>私は、自民、公明を代表し、賛成の立場から討論します。"
    outcome = sit(BILL, speech, MAJORITY, roster=roster)
    assert outcome.stances() == {"自由民主党": "for", "公明党": "for"}


@pytest.mark.parametrize(("date", "party"), [("2023-03-22", "青葉会"), ("2024-03-22", "若草党")])
def test_a_member_who_changed_party_is_in_the_party_of_that_date(date, party):
    roster = Roster(
        [
            RosterEntry("白川花子", "青葉会", end="2023-12-31"),
            RosterEntry("白川花子", "若草党", start="2024-01-01"),
        ]
    )
    speech = f"{SHIRAKAWA}>会派を代表して、反対の立場で討論します。"
    outcome = sit(f"@本会議 {date}", BILL, speech, MAJORITY, roster=roster)
    assert outcome.stances() == {party: "against"}


@pytest.mark.parametrize(("date", "party"), [("2023-03-22", "旧若草"), ("2024-03-22", "新若草")])
def test_a_renamed_party_has_the_packs_name_for_that_date(tmp_path, date, party):
    pack = pack_with(
        tmp_path,
        """
        [[party]]
        name = "旧若草"
        aliases = ["若草党"]
        until = 2023-12-31
        [[party]]
        name = "新若草"
        aliases = ["若草党"]
        from = 2024-01-01
        """,
    )
    speech = f"{SHIRAKAWA}>若草党を代表して、反対の立場で討論します。"
    outcome = sit(f"@本会議 {date}", BILL, speech, MAJORITY, roster=None, pack=pack)
    assert outcome.stances() == {party: "against"}


def test_independents_are_not_one_party():
    roster = PARTIES | {"白川花子": "無所属", "黒田三郎": "無所属"}
    speech = f"{SHIRAKAWA}>反対の立場で討論します。"
    cells = sit(ROLL, BILL, speech, MAJORITY, roster=roster).cells()
    assert cells["無所属（白川花子）"]["stance"] == "against"
    assert cells["無所属（黒田三郎）"]["stance"] == "unknown"


def test_without_a_roll_or_a_party_the_run_says_what_it_did():
    outcome = sit(BILL, f"{SHIRAKAWA}>質問します。", CONSENT, roster=None)
    assert [row["member"] for row in outcome.rows] == ["白川花子"]
    assert "rows are by member" in outcome.notices[0]
    assert "coverage is partial" in outcome.notices[1]


def test_a_speaker_missing_from_the_roster_is_named():
    outcome = sit(BILL, "７番（紫野七海君）>質問します。", CONSENT, by="member")
    assert any("紫野七海" in notice for notice in outcome.notices)


@pytest.mark.parametrize("line", [">〔退場する者あり〕", ">（２名退席）", ">〔若草党議員退場〕"])
def test_after_an_unnamed_walkout_no_objection_is_nobodys_vote(line):
    lines = ROLL, BILL, line, CONSENT, NEXT_BILL, CONSENT
    assert sit(*lines, by="member").of("白川花子") == {"議案第2号": "for"}


def test_a_latecomer_has_no_vote_until_seen():
    notice = f"{CHAIR}>白川花子議員から遅刻の届出がありました。"
    lines = ROLL, BILL, notice, CONSENT, NEXT_BILL, f"{SHIRAKAWA}>質問します。", CONSENT
    assert sit(*lines, by="member").of("白川花子") == {"議案第2号": "for"}


def test_a_member_may_leave_between_the_question_and_the_answer():
    walkout = CONSENT.replace("〔「異議なし」の声〕", "〔白川花子君退場〕")
    assert sit(ROLL, BILL, walkout, by="member").stances()["白川花子"] == "absent"

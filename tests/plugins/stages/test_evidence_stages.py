"""Each stage alone decides its cases."""

import pytest
from assembly.council import (
    AKAI,
    AOKI,
    CHAIR,
    CONSENT,
    MAJORITY,
    MINORITY,
    ROLL,
    SHIRAKAWA,
    STAND,
    VOTERS,
    debate_on,
    pack_with,
    sit,
    vote_on,
)

BILL = debate_on("議案第1号、公園条例")
MEMBERS_BILL = debate_on("議員提出議案第1号、敬老乗車証条例の一部を改正する条例")
OPPOSES = f"{SHIRAKAWA}>若草党を代表して、議案第1号に反対の立場で討論します。"


def how(row):
    return row["stance"], row["basis"], row["stage"]


@pytest.mark.parametrize(
    ("vote", "stance"),
    [
        (CONSENT, "for"),
        (f"{CHAIR}>本案に{STAND}起立全員であります。よって、本案は可決されました。", "for"),
        (f"{CHAIR}>本案に{STAND}起立なしであります。よって、本案は否決されました。", "against"),
        (
            (
                f"{CHAIR}>本案に賛成の方はボタンを押してください。"
                "賛成5票、反対0票。よって、可決されました。"
            ),
            "for",
        ),
    ],
)
def test_unanimous_vote(vote, stance):
    outcome = sit(ROLL, BILL, vote, by="member", stages=("unanimous_vote",))
    assert outcome.stances() == dict.fromkeys(VOTERS, stance)
    assert how(outcome.cells()["青木一郎"]) == (stance, "recorded", "unanimous_vote")


@pytest.mark.parametrize(
    "announcement",
    [
        "起立多数であります。",
        "青木議員を除き全員起立であります。",
        "賛成4人、反対0人、棄権1人であります。",
        "賛成4票、反対0票。",
    ],
)
def test_a_vote_that_leaves_someone_out_is_not_unanimous(announcement):
    vote = f"{CHAIR}>本案に{STAND}{announcement}よって、本案は可決されました。"
    assert sit(ROLL, BILL, vote, by="member", stages=("unanimous_vote",)).stances() == {}


@pytest.mark.parametrize(
    "lists",
    [
        "賛成者（3名）¶青木一郎君　赤井次郎君　緑川五月君¶反対者（2名）¶白川花子君　黒田三郎君",
        (
            "本案を可とする議員の氏名¶青木　一郎　赤井　次郎　緑川　五月¶"
            "否とする議員の氏名¶白川　花子　黒田　三郎"
        ),
        "〔賛成　1番、2番、3番〕¶〔反対　4番、5番〕",
        "青木一郎　賛成¶赤井次郎　賛成¶緑川五月　賛成¶白川花子　反対¶黒田三郎　反対",
    ],
)
def test_named_ballot(lists):
    lines = (
        ROLL,
        BILL,
        f"{CHAIR}>本案に賛成の諸君は白票を、反対の諸君は青票を投票願います。",
        f"{CHAIR}>賛成3票、反対2票。よって、本案は可決されました。¶{lists}",
    )
    members = sit(*lines, by="member", stages=("named_ballot",))
    assert list(members.stances().values()) == ["for", "for", "for", "against", "against"]
    parties = sit(*lines, stages=("named_ballot",)).cells()
    assert how(parties["若草党"]) == ("against", "recorded", "named_ballot")


def test_the_signers_of_the_next_bill_are_no_ballot():
    paper = "¶議員提出議案第2号¶意見書案¶提出者　白川花子¶賛成者　黒田三郎¶"
    assert sit(ROLL, BILL, MAJORITY + paper, by="member").stances() == {}


REPORT = "¶少数意見報告書¶議案第1号　公園条例¶本案には反対であるので報告します。¶令和6年3月20日¶"


@pytest.mark.parametrize(
    "signers",
    [
        "少数意見留保者　白川　花子¶賛成者　黒田三郎",
        "（提出者）¶白川花子　黒田三郎¶",
        "総務委員　白川花子¶黒田三郎",
    ],
)
def test_minority_report(signers):
    lines = ROLL, BILL + REPORT + signers, MAJORITY
    members = sit(*lines, by="member", stages=("minority_report", "joint_submission"))
    assert members.stances() == {"白川花子": "against", "黒田三郎": "against"}
    party = sit(*lines, pack="tokyo", stages=("minority_report",)).cells()["若草党"]
    assert how(party) == ("against", "recorded", "minority_report")


def test_a_signers_party_is_found_from_another_speech():
    question = f"{SHIRAKAWA}>若草党を代表して質問します。"
    lines = ROLL, question, BILL + REPORT + "少数意見留保者　白川花子", MAJORITY
    assert sit(*lines, roster=None, stages=("minority_report",)).stances() == {"若草党": "against"}


def test_plenary_parse():
    outcome = sit(ROLL, BILL, OPPOSES, MAJORITY, stages=("plenary_parse",))
    row = outcome.cells()["若草党"]
    assert outcome.stances() == {"若草党": "against"}
    assert how(row) == ("against", "stated", "plenary_parse")
    assert row["evidence"][0]["quote"] == OPPOSES.split(">")[1]


@pytest.mark.parametrize(
    "words",
    [
        f"{AOKI}>本案は、青葉会と若草党の共同提案であります。",
        f"{AOKI}>我が会派は、若草党と共同で、議員提出議案第1号を提出しました。",
        (
            f"{AOKI}>本定例会には、若草党、そして青葉会の二会派の共同により、"
            "敬老乗車証条例一部改正案が上程されています。"
        ),
        (
            ">議員提出議案第1号¶敬老乗車証条例の一部を改正する条例¶"
            "提出者　青木　一郎¶賛成者　白川　花子"
        ),
    ],
)
def test_joint_submission(words):
    topic = debate_on(
        "議員提出議案第1号、敬老乗車証条例の一部を改正する条例及び議員提出議案第2号、乾杯条例"
    )
    topic = topic if "二会派" in words else MEMBERS_BILL
    outcome = sit(ROLL, topic, words, vote_on("議員提出議案第1号"), stages=("joint_submission",))
    assert outcome.stances("議員提出議案第1号") == {"青葉会": "for", "若草党": "for"}


def test_whoever_explains_a_members_bill_submitted_it():
    explains = f"{SHIRAKAWA}>議員提出議案第1号について、提案理由を説明します。"
    row = sit(ROLL, MEMBERS_BILL, explains, MINORITY, by="member").cells()["白川花子"]
    assert how(row) == ("for", "recorded", "joint_submission")


def in_committee(*answers, meeting="総務委員会"):
    return (
        f"@{meeting} 2024-03-15",
        "緑川委員長>議案第1号、公園条例を議題とします。各会派の態度を確認します。",
        *answers,
        "緑川委員長>本案に賛成の方は挙手願います。挙手多数です。よって、本案は可決と決しました。",
    )


PLENARY = ("@本会議 2024-03-22", ROLL, BILL, MAJORITY)


def test_committee_parse_finds_the_party_in_the_roster():
    committee = in_committee("青木委員>賛成です。", "白川委員>負担が重いので、反対します。")
    outcome = sit(*committee, *PLENARY, stages=("committee_parse",))
    assert outcome.stances() == {"青葉会": "for", "若草党": "against"}
    assert {row["meeting"] for row in outcome.rows} == {"本会議"}


def test_a_committee_member_commits_their_party_but_not_their_colleagues():
    committee = (
        "@総務委員会 2024-03-15",
        "緑川委員長>議案第1号を議題とします。",
        "白川委員>本案に反対します。",
    )
    row = sit(*committee, *PLENARY).cells()["若草党"]
    assert how(row) == ("against", "inferred", "committee_parse")
    assert sit(*committee, *PLENARY, by="member").stances() == {"白川花子": "against"}


def test_in_committee_a_bare_number_is_a_bill_only_in_the_first_sentence():
    def stance(text):
        lines = "@総務委員会 2024-03-15", "緑川委員長>議案第1号及び議案第2号を議題とします。", text
        plenary = "@本会議 2024-03-22", ROLL, vote_on("議案第1号"), vote_on("議案第2号")
        return sit(*lines, *plenary, by="member").of("白川花子")

    assert stance("白川委員>第2号に反対します。") == {"議案第2号": "against"}
    assert stance("白川委員>別表について伺いました。第2号に反対します。") == {}


def test_to_oppose_part_of_a_budget_is_to_oppose_it():
    parts = (
        *in_committee("白川委員>賛成です。"),
        *in_committee("黒田委員>反対です。", meeting="建設委員会"),
    )
    assert sit(*parts, *PLENARY).stances()["若草党"] == "against"


def test_a_committees_vote_has_rows_only_without_the_plenarys():
    outcome = sit(*in_committee("青木委員>賛成です。", "白川委員>反対です。"), by="member")
    assert outcome.stances() == {"青木一郎": "for", "白川花子": "against"}
    assert {row["meeting"] for row in outcome.rows} == {"総務委員会"}


def counted(words, *groups):
    votes = [vote_on(f"議案第{first}号から議案第{last}号まで") for first, last in groups]
    speech = (
        f"{SHIRAKAWA}>若草党を代表して、{words}に反対し、その他の議案に賛成する立場から討論します。"
    )
    topic = debate_on(f"議案第1号から議案第{groups[-1][1]}号まで")
    return sit(ROLL, topic, speech, *votes, stages=("plenary_parse", "bill_count"))


def test_bill_count_infers_the_only_votes_that_add_up():
    outcome = counted("議案第1号外4議案", (1, 2), (3, 6), (7, 9))
    against = [bill for bill, stance in outcome.of("若草党").items() if stance == "against"]
    assert against == [f"議案第{n}号" for n in (1, 2, 7, 8, 9)]
    assert outcome.stances("議案第3号") == {"若草党": "for"}
    row = outcome.cells("議案第8号")["若草党"]
    assert how(row) == ("against", "inferred", "bill_count")
    assert row["reason"].startswith("5 bills = 2 (2024-03-22/議案第1号) + 3 (")


@pytest.mark.parametrize("words", ["議案第1号外4議案", "議案第1号外5議案", "議案第1号など"])
def test_bill_count_infers_nothing_from_a_count_that_fits_twice_or_never(words):
    outcome = counted(words, (1, 2), (3, 5), (6, 8))
    assert outcome.of("若草党") == {"議案第1号": "against", "議案第2号": "against"}


def test_party_line_reaches_the_members_unless_the_pack_says_not(tmp_path):
    row = sit(ROLL, BILL, OPPOSES, MAJORITY, by="member").cells()["黒田三郎"]
    assert how(row) == ("against", "inferred", "party_line")
    assert row["evidence"][0]["speaker"] == SHIRAKAWA
    pack = pack_with(tmp_path, "[settings.parties]\nstance_reaches_members = false")
    stages = ("plenary_parse", "party_line")
    outcome = sit(ROLL, BILL, OPPOSES, MAJORITY, by="member", pack=pack, stages=stages)
    assert outcome.stances() == {"白川花子": "against"}


def test_a_member_who_does_not_speak_for_the_party_commits_nobody_else():
    speech = f"{SHIRAKAWA}>議案第1号に反対の立場で討論します。"
    assert sit(ROLL, BILL, speech, MAJORITY, by="member").stances() == {"白川花子": "against"}
    assert sit(ROLL, BILL, speech, MAJORITY).stances() == {}


@pytest.mark.parametrize(
    ("tally", "rest"), [("賛成3票、反対2票", "for"), ("賛成2票、反対2票", None)]
)
def test_seat_count_uses_a_tally_only_if_it_covers_every_seat(tally, rest):
    vote = f"{CHAIR}>本案に{STAND}{tally}。よって、本案は可決されました。"
    assert sit(ROLL, BILL, OPPOSES, vote, by="member").stances().get("青木一郎") == rest


def test_seat_count_knows_what_a_majority_needs():
    row = sit(ROLL, BILL, OPPOSES, MAJORITY, by="member").cells()["青木一郎"]
    assert how(row) == ("for", "inferred", "seat_count")
    assert row["reason"].startswith("3 to 5 of 5 members were for")


@pytest.mark.parametrize(("pack", "last"), [("base", None), ("kiryu", "against")])
def test_elimination_holds_only_where_a_majority_means_dissent(pack, last):
    speeches = (
        f"{AOKI}>青葉会を代表して、賛成の立場で討論します。",
        f"{SHIRAKAWA}>賛成の立場で討論します。",
    )
    outcome = sit(ROLL, BILL, *speeches, MAJORITY, by="member", pack=pack)
    assert outcome.stances().get("黒田三郎") == last


def test_decide_now():
    lines = (
        ROLL,
        debate_on("請願第1号、通学路の整備を求める請願"),
        f"{SHIRAKAWA}>この請願は採択すべきと考えます。",
        f"{AKAI}>賛成の立場で討論します。",
        f"{CHAIR}>本件を継続審査とすることに{STAND}起立多数です。よって、継続審査と決しました。",
    )
    outcome = sit(*lines, by="member")
    assert outcome.stances(question="deferral") == {"白川花子": "against"}
    assert outcome.cells(question="deferral")["白川花子"]["stage"] == "decide_now"

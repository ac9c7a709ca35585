"""The view by party hides no dissent."""

from assembly.council import AKAI, AOKI, CONSENT, MAJORITY, PARTIES, ROLL, SHIRAKAWA, debate_on, sit

AGAINST = "議案第1号に反対の立場で討論します。"


def test_a_party_shows_a_speech_that_does_not_commit_it():
    row = sit(ROLL, debate_on("議案第1号"), f"{AOKI}>{AGAINST}", MAJORITY).cells()["青葉会"]
    assert (row["stance"], row["member_stances"]) == ("unknown", "青木一郎: against (stated)")
    assert [each["quote"] for each in row["evidence"]] == [AGAINST]


def test_a_split_party_shows_who_took_which_side():
    speeches = f"{AOKI}>{AGAINST}", f"{AKAI}>議案第1号に賛成します。"
    row = sit(ROLL, debate_on("議案第1号"), *speeches, MAJORITY).cells()["青葉会"]
    assert row["stance"] == "split"
    assert row["member_stances"] == "青木一郎: against (stated); 赤井次郎: for (stated)"


def test_a_party_that_agrees_with_its_members_lists_none():
    rows = sit(ROLL, debate_on("議案第1号"), CONSENT).rows
    assert [row["member_stances"] for row in rows] == [None, None]


def test_a_member_of_no_known_party_has_a_row():
    roster = {name: party for name, party in PARTIES.items() if party != "若草党"}
    found = sit(ROLL, debate_on("議案第1号"), f"{SHIRAKAWA}>{AGAINST}", MAJORITY, roster=roster)
    assert {(r["party"], r.get("member"), r["stance"]) for r in found.rows} == {
        ("青葉会", None, "unknown"),
        (None, "白川花子", "against"),
        (None, "黒田三郎", "unknown"),
    }

"""A tally that the rest of the minutes contradict proves nothing."""

from assembly.council import CHAIR, ROLL, SHIRAKAWA, debate_on, sit

BILL = debate_on("議案第1号、公園条例")
BALLOT = f"{CHAIR}>本案に賛成の諸君は白票を投票願います。"


def test_lists_that_contradict_the_tally_give_no_stance_but_a_speech_still_does():
    counted = (
        f"{BALLOT}賛成3票、反対2票。よって、本案は可決されました。¶"
        "賛成者　白川花子君　黒田三郎君¶反対者　青木一郎君　赤井次郎君　緑川五月君"
    )
    outcome = sit(ROLL, BILL, f"{SHIRAKAWA}>本案に反対します。", counted, by="member")
    assert outcome.stances() == {"白川花子": "against"}
    assert "line 4: 3 names are listed against, but the tally has 2" in outcome.notices[0]

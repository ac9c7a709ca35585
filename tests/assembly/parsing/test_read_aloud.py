"""What a member reads out is not their own stance."""

import pytest
from assembly.council import AOKI, MAJORITY, ROLL, debate_on, sit

LETTER = "年金で暮らしています。私は議案第1号に反対です。"
READINGS = [
    f"市民から届いた手紙を読み上げます。{LETTER}以上です。",
    f"陳情の趣旨を朗読させていただきます。¶{LETTER}",
    f"メールをいただきました。紹介します。{LETTER}",
    f"こんな声が寄せられています。{LETTER}",
    f"請願書にはこう書かれています。{LETTER}",
    f"{LETTER}以上が市民からのお手紙です。",
    f"{LETTER}というメールをいただきました。",
]


def stance(speech):
    lines = ROLL, debate_on("議案第1号、公園条例"), f"{AOKI}>{speech}", MAJORITY
    return sit(*lines, by="member").stances().get("青木一郎")


def test_the_same_words_unannounced_are_the_speakers():
    assert stance(LETTER) == "against"


@pytest.mark.parametrize("reading", READINGS)
def test_a_reading_gives_no_stance(reading):
    assert stance(reading) is None


@pytest.mark.parametrize("reading", READINGS)
def test_the_speakers_own_stance_stands_before_or_after_it(reading):
    own = "議案第1号に賛成の立場で討論します。"
    assert stance(own + reading) == stance(reading + own) == "for"


def test_quotes_show_where_a_reading_ends():
    assert stance("手紙を紹介します。「値上げは困る」とあります。私は議案第1号に反対です。")

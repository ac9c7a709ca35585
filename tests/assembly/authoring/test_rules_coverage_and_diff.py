import pytest

AGAINST = "○８番（栗原陽子君）　くらしの党を代表して、議案第１号に反対の立場で討論します。"

MUSING = "について所感を申します。" + "この町の行く末を長く考えてまいりました。" * 10
BY_CARD = "本案に賛成の方は札をお上げください。札は半数を超えました。"
CARDS = """
[[rule]]
id = "local.card"
kind = "vote-put"
value = "hands"
pattern = '札をお上げ'
[[rule]]
id = "local.cards-counted"
kind = "vote-support"
value = "majority"
pattern = '半数を超え'
"""


def test_coverage_lists_the_most_frequent_first(run, minutes, examples):
    sitting = minutes(
        "○20番（架空太郎君）　みなとの会を代表して、議案第１号に賛成の立場で討論します。",
        f"○１番（青木一郎君）　第１章{MUSING}",
        f"○２番（石田真紀君）　第２章{MUSING}",
    )
    given = ["rules", "coverage", sitting, "--members", examples / "members.csv"]
    rows = run(*given).rows
    assert (rows[0]["kind"], rows[0]["count"], rows[0]["place"]) == ("silent-speech", 2, "line 5")
    found = {row["kind"]: row["text"] for row in rows}
    assert found["unknown-party"] == "みなとの会"
    each = [row["place"] for row in run(*given, "--each").rows if row["kind"] == "silent-speech"]
    assert each == ["line 5", "line 6"]
    assert "silent-speech (2)" in run(*given, "--format", "table").stdout


def test_coverage_finds_a_speaker_who_is_not_on_the_roll(run, examples):
    text = (examples / "minutes" / "2025-03-21-plenary.txt").read_text(encoding="utf-8")
    rows = run("rules", "coverage", "-", stdin=text.replace("○９番（小松", "○19番（紫野")).rows
    assert [row["text"] for row in rows if row["kind"] == "unknown-speaker"] == [
        "19番（紫野拓也君）"
    ]


def test_coverage_finds_a_vote_tied_to_no_bill(run, minutes):
    sitting = minutes(AGAINST)
    text = sitting.read_text(encoding="utf-8").replace("議案第１号を議題といたします。", "")
    rows = run("rules", "coverage", "-", stdin=text).rows
    assert "untied-vote" in [row["kind"] for row in rows]


def test_coverage_finds_a_vote_in_unknown_words_until_a_pack_knows_them(run, minutes, pack):
    sitting = minutes(AGAINST, vote=BY_CARD)
    found = {row["kind"]: row["text"] for row in run("rules", "coverage", sitting).rows}
    assert found == {"unvoted-bill": "議案第1号", "no-vote": "令和7年第1回定例会"}
    fitted = run("rules", "coverage", sitting, "--rules", pack(CARDS)).rows
    assert {row["kind"] for row in fitted}.isdisjoint(found)


def test_coverage_shows_the_words_that_a_new_council_needs_rules_for(run, examples):
    rows = run("rules", "coverage", examples / "new-council" / "minutes.txt").rows
    found = {row["kind"]: row["text"] for row in rows}
    assert "承服いたしかねます" in found["silent-speech"]
    assert "札をお上げ" in found["half-read-vote"]
    assert found["no-party"] == "沖大介, 浜口学, 浦田恵"
    assert found["unnumbered-bill"].startswith("町長案")


def test_diff_of_a_pack_with_itself_is_empty(run, examples):
    done = run("rules", "diff", "base", "base", examples / "minutes")
    assert done.rows == [] and "0 of" in done.stderr


def test_diff_shows_a_changed_stance_from_stdin(run, minutes, pack):
    given = ["rules", "diff", "base", pack('disable = ["stance.against"]'), "-", "--explain"]
    text = minutes(AGAINST).read_text(encoding="utf-8")
    (row,) = run(*given, stdin=text).rows
    assert (row["change"], row["bill"], row["party"]) == ("stance", "議案第1号", "くらしの党")
    assert (row["stance_before"], row["stance_after"]) == ("against", "unknown")
    assert "反対の立場" in row["evidence_before"][0]["quote"]
    assert "-> unknown" in run(*given, "--format", "table", stdin=text).stdout


@pytest.mark.slow
def test_diff_starts_from_a_pack_that_finds_nothing(run, minutes, pack):
    sitting, cards = minutes(AGAINST, vote=BY_CARD), pack(CARDS)
    forward = run("rules", "diff", "base", cards, sitting)
    assert [(row["change"], row["stance_after"]) for row in forward.rows] == [("added", "against")]
    assert "with base: " in forward.stderr
    assert [row["change"] for row in run("rules", "diff", cards, "base", sitting).rows] == [
        "removed"
    ]


def test_diff_follows_a_bill_that_gains_its_number(run, pack, examples):
    numbered = "[[rule]]\nid = 'x'\nkind = 'bill-number'\nvalue = 'bill'\npattern = '町長案{{nth}}'"
    minutes = examples / "new-council" / "minutes.txt"
    rows = run("rules", "diff", "base", pack(numbered), minutes).rows
    changes = {row["bill"]: row["change"] for row in rows if row["party"] == "灯台の会"}
    assert changes == {"町長案第1号": "stance", "町長案第2号": "bill"}
    assert sum(bool(row["party"]) for row in rows) == 4
    assert {row["bill_before"] for row in rows} == {None}


def test_diff_does_not_hide_bad_input(run):
    done = run("rules", "diff", "base", "kiryu", "-", stdin='{"speaker": "議長", "text": \n')
    assert (done.code, done.stdout) == (1, "")

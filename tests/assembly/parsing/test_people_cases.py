"""Whole files in which a member could be mistaken for another, lost, or given a wrong party."""

import pytest
from assembly.respell import CASES

import pledgetool

FOUR = dict.fromkeys(["朝倉一平", "井原真由", "宇田健吾", "榎本さくら"], "for")
BALLOT = FOUR | dict.fromkeys(["大槻茂樹", "梶山千代"], "against")


def rows(name, by="member", **options):
    return list(pledgetool.stance(CASES / name, by=by, workers=pledgetool.Workers(1), **options))


def known(name, **options):
    found = (row for row in rows(name, **options) if row["bill"] in (None, "議案第1号"))
    return {row.get("member") or row["party"]: row["stance"] for row in found if row["basis"]}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("roll-vacancy.txt", {"黒川次郎": "against"}),
        ("two-columns.txt", {"黒川次郎": "against"}),
        ("vertical.pdf", BALLOT),
        ("short-wrapped.txt", BALLOT),
        ("namesakes.txt", {"井原真由（1番）": "for", "井原真由（2番）": "against"}),
        ("chair-variant.txt", dict.fromkeys(BALLOT, "for")),
        ("acting-chair.txt", FOUR | {"大槻茂樹": "for"}),
        ("radicals.txt", dict.fromkeys(BALLOT, "for") | {"朝倉一平": "absent"}),
        ("diet-guest.json", {"井原真由": "for"}),
        ("mark-lost.txt", {"井原真由": "against"}),
        ("short-surname.txt", {"森一平": "against"}),
        ("roll-giin-prefix.txt", {"黒川次郎": "against", "青山一郎": "for", "白石花子": "for"}),
    ],
)
def test_the_facts_of_each_case(name, expected):
    assert known(name) == expected


@pytest.mark.parametrize(
    ("name", "aye", "no"),
    [("kimi-in-name.txt", "朝倉君江", "朝倉君夫"), ("two-saitos.txt", "斉藤誠", "齋藤誠")],
)
def test_names_that_are_nearly_alike_stay_apart(name, aye, no):
    stances = known(name)
    assert (stances[aye], stances[no], len(stances)) == ("for", "against", 6)


def test_a_roster_keeps_two_spellings_apart(tmp_path):
    roster = tmp_path / "members.csv"
    roster.write_text("member,party\n斉藤誠,青葉会\n齋藤誠,若草党\n", encoding="utf-8")
    stances = known("two-saitos.txt", by="party", members=roster)
    assert (stances["青葉会"], stances["若草党"]) == ("for", "against")


def test_a_note_in_a_label_is_no_party():
    assert {row["party"] for row in rows("note-as-party.txt")} == {None}


def test_a_group_in_the_council_comes_before_a_political_party():
    assert {*known("party-name.txt", by="party")} >= {"すみれの会", "研究会", "若葉クラブ"}
    assert "わかば市民ネットワーク" not in {row["party"] for row in rows("party-name.txt")}


def test_a_dated_roster_outweighs_an_earlier_speech():
    found = rows("party-change", members=CASES / "party-change.csv")
    assert {row["party"] for row in found if row["member"] == "井原真由"} == {"新緑の会"}


def test_two_councils_in_one_folder_stay_apart():
    found = rows("two-councils")
    assert {row["assembly"] for row in found if row["member"] == "潮見直子"} == {None}
    assert {row["assembly"] for row in found if row["member"] == "青木一郎"} == {"青葉市議会"}


def test_two_councils_that_give_no_name_stay_apart(tmp_path):
    for path in (CASES / "two-councils").iterdir():
        text = path.read_text(encoding="utf-8").replace("青葉市", "")
        (tmp_path / path.name).write_text(text, encoding="utf-8")
    assert len(list(pledgetool.read_sessions(tmp_path))) == 2


def test_a_sitting_in_two_parts_has_the_votes_of_both():
    assert {row["bill"] for row in rows("two-parts")} == {"議案第1号", "議案第2号"}


def test_the_second_part_may_have_other_absentees(tmp_path):
    first, second = (path.read_text("utf-8") for path in sorted((CASES / "two-parts").iterdir()))
    swapped = second.replace("青木　一郎", "@").replace("杉本　隆", "青木　一郎")
    (tmp_path / "1.txt").write_text(first, "utf-8")
    (tmp_path / "2.txt").write_text(swapped.replace("@", "杉本　隆"), "utf-8")
    stances = [row["stance"] for row in rows(tmp_path) if row["member"] == "青木一郎"]
    assert stances == ["for", "absent"]


def test_a_western_year_may_come_first():
    assert rows("western-year-first.txt")[0]["date"] == "2025-03-21"


def test_no_break_spaces_in_a_web_page_change_nothing():
    assert rows("nbsp.html") == rows("clean.txt")


def test_a_packs_own_honorific_is_dropped_from_rolls_labels_and_rosters(tmp_path):
    pack, minutes, roster = (tmp_path / name for name in ("p.toml", "m.txt", "r.csv"))
    pack.write_text("[[rule]]\nid = 'ours'\nkind = 'honorific'\npattern = '先生$'", "utf-8")
    text = (CASES / "short-surname.txt").read_text("utf-8")
    minutes.write_text(text.replace("君", "先生").replace("○森議員", "○１番（森先生）"), "utf-8")
    roster.write_text("member,party\n森一平先生,青葉会\n", "utf-8")
    (row,) = (row for row in rows(minutes, rules=pack, members=roster) if row["basis"])
    assert (row["member"], row["party"], row["stance"]) == ("森一平", "青葉会", "against")

"""A roll is read in every layout that councils print, or nothing false follows from it."""

import tomllib

import pytest
from assembly.council import CHAIR, CONSENT, debate_on, pack_with, sit
from assembly.respell import CASES

BILL = debate_on("議案第1号、公園条例")
#: 山田太郎 presides in all of them.
EXPECTED = dict.fromkeys(["青木一郎", "森誠", "佐々木君江", "出口ゆかり"], "for") | {
    "白川花子": "absent"
}
OFFICIALS = "¶説明のため出席した者¶町　長　桜井六郎　　総務課長　松本七海"

LAYOUTS = tomllib.loads((CASES / "rolls.toml").read_text("utf-8"))
SEATED = "１番 青木一郎 ２番 森誠 ３番 佐々木君江¶５番 出口ゆかり ６番 山田太郎"


def stances(*lines, **options):
    return sit(*lines, BILL, CONSENT, by="member", roster=None, **options).stances()


def failed(*lines):
    outcome = sit(*lines, BILL, CONSENT, by="member", roster=None)
    return [each.cause.code for each in outcome.facts.failures], outcome.stances()


@pytest.mark.parametrize("ending", ["", OFFICIALS], ids=["last", "before officials"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_members(layout, ending):
    assert failed(f">{LAYOUTS[layout]}{ending}") == ([], EXPECTED)


def test_the_roll_may_stand_at_the_end():
    closing = f"{CHAIR}>散会します。¶{LAYOUTS['two columns']}"
    assert sit(BILL, CONSENT, closing, by="member", roster=None).stances() == EXPECTED


def test_two_headings_side_by_side_make_nobody_absent():
    assert {*stances(f">出席議員（５名）　　欠席議員（０名）¶{SEATED}").values()} == {"for"}
    assert "absent" not in stances(f">出席議員（４名）　　欠席議員（１名）¶{SEATED}").values()


@pytest.mark.parametrize(
    "after", ["なし¶本日の当番¶１番 青木一郎", "（０名）¶本日の当番¶１番 青木一郎"]
)
def test_a_list_under_an_unknown_heading_is_not_of_absentees(after):
    assert stances(f">出席議員¶{SEATED}¶欠席議員 {after}")["青木一郎"] == "for"


@pytest.mark.parametrize(
    "roll",
    [
        f"出席議員¶{SEATED}¶遅参議員（１名）¶２番 森誠",
        f"・出席議員（午前５名、午後４名）¶{SEATED}¶・欠席議員（午後１名）¶（午後 ２番 森誠）",
        f"出席議員¶{SEATED}¶早退議員（１名）¶２番 森誠",
        f"出席議員¶{SEATED.replace('森誠', '森誠（午後欠席）')}",
        "1 青木一郎 ○ 2 森誠 △ 3 佐々木君江 ○¶5 出口ゆかり ○ 6 山田太郎 ○",
    ],
)
def test_one_who_was_there_for_a_part_of_the_day_is_unknown(roll):
    assert stances(f">{roll}") == dict.fromkeys(["青木一郎", "佐々木君江", "出口ゆかり"], "for")


def test_a_roll_may_give_parties():
    roll = ">出席議員¶１番 青木一郎（青葉クラブ） ２番 森誠 若草党¶６番 山田太郎（無所属）"
    assert sit(roll, BILL, CONSENT, roster=None).stances() == {"青葉クラブ": "for", "若草党": "for"}


def test_more_names_than_the_printed_count_leave_the_silent_unknown():
    lines = f">出席議員（３名）¶{SEATED}", "１番（青木一郎君）>質問します。"
    assert failed(*lines) == (["roll.count"], {"青木一郎": "for"})


def test_fewer_names_than_the_printed_count_stand_but_prove_nothing_by_their_number():
    outcome = sit(f">出席議員（７名）¶{SEATED}", BILL, CONSENT, by="member", roster=None)
    assert len(outcome.stances()) == 4
    assert not outcome.facts.votes[0].roll_is_sure


def test_the_chairs_count_outweighs_a_misprinted_one():
    codes, known = failed(f">出席議員（３名）¶{SEATED}", f"{CHAIR}>ただいまの出席議員は５名です。")
    assert (codes, len(known)) == ([], 4)


def test_a_list_of_all_members_is_caught_by_the_chairs_count():
    lines = f">応招議員¶{SEATED}", f"{CHAIR}>ただいまの出席議員は３名です。"
    assert failed(*lines) == (["roll.headcount"], {})


def test_a_roster_is_held_against_the_chairs_count():
    outcome = sit(f"{CHAIR}>ただいまの出席議員は４名です。", BILL, CONSENT, by="member")
    assert outcome.stances() == {}


def test_a_speaker_who_is_not_on_the_roll_puts_it_in_doubt():
    assert failed(f">出席議員¶{SEATED}", "９番（紫野七海君）>質問します。")[0] == ["roll.stranger"]


def test_a_seat_that_is_listed_twice_puts_the_roll_in_doubt():
    assert failed(f">出席議員¶{SEATED.replace('２番', '１番')}")[0] == ["roll.seat-twice"]


def test_a_garbled_name_gets_no_row():
    codes, known = failed(f">出席議員¶{SEATED.replace('森誠', '森誠町長桜井六郎')}")
    assert (codes, list(known)) == (["name.impossible"], ["青木一郎", "佐々木君江", "出口ゆかり"])


def with_column(values, head="", before=False, spell=str):
    names = "青木 一郎", "森 誠", "佐々木 君江", "白川 花子", "出口 ゆかり", "山田 太郎"
    cells = zip(map(spell, names), values.split(","), strict=True)
    rows = (" ".join(row[::-1] if before else row) for row in cells)
    heads = f"議席番号 氏名 {head}¶" if head else ""
    return f">出席議員¶{heads}" + "¶".join(f"{seat}番 {row}" for seat, row in enumerate(rows, 1))


SPELLINGS = {
    "halves": str,
    "tight": lambda name: name.replace(" ", ""),
    "titled": lambda name: f"{name}君",
}


@pytest.mark.parametrize("before", [False, True])
@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("values", ["男,男,女,女,女,男", "1期,2期,3期,1期,1期,5期"])
def test_a_column_of_known_values_is_no_part_of_the_names(values, spelling, before):
    roll = with_column(values, before=before, spell=SPELLINGS[spelling])
    assert failed(roll) == ([], dict.fromkeys(EXPECTED, "for"))


@pytest.mark.parametrize("before", [False, True])
@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize(
    ("head", "values"),
    [
        ("", "本町,大字川上,本町,栄町,緑ヶ丘,東"),
        ("", "本町1番地,川上23番地,本町3丁目,栄町5-2,緑ヶ丘7,東8番地2"),
        ("", "農業,会社員,無職,農業,自営業,農業"),
        ("党派", "無所属 ○,公明 ○,みらい ○,自民 ○,無 ○,無 ○"),
        ("備考", ",新,,再任,監査,"),
    ],
)
def test_any_other_column_never_garbles_a_name(head, values, spelling, before):
    codes, known = failed(with_column(values, head, before, SPELLINGS[spelling]))
    assert known.keys() <= EXPECTED.keys()
    assert known.keys() == EXPECTED.keys() or any(code.startswith("name.") for code in codes)


@pytest.mark.parametrize("before", [False, True])
@pytest.mark.parametrize(
    "values",
    ["出席,出席,出席,欠席,出席,出席", "男 出,男 出,女 出,女 欠,女 出,男 出", "○,○,○,× 公務,○,○"],
)
def test_one_marked_away_among_other_columns_does_not_vote(values, before):
    known = stances(with_column(values, before=before))
    assert known.items() <= EXPECTED.items()
    assert known["青木一郎"] == "for"


def test_a_roster_does_not_make_present_one_whose_entry_was_withheld():
    roll = with_column("本町,川上,本町,栄町 欠席,緑ヶ丘,東")
    assert "白川花子" not in sit(roll, BILL, CONSENT, by="member").stances()


def test_an_office_that_no_rule_reads_is_refused_and_no_name_is_cut_to_fit_the_count(tmp_path):
    names = "議 長 山 田 太 郎", "青 木 一 郎", "あおい ひろみ", "白 川 花 子"
    pack = pack_with(tmp_path, "disable = ['roll.office']")
    outcome = sit(
        ">出席議員（４人）¶" + "¶".join(names), BILL, CONSENT, by="member", roster=None, pack=pack
    )
    assert [*outcome.stances()] == ["青木一郎", "あおいひろみ", "白川花子"]
    assert "name.impossible" in [each.cause.code for each in outcome.facts.failures]


def test_another_days_roll_does_not_say_who_is_there_today():
    lines = (
        "@本会議 2024-03-01",
        f">出席議員¶{SEATED}",
        f"{CHAIR}>散会します。",
        "@本会議 2024-03-22",
    )

    def bases(line):
        rows = sit(*lines, line, BILL, CONSENT, by="member", roster=None).rows
        return [row["basis"] for row in rows]

    assert bases("１番（青木一郎君）>質問します。") == ["recorded", *["predicted"] * 3]
    assert bases(f"{CHAIR}>出席議員は５名です。") == ["recorded"] * 4


def test_a_packs_own_rule_reads_its_roll(tmp_path):
    rule = "id = 'ours'\nkind = 'listed-name'\npattern = '《(?P<name>\\w+)》'"
    pack = pack_with(tmp_path, f"[[rule]]\n{rule}")
    assert stances(">出席議員¶《青木一郎》《山田太郎》", pack=pack) == {"青木一郎": "for"}


def test_without_a_roll_those_who_sign_the_minutes_are_present():
    signers = f"{CHAIR}>会議録署名議員は、規定により、１番青木一郎君及び２番森誠君を指名します。"
    assert stances(signers) == {"青木一郎": "for", "森誠": "for"}


def test_names_after_an_unknown_heading_of_absence_are_unknown():
    assert "森誠" not in stances(">出席議員¶１番 青木一郎 ６番 山田太郎¶欠席の方¶２番 森誠")


def test_without_a_roll_a_committees_name_is_not_part_of_its_chairs():
    assert stances("青木総務文教常任委員長>報告します。") == {"青木": "for"}


def test_seats_under_no_heading_count_only_if_the_chairs_count_agrees():
    roll = ">本日の会議¶出 １番 青木一郎 ２番 森誠¶席¶議 ５番 出口ゆかり ６番 山田太郎¶員"
    assert failed(roll) == (["roll.unheaded"], {})
    assert len(failed(roll, f"{CHAIR}>ただいまの出席議員は４名です。")[1]) == 3


def test_signers_listed_after_the_chairs_sentence_are_present_under_the_name_they_speak_by():
    lines = (
        "@総務委員会 2024-03-01",
        "青木委員>質問します。",
        "@本会議 2024-03-22",
        f"{CHAIR}>会議録署名議員をご指名申し上げます。¶青 木 一 郎 君¶白 川 花 子 君",
    )
    rows = sit(*lines, BILL, CONSENT, by="member", roster=None).rows
    assert {row["member"]: row["basis"] for row in rows} == {
        "青木": "recorded",
        "白川花子": "recorded",
    }


def test_words_in_committee_do_not_put_one_who_may_be_present_against_a_unanimous_vote():
    lines = (
        "@総務委員会 2024-03-01",
        "白川委員長>議案第1号、公園条例を議題といたします。これより討論に入ります。",
        "青木委員>議案第1号に反対します。",
        "@本会議 2024-03-22",
    )
    rows = sit(*lines, BILL, CONSENT, by="member", roster=None).rows
    assert [(r["stance"], r["basis"]) for r in rows if r["member"] == "青木"] == [
        ("for", "predicted")
    ]

"""However a page was set and extracted, the rows are the same, or what is in doubt is withheld."""

import json
from random import Random

import pytest
from assembly.council import CHAIR, MAJORITY, ROLL, SHIRAKAWA, debate_on, sit
from assembly.minutes.samples import pdf, save
from assembly.respell import CASES, in_two_columns, rows_of, wrapped

import pledgetool

CLEAN = (CASES / "clean.txt").read_text(encoding="utf-8")
FRONT = """令和６年第１回青葉町議会定例会会議録
令和６年３月５日（火曜日）
出席議員（４名）
１番 青 木 一 郎 ２番 白 川 花 子
３番 黒 田 三 郎 ４番 山 田 太 郎
欠席議員（０名）
"""
TURNS = [
    ("chair", "日程第１、議案第１号、公園条例を議題とします。これから討論を行います。"),
    ("member", "私は、議案第１号に反対の立場で討論します。"),
    ("chair", "これから採決します。本案に賛成の方は起立願います。\n（賛成者起立）"),
    ("chair", "起立多数です。したがって、本案は原案のとおり可決されました。"),
]


def facts(rows):
    return {(r["bill"], r["result"], r["member"], r["stance"]) for r in rows if r["basis"]}


def day(chair="○議長（山田太郎君） ", member="○２番（白川花子君） ", front=FRONT):
    marks = {"chair": chair, "member": member}
    return front + "".join(f"{marks[who]}{text}\n" for who, text in TURNS)


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return facts(rows_of(CLEAN, tmp_path_factory.mktemp("clean")))


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    rows = rows_of(day(), tmp_path_factory.mktemp("plain"))
    assert [row["stance"] for row in rows] == ["for", "against", "for"]
    return rows


@pytest.mark.parametrize("seed", range(24))
def test_interleaved_columns_are_untangled(seed, clean, tmp_path):
    random = Random(seed)
    shape = random.randrange(40, 54, 2), random.randint(25, 45), seed % 4 == 0
    found = facts(rows_of(in_two_columns(CLEAN, *shape), tmp_path))
    # Without padding, a row of three names does not show where its column ends.
    assert found <= clean, shape
    assert len(found) >= len(clean) * (1 if shape[2] else 0.75), shape


def test_evidence_from_a_column_points_to_its_line(tmp_path):
    text = in_two_columns(CLEAN, 46, 38)
    lines = text.split("\n")
    evidence = [each for row in rows_of(text, tmp_path, explain=True) for each in row["evidence"]]
    assert evidence
    for each in evidence:
        assert each["quote"].split("\n")[0] in lines[int(each["place"].split()[1]) - 1]


def test_running_heads_are_left_out(clean, tmp_path):
    lines = wrapped(CLEAN, 30).split("\n")
    pages = ["\n".join(lines[at : at + 15]) for at in range(0, len(lines), 15)]
    text = "".join(f"{page}\n- {n} -\n\n定例会 第３号\n" for n, page in enumerate(pages, 1))
    assert facts(rows_of(text, tmp_path)) == clean


@pytest.mark.parametrize(
    ("chair", "member"),
    [
        ("議長（山田太郎議員）\n", "二番（白川花子議員）\n"),
        ("１、議長（山田） ", "１、２番（白川） "),
        ("●議長山田太郎君 ", "●2番白川花子議員(登壇) "),
        ("○山田太郎議長 ", "○白川花子議員 －登壇－ "),
        ("○山 田 議 長 ", "○白 川 議 員 "),
        ("〇 議 長（山 田 太 郎 君） ", "〇 ２ 番（白 川 花 子 君） "),
        ("○議長 山田太郎君 ", "○２番 白川花子君 "),
        ("○議長　山田太郎\n", "○２番　白川花子\n"),
        ("○議長〔山田太郎君〕", "○２番〔白川花子君〕"),
        ("○（山田議長） ", "○（２番 白川花子君） "),
        ("■議長（山田太郎） ", "□２番議員（白川花子）（自席より） "),
        ("【山田議長】", "【白川議員】"),
        ("○議長（山田太郎君） ", "○２番 "),
        ("○議長（山田太郎君） ", "○総務常任委員長 白川花子君 "),
        ("○議長（山田太郎君） ", "○白川総務常任委員長 "),
        ("（山田議長）\n", "「白川議員」（討論）\n"),
        ("議長（山田太郎君）\n\n", "白川花子君\n\n"),
        ("＊議長 山田太郎\n", "＊２番 白川花子\n"),
        ("〔山田議長〕", "〔２番 白川花子君〕"),
        ("《議長（山田太郎）》 ", "《白川議員》 "),
        ("▶山田議長 ", "▶２番 白川議員 "),
        ("１．山田議長 ", "１．白川議員 "),
        ("♪議長（山田太郎）", "♪２番（白川花子）"),
        ("◎山田太郎議長 （１０時００分）\n", "◎２番、白川花子議員 "),
        ("〇山田太郎 議長 ", "〇白川花子 議員 "),
        ("〇議長【山田太郎君】 ", "〇白川花子（２番） "),
        ("○議長 山田太郎 ", "○２番 白川花子 "),
        ("議長：山田太郎\n", "２番：白川花子\n"),
        ("○議長（山田太郎君） ", "○副議長（白川花子君） "),
        ("山田議長 ", "白川議員 "),
        ("山田議長：", "２番 白川議員 "),
        ("山 田 議 長\n", "白 川 議 員\n"),
    ],
)
def test_each_way_to_mark_a_speaker(chair, member, plain, tmp_path):
    assert rows_of(day(chair, member), tmp_path) == plain


def test_speakers_in_the_margin_of_a_table(plain, tmp_path):
    table = """議 事 の 経 過
日 程 発 言 者 発 言
10：00 議 長 日程第１、議案第１号、公園条例を議題とします。説明を求めます。
日程1 (山田太郎) 総務課長 松本七海君
総 務 議案第１号に賛成くださるようお願いします。
課 長 以上です。
議 長 これから討論を行います。
(山田太郎) ２番 白川花子君
２ 番 私は、公園の使用料を一度に二倍にすることには納得できませんので、議案第１
(白川花子) 号に反対の立場で討論します。
議 長 これから採決します。本案に賛成の方は起立願います。
(山田太郎) （賛成者起立）
10：20 〃 起立多数です。したがって、本案は原案のとおり可決されました。
"""
    assert rows_of(FRONT + table, tmp_path) == plain


def test_a_chair_without_a_name_is_found_in_the_signatures_or_else_nobody_silent_votes(
    plain, tmp_path
):
    text = day("議 長 ", "２ 番 ")
    assert rows_of(f"{text}ここに署名する。\n青葉町議会議長 山 田 太 郎", tmp_path) == plain
    assert facts(rows_of(text, tmp_path)) == {("議案第1号", "passed", "白川花子", "against")}


def test_a_table_of_contents_holds_no_speeches(plain, tmp_path):
    contents = "目次\n○議長あいさつ……………１\n○白川花子議員\n　１　公園について……………２\n"
    assert rows_of(day(front=contents + FRONT), tmp_path) == plain


@pytest.mark.parametrize(
    ("title", "date"),
    [
        ("令和6（2024）年３月５日", "2024-03-05"),
        (
            "告示第３号\n令和６年２月20日\n期日 令和６年３月５日",
            "2024-03-05",
        ),
        ("招集年月日 令和６年３月１日\n開 議 令和６年３月５日 午前10時", "2024-03-05"),
        ("議事日程\n第１ 承認第１号 令和６年１月９日専決", None),
    ],
)
def test_the_sittings_date_is_told_from_other_dates(title, date, tmp_path):
    text = day().replace("令和６年３月５日（火曜日）", title)
    assert rows_of(text, tmp_path)[0]["date"] == date


@pytest.mark.parametrize("title", ["第２日 （令和６年３月６日）", "令和６年３月６日 午前10時開議"])
def test_each_day_of_one_file_has_its_own_roll(title, tmp_path):
    roll = "出席議員\n２番 白川花子 ４番 山田太郎\n欠席議員\n１番 青木一郎\n"
    second = day(front=f"午後３時 散会\n{title}\n{roll}").replace("議案第１号", "議案第２号")
    rows = [row for row in rows_of(day() + second, tmp_path) if row["member"] == "青木一郎"]
    assert [(row["date"], row["stance"]) for row in rows] == [
        ("2024-03-05", "for"),
        ("2024-03-06", "absent"),
    ]


def test_a_session_saved_as_schedules_of_minutes(plain, tmp_path):
    days = [
        {"schedule_id": 1, "name": "03月05日-目次", "minutes": [{"text": "○白川花子議員………２"}]},
        {"schedule_id": 2, "name": "03月05日-01号", "minutes": [{"text": day()}]},
    ]
    path = tmp_path / "session.json"
    path.write_text(json.dumps({"name": "令和６年第１回定例会", "schedules": days}), "utf-8")
    assert list(pledgetool.stance(path, by="member", workers=pledgetool.Workers(1))) == plain


def test_words_after_a_stray_mark_are_not_the_speakers():
    speech = f"{SHIRAKAWA}>質問を終わります。 ○１番（青木一郎君）　反対の立場で討論します。"
    outcome = sit(ROLL, debate_on("議案第1号"), speech, MAJORITY, by="member")
    assert outcome.stances() == {}
    assert "(check order)" in outcome.notices[0]


def test_a_vote_in_tangled_text_has_no_rows():
    tangled = MAJORITY.replace("起立多数で", "説明を終わります。 ○議長（山田太郎君） 起立多数で")
    outcome = sit(ROLL, debate_on("議案第1号"), tangled, f"{CHAIR}>散会します。", by="member")
    assert (outcome.rows, outcome.facts.failures[0].check) == ([], "order")


def test_a_title_without_a_year_takes_that_of_the_date(tmp_path):
    text = day().replace("令和６年第１回", "第１回")
    assert rows_of(text, tmp_path)[0]["session"] == "令和6年第1回定例会"


@pytest.mark.parametrize("times", [2, 4])
def test_bold_labels_whose_letters_are_extracted_more_than_once(times, plain, tmp_path):
    def bold(words):
        return "".join(letter * times for letter in words)

    front = FRONT.replace("出席議員（４名）", bold("出席議員（４名）"))
    chair, member = (f"○{bold(label)}\n" for label in ("議長（山田太郎）", "２番（白川花子）"))
    assert rows_of(day(chair, member, front), tmp_path) == plain


def test_one_wrapped_line_among_short_ones_is_joined(tmp_path):
    title = "青葉町の公園の設置及び管理に関する条例の一部を改正する条例"
    text = day().replace("公園条例を議題とします。", f"{title}を議\n題とします。")
    assert rows_of(text, tmp_path)[0]["title"] == title


def test_a_label_that_often_ends_a_page_is_no_running_head(plain, tmp_path):
    text = day("議 長（山田君）\n- 1 -\n\n", "２ 番（白川君）\n")
    assert rows_of(text, tmp_path) == plain


def test_a_pdf_that_draws_its_columns_row_by_row(clean, tmp_path):
    pages = [page.split("\n") for page in in_two_columns(CLEAN, 46, 38).split("\n\n")]
    path = save(tmp_path, "minutes.pdf", pdf(pages))
    found = facts(pledgetool.stance(path, by="member", workers=pledgetool.Workers(1)))
    assert found == facts(rows_of(in_two_columns(CLEAN, 46, 38), tmp_path))
    assert len(found & clean) > 0.75 * len(clean)


def test_labels_that_a_narrow_margin_cuts_at_any_letter(plain, tmp_path):
    table = """議長（山田 日程第１、議案第１号、公園条例を議題とします。
太郎君） 説明を求めます。
都市建設課 議案第１号に賛成くださるようお願いします。
長（松本七 以上です。
海君）
議長（山田 これから討論を行います。
太郎君）
２番（白川 私は、議案第１号に反対の立場で討論します。
花子君） 以上です。
議長（山田 これから採決します。本案に賛成の方は起立願います。
太郎君） （賛成者起立）
起立多数です。したがって、本案は原案のとおり可決されました。
"""
    assert rows_of(FRONT + table, tmp_path) == plain


def test_the_chair_may_give_the_year_of_a_title_that_has_only_the_day(tmp_path):
    opening = "〔３月５日〕\n○議長（山田太郎君） 令和６年第１回青葉町議会定例会を開会します。\n"
    assert rows_of(day(front=opening), tmp_path)[0]["date"] == "2024-03-05"


def test_a_proposers_title_names_the_council_where_nothing_else_does(tmp_path):
    text = day().replace("青葉町議会", "") + "提出者 青葉町議会議員 青木 一郎\n"
    assert rows_of(text, tmp_path)[0]["assembly"] == "青葉町議会"

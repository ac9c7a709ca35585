import json
from dataclasses import replace

import pytest
from assembly.minutes.samples import save, sheet_entry
from openpyxl import Workbook

from pledgetool import InputError, read_roster, read_votes
from pledgetool.assembly.records.inputs import VoteRecord

FIRST = VoteRecord("令和5年第2回定例会", "2023-06-09", "議案第1号", "公園条例", "for", "みどりの会")
SECOND = replace(FIRST, bill="議案第2号", title="図書館条例")
VOTES = [
    FIRST,
    replace(FIRST, party="くらしの党", stance="against"),
    replace(SECOND, stance="absent"),
    replace(SECOND, party="くらしの党"),
]
WIDE = [
    ["会期", "議決日", "議案番号", "件　名", "みどりの会（３人）", "くらしの党", "賛成", "備考"],
    ["令和５年第２回定例会", "R5.6.9", "議案第１号", "公園条例", "〇", "✕", "3", None],
    [None, None, "議案第二号", "図書館条例", "欠", "○", "2", "付帯意見あり"],
]


def csv(rows, delimiter=","):
    return "".join(delimiter.join(cell or "" for cell in row) + "\r\n" for row in rows)


@pytest.mark.parametrize(
    "header",
    [
        ["session", "date", "bill", "title", "party", "stance"],
        ["Session", "Date ", "Bill Number", "Title", "Party", "Vote"],
        ["会期", "議決年月日", "議案番号", "件名", "会派名", "賛否"],
    ],
)
@pytest.mark.parametrize("date", ["2023/6/9", "20230609", "45086"])
def test_long_table(tmp_path, header, date):
    rows = [[v.session, date, v.bill, v.title, v.party, v.stance.title()] for v in VOTES]
    assert read_votes(save(tmp_path, "a.csv", csv([header, *rows], ";").encode("cp932"))) == VOTES


def test_wide_sheet_with_merged_cells(tmp_path):
    assert read_votes(save(tmp_path, "a.csv", csv(WIDE))) == VOTES
    book = Workbook()
    for row in [["議案の賛否"], [], *WIDE]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read_votes(tmp_path / "a.xlsx") == VOTES


def test_wide_sheet_by_member_with_its_session_in_the_title(tmp_path):
    text = "令和５年第２回定例会 賛否一覧\n"
    text += "件名,青木　一郎,白川花子,高瀬正雄,結果\n公園条例,○,×,議長,否決\n"
    votes = read_votes(save(tmp_path, "a.csv", text))
    assert [(v.session, v.party, v.member, v.stance, v.result) for v in votes] == [
        (FIRST.session, None, "青木一郎", "for", "rejected"),
        (FIRST.session, None, "白川花子", "against", "rejected"),
    ]


@pytest.mark.parametrize("count", [2, 6])
def test_members_under_their_parties(tmp_path, count):
    members = [f"青木{name}郎" for name in "一二三四五六"[:count]]
    book = Workbook()
    book.active.append(["令和５年第２回定例会の賛否"])
    book.active.append(["議案番号", "件名", "みどりの会"])
    book.active.append([None, None, *members])
    book.active.append(["議案第1号", "公園条例", *"×" * count])
    book.save(tmp_path / "a.xlsx")
    expected = replace(FIRST, date=None, stance="against")
    assert read_votes(tmp_path / "a.xlsx") == [replace(expected, member=name) for name in members]


def test_our_own_matrix(tmp_path):
    text = "date,bill,緑の党,青の党,赤の党\n2023-06-09,1,for (inferred),for (predicted),unknown\n"
    assert [(v.party, v.stance) for v in read_votes(save(tmp_path, "a.csv", text))] == [
        ("緑の党", "for")
    ]


def test_votes_nested_under_each_item(tmp_path):
    item = {
        "title": "陳情",
        "question_put": "継続審議",
        "votes": {"青木一郎": "反対", "高瀬": "議長"},
    }
    content = {"date": "2023-06-09", "roster": {"青木一郎": "みどりの会"}, "items": [item]}
    path = save(tmp_path, "a.json", json.dumps(content))
    expected = VoteRecord("", "2023-06-09", None, "陳情", "against", None, "青木一郎")
    assert read_votes(path) == [replace(expected, question="deferral")]
    assert read_roster(path).party_of("青木一郎", None) == "みどりの会"


def test_our_own_predictions_are_not_votes(tmp_path):
    rows = [["date", "bill", "party", "stance", "basis"]]
    rows += [["2023-06-09", "議案第1号", basis, "for", basis] for basis in ("stated", "predicted")]
    assert [vote.party for vote in read_votes(save(tmp_path, "a.csv", csv(rows)))] == ["stated"]


def test_answer_sheet_as_votes_and_as_roster(tmp_path):
    entries = [
        sheet_entry(1, "第百三号議案", "病院会計（第1号）", BillSubClass="4年度補正予算"),
        sheet_entry(
            2,
            "第二号",
            "公園条例",
            Proponent="議員提出議案",
            Meeting="令和5年第2回定例会、第1回臨時会",
        ),
    ]
    path = save(tmp_path, "a.json", json.dumps(entries))
    assert [(v.session, v.bill, v.title, v.proponent) for v in read_votes(path)[::3]] == [
        (FIRST.session, "第103号議案", "令和4年度青葉市病院会計補正予算（第1号）", "executive"),
        ("令和5年第2回定例会、第1回臨時会", "議員提出議案第2号", "公園条例", "member"),
    ]
    assert read_roster(path).party_of("青木一郎", "2023-06-09") == "みどりの会"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("date,bill,party,stance\n2023-06-09,1,緑,maybe\n", "line 2: 'maybe' under stance"),
        ("date,bill,party,stance\n06/09/2023,1,緑,for\n", "line 2: '06/09/2023' is not a date"),
        ("date,bill,party,stance\n2023-06-09,1,,for\n", "line 2: names no party or member"),
        ("date,bill,who,stance\n2023-06-09,1,緑,for\n", "a party or member column.*who"),
        ("date,bill,緑の党,青の党\n2023-06-09,1,○,△\n", "line 2: '△' under 青の党"),
        ("bill,party,stance\n1,緑,for\n", "no session or date"),
        ("member,party\n青木,緑\n", "a bill or title column"),
        ("session,bill,party,stance\n", "holds no votes"),
    ],
)
def test_bad_votes_table(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_votes(save(tmp_path, "a.csv", text))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "member,party\n青木一郎,緑\n"),
        ("a.csv", "議席番号,氏　名,所属会派\n1,青木　一郎君,緑\n"),
        ("a.csv", "会派名,所属議員\n緑（２人）,青木一郎、白川花子\n"),
        ("a.csv", "year,member,party\n2019,青木一郎,青\n2023,青木一郎,緑\n"),
        ("a.csv", "年度,議員名,会派\n令和4年度,青木一郎,青\n令和5年度,青木一郎,緑\n"),
        ("a.csv", "name,party,from,until\n青木一郎,青,2019,R5.5.31\n青木一郎,緑,2023-06-01,\n"),
        ("a.csv", "date,bill,member,party,stance\n2023-06-09,1,青木一郎,緑,for\n"),
        ("a.jsonl", '{"member": "青木一郎", "party": "緑"}\n'),
        ("a.json", '[{"member": "青木一郎", "party": "緑", "years": [2022, 2023]}]'),
        ("a.json", '{"青木一郎": "緑"}'),
        ("a.json", '{"緑": ["青木一郎"]}'),
        ("a.json", '{"青木一郎": {"青": [2019, 2020], "緑": [2023]}}'),
    ],
)
def test_roster_shapes(tmp_path, name, text):
    assert read_roster(save(tmp_path, name, text)).party_of("青木一郎", "2023-06-09") == "緑"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("who,party\n青木,緑\n", "a member column, but has: who, party"),
        ("member,year\n青木,昔\n", "line 2: '昔' is not a year"),
        ("member,from,to\n青木,2023,2020\n", "line 2: starts"),
        ("member,party\n", "names no members"),
    ],
)
def test_bad_roster(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_roster(save(tmp_path, "a.csv", text))


def test_real_tables(shared_data):
    votes = read_votes(shared_data / "tokyo/ntcir-test-gold.json")
    assert (len(votes), sum(vote.stance == "against" for vote in votes)) == (4541, 276)
    assert not [vote for vote in votes if vote.party.startswith("賛成")]
    assert len(read_votes(shared_data / "kiryu/votes.csv")) == 7454
    assert len(read_roster(shared_data / "tokyo/members.json")) == 300
    assert len(read_roster(shared_data / "takasago/votes.json")) == 19

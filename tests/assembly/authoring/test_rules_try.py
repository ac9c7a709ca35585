import pytest
from hypothesis import given
from hypothesis import strategies as st

from pledgetool.assembly.authoring.trial import try_text
from pledgetool.assembly.packs import load_pack


@pytest.fixture
def tried(run):
    return lambda *args: run("rules", "try", *args).rows[0]


def test_a_members_stance(tried):
    row = tried("くらしの党を代表して、議案第３号から第５号までに反対の立場で討論します。")
    (stance,) = row["member"]["stances"]
    assert stance["bills"] == ["議案第3号", "議案第4号", "議案第5号"]
    assert (stance["stance"], stance["parties"]) == ("against", ["くらしの党"])
    assert row["words"][0]["text"] == "議案第3号"


def test_a_collective_name_needs_the_bills_under_debate(tried):
    assert "--about" in tried("各特別会計予算と条例案2件に反対します。")["member"]["problem"]
    about = [
        "--about",
        "議案第1号、令和7年度青葉市一般会計予算",
        "--about",
        "議案第2号、青葉市税条例",
    ]
    assert tried("予算案に反対します。", *about)["member"]["stances"][0]["bills"] == ["議案第1号"]


@pytest.mark.parametrize(
    ("sentence", "part"),
    [
        ("議案第２号は論外です。", "no rule of kind stance"),
        ("議案第２号に反対するものではありません。", "only looks like a stance"),
        ("議案第２号に反対します、と述べていました。", "view.reported"),
        ("議案第２号には多くの住民が反対です。", "elsewhere.subject"),
        ("第三十二十号議案に反対します。", "cannot be read"),
    ],
)
def test_the_part_that_failed_is_named(sentence, part, tried):
    member = tried(sentence)["member"]
    assert member["stances"] == [] and part in member["problem"]


def test_a_packs_own_rule_is_named(tried, pack):
    path = pack("[[rule]]\nid = 'x'\nkind = 'stance'\nvalue = 'against'\npattern = '論外です'")
    assert tried("議案第２号は論外です。", "--rules", path)["member"]["stances"][0]["rule"] == "x"


def test_the_chairs_vote_is_told_from_the_bills_side(tried):
    text = "請願第１号を不採択とすることに賛成の諸君の起立を求めます。起立多数であります。"
    (vote,) = tried(text)["chair"]["votes"]
    assert (vote["bills"], vote["put"], vote["result"]) == (["請願第1号"], "against", "rejected")


@pytest.mark.parametrize(
    ("sentence", "part"),
    [
        ("お立ちください。", "no rule for a step"),
        ("本案に賛成の諸君の起立を求めます。", "outcome"),
        ("委員会付託を省略することに御異議ありませんか。御異議なしと認めます。", "on procedure"),
    ],
)
def test_why_the_chair_took_no_vote(sentence, part, tried):
    chair = tried(sentence)["chair"]
    assert chair["votes"] == [] and part in chair["problem"]


def test_one_kind_of_rule(tried, run):
    rows = run("rules", "try", "３番（青木一郎）", "--kind", "speaker").rows
    first = next(row for row in rows if row["matched"])
    assert (first["value"], first["groups"]["name"]) == ("member", "青木一郎")
    assert "'speaker'" in run("rules", "try", "x", "--kind", "speeker").stderr


def test_the_terminal_view_keeps_text_as_text(run):
    shown = run("rules", "try", "[/b]\x1b[2J議案第１号に反対します。", "--format", "table").stdout
    assert "[/b]" in shown and "\x1b" not in shown and "against 議案第1号" in shown


@pytest.mark.parametrize("text", ["　", "あ" * 10_001], ids=["blank", "long"])
def test_no_sentence_is_bad_usage(text, run):
    assert run("rules", "try", text).code == 2


PIECES = [
    "議案第1号",
    "第九号",
    "から",
    "を除く",
    "本案",
    "に反対します",
    "に賛成し、",
    "。",
    "「",
    "\n",
]


@given(st.lists(st.sampled_from([*PIECES, "起立多数", "{bills}"]), max_size=8))
@pytest.mark.slow
def test_there_is_always_a_reading_or_a_reason(pieces):
    row = try_text("".join(["私は", *pieces]), load_pack())
    assert bool(row["member"]["stances"]) != bool(row["member"]["problem"])
    assert bool(row["chair"]["votes"]) != bool(row["chair"]["problem"])

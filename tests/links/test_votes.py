from hypothesis import given, settings
from hypothesis import strategies as st

import pledgetool
from pledgetool.assembly.tables.cells import table_sources
from pledgetool.links.bills import Bill, bills_of
from pledgetool.links.subjects import Terms, subjects_of
from pledgetool.links.votes import read_all_votes

MINUTES = """令和７年第１回青葉市議会定例会会議録
令和７年３月21日（金曜日）
○議長（高瀬正雄君）　議案第１号及び議案第２号を一括して議題といたします。
○市長（森一郎君）　議案第１号について申し上げます。住民票の交付を無料とするものです。
次に、議案第２号について申し上げます。公園での喫煙を禁止するものです。
○議長（高瀬正雄君）　議案第１号及び議案第２号は、原案のとおり決することに御異議ありませんか。
　　〔「異議なし」と呼ぶ者あり〕
○議長（高瀬正雄君）　御異議なしと認めます。よって、両案は原案のとおり可決されました。
"""


def read(*paths, roster=None):
    workers, host = pledgetool.Workers(jobs=1), pledgetool.Host()
    return bills_of(read_all_votes(table_sources(paths), roster, None, workers, host))


def test_each_bill_gets_its_own_explanation(examples, tmp_path):
    (tmp_path / "minutes.txt").write_text(MINUTES, "utf-8")
    bills = read(tmp_path / "minutes.txt", roster=pledgetool.read_roster(examples / "members.csv"))
    assert [bill.passages[1:] for bill in bills] == [
        ["住民票の交付を無料とするものです。"],
        ["公園での喫煙を禁止するものです。"],
    ]


def test_minutes_and_their_table_give_each_vote_once(examples):
    both = read(examples / "published.html", examples / "minutes")
    assert [len(bill.votes) for bill in both] == [1] * len(read(examples / "minutes"))
    assert any(bill.passages for bill in both)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.text("市町村法の一部を改正する条例案等（）「」及び Bill\n."), st.sampled_from(["ja", "en"])
)
def test_any_title_has_a_subject_and_weights(title, language):
    subjects = subjects_of([Bill(None, None, title, None)], language)
    weights = Terms(subjects, language).weights
    assert len(subjects) == 1 and ((weights >= 0) & (weights <= 1)).all()

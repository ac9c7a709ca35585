"""A published table alone, and laid over the example council's minutes."""

import csv
import unicodedata
from collections import Counter
from pathlib import Path

import pytest

import pledgetool

EXAMPLES = Path(__file__).parents[3] / "examples"
MINUTES, TABLE = EXAMPLES / "minutes", EXAMPLES / "published.html"
SESSION = "令和7年第1回定例会"


def stance(minutes=MINUTES, published=TABLE, by="member", **options):
    one = pledgetool.Workers(1)
    rows = pledgetool.stance(minutes, published=published, by=by, workers=one, **options)
    return {(row["bill"], row.get("member") or row["party"]): row for row in rows}


@pytest.fixture
def table(tmp_path):
    def save(*lines, name="table.csv", title=SESSION):
        (tmp_path / name).write_text("\n".join([title, *lines]), encoding="utf-8")
        return tmp_path / name

    return save


def test_a_table_answers_what_the_minutes_leave_unknown(caplog):
    rows = stance(explain=True)
    assert {row["stance"] for row in rows.values()} == {"for", "against", "absent"}
    assert [row["conflict"] for row in rows.values() if row["conflict"]] == []
    assert "match none" not in caplog.text
    row = rows["議案第5号", "白川花子"]
    assert (row["stance"], row["basis"], row["party"]) == (
        "against",
        "published",
        "無所属（白川花子）",
    )
    assert (row["evidence"][0]["file"], row["evidence"][0]["place"]) == (
        str(TABLE),
        "table 1, row 5",
    )
    assert rows["議案第1号", "青木一郎"]["basis"] == "recorded"
    assert ("議案第5号", "高瀬正雄") not in rows


def test_minutes_are_optional_and_give_the_same_cells():
    alone, joined = stance(None), stance()
    assert len(alone) == 77
    for name in ("stance", "party", "result", "date", "assembly"):
        assert {k: row[name] for k, row in alone.items()} == {k: joined[k][name] for k in alone}


@pytest.mark.parametrize("minutes", [MINUTES, None])
def test_marks_on_the_report_to_reject_a_petition(minutes):
    row = stance(minutes)["請願第1号", "白川花子"]
    assert (row["stance"], row["result"], row["outcome"]) == ("for", "rejected", "不採択")


def test_the_minutes_give_the_result_that_shows_the_direction(table):
    names = "青木一郎,石田真紀,上野健太,江口さやか,白川花子"
    rows = stance(published=table(f"番号,{names}", "請願第1号,○,○,○,○,×"))
    assert [rows["請願第1号", each]["stance"] for each in ("青木一郎", "白川花子")] == [
        "against",
        "for",
    ]


def test_a_party_divided_by_its_members():
    row = stance(by="party")["議案第7号", "みらい青葉"]
    assert (row["stance"], row["basis"], row["ayes"], row["method"]) == (
        "split",
        "published",
        6,
        "ballot",
    )
    assert "大森茂: against (published)" in row["member_stances"]


def test_the_table_outranks_the_minutes_and_the_conflict_shows(table, caplog):
    path = table("番号,結果,青木一郎,石田真紀,木下誠", "議案第1号,可決,○,○,×")
    rows = stance(published=path, explain=True)
    row = rows["議案第1号", "木下誠"]
    assert (row["stance"], row["conflict"]) == ("against", "recorded for (unanimous_vote)")
    assert row["evidence"][-1]["conflict"] is True
    assert rows["議案第2号", "木下誠"]["stance"] == "for"
    assert "the table and the minutes disagree" in caplog.text


def test_no_vote_for_whom_the_table_has_in_the_chair(table):
    rows = stance(published=table("番号,青木一郎,石田真紀,木下誠", "議案第1号,議長,○,○"))
    row = rows["議案第1号", "青木一郎"]
    assert (row["stance"], row["conflict"]) == ("unknown", "recorded for (unanimous_vote)")


def test_abstentions_may_be_why_a_petition_failed(table, caplog):
    path = table("番号,結果,青木,石田,上野,江口,大森,木下,栗原", "請願第1号,不採択,○,○,○,×,×,棄,棄")
    assert {row["stance"] for row in stance(None, path).values()} == {"unknown"}
    assert "line 3: 請願第1号: nothing shows whether" in caplog.text


def test_a_result_that_differs_is_a_conflict(table):
    rows = stance(published=table("番号,結果", "議案第5号,否決"))
    assert rows["議案第5号", "青木一郎"]["conflict"] == "recorded passed (minutes)"


def test_what_matches_nothing_is_reported(table, caplog):
    rows = stance(
        published=table(
            "番号,件名,青木,石田まき,木下誠",
            "第5号議案,,○,○,×",
            "議案第6号,水道事業の設置等に関する条例を廃止する条例,○,○,○",
            "報告第7号,,○,○,○",
        )
    )
    assert rows["議案第5号", "青木一郎"]["basis"] == "published"
    assert rows["議案第5号", "石田真紀"]["basis"] != "published"
    assert rows["議案第7号", "木下誠"]["basis"] == "recorded"
    assert "voters of the table: 石田まき" in caplog.text
    assert "2 vote(s) of the table match none" in caplog.text


def test_a_party_s_mark_is_only_an_inference_about_its_members(table):
    path = table("番号,みらい青葉,みどりの会,くらしの党", "議案第5号,○,×,○")
    rows = stance(published=path, members=EXAMPLES / "members.csv")
    assert [rows["議案第5号", "栗原陽子"][name] for name in ("stance", "basis")] == [
        "for",
        "inferred",
    ]
    assert rows["議案第5号", "杉本隆"]["stance"] == "absent"
    assert rows["議案第5号", "白川花子"]["stance"] == "unknown"


@pytest.mark.parametrize(("ayes", "rest"), [(7, "for"), (6, "unknown")])
def test_named_dissenters_and_a_count_settle_the_rest(table, ayes, rest):
    path = table("番号,結果,賛成,反対者", f"議案第5号,可決,{ayes},川辺みのり・木下誠・白川花子")
    rows = stance(published=path)
    assert [rows["議案第5号", each]["stance"] for each in ("白川花子", "栗原陽子")] == [
        "against",
        rest,
    ]


def test_a_session_named_by_its_month(table):
    path = table("番号,青木一郎,白川花子,木下誠", "議案第5号,○,○,×", title="令和７年３月定例会")
    assert stance(published=path)["議案第5号", "白川花子"]["session"] == SESSION


def test_results_alone_give_a_row_a_bill(table):
    rows = stance(None, table("番号,件名,議決日,結果", "陳情第1号,歩道の整備,3月21日,趣旨採択"))
    row = rows["陳情第1号", None]
    assert (row["stance"], row["date"], row["outcome"]) == ("unknown", "2025-03-21", "趣旨採択")


def test_two_files_that_disagree_give_no_stance(table, caplog):
    head = "番号,青木一郎,石田真紀,木下誠"
    paths = [table(head, f"議案第1号,○,○,{mark}", name=f"{mark}.csv") for mark in "○×"]
    assert [row["stance"] for row in stance(None, paths).values()] == ["for", "for", "unknown"]
    assert "木下誠 is marked otherwise" in caplog.text


def test_two_councils_stay_apart(table):
    one = table("番号,青木一郎,石田真紀", "議案第1号,○,○", name="a.csv")
    other = table("番号,森健,林進", "議案第1号,×,×", name="b.csv")
    assert len({row["vote_id"] for row in stance(None, [one, other]).values()}) == 2


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("format", ["csv", "matrix", "jsonl"])
def test_our_own_output_is_a_table_whose_predictions_are_no_votes(tmp_path, format, lang):
    results = pledgetool.stance(MINUTES, by="member", guess=True, lang=lang)
    results.write(tmp_path / "out", format)
    known = [r["stance"] for r in results if r["basis"] not in (None, "predicted")]
    assert [vote.stance for vote in pledgetool.read_votes(tmp_path / "out")] == known


def test_the_command_needs_no_minutes(run):
    shown = run("stance", "--published", TABLE, "--format", "table").stdout
    assert "(published)" in shown
    assert "不採択" in shown
    assert run("stance", "--published", TABLE, "--stated-only").code == 2


@pytest.mark.slow
def test_sakaiminato_agrees_with_another_reading(shared_data):
    def plain(text):
        return "".join(unicodedata.normalize("NFKC", text).split())

    folder = shared_data / "vote-tables"
    rows = list(pledgetool.stance(published=sorted(folder.glob("sakai*.pdf")), by="member"))
    ours = {
        (r["date"], r["member"], plain(r["bill"][r["bill"].index("第") :] + r["title"])): r
        for r in rows
    }
    found = Counter()
    for theirs in csv.DictReader((folder / "sakaiminato.csv").read_text("utf-8").splitlines()):
        title = plain(theirs["title"])
        row = ours.get((theirs["date"], theirs["member"], title[title.index("第") :]))
        found[theirs["mark"], row and row["stance"]] += 1
    assert found == {
        ("賛成", "for"): 1506,
        ("反対", "against"): 107,
        ("欠席", "absent"): 5,
        ("除斥", "absent"): 1,
        ("継続審査", "unknown"): 6,
        ("議長", None): 115,
    }
    assert sum(
        bool(row["member"]) for row in pledgetool.stance(published=folder, by="member")
    ) == len(rows)


def test_kiryu_s_table_and_minutes_disagree_once(shared_data):
    minutes = shared_data / "kiryu/minutes/r1-4-teireikai.jsonl"
    rows = pledgetool.stance(minutes, published=shared_data / "kiryu/votes.csv", by="member")
    assert {row["bill"] for row in rows if row["conflict"]} == {"報告第6号"}


@pytest.mark.slow
def test_the_diet_s_tables(shared_data):
    rows = pledgetool.stance(published=shared_data / "diet/votes")
    votes = Counter(house for house, _ in {(row["assembly"], row["vote_id"]) for row in rows})
    assert votes == {"衆議院": 1120, "参議院": 3651}

import json

import pytest

import pledgetool
from pledgetool import InputError, UsageError


def bills(rows):
    return [(row["pledge_id"], row["bill"], row["stance"]) for row in rows]


def test_each_pledge_gets_its_later_bill_or_none(link):
    rows = link()
    assert bills(rows) == [
        ("wage", "1-2", "for"),
        ("ferry", "B-7", "against"),
        ("trees", None, None),
    ]
    assert [row["link"] for row in rows] == ["likely", "likely", "none"]
    assert rows[0]["basis"] == "published" and rows[0]["evidence"][0]["place"] == "line 3"
    assert rows[2]["title"] is None and rows[2]["confidence"] is None
    assert not any(row["verdict"] for row in rows)


@pytest.mark.parametrize(
    ("until", "linked"), [("2031-05-31", 1), ("2031-06", 2), (2031, 2), (2030, 0)]
)
def test_until_is_the_last_day_of_its_period(link, until, linked):
    assert sum(row["link"] == "likely" for row in link(until=until)) == linked


@pytest.mark.parametrize(
    ("when", "dates"),
    [
        ({"year": 2028}, ["2029-03-01", "2031-03-01"]),
        ({"year": 2029}, ["2031-03-01"]),
        ({"date": "2029/2/28"}, ["2029-03-01", "2031-03-01"]),
        ({"date": "2029-03-01"}, ["2031-03-01"]),
        ({"date": 202903}, ["2031-03-01"]),
    ],
)
def test_no_vote_may_be_earlier_than_the_pledge(link, promised, when, dates):
    rows = link([promised[0] | {"date": None} | when], candidates=9)
    assert sorted(row["date"] for row in rows if "Wage" in row["title"]) == dates


def test_candidates_are_the_best_bills_sure_or_not(link):
    rows = link(candidates=3)
    assert [row["pledge_id"] for row in rows] == [*["wage"] * 3, *["ferry"] * 3, *["trees"] * 3]
    assert [row["link"] for row in rows[:3]] == ["likely", "candidate", "candidate"]
    chances = [row["confidence"] for row in rows[:3]]
    assert chances == sorted(chances, reverse=True)


def test_a_pledge_does_not_depend_on_the_others(link, promised):
    assert link(promised[1:2])[0]["confidence"] == link()[1]["confidence"]


def test_saved_results_and_rows_in_memory_give_the_same(link, votes, tmp_path):
    stances = pledgetool.stance(published=votes, explain=True)
    stances.write(tmp_path / "stances.xlsx")
    assert link(votes=tmp_path / "stances.xlsx") == link(votes=list(stances)) == link()
    assert link(votes=[votes, tmp_path / "stances.xlsx"]) == link()


def test_an_outline_finds_what_a_title_hides(link, tmp_path):
    said = "It requires the minister to plant half a million trees."
    outline = {"bill": "B-10", "text": f"This is a short bill. {said}"}
    (tmp_path / "outlines.jsonl").write_text(json.dumps(outline))
    row = link(bills_text=tmp_path / "outlines.jsonl", explain=True)[-1]
    assert (row["bill"], row["passage"]) == ("B-10", said)
    assert "trees" in " ".join(row["terms"])


def test_a_party_that_matches_nothing_is_reported(link, promised, caplog):
    (row,) = link([promised[0] | {"party": "Lowlands"}])
    assert (row["bill"], row["stance"], row["group"]) == ("1-2", "unknown", None)
    assert "Lowlands matches no group" in caplog.text


def test_bad_options_and_dates_are_refused(link, promised):
    with pytest.raises(UsageError, match="not a date"):
        link(until="30/04/2031")
    with pytest.raises(UsageError, match="1 or more"):
        link(candidates=0)
    with pytest.raises(InputError, match="spring"):
        link([promised[0] | {"date": "spring"}])


def test_minutes_give_stances_and_submitters(examples):
    rows = pledgetool.link(
        examples / "manifestos",
        votes=examples / "minutes",
        members=examples / "members.csv",
        read=pledgetool.ReadOptions(manifestos=examples / "manifestos.csv"),
    )
    found = {(row["party"], row["bill"]): (row["stance"], row["submitted"]) for row in rows}
    assert found["くらしの党", "議員提出議案第1号"] == ("for", True)
    assert found["みらい青葉", "議員提出議案第1号"] == ("against", False)
    assert found["みらい青葉", "議案第7号"] == ("split", False)
    assert found["みらい青葉", None] == (None, None)


def test_each_pledge_has_its_own_period(link, promised):
    early, late = (
        promised[0] | {"pledge_id": day, "date": day} for day in ("2028-01-01", "2031-08-15")
    )
    rows = link([early, late], candidates=9)
    assert [row["pledge_id"] for row in rows].count("2028-01-01") == 6
    assert rows[-1:] == link([late], candidates=9)


def test_a_vote_without_a_date_is_placed_by_its_session(link, tmp_path):
    title = "学校給食費の助成に関する条例"
    lines = [f"令和{year}年第1回定例会,議案第1号,{title},青葉党,for" for year in (4, 6)]
    (tmp_path / "t.csv").write_text("\n".join(["session,bill,title,party,stance", *lines]))
    pledge = {"pledge_id": 1, "text": "学校給食費を助成します。", "party": "青葉党", "year": 2023}
    assert [row["session"] for row in link([pledge], votes=tmp_path / "t.csv")] == [
        "令和6年第1回定例会"
    ]


def test_bills_without_titles_are_reported(link, tmp_path, caplog):
    (tmp_path / "t.csv").write_text("date,bill,party,stance\n2031-01-05,B-1,Harbour,for\n")
    assert {row["link"] for row in link(votes=tmp_path / "t.csv", explain=True)} == {"none"}
    assert "without a title" in caplog.text

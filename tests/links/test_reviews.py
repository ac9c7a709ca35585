import csv

import openpyxl
import pytest

import pledgetool
from pledgetool import InputError, Results
from pledgetool.links.reviews import verdict

KEPT = {"review": "Yes", "effect": "fulfil"}


@pytest.fixture
def sheet(link, tmp_path):
    """Writes the rows, and edits those of the named pledges as a person would."""

    def edited(rows=None, **edits):
        path = tmp_path / "sheet.xlsx"
        Results.of(rows or link()).write(path)
        book = openpyxl.load_workbook(path)
        header, *body = book.active.iter_rows()
        for row in body:
            cells = {name.value: cell for name, cell in zip(header, row, strict=True)}
            for name, value in edits.get(cells["pledge_id"].value, {}).items():
                cells[name].value = value
        book.save(path)
        return path

    return edited


def verdicts(rows):
    return {row["pledge_id"]: row["verdict"] for row in rows if row["verdict"]}


def test_a_verdict_follows_a_review(link, sheet):
    rows = link(reviewed=sheet(wage=KEPT, ferry=KEPT | {"note": "=see p. 4"}))
    assert verdicts(rows) == {"wage": "in_line", "ferry": "not_in_line"}
    assert [row["link"] for row in rows] == ["confirmed", "confirmed", "none"]


@pytest.mark.parametrize(
    "change",
    [
        {"review": None}, {"review": "rejected"}, {"effect": None}, {"effect": "neither"},
        {"basis": "predicted"}, {"stance": "split"}, {"stance": "absent"},
        {"question": "amendment"}, {"question": "deferral"},
    ],
)  # fmt: skip
def test_no_verdict_without_all_that_it_needs(change):
    row = {"review": "confirmed", "effect": "thwarts", "question": "bill"}
    row |= {"stance": "against", "basis": "recorded"}
    assert verdict(row) == "in_line"
    assert verdict(row | change) is None


def test_the_record_decides_and_not_the_sheet(link, sheet):
    path = sheet(ferry=KEPT | {"stance": "for"}, wage={"verdict": "in_line"})
    assert verdicts(link(reviewed=path)) == {"ferry": "not_in_line"}


def test_a_rejected_link_stays_and_leaves_the_pledge_without_a_bill(link, sheet):
    rows = link(reviewed=sheet(wage={"review": "×"}))
    assert [row["link"] for row in rows if row["pledge_id"] == "wage"] == ["rejected", "none"]


def test_reviews_outlast_excel_and_new_votes(link, sheet, votes, tmp_path):
    book = openpyxl.load_workbook(sheet(wage=KEPT | {"bill": "2-Jan", "date": "3/1/2031"}))
    header, *body = book.active.iter_rows(values_only=True)
    with (tmp_path / "saved.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=";").writerows([header, *reversed(body)])
    with votes.open("a") as file:
        file.write("2032-03-01,1-2,Minimum Wage (Increase) Bill,Harbour,against\n")
    rows = link(reviewed=tmp_path / "saved.csv", candidates=2)
    assert {row["date"]: row["verdict"] for row in rows[:2]} == {
        "2031-03-01": "in_line",
        "2032-03-01": None,
    }


def test_a_review_outlasts_a_run_that_lacks_its_vote(link, sheet, tmp_path, caplog):
    (tmp_path / "new.csv").write_text("date,title,party,stance\n2033-01-05,Dogs Bill,Harbour,for\n")
    rows = link(reviewed=sheet(wage=KEPT), votes=tmp_path / "new.csv")
    assert (rows[-1]["review"], rows[-1]["verdict"]) == ("confirmed", None)
    assert "lacks their pledge or vote" in caplog.text
    assert verdicts(link(reviewed=sheet(rows))) == {"wage": "in_line"}


def test_a_person_adds_a_missed_link(link, sheet):
    rows = link(reviewed=sheet(trees=KEPT | {"bill": "b-10"}))
    assert (rows[-1]["title"], rows[-1]["verdict"]) == ("Woodland Bill", "in_line")
    assert verdicts(link(reviewed=sheet(rows))) == {"trees": "in_line"}


def test_a_reworded_pledge_needs_a_new_review(link, sheet, promised):
    reworded = [promised[0] | {"text": "We will abolish the minimum wage."}]
    assert verdicts(link(reworded, reviewed=sheet(wage=KEPT))) == {}


def test_what_cannot_be_understood_is_refused(link, sheet, votes):
    with pytest.raises(InputError, match=r"row 2.*'maybe'.*confirmed, rejected"):
        link(reviewed=sheet(wage={"review": "maybe"}))
    with pytest.raises(InputError, match="not a sheet of"):
        link(reviewed=votes)


def test_no_run_writes_over_reviews(run, sheet, promised, votes, tmp_path):
    path, pledges = sheet(wage=KEPT), tmp_path / "pledges.jsonl"
    pledgetool.Results.of(promised).write(pledges)
    before = path.read_bytes()
    for more in ([], ["--reviewed", path]):
        assert run("link", pledges, "--votes", votes, "-o", path, *more).code == 2
    assert path.read_bytes() == before
    assert run("link", pledges, "--votes", votes, "-o", sheet()).code == 0

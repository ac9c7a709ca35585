"""Which manifesto a row belongs to is the same in every command."""

import json
import shutil

import pandas
import pytest

import pledgetool


@pytest.fixture
def case(root):
    return lambda name: root / "tests" / "cases" / "tables" / name


def sizes(rows):
    return [(row["doc_id"], row["party"], row["year"], row["sentences"]) for row in rows]


def write_text(path, text="We will build 500 homes.\n\nWe will cut the ferry tax.\n"):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def test_rows_under_a_merged_cell_belong_to_it(case, run):
    rows = run("position", case("merged-cells.xlsx"), "--draws", 0).rows
    assert [(row["doc_id"], row["sentences"]) for row in rows] == [("a", 2), ("b", 2)]


def test_party_and_year_tell_manifestos_apart_without_an_id(case, run):
    summary = run("score", case("no-doc-id.csv"), "--summary").rows
    assert len(summary) == 6
    assert sorted(sizes(summary)) == sorted(sizes(run("position", case("no-doc-id.csv")).rows))


def test_the_manifesto_projects_id_is_an_id(case, run):
    rows = run("position", case("manifesto-id.csv"), "--draws", 0).rows
    assert {row["doc_id"] for row in rows} == {"99110_201905", "99220_201905", "99110_202305"}


def test_the_manifesto_projects_api_gives_codes(case, run):
    assert run("position", case("api-code.json"), "--draws", 0).rows[0]["rile"] == 100


def test_a_code_written_as_n_a_is_missing(case, run):
    assert run("position", case("na-code.csv"), "--draws", 0).rows[0]["rile"] == 0


def test_options_name_the_party_of_a_document(run, tmp_path):
    path = write_text(tmp_path / "m.txt")
    rows = run("score", path, "--party", "Harbour", "--date", "2026/5/7").rows
    assert {(row["party"], row["year"], row["date"]) for row in rows} == {
        ("Harbour", 2026, "2026-05-07")
    }
    wrong = run("score", path, "--year", 2025, "--date", "2026-05-07")
    assert (wrong.code, "not in the year 2025" in wrong.stderr) == (2, True)


def test_a_table_names_the_party_of_each_file(run, tmp_path):
    for name in "ab":
        write_text(tmp_path / "m" / f"{name}.txt")
    table = write_text(tmp_path / "m" / "list.csv", "File,Party,Year\na.txt,Hill,2022\nb,Bay,2026")
    rows = run("score", tmp_path / "m", "--manifestos", table, "--summary").rows
    assert sizes(rows) == [("a", "Hill", 2022, 2), ("b", "Bay", 2026, 2)]


@pytest.mark.parametrize("name", ["scores.csv", "scores.jsonl", "scores.xlsx"])
def test_a_folder_that_holds_its_own_results_counts_once(name, run, tmp_path):
    folder = write_text(tmp_path / "m" / "a.txt").parent
    before = run("position", folder, "--draws", 0).rows
    assert run("score", folder, "-o", folder / name).code == 0
    assert run("position", folder, "-o", folder / "positions.csv").code == 0
    assert run("position", folder, "--draws", 0).rows == before


def test_a_folder_of_results_alone_is_read(run, tmp_path):
    path = write_text(tmp_path / "m" / "a.txt")
    run("score", path, "-o", tmp_path / "scores.csv")
    shutil.move(tmp_path / "scores.csv", path.parent)
    path.unlink()
    assert run("score", path.parent, "--summary").rows[0]["sentences"] == 2


def test_saved_scores_are_summarised_as_they_are(run, tmp_path):
    rows = run("score", write_text(tmp_path / "a.txt")).rows
    saved = "".join(json.dumps(row | {"specificity": 2.5}) + "\n" for row in rows)
    done = run("score", "-", "--summary", stdin=saved)
    assert (done.rows[0]["mean"], done.stderr) == (2.5, "")


def test_scores_of_two_models_are_not_compared(run, tmp_path):
    rows = run("score", write_text(tmp_path / "a.txt")).rows
    other = [row | {"doc_id": "b", "made_by": "pledgetool/0.2.0 specificity/old"} for row in rows]
    done = run("position", "-", stdin="".join(json.dumps(row) + "\n" for row in rows + other))
    assert (done.code, "different specificity models" in done.stderr) == (1, True)


def test_scores_keep_the_index_of_a_frame_or_series():
    frame = pandas.DataFrame({"text": ["We will build 500 homes.", None]}, index=["x", "y"])
    for given in (frame, frame["text"]):
        scored = pledgetool.score(given).to_pandas()
        assert scored["specificity"].notna().to_dict() == {"x": True, "y": False}
        [summary] = pledgetool.summarize(scored)
        assert (summary["sentences"], summary["unscored"]) == (1, 1)


def test_the_table_may_be_typed_loosely(run, tmp_path):
    path = write_text(tmp_path / "gru\u0308ne.txt")
    table = tmp_path / "list.csv"
    table.write_text("file,party,date\ngrüne.txt, Hill ,2026年5月7日", encoding="utf-8")
    row = run("score", path, "--manifestos", table).rows[0]
    assert (row["party"], row["date"]) == ("Hill", "2026-05-07")

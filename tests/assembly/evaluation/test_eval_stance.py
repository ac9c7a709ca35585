import csv
from dataclasses import asdict, replace

import pytest
from assembly.habit_cases import PARTIES, PORT, SCHOOL, past

from pledgetool.assembly.evaluation.matching import by_party, match
from pledgetool.assembly.evaluation.metrics import calibration, scores
from pledgetool.assembly.packs import load_pack
from pledgetool.assembly.records.inputs import VoteRecord

SESSION = "令和6年第1回定例会"
SEVEN = [*PARTIES, "さくら", "大地", "新風"]


def gold(number, stance, **fields):
    bill = number and f"議案第{number}号"
    return replace(VoteRecord(SESSION, "2024-03-20", bill, PORT, stance, "若葉会"), **fields)


def row(number, stance, **fields):
    return {**asdict(gold(number, stance)), "basis": "predicted", "confidence": 0.75, **fields}


def write(path, records):
    rows = [record if isinstance(record, dict) else asdict(record) for record in records]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def section(rows, name):
    return {row["name"]: row for row in rows if row["section"] == name}


def test_unknown_and_missing_rows_count_against_accuracy_and_recall():
    truth = ["against"] * 4 + ["for"] * 4
    answers = [None, "unknown", "against", "against", "against", "for", "for", "for"]
    rows = [row(number, answer) for number, answer in enumerate(answers, 1) if answer]
    cells = match([gold(*each) for each in enumerate(truth, 1)], rows, "party", load_pack())
    assert scores(cells) == {
        **{"cells": 8, "right": 5, "wrong": 1, "unknown": 1, "missed": 1, "accuracy": 0.625},
        **{"against_precision": 0.6667, "against_recall": 0.5, "against_f1": 0.5714},
    }


@pytest.mark.parametrize(
    ("record", "found", "answer"),
    [
        (gold(1, "for"), [row(1, "for", question="amendment")], "missed"),
        (gold(1, "for"), [row(1, "for", session="令和5年第1回定例会")], "missed"),
        (gold(1, "for"), [row(2, "for")], "missed"),
        (gold(None, "for"), [row(2, "for")], "for"),
        (gold(1, "for", session=""), [row(1, "for")], "for"),
        (gold(1, "for", session="令和6年第1回臨時会、第1回定例会"), [row(1, "for")], "for"),
        (gold(1, "for"), [row(1, "for"), row(1, "against", date="2024-03-22")], "for"),
        (gold(1, "for", date=None), [row(1, "for"), row(1, "against")], "against"),
    ],
)
def test_which_row_answers_a_cell(record, found, answer):
    assert [cell.answer for cell in match([record], found, "party", load_pack())] == [answer]


def test_a_table_of_members_gives_each_party_one_cell():
    members = [(1, "for"), (1, "absent"), (2, "for"), (2, "against")]
    records = [gold(*each, member=f"議員{seat}") for seat, each in enumerate(members)]
    assert [record.stance for record in by_party(records)] == ["for", "split"]


def test_calibration_sets_confidence_beside_precision():
    rows = [row(1, "for"), row(2, "against"), row(3, "for", confidence=1.0)]
    bands = calibration(
        match([gold(number, "for") for number in (1, 2, 3)], rows, "party", load_pack())
    )
    assert [(band["name"], band["confidence"], band["precision"]) for band in bands] == [
        ("0.7 to 0.8", 0.75, 0.5),
        ("0.99 to 1", 1.0, 1.0),
    ]


@pytest.fixture
def checked(run, examples, tmp_path):
    """Arguments for the example minutes, with a table that differs from them in two cells."""
    minutes = [examples / "minutes", "--members", examples / "members.csv", "--guess", "-j1"]
    fields = "session", "date", "bill", "title", "question", "party", "stance"
    table = [{name: row[name] for name in fields} for row in run("stance", *minutes).rows]
    next(row for row in table if row["stance"] == "for")["stance"] = "against"
    table.append(table[0] | {"session": "令和7年第4回定例会", "date": "2025-12-18"})
    return ["eval", "stance", *minutes, "--gold", write(tmp_path / "gold.csv", table)]


def test_the_command_lists_errors_and_sessions_that_it_has_no_rows_for(run, checked):
    done = run(*checked, "--explain")
    overall = section(done.rows, "overall")
    assert (overall["pledgetool"]["wrong"], overall["pledgetool"]["missed"]) == (1, 1)
    assert overall["always for"]["against_f1"] == 0
    wrong, missed = (row for row in done.rows if row["section"] == "error")
    assert (wrong["gold"], wrong["stance"], missed["stance"]) == ("against", "for", "missed")
    assert wrong["evidence"]
    assert "令和7年第4回定例会" in done.stderr
    for name in ("basis", "stage"):
        answered = sum(row["cells"] for row in section(done.rows, name).values())
        assert answered == overall["pledgetool"]["cells"] - 1


def test_the_ablation_ends_at_the_full_run(run, checked):
    rows = run(*checked, "--ablation", "--until", "2025-06-30").rows
    first, *_, last = section(rows, "ablation").values()
    assert first["right"] < last["right"] == section(rows, "overall")["pledgetool"]["right"]
    assert last["missed"] == 0


def test_the_terminal_shows_each_section(run, checked):
    shown = run(*checked, "--format", "table").stdout
    assert all(title in shown for title in ("Overall", "By basis", "By stage", "Errors"))


def sessions(*bills):
    dates = "2021-06-20", "2022-06-20", "2023-06-20"
    return [record for date in dates for record in past(*bills, voters=SEVEN, date=date)]


def leave_one_out(run, path, *options):
    return section(
        run("eval", "stance", "--gold", path, "--leave-one-out", "--guess", *options).rows,
        "overall",
    )


def test_leaving_a_session_out_finds_a_follower_that_the_papers_rules_miss(run, tmp_path):
    bills = (4, PORT, ["あかね", "みなと"]), (6, PORT, ["清流"]), (9, PORT, [])
    found = leave_one_out(run, write(tmp_path / "v.csv", sessions(*bills)), "--hide", "みな*")
    assert (found["pledgetool"]["cells"], found["pledgetool"]["against_f1"]) == (57, 1)
    assert found["the paper's rules"]["against_f1"] == 0


def test_hidden_voters_see_each_other_only_when_asked(run, tmp_path):
    path = write(tmp_path / "v.csv", sessions((4, PORT, ["あかね", "みなと"]), (12, PORT, [])))
    hide = "--hide", "あかね", "--hide", "みなと"
    assert leave_one_out(run, path, *hide)["pledgetool"]["against_recall"] == 0
    assert leave_one_out(run, path, *hide, "--one-at-a-time")["pledgetool"]["against_recall"] == 1


def test_the_session_left_out_is_not_learned_from(run, tmp_path):
    records = sessions((9, PORT, [])) + past(
        (30, SCHOOL, ["みなと"]), voters=SEVEN, date="2024-06-20"
    )
    found = leave_one_out(run, write(tmp_path / "v.csv", records), "--hide", "みなと")
    assert found["pledgetool"]["against_recall"] == 0


def test_tuning_lowers_a_threshold_that_the_history_is_too_short_for(run, tmp_path):
    path = write(tmp_path / "v.csv", sessions((1, SCHOOL, ["あかね"]), (2, PORT, [])))
    found = section(run("eval", "stance", "--gold", path, "--tune").rows, "tuning")
    assert (found["current"]["wrong"], found["best"]["wrong"]) == (3, 0)
    assert found["best"]["min_against"] < found["current"]["min_against"] == 3


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        ([], 2, "name the minutes"),
        (["--hide", "x"], 2, "goes with --leave-one-out"),
        (["--tune", "--leave-one-out"], 2, "leave out --leave-one-out"),
        (["--leave-one-out", "minutes"], 2, "leave out INPUT"),
        (["--leave-one-out", "--hide", "紅葉*"], 2, "matches no party"),
        (["--leave-one-out", "--by", "member"], 1, "gives no member's stance"),
        (["-", "--ablation"], 2, "not a pipe"),
        (["-", "--since", "2099-01-01"], 1, "no vote between those dates"),
    ],
)
def test_options_that_cannot_work_are_refused(run, examples, options, code, message):
    done = run("eval", "stance", "--gold", examples / "votes.csv", *options)
    assert (done.code, message in done.stderr) == (code, True), done.stderr


def test_one_session_cannot_be_left_out(run, tmp_path):
    done = run("eval", "stance", "--gold", write(tmp_path / "v.csv", [gold(1, "for")]), "--tune")
    assert (done.code, "two or more" in done.stderr) == (1, True)

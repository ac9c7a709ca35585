import gzip
import json
import pickle
from pathlib import Path

import pytest
from assembly.minutes import samples
from assembly.minutes.samples import save, sheet_entry

import pledgetool
from pledgetool import Workers
from pledgetool.assembly import api

DEBATE = [
    ("議長（高瀬正雄君）", "議案第１号、公園条例を議題といたします。討論を許します。"),
    ("３番（青木一郎君）", "私は、みどりの会を代表して、議案第１号に反対します。"),
    ("４番（白川花子君）", "私は、みらい青葉を代表して、議案第１号に賛成します。"),
    ("議長（高瀬正雄君）", "議案第１号を採決いたします。本案に賛成の諸君の起立を求めます。"),
    ("議長（高瀬正雄君）", "起立多数であります。よって、本案は原案のとおり可決されました。"),
]
SPY = """
from pledgetool.plugin import hookimpl
from pledgetool.stages import Stage
import logging

def decide(context):
    logging.getLogger("pledgetool").info("learned from %s", context.history.sessions())
    return []

@hookimpl
def pledgetool_stages():
    return [Stage("spy", decide)]
"""


def session(count, turns=DEBATE):
    naming = {"session": f"令和5年第{count}回定例会", "date": f"2023-{3 * count:02}-09"}
    return samples.jsonl(samples.records(turns, **naming))


@pytest.fixture
def year(tmp_path):
    for count in (1, 2, 3):
        save(tmp_path, f"minutes/{4 - count}.jsonl", session(count))
    return tmp_path / "minutes"


def test_the_example_shows_each_kind_of_evidence(run, examples):
    tables = "--members", examples / "members.csv", "--history", examples / "votes.csv"
    rows = run("stance", examples / "minutes", *tables, "--guess", "--explain").rows
    cells = {(row["bill"], row["party"]): (row["stance"], row["basis"]) for row in rows}
    assert cells["議案第1号", "くらしの党"] == ("for", "recorded")
    assert cells["議案第3号", "くらしの党"] == ("against", "stated")
    assert cells["議案第4号", "くらしの党"] == ("against", "inferred")
    assert cells["議案第5号", "みどりの会"][0] == "against"
    assert cells["議案第3号", "無所属（白川花子）"] == ("against", "predicted")
    assert cells["議案第6号", "くらしの党"] == ("against", "stated")
    assert cells["議案第7号", "みらい青葉"] == ("split", "recorded")
    assert cells["議員提出議案第1号", "くらしの党"][0] == "for"
    assert {"minority_report", "joint_submission"} <= {row["stage"] for row in rows}
    assert all(list(row)[-1] == "made_by" and "rules/base-" in row["made_by"] for row in rows)
    for item in (item for row in rows for item in row["evidence"]):
        assert item["quote"] in Path(item["file"]).read_text().replace("\\n", "\n")


@pytest.mark.parametrize("pack", [str.encode, lambda text: gzip.compress(text.encode())])
@pytest.mark.parametrize(
    "text", [session(2), samples.ntcir(samples.ntcir_sitting(turns=DEBATE))], ids=["jsonl", "ntcir"]
)
def test_stdin(run, text, pack):
    rows = run("stance", "-", "--explain", stdin=pack(text)).rows
    assert [(row["party"], row["stance"]) for row in rows] == [
        ("みどりの会", "against"),
        ("みらい青葉", "for"),
    ]
    assert rows[0]["evidence"][0]["file"] == "stdin"


def test_a_batch_is_a_session_and_workers_change_nothing(year):
    results = pledgetool.stance(year, workers=Workers(jobs=1))
    assert [batch[0]["date"] for batch in results.batches(1)] == ["2023-06-09", "2023-09-09"]
    assert list(pledgetool.stance(year, workers=Workers(jobs=2))) == list(results)


def test_a_worker_needs_none_of_our_files(year, tmp_path, examples, monkeypatch):
    rules = save(tmp_path, "own.toml", 'extends = "base"\n')
    expected = list(pledgetool.stance(year, rules=rules, history=examples / "votes.csv"))

    def far_away(work, items, workers):
        sent = pickle.dumps((work, list(items)))
        rules.unlink()
        year.rename(tmp_path / "gone")
        return map(*pickle.loads(sent))

    monkeypatch.setattr(api, "ordered_map", far_away)
    assert list(pledgetool.stance(year, rules=rules, history=examples / "votes.csv")) == expected


@pytest.mark.parametrize(("option", "counts"), [([], [1]), (["--learn-from-later"], [1, 3])])
def test_a_session_never_learns_from_itself(run, tmp_path, option, counts):
    lines = [f"令和5年第{n}回定例会,2023-{3 * n:02}-09,議案第1号,緑,for\n" for n in (1, 2, 3)]
    history = save(tmp_path, "votes.csv", "".join(["session,date,bill,party,stance\n", *lines]))
    plugin = save(tmp_path, "spy.py", SPY)
    result = run("stance", "--plugin", plugin, "--history", history, *option, stdin=session(2))
    assert f"learned from {[f'令和5年第{n}回定例会' for n in counts]}" in result.stderr


def test_a_notice_is_not_repeated_for_each_session(run, year):
    lines = [line for line in run("stance", year, "-j1").stderr.split("\n") if "partial" in line]
    assert len(lines) == 2
    assert "第1回" in lines[0]
    assert "in 2 more session(s)" in lines[1]


def test_minutes_without_a_vote_are_no_success(run):
    result = run("stance", stdin=session(2, DEBATE[:2]))
    assert (result.code, result.stdout) == (1, "")
    assert "no vote on a bill was found" in result.stderr


@pytest.mark.parametrize(
    "options", [["--guess", "--stated-only"], ["--format", "ntcir"], ["--learn-from-later"]]
)
def test_bad_usage(run, year, options):
    assert run("stance", year, *options).code == 2


def test_the_history_is_not_overwritten(run, year, tmp_path, examples):
    history = save(tmp_path, "votes.csv", (examples / "votes.csv").read_bytes())
    assert run("stance", year, "--history", history, "-o", history).code == 2


def test_terminal_view(run, examples, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    options = "--history", examples / "votes.csv", "--guess", "--explain", "--format", "table"
    shown = run("stance", examples / "minutes", *options).stdout
    assert "against (stated)" in shown
    assert "against? PREDICTED" in shown
    assert "議案第３号に反対" in shown
    assert "2025-03-21-plenary.txt, line " in shown


def test_terminal_view_keeps_text_as_text(run):
    text = session(2).replace("青葉市議会", "青葉[/b]市議会").replace("私は、", "私は\\u001b、")
    shown = run("stance", "--explain", "--format", "table", stdin=text).stdout
    assert "[/b]" in shown
    assert "\x1b" not in shown


def filled(run, tmp_path, minutes, *entries):
    sheet = save(tmp_path, "sheet.json", json.dumps(entries))
    result = run("stance", "--bills", sheet, "--format", "ntcir", "-j1", stdin=minutes)
    assert result.code == 0, result.stderr
    return json.loads(result.stdout), result.stderr


def test_the_answer_sheet_is_filled_in(run, tmp_path):
    wrong = {"みどりの会": "賛成", "賛成みらい青葉": "反対", "無（ひとり）": None}
    entry = sheet_entry(1, "議案第一号", "公園", ProsConsPartyListBinary=wrong)
    (answer,), _ = filled(run, tmp_path, session(1) + session(2), entry)
    assert answer == entry | {
        "ProsConsPartyListBinary": dict(zip(wrong, ["反対", "賛成", "賛成"], strict=True)),
        "ProsConsPartyListTernary": dict(zip(wrong, ["反対", "賛成", "言及なし"], strict=True)),
        "ProsConsPartyListBasis": dict(zip(wrong, ["stated", "stated", "predicted"], strict=True)),
    }


def test_a_merged_session_takes_the_minutes_of_both(run, tmp_path):
    turns = [(speaker, text.replace("第１号", "第９号")) for speaker, text in DEBATE]
    later = samples.jsonl(samples.records(turns, session="令和5年第1回臨時会", date="2023-07-20"))
    both = "令和5年第2回定例会、第1回臨時会"
    entries = [sheet_entry(n, f"議案第{n}号", "公園条例", Meeting=both) for n in (1, 9)]
    answers, _ = filled(run, tmp_path, session(2) + later, *entries)
    assert [each["ProsConsPartyListTernary"]["みどりの会"] for each in answers] == ["反対", "反対"]


def test_what_the_minutes_lack_is_predicted_and_said(run, tmp_path):
    entries = [
        sheet_entry(1, "議案第二号", "図書館条例"),
        sheet_entry(2, "議案第一号", "道路条例", Meeting="令和5年第4回定例会"),
    ]
    answers, messages = filled(run, tmp_path, session(2), *entries)
    for answer in answers:
        assert set(answer["ProsConsPartyListBasis"].values()) == {"predicted"}
        assert set(answer["ProsConsPartyListBinary"].values()) <= {"賛成", "反対"}
    assert "no vote on 1 of the sheet's bills: 議案第2号" in messages
    assert "no minutes were given for 令和5年第4回定例会" in messages


def test_a_sheet_of_other_sessions_is_refused(run, tmp_path):
    sheet = save(tmp_path, "sheet.json", json.dumps([sheet_entry(1, "議案第一号", "公園条例")]))
    result = run("stance", "--bills", sheet, stdin=session(1))
    assert result.code == 1
    assert "lists 令和5年第2回定例会, but the minutes are of 令和5年第1回定例会" in result.stderr

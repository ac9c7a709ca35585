"""Slips that a new user makes, and what a terminal 80 columns wide shows."""

import io

import pytest

import pledgetool

RECORD = '{"text": "We will open ten schools.", "party": "Harbour"}\n'


@pytest.mark.parametrize(
    ("args", "code", "message"),
    [
        (["scor"], 2, "Did you mean 'score'?"),
        (["eval", "stances"], 2, "Did you mean 'stance'?"),
        (["score", "We will open ten schools."], 1, "on stdin"),
        (["score", "We will open ten schools. " * 50], 1, "on stdin"),
        (["score", "https://example.invalid/m.pdf"], 1, "save the file first"),
        (["score", ""], 1, "'': no such file"),
        (["score", "-", "-o", "scores.html"], 2, "pledgetool report"),
        (["score", "-", "--encoding", "hex"], 2, "not an encoding"),
    ],
)
def test_a_slip_gets_its_fix(args, code, message, run):
    result = run(*args, stdin=RECORD)
    assert (result.code, result.stdout) == (code, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("sc", "plain,score"),
        ("rules in", "plain,init"),
        ("score --sum", "plain,--summary"),
        ("score --format xl", "plain,xlsx"),
        ("stance minu", "file,minu"),
    ],
)
def test_the_shell_completes(typed, offered, run, monkeypatch):
    monkeypatch.setenv("_PLEDGETOOL_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"pledgetool {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert run().stdout.split() == [offered]


def test_a_table_with_no_text_column_is_not_told_to_skip_its_rows(run):
    result = run("score", "-", "--input-format", "csv", stdin="a,b\nWe will act.,1\n")
    assert "'a', 'b'" in result.stderr
    assert "--text-column" in result.stderr
    assert "--skip-bad" not in result.stderr


def test_a_script_given_as_a_plugin_is_named(run, tmp_path):
    script = tmp_path / "script.py"
    script.write_text("raise SystemExit(0)")
    result = run("score", "-", "--plugin", script, stdin=RECORD)
    assert (result.code, "script.py" in result.stderr) == (1, True)


def test_a_summary_takes_a_header_as_the_file_spells_it(run):
    (row,) = run("score", "-", "--by", "Party", stdin="Party,Text\nHarbour,We will act.\n").rows
    assert row["party"] == "Harbour"


def test_a_dutch_manifesto_has_no_mean_for_all_its_headings(run):
    text = "Wij willen meer scholen bouwen.\n\nWij gaan:\n- Huren bevriezen\n- Het spoor vernieuwen"
    text += "\n\nKlimaat\n\nInnovatie\n\nDigitale infrastructuur\n"
    (row,) = run("score", "-", "--summary", stdin=text).rows
    assert (row["sentences"], row["mean"]) == (0, None)


def test_scoring_twice_warns_once(run):
    again = run("score", "-", stdin=run("score", "-", stdin=RECORD).stdout)
    assert again.stderr.count("Warning") == 1
    assert "input_level" in again.stderr


@pytest.mark.parametrize(
    "command", [["score"], ["themes"], ["process", "-p", "specificity", "-p", "themes"]]
)
def test_a_narrow_terminal_shows_whole_words_and_each_manifesto(
    command, run, examples, monkeypatch
):
    monkeypatch.setenv("COLUMNS", "80")
    shown = run(*command, examples / "elections.csv", "--format", "table").stdout
    assert {"disarmament.", "harbour_2026", "summit_2030"} <= set(shown.split())


def test_a_spreadsheet_is_not_printed_on_a_terminal():
    class Terminal(io.BytesIO):
        def isatty(self):
            return True

    with pytest.raises(pledgetool.PledgetoolError, match="-o"):
        pledgetool.Results.of([{"a": 1}]).stream(Terminal(), "xlsx")


def test_plugins_numbers_every_turn_of_the_cascade(run):
    orders = [row["order"] for row in run("plugins").rows if row["order"]]
    assert orders == list(range(1, len(orders) + 1))


def test_the_api_takes_a_data_frame_and_one_processor_name():
    class Frame:
        columns = ("text",)

        def to_dict(self, shape):
            return {"records": [{"text": "We will open ten schools."}]}[shape]

    (row,) = pledgetool.process(Frame(), "themes")
    assert row["theme_source"] == "predicted"


def test_a_notebook_can_list_and_load_every_export():
    assert {"score", "stance"} <= set(dir(pledgetool))
    assert all(getattr(pledgetool, name) is not None for name in dir(pledgetool))


def test_only_scored_rows_can_be_summarised():
    with pytest.raises(pledgetool.InputError, match="results of score"):
        list(pledgetool.summarize([{"text": "We will act."}]))

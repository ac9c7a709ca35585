"""No run harms a file."""

import shutil
import subprocess
import sys

import pytest

import pledgetool
from pledgetool import PledgetoolError, Results, UsageError
from pledgetool.core.output import whole_file


@pytest.fixture
def folder(examples, tmp_path, monkeypatch):
    shutil.copytree(examples, tmp_path, dirs_exist_ok=True)
    (tmp_path / "plugin.py").write_text(
        "from pledgetool.plugin import hookimpl\n@hookimpl\ndef pledgetool_writers(): return []\n"
    )
    (tmp_path / "child.toml").write_text('format = 1\nextends = "packs/takasago.toml"\n')
    (tmp_path / "files.csv").write_text("file,party\nmanifesto.jsonl,Harbour\n")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("command", "victim"),
    [
        ("rules coverage minutes --members members.csv", "members.csv"),
        ("stance minutes --history votes.csv", "votes.csv"),
        ("stance minutes --rules child.toml", "child.toml"),
        ("rules coverage minutes --rules child.toml", "packs/takasago.toml"),
        ("eval stance minutes --gold votes.csv", "votes.csv"),
        ("score manifesto.jsonl --plugin plugin.py", "plugin.py"),
        ("score manifesto.jsonl --manifestos files.csv", "files.csv"),
        ("position elections.csv", "elections.csv"),
    ],
)
def test_no_input_of_any_command_is_written_over(command, victim, folder, run):
    before = (folder / victim).read_bytes()
    done = run(*command.split(), "-o", victim, "--format", "jsonl")
    assert (done.code, "is also an input" in done.stderr) == (2, True)
    assert (folder / victim).read_bytes() == before


def test_the_api_guards_a_runs_inputs_and_no_others(folder):
    pledgetool.score("manifesto.jsonl").write("scores.csv")
    with pytest.raises(UsageError, match="also an input"):
        pledgetool.themes("scores.csv").write("scores.csv")
    with pytest.raises(UsageError, match="also an input"):
        pledgetool.stance("minutes", rules="child.toml").write("packs/takasago.toml", "jsonl")
    pledgetool.themes("manifesto.jsonl").write("scores.csv")
    assert "theme" in (folder / "scores.csv").read_text("utf-8").partition("\n")[0]


@pytest.mark.parametrize("command", ["themes -", "score nothing", "position nothing"])
def test_a_run_that_reads_nothing_replaces_nothing(command, folder, run):
    (folder / "nothing").mkdir()
    (folder / "nothing" / "logo.png").write_bytes(b"\x89PNG\r\n\x1a\n\0")
    (folder / "old.csv").write_text("earlier")
    assert run(*command.split(), "-o", "old.csv").code == 1
    assert (folder / "old.csv").read_text() == "earlier"


def test_a_second_run_to_a_file_is_refused_and_the_first_finishes(tmp_path):
    path = tmp_path / "out.jsonl"
    with whole_file(path) as stream:
        stream.write(b"first")
        with pytest.raises(PledgetoolError, match="another run is writing it"):
            Results.of([{"a": 1}]).write(path, resume=True)
    assert [(one.name, one.read_bytes()) for one in tmp_path.iterdir()] == [("out.jsonl", b"first")]


def test_a_run_clears_what_a_killed_one_left(tmp_path):
    path = tmp_path / "out.jsonl"
    killed = (
        "import os, pathlib, sys; from pledgetool.core.output import whole_file\n"
        "with whole_file(pathlib.Path(sys.argv[1])): os._exit(9)"
    )
    subprocess.run([sys.executable, "-c", killed, path])
    assert len(list(tmp_path.iterdir())) == 1
    Results.of([{"a": 1}]).write(path)
    assert list(tmp_path.iterdir()) == [path]

import random
import subprocess
import sys
import time
from pathlib import Path

import pytest


@pytest.fixture
def interrupted(run, neighbours, manifesto, tmp_path, monkeypatch):
    """The arguments of a run that was stopped after its first batch."""
    arguments = [*neighbours, manifesto(5000), "-o", tmp_path / "out.csv"]
    with monkeypatch.context() as patch:
        patch.setenv("STOP_AT", "We will open 3000 schools.")
        assert run(*arguments).code != 0
    assert not (tmp_path / "out.csv").exists()
    return arguments


def test_resume_does_not_redo_finished_work(run, interrupted, tmp_path, monkeypatch):
    run(*interrupted[:-1], tmp_path / "whole.csv")
    monkeypatch.setenv("STOP_AT", "We will open 5 schools.")
    assert run(*interrupted, "--resume").code == 0
    assert (tmp_path / "out.csv").read_bytes() == (tmp_path / "whole.csv").read_bytes()
    assert not list(tmp_path.glob(".*"))


@pytest.mark.parametrize("changed", ["manifesto.jsonl", "neighbours.py"])
def test_resume_refuses_after_a_change(run, interrupted, tmp_path, changed):
    path = tmp_path / changed
    path.write_text(path.read_text().replace("open 7 ", "shut 7 ").replace("previous", "before"))
    result = run(*interrupted, "--resume")
    assert result.code == 1
    assert "cannot resume" in result.stderr
    assert run(*interrupted).code == 0


def test_resume_refuses_other_options(run, interrupted):
    assert "options changed" in run(*interrupted, "--resume", "--no-context").stderr


def test_resume_needs_files(run, neighbours, manifesto, tmp_path):
    assert run(*neighbours, manifesto(1), "--resume").code == 2
    assert run(*neighbours, "-", "--resume", "-o", tmp_path / "o.jsonl", stdin="{}").code == 2


@pytest.mark.slow
def test_fifty_kills_lose_and_double_no_row(run, neighbours, manifesto, tmp_path):
    path, output = manifesto(30_000), tmp_path / "out.jsonl"
    expected = run(*neighbours, path).stdout
    # Small, slow batches, so that every kill lands within the run.
    with Path(neighbours[2]).open("a") as plugin:
        plugin.write(
            "import time\nfrom pledgetool.manifesto.scores import chunks\n"
            "chunks.CHUNK_SENTENCES = 50\n"
            "def annotate(sentences, quick=annotate):\n"
            "    time.sleep(0.005)\n    return quick(sentences)\n"
        )
    command = [sys.executable, "-m", "pledgetool", *neighbours, path, "-o", output, "--resume"]
    journal = tmp_path / ".out.jsonl.resume"

    def saved():
        return journal.stat().st_size if journal.exists() else 0

    output.write_text("earlier")
    chance = random.Random(0)
    for _ in range(50):
        before = saved()
        with subprocess.Popen(command) as process:
            while saved() <= before and process.poll() is None:
                time.sleep(0.002)
            time.sleep(chance.uniform(0, 0.02))
            process.kill()
        assert output.read_text() == "earlier"
        if chance.random() < 0.3:
            with journal.open("r+b") as torn:
                torn.truncate(max(saved() - chance.randrange(100), 0))
    subprocess.run(command, check=True)
    assert output.read_text() == expected
    assert not list(tmp_path.glob(".*"))

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pledgetool


def test_context_crosses_chunks_and_can_be_turned_off(run, neighbours, manifesto):
    path = manifesto(5000)
    rows = run(*neighbours, path).rows
    assert [row["previous"] for row in rows] == [None, *(row["text"] for row in rows[:-1])]
    assert {row["previous"] for row in run(*neighbours, path, "--no-context").rows} == {None}


def test_an_input_field_is_kept_beside_ours(run, neighbours):
    result = run(*neighbours, "-", stdin='{"text": "We will act.", "previous": "mine"}\n')
    assert (result.rows[0]["input_previous"], result.rows[0]["previous"]) == ("mine", None)
    assert "input_previous" in result.stderr


def test_chained_commands_keep_both_stamps(run, examples):
    scored = run("score", examples / "manifesto.jsonl")
    stamp = run("themes", "-", stdin=scored.stdout).rows[0]["made_by"]
    assert stamp.startswith(f"pledgetool/{pledgetool.__version__} results/1 specificity/")
    assert " themes/" in stamp


def test_the_api_gives_the_commands_rows(run, examples):
    path = examples / "manifesto.jsonl"
    records = [json.loads(line) for line in path.read_text().splitlines()]
    assert (
        list(pledgetool.score(path)) == list(pledgetool.score(records)) == run("score", path).rows
    )


def test_rows_appear_while_the_pipe_is_still_open():
    command = [sys.executable, "-m", "pledgetool", "score", "-"]
    with (
        ThreadPoolExecutor(1) as waiter,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process,
    ):
        try:
            for text in ("We will open ten schools.", "Thank you all."):
                process.stdin.write(json.dumps({"text": text}).encode() + b"\n")
                process.stdin.flush()
                assert json.loads(waiter.submit(process.stdout.readline).result(60))["text"] == text
        finally:
            process.stdin.close()
    assert process.returncode == 0

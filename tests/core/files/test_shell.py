"""Pipes, locales, and output files that appear whole or not at all."""

import json
import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from pledgetool import Results

LINE = '{"text": "We will build homes."}\n'
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and devices")


@pytest.fixture
def start(measure):
    started = []

    def popen(*args, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-m", "pledgetool", *measure, *map(str, args)]
        started.append(subprocess.Popen(command, bufsize=0, **pipes | options))
        return started[-1]

    yield popen
    for process in started:
        with process:
            process.kill()


@posix
@pytest.mark.parametrize(
    "opening", [LINE, "id,text\n1,We will build homes.\n", "We will build homes.\n"]
)
def test_rows_flow_while_the_pipe_is_open(opening, start):
    process = start("-")
    process.stdin.write(opening.encode())
    assert select.select([process.stdout], [], [], 30)[0]
    assert json.loads(process.stdout.readline())["text"] == "We will build homes."
    process.stdin.close()
    assert process.wait(30) == 0


@pytest.mark.parametrize("format", ["jsonl", "table"])
def test_piped_into_head_it_is_quiet(format, start, save):
    path = save("m.jsonl", LINE.replace("homes", "homes " * 100) * 300)
    process = start(path, "--format", format, env=os.environ | {"PYTHONUNBUFFERED": ""})
    process.stdout.readline()
    process.stdout.close()
    assert (process.stderr.read(), process.wait(30)) == (b"", 0)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_full_stdout_is_one_line_and_exit_1(unbuffered, start):
    with Path("/dev/full").open("wb") as full:
        process = start("-", stdout=full, env=os.environ | {"PYTHONUNBUFFERED": unbuffered})
    errors = process.communicate(LINE.encode())[1]
    assert (process.returncode, errors) == (1, b"Error: No space left on device\n")


@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_japanese_is_intact_in_any_locale(format, start):
    locale = {"LANG": "C", "LC_ALL": "C", "PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0"}
    process = start("-", "--format", format, env=os.environ | locale)
    assert "住宅を建てる" in process.communicate('{"text": "住宅を建てる"}'.encode())[0].decode()


@posix
def test_ctrl_c_leaves_the_earlier_file(start, save, tmp_path):
    output = save("out.csv", "earlier")
    process = start(
        "-", "-o", output, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    process.stdin.write(LINE.encode())
    while len(list(tmp_path.iterdir())) == 1 and process.poll() is None:
        time.sleep(0.02)
    process.send_signal(signal.SIGINT)
    assert process.wait(30) in (130, -signal.SIGINT)
    assert b"Traceback" not in process.stderr.read()
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(output, "earlier")]


@posix
@pytest.mark.parametrize("name", ["out.jsonl", "out.xlsx"])
def test_a_full_disk_leaves_the_earlier_file(name, start, save, tmp_path):
    import resource

    output = save(name, "earlier")
    process = start(
        "-",
        "-o",
        output,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    errors = process.communicate(LINE.encode() * 100)[1].decode()
    assert (process.returncode, errors) == (
        1,
        f"Error: {output}: cannot be written: File too large\n",
    )
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(output, "earlier")]


def test_bad_input_leaves_the_earlier_file(run, measure, save):
    output = save("out.jsonl", "earlier")
    assert run(*measure, save("m.jsonl", LINE * 3000 + "{"), "-o", output).code == 1
    assert output.read_text() == "earlier"


@posix
def test_the_output_cannot_be_an_input(run, measure, start, save, tmp_path):
    path = save("in/m.jsonl", LINE)
    (tmp_path / "link.jsonl").symlink_to(path)
    for source, output in [(path, path), (path, tmp_path / "link.jsonl"), (path.parent, path)]:
        assert "is also an input" in run(*measure, source, "-o", output).stderr
    with path.open() as redirected:
        assert start("-", "-o", path, stdin=redirected).wait(30) == 2
    assert path.read_text() == LINE


@posix
def test_a_link_and_permissions_survive(save, tmp_path):
    target, link = save("real.jsonl", "earlier"), tmp_path / "link.jsonl"
    target.chmod(0o600)
    link.symlink_to(target)
    Results.of([{"a": 1}]).write(link)
    assert (link.is_symlink(), target.read_text()) == (True, '{"a":1}\n')
    assert target.stat().st_mode & 0o777 == 0o600


@posix
def test_dev_stdout_is_written_to_and_not_replaced(start, save):
    log = save("log", "earlier\n")
    with log.open("a") as redirected:
        start("-", "-o", "/dev/stdout", stdout=redirected).communicate(LINE.encode())
    assert log.read_text().startswith('earlier\n{"text"')


@pytest.mark.parametrize(
    ("name", "message"),
    [("no/out.csv", "there is no folder"), ("out.doc", ".parquet"), ("locked.csv", "read-only")],
)
def test_an_impossible_output_says_why(name, message, run, measure, save, tmp_path):
    save("locked.csv", "earlier").chmod(0o444)
    result = run(*measure, save("m.jsonl", LINE), "-o", tmp_path / name)
    assert result.code != 0
    assert message in result.stderr


def test_parquet_without_its_extra_says_how_to_install_it(save, texts, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(Exception, match=r"pip install .*\[parquet\]"):
        texts(save("m.parquet", "PAR1"))

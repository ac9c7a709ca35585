import io
import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from pledgetool.cli.main import main

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--require-all",
        action="store_true",
        help="Fail, instead of skipping, where the corpora, a browser or jq are missing.",
    )


@pytest.fixture(scope="session")
def missing(request):
    """Ends a test that lacks something outside the project."""
    return pytest.fail if request.config.getoption("--require-all") else pytest.skip


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(scope="session")
def shared_data(missing):
    path = Path(os.environ.get("PLEDGETOOL_DATA", ROOT.parent / "shared" / "data"))
    if not path.is_dir():
        missing(f"the real data is not at {path}: set PLEDGETOOL_DATA")
    return path


@dataclass
class Run:
    code: int
    stdout: str
    stderr: str

    @property
    def rows(self):
        assert self.code == 0, self.stderr
        return [json.loads(line) for line in self.stdout.split("\n") if line]


@pytest.fixture
def run(capfd, monkeypatch):
    """Runs the command line in this process: `run("score", path).rows`."""

    def invoke(*args, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        with pytest.raises(SystemExit) as stop:
            main([str(arg) for arg in args])
        return Run(stop.value.code or 0, *capfd.readouterr())

    return invoke


NEIGHBOURS = """
import os
from pledgetool.plugin import Annotator, TextProcessor, hookimpl

def annotate(sentences):
    if os.environ.get("STOP_AT") in [s.text for s in sentences]:
        raise KeyboardInterrupt
    return [
        {"previous": sentences[i - 1].text if i and s.follows else None}
        for i, s in enumerate(sentences)
    ]

@hookimpl
def pledgetool_processors():
    return [TextProcessor("neighbours", lambda options: Annotator(annotate, context=1))]
"""


@pytest.fixture
def neighbours(tmp_path):
    """The arguments that run a processor which copies each sentence's known predecessor."""
    plugin = tmp_path / "neighbours.py"
    plugin.write_text(NEIGHBOURS)
    return ["process", "--plugin", str(plugin), "-p", "neighbours"]


@pytest.fixture
def manifesto(tmp_path):
    def write(count):
        path = tmp_path / "manifesto.jsonl"
        records = ({"pos": n, "text": f"We will open {n} schools."} for n in range(count))
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
        return path

    return write

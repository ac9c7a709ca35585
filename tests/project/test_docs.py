"""The manual stays true: its commands run, its links lead somewhere, and it misses no option."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from pledgetool.cli.main import cli

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
RUNNABLE = [page for page in PAGES if BLOCK.search(page.read_text(encoding="utf-8"))]


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
def test_a_pages_blocks_run_in_order(page, examples, tmp_path):
    shutil.copytree(examples, tmp_path / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for language, code in BLOCK.findall(page.read_text(encoding="utf-8")):
        if re.search(r"\bjq\b", code) and not shutil.which("jq"):
            pytest.skip("the page's recipes need jq")
        # A block that starts with a file's name is that file, for later blocks to use.
        if named := re.match(r"# (\S+\.py)\n", code):
            (tmp_path / named[1]).write_text(code, encoding="utf-8")
        program = ["bash", "-e"] if language == "sh" else [sys.executable]
        done = subprocess.run(
            [*program, "-c", code],
            cwd=tmp_path,
            env={**os.environ, "PATH": path},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, f"{code}\n{done.stdout}\n{done.stderr}"
        assert not re.search("^(Error|Traceback)", done.stderr, re.MULTILINE), done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#\s]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_manual_names_every_command_and_option():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)

    def missing(command, name):
        if name not in manual:
            yield name
        for option in command.params:
            spellings = option.opts + option.secondary_opts
            if isinstance(option, click.Option) and not any(s in manual for s in spellings):
                yield f"{name} {option.opts[0]}"
        if isinstance(command, click.Group):
            for child in command.list_commands(context):
                yield from missing(command.get_command(context, child), f"{name} {child}")

    with click.Context(cli) as context:
        assert list(missing(cli, "pledgetool")) == []

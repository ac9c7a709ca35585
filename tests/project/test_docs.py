"""The manual stays true: its commands run, its links lead somewhere, and it misses no option."""

import re
from pathlib import Path

import click
import pytest
from project.manual import BLOCK, run_blocks

from pledgetool.cli.main import cli

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
RUNNABLE = [page for page in PAGES if BLOCK.search(page.read_text(encoding="utf-8"))]


@pytest.mark.slow
@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
def test_a_pages_blocks_run_in_order(page, examples, tmp_path, missing):
    run_blocks(page, examples, tmp_path, missing)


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

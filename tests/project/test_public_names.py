"""The public names are those that the manual lists, so that none comes or goes unseen."""

import re
from importlib import import_module

import pytest

import pledgetool


@pytest.mark.parametrize("name", ["pledgetool.plugin", "pledgetool.stages"])
def test_a_plugin_module_exports_what_its_reference_lists(name, root):
    page = (root / "docs/reference/plugins.md").read_text("utf-8")
    table = page.partition(f"## `{name}`")[2].partition("\n## ")[0]
    listed = set(re.findall(r"`(\w+)`", "".join(re.findall(r"^\|[^|]*", table, re.MULTILINE))))
    module = import_module(name)
    assert listed == set(module.__all__)
    assert all(getattr(module, one) is not None for one in listed)


def test_the_api_guide_shows_every_name_of_the_package(root):
    page = (root / "docs/api.md").read_text("utf-8")
    assert [name for name in pledgetool.__all__ if not re.search(rf"`{name}[`(]", page)] == []

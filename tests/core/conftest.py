import json

import pytest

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

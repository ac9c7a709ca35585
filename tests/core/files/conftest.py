import logging

import pytest

from pledgetool import Host, ReadOptions
from pledgetool.core.files.sources import find_sources
from pledgetool.core.reading import read_table
from pledgetool.manifesto.text.sentences import read_sentences

LENGTH_PLUGIN = """
from pledgetool.plugin import Annotator, TextProcessor, hookimpl

def annotate(sentences):
    return [{"length": len(one.text)} for one in sentences]

@hookimpl
def pledgetool_processors():
    return [TextProcessor("length", lambda options: Annotator(annotate))]
"""


@pytest.fixture(scope="session")
def host():
    return Host()


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def sentences(host):
    def read(*paths, records=(), **options):
        options = ReadOptions(**options)
        return list(read_sentences(find_sources(paths, options), records, options, host))

    return read


@pytest.fixture
def texts(sentences):
    return lambda *paths, **options: [one.text for one in sentences(*paths, **options)]


@pytest.fixture
def table(host):
    def read(path, **options):
        (source,) = find_sources([path], ReadOptions(**options))
        return [row for _, row in read_table(source, host)]

    return read


@pytest.fixture(scope="session")
def measure(tmp_path_factory):
    """The start of a command line that needs no model."""
    plugin = tmp_path_factory.mktemp("plugin") / "length.py"
    plugin.write_text(LENGTH_PLUGIN)
    return ["process", "--plugin", str(plugin), "-p", "length"]


@pytest.fixture
def notices(caplog, monkeypatch):
    """Gives the warnings so far, wherever an earlier command has sent them."""
    logger = logging.getLogger("pledgetool")
    monkeypatch.setattr(logger, "handlers", [caplog.handler])
    monkeypatch.setattr(logger, "propagate", False)
    return lambda: caplog.text

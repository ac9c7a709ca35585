"""Puts the data, labels, styles and scripts into one HTML file."""

from __future__ import annotations

import html
import tomllib
from importlib.resources import files
from string import Template

import orjson

from pledgetool.assembly.messages import DEFAULT_LANGUAGE, LANGUAGES
from pledgetool.core.rows import Row
from pledgetool.core.version import __version__

PAGE_ENDINGS = ".html", ".htm"

_ASSETS = files("pledgetool.report") / "assets"
# In the order in which they run. A page carries only the parts that it has.
_COMMON = """page.css controls.css stances.css pledges.css elements.js store.js words.js search.js
    controls.js downloads.js charts.js stances.js pledges.js"""
_PARTS = {
    "links": "links.css links.js",
    "manifestos": """manifestos.css documents.js columns.js specificity.js time.js topics.js
        positions.js changes.js text.js""",
    "votes": "votes.css assemblies.js evidence.js matrix.js voters.js agreement.js",
}
_LAST = "print.css page.js"


def render(data: Row, title: str | None, language: str | None) -> bytes:
    """With no `language`, the page opens in its reader's."""
    parts = {part: names for part, names in _PARTS.items() if part in data}
    folders = [("common", _COMMON), *parts.items(), ("common", _LAST)]
    assets = [f"{folder}/{name}" for folder, names in folders for name in names.split()]
    labels = {each: tomllib.loads(_read(f"labels/{each}.toml")) for each in LANGUAGES}
    own = labels[language or DEFAULT_LANGUAGE]
    title = title and title.encode(errors="replace").decode()
    data = {"title": title, "language": language, "labels": labels, **data}
    page = Template(_read("page.html")).substitute(
        language=language or DEFAULT_LANGUAGE,
        version=__version__,
        title=html.escape(title or own["title"]["links" if len(parts) > 1 else min(parts)]),
        noscript=html.escape(own["noscript"]),
        styles="\n".join(_read(name) for name in assets if name.endswith(".css")),
        scripts="\n".join(_read(name) for name in assets if name.endswith(".js")),
        # With no `<`, users' text can neither end the script element nor open a comment in it.
        data=orjson.dumps(data).decode().replace("<", "\\u003c"),
    )
    return page.encode()


def _read(name: str) -> str:
    return (_ASSETS / name).read_text("utf-8")

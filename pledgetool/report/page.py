"""Puts the data, labels, styles and scripts into one HTML file."""

from __future__ import annotations

import html
import tomllib
from importlib.resources import files
from string import Template

import orjson

from pledgetool.core.rows import Row
from pledgetool.core.version import __version__

LANGUAGES = "en", "ja"
PAGE_ENDINGS = ".html", ".htm"

_ASSETS = files("pledgetool.report") / "assets"
_COMMON = ["page.css", "controls.css", "controls.js"]
# A page carries only the styles and scripts of the parts that it has.
_PARTS = {
    "manifestos": ["manifestos.css", "charts.js", "reader.js", "manifestos.js"],
    "votes": ["votes.css", "evidence.js", "matrix.js", "agreement.js", "votes.js"],
}


def render(parts: dict[str, Row], made_by: list[str], title: str | None, language: str) -> bytes:
    assets = [*_COMMON, *(name for p in parts for name in _PARTS[p]), "page.js"]
    labels = {each: tomllib.loads(_read(f"labels.{each}.toml")) for each in LANGUAGES}
    title = title and title.encode(errors="replace").decode()
    data = {"title": title, "labels": labels, "made_by": made_by, **parts}
    page = Template(_read("page.html")).substitute(
        language=language,
        version=__version__,
        title=html.escape(title or labels[language]["title"]["+".join(parts)]),
        noscript=html.escape(labels[language]["noscript"]),
        styles="\n".join(_read(name) for name in assets if name.endswith(".css")),
        scripts="\n".join(_read(name) for name in assets if name.endswith(".js")),
        # With no `<`, users' text can neither end the script element nor open a comment in it.
        data=orjson.dumps(data).decode().replace("<", "\\u003c"),
    )
    return page.encode()


def _read(name: str) -> str:
    return (_ASSETS / name).read_text("utf-8")

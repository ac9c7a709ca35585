"""A saved page of DB-Search, or any other web page that prints speeches with speaker marks."""

from __future__ import annotations

from collections.abc import Iterator

from pledgetool.plugin import Reader, Row, Source

from ..readers.formats import format_of
from .saved import visible_text

# The class names of two generations of the system. Of any other page, the whole body is read.
_VOICES = ".page-text__text, .voice__text"
_VOICE_NUMBERS = ".page-text__number, .visible-print-block"
_HEADINGS = ".view__title, [class$='__date'], time, title"


def _read(source: Source) -> Iterator[tuple[str, Row]]:
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(source.text())
    heading = "\n".join(" ".join(node.text().split()) for node in page.css(_HEADINGS))
    for number in reversed(page.css(_VOICE_NUMBERS)):
        number.decompose()
    voices = page.css(_VOICES)
    for count, voice in enumerate(voices, 1):
        yield f"speech {count}", {"heading": heading, "transcript": visible_text(voice)}
    if not voices and page.body:
        yield "body", {"heading": heading, "transcript": visible_text(page.body)}


READER = Reader("dbsearch", lambda source: format_of(source) == "html", _read)

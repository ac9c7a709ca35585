"""A saved page of DB-Search, or any other web page that prints speeches with speaker marks."""

from __future__ import annotations

from collections.abc import Iterator

from pledgetool.plugin import Reader, Row, Source

from ..readers.formats import format_of
from .saved import visible_text

# Councils run several generations of the system, each with its own class names.
_VOICES = ".page-text__text, .voice__text, .voice-text, .voice_text"
_VOICE_NUMBERS = ".page-text__number, .visible-print-block, .voice__number, .VoiceAnchor"
_HEADINGS = ".view__title, .view__date, .command__title, .command__date, .command__docname, title"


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

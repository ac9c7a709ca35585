"""Minutes as printed, with a mark before each speaker: plain text, or a PDF that has text."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pledgetool import pdf_pages
from pledgetool.plugin import Reader, Row, Source

from ..readers.formats import format_of

_PAGE_NUMBER = re.compile(r"\A\W*\d+\W*\n|\n\W*\d+\W*\Z")


def _accepts(source: Source) -> bool:
    return format_of(source) in ("text", "pdf", "markdown")


def _read(source: Source) -> Iterator[tuple[str, Row]]:
    if not source.head.startswith(b"%PDF-"):
        yield "line 1", {"transcript": source.text(), "line": 1}
        return
    for number, page in enumerate(pdf_pages(source), 1):
        yield f"page {number}", {"transcript": _PAGE_NUMBER.sub("", page), "continues": True}


READER = Reader("text", _accepts, _read)

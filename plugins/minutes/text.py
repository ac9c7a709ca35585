"""Minutes as printed, with a mark before each speaker: plain text, or a PDF that has text."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from pledgetool.plugin import Reader, Row, Source, pdf_pages

from ..readers.formats import format_of

_PAGE_NUMBER = re.compile(r"\A\W*\d+\W*\n|\n\W*\d+\W*\Z")
_LEAST_HEADS = 3
# Left and right pages may each have their own.
_HEAD_SHARE = 0.4


def _accepts(source: Source) -> bool:
    return format_of(source) in ("text", "pdf", "markdown")


def _read(source: Source) -> Iterator[tuple[str, Row]]:
    if not source.head.startswith(b"%PDF-"):
        yield "line 1", {"transcript": source.text(), "line": 1}
        return
    pages = [_PAGE_NUMBER.sub("", page.strip("\n")).split("\n") for page in pdf_pages(source)]
    _drop_running_heads(pages)
    for number, lines in enumerate(pages, 1):
        yield f"page {number}", {"transcript": "\n".join(lines), "continues": True}


def _drop_running_heads(pages: list[list[str]]) -> None:
    """The chair's set phrases recur too, so a head must be on many pages. The first is a title."""
    for edge in (0, -1):
        keys = [re.sub(r"[\d\s]", "", lines[edge]) if lines else "" for lines in pages]
        counts = Counter(keys)
        for lines, key in list(zip(pages, keys, strict=True))[1:]:
            if key and counts[key] >= max(_LEAST_HEADS, len(pages) * _HEAD_SHARE):
                del lines[edge]


READER = Reader("text", _accepts, _read)

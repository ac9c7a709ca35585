"""PDF: from placed lines of text to headings, bullets and paragraphs in reading order."""

from __future__ import annotations

from collections.abc import Iterator

from pledgetool.plugin import Row, Source, likely_language, map_pdf_pages, with_asides, writing_of

from .blocks import to_blocks
from .furniture import mark_furniture
from .lines import Line
from .order import reading_order
from .pages import page_lines


def read_pdf(source: Source) -> Iterator[tuple[str, Row]]:
    pages: list[list[Line]] = map_pdf_pages(source, page_lines, [])
    for number, page in enumerate(pages, 1):
        for line in page:
            line.page = number
    text = "\n".join(line.text for page in pages for line in page)
    writing = writing_of(likely_language(text, source.options.language))
    margins = mark_furniture(pages, writing)
    body = [one for page in pages for one in reading_order([one for one in page if not one.aside])]
    for line, aside in with_asides(body, lambda line: line.text, writing):
        line.aside = aside
    for block in to_blocks(body, margins, writing):
        yield f"page {block.pages[0][1]}", {"text": block}

"""PDF: from placed lines of text to headings, bullets and paragraphs in reading order."""

from __future__ import annotations

from collections.abc import Iterator

from pledgetool.plugin import Row, Source, map_pdf_pages

from .furniture import without_furniture
from .lines import page_lines
from .order import reading_order
from .paragraphs import to_blocks


def read_pdf(source: Source) -> Iterator[tuple[str, Row]]:
    pages = without_furniture(map_pdf_pages(source, page_lines, []))
    for number, page in enumerate(pages, 1):
        for line in page:
            line.page = number
    for block in to_blocks([line for page in pages for line in reading_order(page)]):
        yield f"page {block.pages[0][1]}", {"text": block}

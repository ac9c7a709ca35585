"""Opens PDF files, and refuses those whose text cannot be had."""

from __future__ import annotations

import logging
import re
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from pledgetool.core.files import limits
from pledgetool.core.files.sources import Source

log = logging.getLogger("pledgetool")

Page = TypeVar("Page")

SCAN_CHARACTERS = 20
"""A scanned page may carry this much real text: a stamp, or its number."""
UNMAPPED_SHARE = 0.3
FEW_PAGES = 0.15
"""A cover or a poster may be unreadable, and a scan may have a typed first page."""
_PDFIUM = threading.Lock()  # PDFium is not thread-safe.
_LEADER = re.compile(r"(\W)\1{4,}")
_LOST_LETTER = re.compile(r"\ufffd[a-z]|[a-z]\ufffd(?!\ufffd)")
_GARBLED = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")


def pdf_pages(source: Source) -> list[str]:
    """The text of each page, in the file's own order, with a line feed after each line."""

    def extract(_: Any, text: Any) -> str:
        return pdf_page_text(text).replace("\x02", "-\n").replace("\r", "")

    return map_pdf_pages(source, extract, "")


def pdf_page_text(textpage: Any) -> str:
    """A character for each of the page's. U+0002 is a hyphen that ends a line, U+FFFD a loss."""
    import pypdfium2.raw as pdfium

    def character(index: int) -> str:
        code = pdfium.FPDFText_GetUnicode(textpage.raw, index)
        return "\x02" if code == 0xFFFE else chr(code) if 0 < code < 0x110000 else "\ufffd"

    text: str = textpage.get_text_range()
    if len(text) != (count := textpage.count_chars()):
        return "".join(map(character, range(count)))
    # PDFium writes U+FFFE both for such a hyphen and for a character that maps to nothing.
    return re.sub("\ufffe", lambda mark: character(mark.start()), text)


def map_pdf_pages(
    source: Source, extract: Callable[[Any, Any], Page], unreadable: Page
) -> list[Page]:
    """Calls `extract` with each of pypdfium2's pages and its text page, if that can be read."""
    import pypdfium2

    source.spool()
    with _PDFIUM, source.open() as stream, source.parsing("PDF"):
        try:
            document = pypdfium2.PdfDocument(stream)
        except pypdfium2.PdfiumError as error:
            if "password" in str(error):
                raise source.error(None, "needs a password. Save a copy without one") from None
            raise
        with document:
            if len(document) > limits.PDF_PAGES:
                raise source.error(None, f"is over the limit of {limits.PDF_PAGES} pages. Split it")
            pages, faults = [], []
            for page in document:
                text = page.get_textpage()
                faults.append(_fault(page, text))
                pages.append(unreadable if faults[-1] == "unmapped" else extract(page, text))
                page.close()
    _report_faults(source, faults)
    return pages


def _fault(page: Any, text: Any) -> str | None:
    import pypdfium2.raw as pdfium

    # The dots that lead to a page number are often unmapped, and are no loss.
    whole = pdf_page_text(text)
    content = _LEADER.sub("", "".join(whole.split()))
    sample = range(0, len(whole), len(whole) // 25 + 1)
    unmapped = sum(pdfium.FPDFText_HasUnicodeMapError(text.raw, index) == 1 for index in sample)
    garbled = len(_GARBLED.findall(content))
    if unmapped > UNMAPPED_SHARE * len(sample) or garbled > UNMAPPED_SHARE * len(content):
        return "unmapped"
    if len(content) > SCAN_CHARACTERS:
        return "gaps" if garbled and _LOST_LETTER.search(whole) else None
    pictured = any(True for _ in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
    return "picture" if pictured else None if content else "blank"


def _report_faults(source: Source, faults: list[str | None]) -> None:
    fix = "Run it through OCR first, for example with ocrmypdf"

    def pages(fault: str) -> str:
        numbers = [str(number) for number, found in enumerate(faults, 1) if found == fault]
        return (
            f"page{'s' * (len(numbers) > 1)} {', '.join(numbers[:12])}{'…' * (len(numbers) > 12)}"
        )

    unmapped = "the fonts have no Unicode map, so the text would be garbled"
    readable = faults.count(None) + faults.count("gaps")
    if faults.count("unmapped") > readable * FEW_PAGES:
        raise source.error(pages("unmapped"), f"{unmapped}. {fix} --force-ocr")
    if readable <= faults.count("picture") * FEW_PAGES:
        raise source.error(None, f"has little or no text: it is scanned, or is pictures. {fix}")
    if "unmapped" in faults:
        log.warning("%s, %s: left out, because %s", source.name, pages("unmapped"), unmapped)
    if "gaps" in faults:
        cause = "the fonts do not say which letters some signs stand for, often fi and fl"
        shown = f"Each is shown as \ufffd. {fix} --force-ocr"
        log.warning("%s, %s: %s. %s", source.name, pages("gaps"), cause, shown)
    if "picture" in faults:
        log.warning("%s, %s: only pictures, which are not read", source.name, pages("picture"))

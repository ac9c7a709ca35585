"""Minutes as printed: plain text, or a PDF that has text."""

from __future__ import annotations

from collections.abc import Iterator

from pledgetool.plugin import Reader, Row, Source

from ..readers.formats import format_of


def _accepts(source: Source) -> bool:
    kind = format_of(source)
    # A title with tabs in it looks like a table's header, but a table of minutes has this column.
    guessed = kind == "csv" and source.suffix != ".csv"
    return kind in ("text", "pdf", "markdown") or (
        guessed and "speaker" not in source.head_text.lower()
    )


def _read(source: Source) -> Iterator[tuple[str, Row]]:
    if not source.head.startswith(b"%PDF-"):
        yield "line 1", {"transcript": source.text(), "line": 1}
        return
    from .pdf import page_texts

    for number, text in enumerate(page_texts(source), 1):
        yield f"page {number}", {"transcript": text, "continues": True}


READER = Reader("text", _accepts, _read)

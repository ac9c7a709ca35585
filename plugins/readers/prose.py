"""What the readers of marked-up documents share."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from pledgetool.plugin import (
    Block,
    Row,
    Source,
    Unit,
    Writing,
    is_table_of_figures,
    likely_language,
    settle_headings,
    with_asides,
    writing_of,
)

_NOTE_MARK = re.compile(r"[\s\[(※]*(?:\d{1,3}(?:\s?[,–-]\s?\d{1,3})*|[*†‡]+|\[[a-z])[\s\]),]*")
_MEASURE = re.compile(r"(?:\b|\d)[kc]?m$")
_RAISED = str.maketrans("23", "²³")


@dataclass(frozen=True, slots=True)
class Style:
    """What the markup says of a paragraph."""

    unit: Unit = "sentence"
    depth: int = 0
    """How far an item is nested, or a heading's rank."""
    table: int | None = None
    """The same number for all the cells of one table."""


@dataclass(slots=True)
class Paragraph:
    style: Style
    parts: list[str] = field(default_factory=list)
    is_bold: bool = True

    def add(self, text: str, *, bold: bool = False, raised: bool = False) -> None:
        """A raised number is a footnote's mark, and must not join the number before it."""
        if raised and _NOTE_MARK.fullmatch(text) and (before := "".join(self.parts[-3:]).strip()):
            text = text.translate(_RAISED) if text in "23" and _MEASURE.search(before) else ""
        if text:
            self.parts.append(text)
            self.is_bold &= bold or text.isspace()


LINE_BREAK = "\0"
"""One that the writer made, unlike a line feed in the markup."""


def block_records(paragraphs: list[Paragraph], source: Source) -> Iterator[tuple[str, Row]]:
    texts = ["".join(paragraph.parts) for paragraph in paragraphs]
    writing = writing_of(likely_language(" ".join(texts), source.options.language))
    cells = defaultdict(list)
    for paragraph, text in zip(paragraphs, texts, strict=True):
        if paragraph.style.table is not None:
            cells[paragraph.style.table].append(text)
    figures = {table for table in cells if is_table_of_figures(cells[table], writing)}
    marked = any(paragraph.style.unit == "heading" for paragraph in paragraphs)
    blocks = [
        (
            _block(text, paragraph, paragraph.style.table in figures, marked, writing),
            paragraph.style,
        )
        for paragraph, whole in zip(paragraphs, texts, strict=True)
        for text in _unbroken(whole, paragraph.style, writing)
    ]

    def line_of(pair: tuple[Block, Style]) -> str:
        return pair[0].text if pair[1].table is None else ""

    found = (
        replace(block, unit=aside) if aside and style.table is None else block
        for (block, style), aside in with_asides(blocks, line_of, writing)
    )
    settled = _with_subheadings(found, writing) if marked else settle_headings(found, writing)
    for number, block in enumerate(settled, 1):
        yield f"paragraph {number}", {"text": block}


def _with_subheadings(blocks: Iterator[Block], writing: Writing) -> Iterator[Block]:
    """A heading straight after a lead-in only groups its items, as do the next of that rank."""
    rank: int | None = None
    after_lead_in = False
    for block in blocks:
        if block.unit == "heading":
            rank = block.depth if after_lead_in else rank if rank and block.depth >= rank else None
            block = replace(block, depth=int(rank is not None))
        elif block.unit != "bullet":
            rank = None
        after_lead_in = block.unit == "sentence" and writing.introduces(block.text)
        yield block


def _unbroken(text: str, style: Style, writing: Writing) -> list[str]:
    """A paragraph's lines, joined where a sentence runs on."""
    texts: list[str] = []
    for line in text.split(LINE_BREAK):
        line = re.sub(r"[ \t\xa0]+", " ", line).strip().strip("\u200b\ufeff")
        if not line:
            continue
        if texts and (style.unit == "heading" or writing.runs_into(texts[-1][-200:], line)):
            texts[-1] += f"\n{line}"
        else:
            texts.append(line)
    return texts


def _block(
    text: str, paragraph: Paragraph, among_figures: bool, marked: bool, writing: Writing
) -> Block:
    """Where a document marks no headings, they are known by their look."""
    style = paragraph.style
    block = Block(text, style.unit, depth=style.depth)
    if among_figures and not writing.ends_sentence(text):
        return replace(block, unit="table")
    if style.unit != "sentence" or (style.table is not None and not paragraph.is_bold):
        return block
    looks = writing.by_look(block)
    return block if looks.unit == "heading" and marked and not paragraph.is_bold else looks

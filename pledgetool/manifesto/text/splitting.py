"""Splits a document's blocks into sentences, each with its place in the document."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from pledgetool.core.files.blocks import BULLET, GLYPHS, Block
from pledgetool.core.rows import Row
from pledgetool.manifesto.text.boundaries import sentence_starts
from pledgetool.manifesto.text.hyphens import Hyphens
from pledgetool.manifesto.text.lists import is_bare_item

_INLINE_BULLET = re.compile(
    rf"[{GLYPHS}]|·(?<=\s.)(?=\s)|—(?<=[:;.] .)(?=\w)|—(?<=; and .)|[-–*](?<=[:;] .) "
)


class Splitter:
    """Follows one document, to know each sentence's section and lead-in."""

    def __init__(self) -> None:
        self.section: str | None = None
        self.end = -2
        self.hyphens = Hyphens()
        # The lead-ins of the open lists, outermost first, each with its own depth.
        self.lead_ins: list[tuple[int, str]] = []
        self.has_bullets = False

    def split(self, block: Block, language: str) -> Iterator[Row]:
        start = self.end + 2 if block.start is None else block.start
        self.end = start + len(block.text)
        if "\n" in block.text.strip():
            self.hyphens.learn(block.text)
        for offset, part in _inline_items(block):
            spans = list(_spans(part, language))
            texts = [self.hyphens.unwrap(part.text[left:right]) for left, right in spans]
            if not texts:
                continue
            unit, lead_in = self._place(part, texts)
            for (left, right), text in zip(spans, texts, strict=True):
                row: Row = {"text": text}
                if block.pages:
                    row["page"] = max(page for at, page in block.pages if at <= offset + left)
                row["section"], row["unit"], row["lead_in"] = self.section, unit, lead_in
                row["start"], row["end"] = start + offset + left, start + offset + right
                yield row
                lead_in = None  # An item's later sentences stand on their own.

    def _place(self, block: Block, texts: list[str]) -> tuple[str, str | None]:
        """Updates the section and the open lists, and gives the block's unit and lead-in."""
        last = texts[-1]
        introduces = last.endswith((":", "…", "...", ":-", "—", "–", " will", " to"))
        # Where the items have bullets, a capitalised line without one ends the list.
        self.has_bullets |= block.unit == "bullet"
        lead = self.lead_ins[-1][1] if self.lead_ins and not self.has_bullets else ""
        if block.unit == "bullet" or (self.lead_ins and is_bare_item(texts[0], lead)):
            while self.lead_ins and self.lead_ins[-1][0] > block.depth:
                self.lead_ins.pop()
            if introduces and self.lead_ins and self.lead_ins[-1][0] == block.depth:
                self.lead_ins.pop()
            lead_in = self.lead_ins[-1][1] if self.lead_ins else None
            if introduces:
                joined = lead_in and len(texts) == 1 and " will" not in last
                self.lead_ins.append((block.depth + 1, f"{lead_in} {last}" if joined else last))
            return "bullet", lead_in
        if block.unit == "heading" and not (introduces and " will" in last):
            self.section = last
        self.lead_ins = [(-1, last)] if introduces else []
        self.has_bullets = False
        return block.unit, None


def _inline_items(block: Block) -> Iterator[tuple[int, Block]]:
    """The block without its bullet, cut at any further bullets inside it."""
    marker = BULLET.match(block.text) if block.unit != "heading" else None
    start = marker.end() if marker else 0
    unit = "bullet" if marker else block.unit
    if unit != "heading":
        for bullet in _INLINE_BULLET.finditer(block.text, start):
            yield start, replace(block, text=block.text[start : bullet.start()], unit=unit)
            start, unit = bullet.end(), "bullet"
    yield start, Block(block.text[start:], unit, depth=block.depth)


def _spans(block: Block, language: str) -> Iterator[tuple[int, int]]:
    text = block.text
    cuts = [] if block.unit == "heading" else sentence_starts(text, language)
    start = 0
    for cut in [*cuts, len(text)]:
        piece = text[start:cut]
        if piece.strip():
            yield cut - len(piece.lstrip()), start + len(piece.rstrip())
        start = cut

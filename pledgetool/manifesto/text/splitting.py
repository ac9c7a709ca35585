"""Splits a document's blocks into sentences, each with its place in the document."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator
from itertools import pairwise

from pledgetool.core.files.blocks import BULLET, Block, Unit
from pledgetool.core.rows import Row
from pledgetool.manifesto.text.boundaries import ENDLESS_CHARACTERS, piece_starts, sentence_starts
from pledgetool.manifesto.text.hyphens import Hyphens
from pledgetool.manifesto.text.lists import inline_marks
from pledgetool.manifesto.text.run_ons import RUN_ON_CHARACTERS, stretches
from pledgetool.manifesto.text.units import ASIDES
from pledgetool.manifesto.text.writing import Writing, writing_of

log = logging.getLogger("pledgetool")

LABEL = 30
"""A shorter line that ends in a colon may only name a group of items."""
_CITES = re.compile(r"^\W*\d|\b(?:19|20)\d\d\b|https?:|www\.|\b[Ii]bid")
_LETTER = re.compile(r"[^\W\d_]")
_MAY_HAVE_MARK = re.compile(r"[\d\[¹²³⁰⁴-⁹※＊（]")


class Splitter:
    """Follows one document, to know each sentence's section and lead-in."""

    def __init__(self, name: str | None = None) -> None:
        """Messages call the document by its name. Without one there are none."""
        self.name = name
        self.section: str | None = None
        self.in_notes = False
        self.end = -2
        self.hyphens = Hyphens()
        # The lead-ins of the open lists, outermost first, each with its own depth.
        self.lead_ins: list[tuple[int, str]] = []
        self.has_bullets = False
        self.has_items = False
        self.is_divided = False
        self.after_subheading = False

    def split(self, block: Block, language: str) -> Iterator[Row]:
        writing = writing_of(language)
        start = self.end + 2 if block.start is None else block.start
        self.end = start + len(block.text)
        if writing.is_spaced and "\n" in block.text.strip():
            self.hyphens.learn(block.text)
        for offset, part in _parts(block, writing):
            spans = list(self._spans(part, language))
            texts = [self._clean(part, left, right, writing) for left, right in spans]
            if not texts:
                continue
            unit, lead_in = self._place(part, texts, writing)
            for (left, right), text in zip(spans, texts, strict=True):
                row: Row = {"text": text, **_page_fields(block, offset + left)}
                row["section"], row["unit"], row["lead_in"] = self.section, unit, lead_in
                row["start"], row["end"] = start + offset + left, start + offset + right
                yield row
                lead_in = None  # An item's later sentences stand on their own.

    def _spans(self, block: Block, language: str) -> Iterator[tuple[int, int]]:
        text = block.text
        is_whole = block.unit == "heading" or block.unit in ASIDES
        cuts = [0, *([] if is_whole else sentence_starts(text, language)), len(text)]
        for start, end in list(pairwise(cuts)):
            if (
                end - start > ENDLESS_CHARACTERS
                and len(text[start:end].strip()) > ENDLESS_CHARACTERS
            ):
                cuts += piece_starts(text, start, end)
                self._warn_of_endless(end - start)
        for start, end in pairwise(sorted(cuts)):
            if (piece := text[start:end]).strip():
                yield end - len(piece.lstrip()), start + len(piece.rstrip())

    def _warn_of_endless(self, length: int) -> None:
        if self.name:
            log.warning(
                "%s: %s characters pass without the end of a sentence, so they are cut into "
                "pieces that are not sentences. Restore the punctuation, or give a sentence a line",
                self.name,
                f"{length:,}",
            )
        self.name = None

    def _clean(self, block: Block, left: int, right: int, writing: Writing) -> str:
        text = self.hyphens.unwrap(block.text[left:right], writing.language)
        if block.unit not in ASIDES and _MAY_HAVE_MARK.search(text):
            return writing.patterns["note_mark"].sub("", text)
        return text

    def _place(self, block: Block, texts: list[str], writing: Writing) -> tuple[Unit, str | None]:
        """Updates the section and the open lists, and gives the block's unit and lead-in."""
        if block.unit in ASIDES:
            self.in_notes |= block.unit == "table" and writing.has("notes_title", texts[0])
            return block.unit, None
        if not _LETTER.search(block.text) or writing.has("figure", block.text.strip()[:30]):
            return "table", None
        if self._is_among_notes(block, texts[0], writing):
            return "footnote", None
        if self.after_subheading and block.unit != "bullet":
            self.lead_ins = []
        self.after_subheading = False
        # Where the items have bullets, a capitalised line without one ends the list.
        self.has_bullets |= block.unit == "bullet"
        lead = self.lead_ins[-1][1] if self.lead_ins and not self.has_bullets else ""
        if block.unit == "bullet" or (self.lead_ins and writing.is_bare_item(texts[0], lead)):
            self.has_items = True
            return "bullet", self._enter_item(block.depth, texts, writing)
        return self._leave_items(block, texts[-1], writing), None

    def _is_among_notes(self, block: Block, text: str, writing: Writing) -> bool:
        """Notes follow their title for as long as each has a number, a year or an address."""
        if len(text) < 25 and block.unit != "bullet" and writing.has("notes_title", text):
            self.in_notes = True
        elif self.in_notes:
            self.in_notes = block.unit == "bullet" or (
                block.unit != "heading" and bool(_CITES.search(block.text))
            )
        return self.in_notes

    def _leave_items(self, block: Block, last: str, writing: Writing) -> Unit:
        # A dash after a heading is an ornament.
        introduces = writing.introduces(last) and not (block.unit == "heading" and last[-1] in "—–")
        is_lead_in = introduces and writing.has("wants_verb", last[-40:])
        is_label = introduces and not is_lead_in and len(last) == len(block.text.strip()) < LABEL
        is_heading = block.unit == "heading" and (block.depth > 0 or not is_lead_in)
        self.has_bullets = False
        if self._divides_list(block, is_heading, is_label, writing):
            self.lead_ins, self.after_subheading, self.is_divided = self.lead_ins[:1], True, True
        else:
            self.lead_ins = [(-1, last)] if introduces else []
            self.has_items = self.is_divided = False
        if not is_heading:
            return "sentence"
        self.section = last
        return "heading"

    def _divides_list(
        self, block: Block, is_heading: bool, is_label: bool, writing: Writing
    ) -> bool:
        """Whether it only groups the items of "We will:", as "Homes" and "Schools" may."""
        if not self.lead_ins or (is_heading and block.depth):
            return bool(self.lead_ins)
        if not writing.has("wants_verb", self.lead_ins[0][1][-40:]):
            return False
        return (is_label or (is_heading and not block.pages)) and (
            not self.has_items or (self.is_divided and is_label)
        )

    def _enter_item(self, depth: int, texts: list[str], writing: Writing) -> str | None:
        """The item's lead-in. It may be the lead-in of a deeper list itself."""
        last = texts[-1]
        while self.lead_ins and self.lead_ins[-1][0] > depth:
            self.lead_ins.pop()
        introduces = writing.introduces(last)
        if introduces and self.lead_ins and self.lead_ins[-1][0] == depth:
            self.lead_ins.pop()
        lead_in = self.lead_ins[-1][1] if self.lead_ins else None
        if introduces:
            joined = lead_in and len(texts) == 1 and not writing.has("promise", last)
            self.lead_ins.append((depth + 1, f"{lead_in} {last}" if joined else last))
        return lead_in


def _page_fields(block: Block, offset: int) -> Row:
    if not block.pages:
        return {}
    index = max(sum(at <= offset for at, _ in block.pages) - 1, 0)
    printed = block.printed_pages[index] if block.printed_pages else None
    return {"page": block.pages[index][1], "printed_page": printed}


def _parts(block: Block, writing: Writing) -> Iterator[tuple[int, Block]]:
    """The block without its bullet, cut at any headings and further bullets inside it."""
    if block.unit == "heading" or block.unit in ASIDES:
        yield 0, block
        return
    unit: Unit = block.unit
    for start, end, title in stretches(block.text, writing):
        text = block.text[start:end]
        if title:
            yield start, Block(text, title)
            unit = block.unit if block.unit == "bullet" and not block.has_bullet else "sentence"
            continue
        marker = BULLET.match(text)
        done = marker.end() if marker else 0
        kind: Unit = "bullet" if marker else unit
        marks = [mark for mark in inline_marks(text, writing) if mark[0] >= done]
        for left, right in marks:
            if left >= done:
                yield from _item(start + done, text[done:left], kind, block, writing)
                done, kind = right, "bullet"
        if marks:
            yield from _item(start + done, text[done:], kind, block, writing)
        else:
            yield start + done, Block(text[done:], kind, depth=block.depth)


def _item(
    start: int, text: str, unit: Unit, block: Block, writing: Writing
) -> Iterator[tuple[int, Block]]:
    """Where line breaks are lost, nothing shows the end of a list but its last item's stop."""
    run_on = unit == "bullet" and len(text) > RUN_ON_CHARACTERS and "\n" not in text.strip()
    stop = next(iter(sentence_starts(text, writing.language) if run_on else []), len(text))
    yield start, Block(text[:stop], unit, depth=block.depth)
    if stop < len(text):
        yield start + stop, Block(text[stop:])

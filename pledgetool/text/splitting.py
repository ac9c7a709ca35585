"""Splits a document's blocks into sentences, each with its place in the document."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from sentencex import get_sentence_boundaries

from pledgetool.plugin import Row
from pledgetool.text.blocks import BULLET, GLYPHS, Block

_INLINE_BULLET = re.compile(rf"[{GLYPHS}]|(?<=\s)·(?=\s)")
_LINE_BREAK = re.compile(r"[ \t]*[\r\n\f]\s*")
_BROKEN_WORD = re.compile(r"(\w*)([-‐\u00ad])[ \t]*[\r\n\f]\s*(\w+)")
_BREAKS_AS_SPACES = str.maketrans("\r\n\f", "   ")
_WORD = re.compile(r"\w")
# First and second halves of words that keep their hyphen at a line's end.
_COMPOUND_STARTS = frozenset(
    [
        "anti",
        "cross",
        "full",
        "half",
        "high",
        "long",
        "low",
        "non",
        "part",
        "post",
        "self",
        "short",
        "well",
        "world",
        "year",
        "zero",
        "first",
        "second",
        "third",
        "one",
        "two",
        "three",
        "four",
        "five",
        "ten",
    ]
)
_COMPOUND_ENDS = frozenset(
    [
        "based",
        "class",
        "free",
        "led",
        "of",
        "old",
        "owned",
        "scale",
        "term",
        "the",
        "to",
        "up",
        "wide",
        "year",
    ]
)


class Splitter:
    """Follows one document, to know each sentence's section and lead-in."""

    def __init__(self) -> None:
        self.section: str | None = None
        self.end = -2
        # The lead-ins of the open lists, outermost first, each with its own depth.
        self.lead_ins: list[tuple[int, str]] = []

    def split(self, block: Block) -> Iterator[Row]:
        start = self.end + 2 if block.start is None else block.start
        self.end = start + len(block.text)
        for offset, part in _inline_items(block):
            spans = list(_spans(part))
            texts = [unwrap(part.text[left:right]) for left, right in spans]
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

    def _place(self, block: Block, texts: list[str]) -> tuple[str, str | None]:
        """Updates the section and the open lists, and gives the block's unit and lead-in."""
        last = texts[-1]
        introduces = last.endswith((":", "…", "...", ":-", "—", "–", " will", " to"))
        # After a colon, items that have lost their bullets still start in lower case.
        if block.unit == "bullet" or (self.lead_ins and texts[0][0].islower()):
            while self.lead_ins and self.lead_ins[-1][0] > block.depth:
                self.lead_ins.pop()
            if introduces and self.lead_ins and self.lead_ins[-1][0] == block.depth:
                self.lead_ins.pop()
            lead_in = " ".join(text for _, text in self.lead_ins) or None
            if introduces:
                self.lead_ins.append((block.depth + 1, last))
            return "bullet", lead_in
        if block.unit == "heading" and not (introduces and " will" in last):
            self.section = last
        self.lead_ins = [(-1, last)] if introduces else []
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


def _spans(block: Block) -> Iterator[tuple[int, int]]:
    text = block.text
    cuts = [] if block.unit == "heading" else sentence_ends(text)
    start = 0
    for cut in [*cuts, len(text)]:
        piece = text[start:cut]
        if piece.strip():
            yield cut - len(piece.lstrip()), start + len(piece.rstrip())
        start = cut


def sentence_ends(text: str) -> list[int]:
    """The offsets at which a paragraph's second and later sentences start."""
    found = get_sentence_boundaries("en", text.translate(_BREAKS_AS_SPACES))
    return [
        after["start_index"]
        for before, after in zip(found, found[1:], strict=False)
        if _WORD.search(before["text"]) and _WORD.search(after["text"])
    ]


def unwrap(text: str) -> str:
    """The text on one line, with the words that line ends broke put together again."""
    if "\n" in text or "\r" in text or "\f" in text:
        text = _LINE_BREAK.sub(" ", _BROKEN_WORD.sub(_mend, text))
    return text.replace("\u00ad", "")


def _mend(match: re.Match[str]) -> str:
    first, hyphen, second = match.groups()
    if hyphen == "\u00ad":
        return first + second
    if not first or second in ("and", "or"):
        return match[0]
    compound = first.lower() in _COMPOUND_STARTS or second in _COMPOUND_ENDS
    plain = first.isalpha() and second.isalpha() and second.islower()
    return first + second if plain and not compound else first + hyphen + second

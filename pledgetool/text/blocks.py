"""Headings, list items and paragraphs: the pieces of a document that no sentence crosses."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

GLYPHS = "•◦▪▫■□●‣⁃►▶▸➢➤❖◆✓✔\uf0b7\uf0a7\uf0d8\uf0fc\uf076"
BULLET = re.compile(
    rf"\s*(?:[{GLYPHS}]\s*|(?:[-–—*+·○>»]|\(?(?:\d{{1,2}}|[a-z]|[ivx]{{2,4}})\)|\d{{1,2}}\.|[a-z]\.)\s+)"
)
SENTENCE_END = re.compile(r"[.!?…。！？][\"'’”)\]]*\s*$")
# No sentence or heading ends like this.
UNFINISHED = re.compile(
    r"(?:[,&\u00ad]|\w[-‐]|\b(?:the|a|an|of|to|and|or|in|on|for|with|by|from|that|our|their|its"
    r"|at|as|is|are|will|be|than|including|Mr\.|Mrs\.|Ms\.|Dr\.))\s*$"
)
_PLAIN_END = re.compile(r"\b[a-z]{5,}[.!?]\s*$")
_RULE = re.compile(r"\s*([-=_*])(?: ?\1){2,}\s*$")
_HASHES = re.compile(r"#{1,6} +")
HEADING_WORDS = 14
PARAGRAPH_LINES = 200


@dataclass(frozen=True, slots=True)
class Block:
    """A reader of documents gives each block as a record: `{"text": Block(...)}`."""

    text: str
    """It may be wrapped over several lines, and may start with its bullet."""
    unit: Literal["heading", "bullet", "sentence"] = "sentence"
    start: int | None = None
    """Its offset in the file's text. Without one, blocks count as joined by blank lines."""
    pages: tuple[tuple[int, int], ...] = ()
    """For each page that it touches, the offset in `text` and the page's number."""
    depth: int = 0
    """How far a list item is nested or indented. Only the order of the values matters."""


def text_blocks(lines: Iterable[str]) -> Iterator[Block]:
    """Finds the blocks of plain text, from its lines with their ends."""
    paragraph: list[str] = []
    start = offset = 0
    wrapping = _Wrapping()
    for line in lines:
        offset += len(line)
        blank = line.isspace() or _RULE.match(line)
        if not blank:
            if paragraph:
                wrapping.observe(paragraph[-1], line)
            paragraph.append(line)
        # Where lines are not wrapped, a pipe need not wait for the end of the paragraph.
        settled = not wrapping.width or len(paragraph) > PARAGRAPH_LINES
        if (
            blank
            or (settled and _PLAIN_END.search(line[-40:]))
            or len(paragraph) > 5 * PARAGRAPH_LINES
        ):
            yield from _paragraph_blocks(paragraph, start, wrapping)
            paragraph, start = [], offset
    yield from _paragraph_blocks(paragraph, start, wrapping)


class _Wrapping:
    """Learns the width at which a text is wrapped, from lines that plainly run on."""

    def __init__(self) -> None:
        self.width = 0.0

    def observe(self, line: str, following: str) -> None:
        if following.lstrip()[:1].islower() and not BULLET.match(following):
            length = len(line.rstrip())
            if 20 < length < 200:
                self.width += (length - self.width) * (0.2 if self.width else 1)

    def runs_on(self, line: str, following: str) -> bool:
        line, words = line.rstrip(), following.split(None, 1)
        full = 0 < 0.9 * self.width < len(line) + len(words[0]) < 1.5 * self.width + 20
        unfinished = UNFINISHED.search(line[-12:])
        if marker := BULLET.match(following):
            # A wrapped line can start with a dash, or with a number that ends a sentence.
            doubtful = marker[0].strip()[0] in "–—0123456789" and not BULLET.match(line)
            return doubtful and full and line[-1] not in ".:;!?"
        if _HASHES.match(line) or _HASHES.match(following):
            return False
        if line.endswith((":", ";", "; and", "; or")):
            return full
        return bool(full or unfinished or words[0][0].islower())


def _paragraph_blocks(lines: list[str], start: int, wrapping: _Wrapping) -> Iterator[Block]:
    first = 0
    for index, line in enumerate(lines, 1):
        if index == len(lines) or not wrapping.runs_on(line, lines[index]):
            text = "".join(lines[first:index])
            yield _classify(text, start)
            first, start = index, start + len(text)


def _classify(text: str, start: int) -> Block:
    if hashes := _HASHES.match(text):
        return Block(text[hashes.end() :], "heading", start + hashes.end())
    if BULLET.match(text):
        return Block(text, "bullet", start, depth=len(text) - len(text.lstrip()))
    return Block(text, "heading" if looks_like_heading(text) else "sentence", start)


def looks_like_heading(text: str) -> bool:
    text = text.strip()
    return (
        len(text) < 120
        and not text[:1].islower()
        and not text.endswith((":", ";", ","))
        and not SENTENCE_END.search(text)
        and len(text.split()) <= HEADING_WORDS
        and not re.search(rf"[{GLYPHS}]|\w{{4}}[.!?] |\b(?:will|shall)\b", text)
    )

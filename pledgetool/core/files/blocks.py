"""Headings, list items and paragraphs: the pieces of a document that no sentence crosses."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Literal

GLYPHS = "•◦▪▫■□●‣⁃►▶▸➢➤➔❖❱❯◆♦✓✔✅☑\uf0b7\uf0a7\uf0d8\uf0fc\uf076\uf0a8"
_NUMBERING = r"\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\)|(?:\d{1,2}|[a-z]|[ivx]{2,4})\.|\d\d?(?:\.\d\d?){2}"
BULLET = re.compile(
    rf"\s*+(?:[{GLYPHS}・]+\s*|(?:[-–—*+·○>»›→]|--|{_NUMBERING})\s+|o(?:\t|\s+(?=[A-Z])))"
)
_SENTENCE_END = re.compile(r"[.!?…。！？][\"'’”)\]]*$")
# No sentence or heading ends like this.
_UNFINISHED = re.compile(
    r"(?:[,&\u00ad]|\w[-‐]|\b(?:the|a|an|of|to|and|or|in|on|for|with|by|from|that|our|their|its"
    r"|at|as|is|are|will|be|than|including|Mr\.|Mrs\.|Ms\.|Dr\.|e\.g\.|i\.e\.))$"
)
_NO_HEADING = re.compile(rf"[{GLYPHS}]|\w{{4}}[.!?] |\b(?:will|shall)\b|^\W*$")
HEADING_WORDS = 14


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

    @property
    def has_bullet(self) -> bool:
        return bool(BULLET.match(self.text))

    @property
    def ends_sentence(self) -> bool:
        tail = self.text.rstrip()[-12:]
        return bool(_SENTENCE_END.search(tail)) and not _UNFINISHED.search(tail)

    def runs_into(self, line: str) -> bool:
        """Whether the words alone show that this line goes on with the block's last sentence."""
        tail = self.text.rstrip()[-12:]
        if BULLET.match(line) or tail.endswith((":", ";", "; and", "; or")) or self.ends_sentence:
            return False
        return line.lstrip()[:1].islower() or bool(_UNFINISHED.search(tail))

    def by_look(self) -> Block:
        """The block as a bullet or a heading, if it reads like one."""
        text = self.text.strip()
        if self.has_bullet:
            return replace(self, unit="bullet", depth=len(self.text) - len(self.text.lstrip()))
        heading = (
            len(text) < 120
            and not text[:1].islower()
            and not text.endswith((":", ";", ","))
            and not self.ends_sentence
            and len(text.split()) <= HEADING_WORDS
            and not _NO_HEADING.search(text)
        )
        return replace(self, unit="heading") if heading else self

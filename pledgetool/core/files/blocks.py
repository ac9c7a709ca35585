"""Headings, list items and paragraphs: the pieces of a document that no sentence crosses."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal

Unit = Literal["heading", "bullet", "sentence", "contents", "running_head", "footnote", "table"]

GLYPHS = "•◦▪▫■□●‣⁃►▶▸➢➤➔❖❱❯◆♦✓✔✅☑\uf0b7\uf0a7\uf0d8\uf0fc\uf076\uf0a8"
CIRCLED = "①-⑳❶-❿➀-➓㉑-㉟"
_COUNT = r"(?:\d{1,3}|[a-z]|[ivx]{2,4})"
_NUMBERING = rf"\(?{_COUNT}\)|{_COUNT}\.(?! ?[^\W\d]\.)-?|\d\d?(?:\.\d\d?){{2}}\.?|\d\d?\.\d\d?\."
# Full-width marks need no space after them.
_WIDE_MARK = (
    rf"[{GLYPHS}・･◎◇★☆▼▷]+|[{CIRCLED}]|[○〇◯](?![○〇◯])|（\d\d?）|\d\d?(?:）|．(?!\d))"
    r"|(?:\(\d\d?\)|\d\d?[.)])(?=[^\x00-\u2fff０-９])"
)
# Wingdings and other symbol fonts reach plain text as private-use characters.
_SPACED_MARK = rf"[-–—−*+·>»›→\uf021-\uf0ff]|--|{_NUMBERING}"
BULLET = re.compile(rf"\s*+(?:(?:{_WIDE_MARK})\s*|(?:{_SPACED_MARK})\s+|[oο](?:\t|\s+(?=[A-Z])))")


@dataclass(frozen=True, slots=True)
class Block:
    """A reader of documents gives each block as a record: `{"text": Block(...)}`."""

    text: str
    """It may be wrapped over several lines, and may start with its bullet."""
    unit: Unit = "sentence"
    start: int | None = None
    """Its offset in the file's text. Without one, blocks count as joined by blank lines."""
    pages: tuple[tuple[int, int], ...] = ()
    """For each page that it touches, the offset in `text` and the page's place in the file."""
    depth: int = 0
    """How far a list item is nested or indented. Only the order of the values matters.

    A heading has one if it stands inside a list, and only groups the items.
    """
    printed_pages: tuple[str | None, ...] = ()
    """The number printed on each of those pages."""

    @property
    def has_bullet(self) -> bool:
        return bool(BULLET.match(self.text))

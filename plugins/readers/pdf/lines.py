"""The lines of a page, each with its place and type."""

from __future__ import annotations

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pypdfium2.raw as pdfium

from pledgetool.plugin import Block

LARGER = 1.12
"""Type that is this much larger is another size."""
GAP = 0.9
"""A space this wide, in ems, may be the gutter between two columns."""
_LINE = re.compile("[^\r\n\ufffe\x02]+[\ufffe\x02]?")
_WORD = re.compile(r"[^\s\x00\x01\x03-\x1f]+")
_NOTE_MARK = re.compile(r"(?<=[^\W\d]{3}|..[.,;:)’”])\d{1,3}(?=[.,;:]?$)")
_LEADER = re.compile(r" ?(?:[._·\ufffd] ?){5,}")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_SYMBOL_FONT = re.compile(b"ding|symbol", re.IGNORECASE)


@dataclass(slots=True)
class Line:
    """Coordinates are in points, turned so that the text is upright, with y running down."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    fonts: tuple[bytes, bytes]
    """The fonts of its first and last words."""
    turn: int
    """Quarter turns of the text."""
    margin: float
    """The distance to the top or bottom edge, as a share of the page's height."""
    index: int
    """Its place in the order that the file draws in."""
    page: int = 0
    column: tuple[float, float] = (0, 0)
    """The left and right of the column that it is in."""

    @property
    def top(self) -> float:
        return self.baseline - 0.7 * self.size

    @property
    def bottom(self) -> float:
        return self.baseline + 0.1 * self.size


def page_lines(page: Any, textpage: Any) -> list[Line]:
    glyphs = _Glyphs(textpage, page.get_bbox())
    lines: dict[object, Line] = {}
    for row in _LINE.finditer(glyphs.text):
        for line in glyphs.lines(list(_WORD.finditer(glyphs.text, *row.span()))):
            # Shadows and outlines draw the same words twice.
            lines.setdefault((line.text, line.left // 4, line.baseline // 4), line)
    return list(lines.values())


class _Glyphs:
    """Asks PDFium about the characters of a page, by their index in its text."""

    def __init__(self, textpage: Any, bounds: tuple[float, float, float, float]) -> None:
        self.page, self.bounds = textpage.raw, bounds
        self.text: str = textpage.get_text_range()
        count = textpage.count_chars()
        if len(self.text) != count:
            codes = (pdfium.FPDFText_GetUnicode(self.page, index) for index in range(count))
            self.text = "".join(chr(code) if code < 0x110000 else " " for code in codes)
        self.box, self.matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self.x, self.y = ctypes.c_double(), ctypes.c_double()
        self.name = ctypes.create_string_buffer(256)

    def lines(self, words: list[re.Match[str]]) -> Iterator[Line]:
        """One line of the file, cut wherever it leaps a gap."""
        if not words:
            return
        size = self.size(words[len(words) // 2].end() - 1)
        turn = round(math.atan2(self.matrix.b, self.matrix.a) / (math.pi / 2)) % 4
        first, left, right = 0, 0.0, 0.0
        for number, word in enumerate(words):
            start, end = self.span(word.start(), turn)[0], self.span(word.end() - 1, turn)[1]
            leap = number and not -2 * size < start - right < GAP * size
            if leap and not (
                number - first == 1 and self.is_bullet(words[first]) and start > right
            ):
                yield from self.line(words[first:number], left, right, turn)
                first = number
            left, right = start if number == first else left, end
        yield from self.line(words[first:], left, right, turn)

    def line(
        self, words: list[re.Match[str]], left: float, right: float, turn: int
    ) -> Iterator[Line]:
        middle = max(words, key=lambda word: len(word[0]))
        index = middle.start() + (len(middle[0]) > 1)
        size = self.size(index)
        pdfium.FPDFText_GetCharOrigin(self.page, index, self.x, self.y)
        x, y = self.x.value, self.y.value
        page_left, page_bottom, page_right, page_top = self.bounds
        if not (page_left <= x <= page_right and page_bottom <= y <= page_top and size > 0):
            return  # Cropped away.
        below_top, height = (
            (x - page_left, page_right - page_left)
            if turn % 2
            else (page_top - y, page_top - page_bottom)
        )
        baseline = height - below_top if turn > 1 else below_top
        texts = [self.without_note_mark(word, size) for word in words]
        if self.is_symbol(words[0]):
            texts[0] = "•"
        opening = words[len(words) > 1 and self.is_bullet(words[0])]
        fonts = self.font(opening.start()), self.font(words[-1].start())
        margin = min(baseline, height - baseline) / (height or 1)
        yield Line(
            _clean(" ".join(texts)),
            left,
            max(left, right),
            baseline,
            size,
            fonts,
            turn,
            margin,
            index,
        )

    def span(self, index: int, turn: int) -> tuple[float, float]:
        box = self.box
        pdfium.FPDFText_GetLooseCharBox(self.page, index, box)
        low, high = (box.bottom, box.top) if turn % 2 else (box.left, box.right)
        return (-high, -low) if turn > 1 else (low, high)

    def size(self, index: int) -> float:
        pdfium.FPDFText_GetMatrix(self.page, index, self.matrix)
        scale = math.hypot(self.matrix.c, self.matrix.d)
        return round(abs(float(pdfium.FPDFText_GetFontSize(self.page, index))) * scale, 1)

    def font(self, index: int) -> bytes:
        pdfium.FPDFText_GetFontInfo(self.page, index, self.name, len(self.name), None)
        return self.name.value.rpartition(b"+")[2]

    def is_symbol(self, word: re.Match[str]) -> bool:
        """A lone character of a picture font is a bullet, whatever letter it is stored as."""
        return len(word[0]) == 1 and bool(_SYMBOL_FONT.search(self.font(word.start())))

    def is_bullet(self, word: re.Match[str]) -> bool:
        return len(word[0]) < 6 and (Block(f"{word[0]} ").has_bullet or self.is_symbol(word))

    def without_note_mark(self, word: re.Match[str], size: float) -> str:
        text = word[0]
        mark = None if text.isalpha() else _NOTE_MARK.search(text)
        if mark and self.size(word.start() + mark.start()) < 0.8 * size:
            return text[: mark.start()] + text[mark.end() :]
        return text


def _clean(text: str) -> str:
    text = _LEADER.sub(" ", text)
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
    return text.replace("\ufffe", "-").replace("\x02", "-").replace("\u200b", "")

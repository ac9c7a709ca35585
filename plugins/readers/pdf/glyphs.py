"""Asks PDFium about the characters of a page, by their index in its text."""

from __future__ import annotations

import ctypes
import math
from typing import Any

import pypdfium2.raw as pdfium

from pledgetool.plugin import pdf_page_text


class Glyphs:
    def __init__(self, page: Any, textpage: Any) -> None:
        self.page = textpage.raw
        self.bounds: tuple[float, float, float, float] = page.get_bbox()
        self.text = pdf_page_text(textpage)
        self.box, self.matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self.numbers = [ctypes.c_double() for _ in range(4)]
        self.name = ctypes.create_string_buffer(256)

    def span(self, index: int, turn: int) -> tuple[float, float]:
        """Where the character starts and ends, along its line."""
        box = self.box
        pdfium.FPDFText_GetLooseCharBox(self.page, index, box)
        low, high = (box.bottom, box.top) if turn % 2 else (box.left, box.right)
        return (-high, -low) if turn > 1 else (low, high)

    def ink(self, index: int) -> list[float]:
        """The left, right, bottom and top of what it prints."""
        pdfium.FPDFText_GetCharBox(self.page, index, *self.numbers)
        return [number.value for number in self.numbers]

    def origin(self, index: int) -> tuple[float, float]:
        x, y = self.numbers[:2]
        pdfium.FPDFText_GetCharOrigin(self.page, index, x, y)
        return x.value, y.value

    def size_and_turn(self, index: int) -> tuple[float, int]:
        matrix = self.matrix
        pdfium.FPDFText_GetMatrix(self.page, index, matrix)
        size = abs(pdfium.FPDFText_GetFontSize(self.page, index)) * math.hypot(matrix.c, matrix.d)
        return round(size, 1), round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4

    def font(self, index: int) -> bytes:
        pdfium.FPDFText_GetFontInfo(self.page, index, self.name, 256, None)
        return self.name.value.rpartition(b"+")[2]

    def is_unbroken(self, start: int, end: int, gap: float, most_runs: int) -> bool:
        """Whether level text is drawn in a few runs with no gap between. Cheaper than its words."""
        count = pdfium.FPDFText_CountRects(self.page, start, end - start)
        if count > most_runs:
            return False
        left, top, right, bottom = self.numbers
        reach = None
        for number in range(count if count > 1 else 0):
            pdfium.FPDFText_GetRect(self.page, number, left, top, right, bottom)
            if reach is not None and abs(left.value - reach) > gap:
                return False
            reach = right.value
        return True

    def place(self, x: float, y: float, turn: int) -> tuple[float, float] | None:
        """A point's distance from the top for text so turned, in points and as a share."""
        left, bottom, right, top = self.bounds
        if not (left <= x <= right and bottom <= y <= top):
            return None  # Cropped away.
        below, height = (x - left, right - left) if turn % 2 else (top - y, top - bottom)
        baseline = height - below if turn > 1 else below
        return baseline, baseline / (height or 1)

"""Finds bullets that are drawings or pictures rather than characters."""

from __future__ import annotations

import ctypes
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as pdfium

from pledgetool.plugin import Block

from .lines import Line

MOST_OBJECTS = 5000
"""A page that has more is a map or a chart."""
LARGEST = 30
"""In points."""

Box = tuple[float, float, float, float]


def add_drawn_bullets(page: Any, lines: list[Line]) -> None:
    """Gives a bullet character to each line that has a small mark just before it."""
    if not lines:
        return
    level = sorted((line for line in lines if line.turn == 0), key=lambda line: line.baseline)
    baselines = [line.baseline for line in level]
    page_top = page.get_bbox()[3]
    for left, bottom, right, top in _small_drawings(page.raw):
        middle = page_top - (top + bottom) / 2
        near = level[bisect_left(baselines, middle - 3) : bisect_left(baselines, middle + LARGEST)]
        abreast = [line for line in near if line.baseline - middle < 0.85 * line.size]
        if any(line.left < right - 1 and left < line.right + 3 for line in abreast):
            continue  # It underlines or surrounds other words.
        for line in abreast:
            fits = 0.17 * line.size < right - left < 1.8 * line.size > top - bottom
            if (
                fits
                and -1 < line.left - right < 2.5 * line.size
                and not Block(line.text).has_bullet
            ):
                line.text, line.hang, line.left = f"• {line.text}", line.left, left


def _small_drawings(page: Any) -> Iterator[Box]:
    edges = [ctypes.c_float() for _ in range(4)]
    count = pdfium.FPDFPage_CountObjects(page)
    for index in range(count if count <= MOST_OBJECTS else 0):
        drawing = pdfium.FPDFPage_GetObject(page, index)
        if pdfium.FPDFPageObj_GetType(drawing) != pdfium.FPDF_PAGEOBJ_TEXT:
            pdfium.FPDFPageObj_GetBounds(drawing, *edges)
            left, bottom, right, top = (edge.value for edge in edges)
            if max(right - left, top - bottom) < LARGEST:
                yield left, bottom, right, top

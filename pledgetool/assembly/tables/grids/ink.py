"""What is drawn on a PDF page: its characters and its straight lines, turned upright.

Coordinates are in points, and y grows downwards.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from ctypes import addressof, c_double, c_float, c_int
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

#: A filled shape thinner than this is a line.
THIN = 3.0
#: A page on which this share of the text runs one way is read that way up.
_TURNED_SHARE = 0.9
_RECTANGLE_SEGMENTS = 5
#: In quarter turns, the most that an italic letter leans.
_ITALIC = 0.27

Box = tuple[float, float, float, float]


class Glyph(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float
    x: float
    y: float
    font_size: float
    upright: bool
    after_space: bool


class Line(NamedTuple):
    """A horizontal line at a y, or a vertical one at an x."""

    at: float
    start: float
    end: float


class Ink(NamedTuple):
    glyphs: list[Glyph]
    across: list[Line]
    down: list[Line]


class _Character(NamedTuple):
    letter: str
    box: Box
    angle: float
    """In quarter turns, clockwise."""
    spaced: bool
    owner: int
    """The address of the object that draws it."""
    font_size: float

    @property
    def turn(self) -> int:
        return round(self.angle) % 4

    @property
    def is_slanted(self) -> bool:
        return abs(self.angle - round(self.angle)) > _ITALIC


def page_ink(page: Any, text: Any) -> Ink:
    characters = list(_characters(text.raw))
    turns = Counter(each.turn for each in characters)
    turn, times = turns.most_common(1)[0] if turns else (0, 0)
    if times < _TURNED_SHARE * len(characters):
        turn = -page.get_rotation() // 90 % 4
    count, top_level = pdfium.FPDFPage_CountObjects(page), PdfMatrix()
    objects = list(_drawn((pdfium.FPDFPage_GetObject(page, n) for n in range(count)), top_level))
    ranks = {_address(shape): rank for rank, (shape, _, _) in enumerate(objects)}
    # PDFium sorts each line from the left, which loses the order of vertical columns.
    characters.sort(key=lambda each: ranks.get(each.owner, 0))
    in_forms = {
        _address(shape): (shape, outer) for shape, _, outer in objects if outer is not top_level
    }
    ink = Ink([], [], [])
    for each in characters:
        box = _placed(each.box, *in_forms[each.owner]) if each.owner in in_forms else each.box
        left, top, right, bottom = box = _upright(box, turn)
        x, y = (left + right) / 2, (top + bottom) / 2
        ink.glyphs.append(
            Glyph(each.letter, *box, x, y, each.font_size, each.turn == turn, each.spaced)
        )
    _stand_up(ink.glyphs, [n for n, each in enumerate(characters) if each.is_slanted])
    boxes = [_upright(box, turn) for box in _strokes(objects)]
    if not any(min(right - left, bottom - top) < THIN for left, top, right, bottom in boxes):
        boxes = [edge for box in boxes for edge in _edges(box)]  # Only shading shows the cells.
    for left, top, right, bottom in boxes:
        if bottom - top < THIN:
            ink.across.append(Line((top + bottom) / 2, left, right))
        if right - left < THIN:  # A dot may be part of a line in either direction.
            ink.down.append(Line((left + right) / 2, top, bottom))
    return ink


def _placed(box: Box, shape: Any, outer: Any) -> Box:
    """PDFium leaves a form's matrix out of the box of a character that has replacement text."""
    bounds = c_float(), c_float(), c_float(), c_float()
    pdfium.FPDFPageObj_GetBounds(shape, *bounds)
    left, low, right, high = outer.on_rect(*(each.value for each in bounds))
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return box if left <= x <= right and low <= y <= high else outer.on_rect(*box)


def _stand_up(glyphs: list[Glyph], slanted: list[int]) -> None:
    """A slanted name leans over its neighbours' columns. It belongs where its foot is."""
    words: list[list[int]] = []
    for n in slanted:
        last, glyph = glyphs[n - 1], glyphs[n]
        step = glyph.x - last.x, glyph.y - last.y
        goes_on = step[0] > 0 and math.hypot(*step) < 2.5 * (glyph.bottom - glyph.top)
        if words and words[-1][-1] == n - 1 and (goes_on or glyph.after_space):
            first = glyphs[words[-1][0]]
            if len(words[-1]) == 1 or step[1] * (last.y - first.y) > 0:
                words[-1].append(n)
                continue
        words.append([n])
    for word in words:
        foot = max((glyphs[n] for n in word), key=lambda each: each.y)
        for n in word:
            glyphs[n] = foot._replace(text=glyphs[n].text, upright=False)


def _edges(box: Box) -> list[Box]:
    left, top, right, bottom = box
    return [(x, top, x, bottom) for x in (left, right)] + [
        (left, y, right, y) for y in (top, bottom)
    ]


def _address(shape: Any) -> int:
    return addressof(shape.contents) if shape else 0


def _upright(box: Box, turn: int) -> Box:
    """From PDF's own axes, on which the text runs `turn` quarters clockwise."""
    left, low, right, high = box
    for _ in range(turn):
        left, low, right, high = -high, left, -low, right
    return left, -high, right, -low


def _characters(text: Any) -> Iterator[_Character]:
    left, right, low, high = c_double(), c_double(), c_double(), c_double()
    spaced, first_half = False, 0
    for index in range(pdfium.FPDFText_CountChars(text)):
        code = pdfium.FPDFText_GetUnicode(text, index)
        if 0xD800 <= code < 0xDC00:
            first_half = code
            continue
        if 0xDC00 <= code < 0xE000:
            code = 0x10000 + (first_half % 0x400 << 10) + code % 0x400
        # PDFium marks a hyphen at a line's end with 2.
        letter = "-" if code == 2 else chr(code) if 0 < code <= 0x10FFFF else "\ufffd"
        if letter.isspace():
            spaced = spaced or (letter == " " and not pdfium.FPDFText_IsGenerated(text, index))
            continue
        pdfium.FPDFText_GetCharBox(text, index, left, right, low, high)
        angle = pdfium.FPDFText_GetCharAngle(text, index) / (math.pi / 2)
        box = left.value, low.value, right.value, high.value
        owner = _address(pdfium.FPDFText_GetTextObject(text, index))
        yield _Character(
            letter, box, angle, spaced, owner, pdfium.FPDFText_GetFontSize(text, index)
        )
        spaced = False


def _drawn(objects: Iterable[Any], outer: Any) -> Iterator[tuple[Any, int, Any]]:
    """Each object, also inside forms, with its type and the matrix of what holds it."""
    for shape in objects:
        kind = pdfium.FPDFPageObj_GetType(shape)
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            count = pdfium.FPDFFormObj_CountObjects(shape)
            inner = (pdfium.FPDFFormObj_GetObject(shape, n) for n in range(count))
            yield from _drawn(inner, _matrix(shape).multiply(outer))
        else:
            yield shape, kind, outer


def _strokes(objects: Iterable[tuple[Any, int, Any]]) -> Iterator[Box]:
    """The box of each piece of each path, of which the thin ones are lines."""
    bounds = c_float(), c_float(), c_float(), c_float()
    for shape, kind, outer in objects:
        if kind == pdfium.FPDF_PAGEOBJ_PATH:
            filled, stroked = c_int(), c_int()
            pdfium.FPDFPath_GetDrawMode(shape, filled, stroked)
            if stroked.value or pdfium.FPDFPath_CountSegments(shape) > _RECTANGLE_SEGMENTS:
                yield from _pieces(shape, _matrix(shape).multiply(outer), bool(stroked.value))
            elif filled.value and pdfium.FPDFPageObj_GetBounds(shape, *bounds):
                yield outer.on_rect(*(each.value for each in bounds))


def _pieces(path: Any, matrix: Any, stroked: bool) -> Iterator[Box]:
    """A stroked path's straight segments, or a filled one's separate shapes."""
    x, y = c_float(), c_float()
    shapes: list[list[tuple[float, float]]] = []
    for index in range(pdfium.FPDFPath_CountSegments(path)):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        point = matrix.on_point(x.value, y.value)
        kind = pdfium.FPDFPathSegment_GetType(segment)
        if kind == pdfium.FPDF_SEGMENT_MOVETO or not shapes:
            shapes.append([])
        elif stroked and kind == pdfium.FPDF_SEGMENT_LINETO:
            yield _around([shapes[-1][-1], point])
        shapes[-1].append(point)
        if stroked and pdfium.FPDFPathSegment_GetClose(segment):
            yield _around([point, shapes[-1][0]])
    if not stroked:
        yield from map(_around, shapes)


def _around(points: list[tuple[float, float]]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _matrix(shape: Any) -> Any:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(shape, matrix)
    return PdfMatrix.from_raw(matrix)

"""The ruled tables of a PDF file, and the text around them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any
from unicodedata import normalize

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.tables.cells import meaning
from pledgetool.assembly.tables.grids.frames import Frame, Position, frames
from pledgetool.assembly.tables.grids.grid import Grid, Merged, Part
from pledgetool.assembly.tables.grids.ink import Glyph, Ink, page_ink
from pledgetool.assembly.tables.grids.lettering import cell_text, line_text, lines_of
from pledgetool.assembly.tables.grids.unruled import completed, separate, with_header
from pledgetool.core.files.pdf import map_pdf_pages
from pledgetool.core.files.sources import Source

_RADICALS = range(0x2E80, 0x2FE0)
_VERTICAL_FORMS = range(0xFE10, 0xFE50)
_MOST_LINES = 2_000


def pdf_parts(source: Source, pack: Pack) -> Iterator[Part]:
    # Fonts map some glyphs to a look-alike of the character that was typed.
    typed: dict[int, Any] = {code: normalize("NFKC", chr(code)) for code in _VERTICAL_FORMS}
    typed |= {code: pack.alphabet.fold(chr(code)) for code in _RADICALS}
    for number, ink in enumerate(map_pdf_pages(source, page_ink, Ink([], [], [])), 1):
        glyphs = [
            each._replace(text=typed[ord(each.text)]) if ord(each.text) in typed else each
            for each in ink.glyphs
        ]
        found = frames(ink.across, ink.down)
        if any(len(each.xs) + len(each.ys) > _MOST_LINES for each in found):
            raise source.error(f"page {number}", f"is over the limit of {_MOST_LINES:,} lines")
        row = 0
        for part in _page_parts(glyphs, found, pack):
            if isinstance(part, Grid):
                part.places = [f"page {number}, row {row + n + 1}" for n in range(len(part.rows))]
                row += len(part.rows)
            yield part


def _page_parts(glyphs: Sequence[Glyph], found: Sequence[Frame], pack: Pack) -> list[Part]:
    placed: list[tuple[float, Part]] = []
    is_sign = partial(_is_sign, pack=pack)
    found = [each for frame in found for each in separate(frame, glyphs, is_sign)]
    for frame in sorted(found, key=lambda each: each.area):
        frame = with_header(frame, glyphs)
        inside = [each for each in glyphs if frame.holds(each)]
        if inside and len(frame.xs) > 1 and (len(frame.xs) > 2 or len(frame.ys) > 2):
            frame = completed(frame, inside, is_sign)
        if len(frame.xs) > 2:
            glyphs = [each for each in glyphs if not frame.holds(each)]
            placed.append((frame.ys[0], _grid(frame, inside)))
    placed += [(line[0].y, line_text(line)) for line in lines_of(glyphs)]
    return [part for _, part in sorted(placed, key=lambda each: each[0])]


def _is_sign(letter: str, pack: Pack) -> bool:
    return meaning("mark-letter", letter, pack) is not None


def _grid(frame: Frame, glyphs: Sequence[Glyph]) -> Grid:
    cells = frame.cells
    held: dict[Position, list[Glyph]] = defaultdict(list)
    for glyph in glyphs:
        held[cells[frame.position(glyph)]].append(glyph)
    texts = {
        cell: Merged(cell_text(held[cell])) if size > 1 else cell_text(held[cell])
        for cell, size in Counter(cells.values()).items()
    }
    columns = range(len(frame.xs) - 1)
    rows = [
        [texts[cells[row, column]] for column in columns]
        for row in range(len(frame.ys) - 1)
        # A line that only crosses other cells starts no row.
        if any(cells[row, n][0] == row and texts[cells[row, n]] for n in columns)
    ]
    return Grid(rows, [], drawn=True)

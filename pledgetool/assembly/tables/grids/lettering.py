"""Puts the characters of a cell, or of the page around the tables, in reading order."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from pledgetool.assembly.tables.grids.ink import Glyph

#: In widths of a character, the gap that parts two words.
_WORD_GAP = 0.9
_RUBY_SIZE = 0.62
_LONGEST_NAME = 12


def size_of(glyphs: Sequence[Glyph]) -> float:
    return max(max(each.right - each.left, each.bottom - each.top) for each in glyphs)


def cell_text(glyphs: Sequence[Glyph]) -> str:
    if len(glyphs) < 2:
        return "".join(each.text for each in glyphs)
    glyphs = _without_ruby(glyphs)
    size = size_of(glyphs)
    steps = [(b.x - a.x, b.y - a.y) for a, b in pairwise(glyphs)]
    downwards = sum(abs(across) < size / 2 < down for across, down in steps)
    along = sum(abs(down) < size / 2 and across > 0 for across, down in steps)
    if along and downwards <= along and 2 * sum(each.upright for each in glyphs) >= len(glyphs):
        return "\n".join(line_text(line) for line in lines_of(glyphs))
    # Vertical columns follow each other in either direction, so only the file's order tells.
    breaks = ["\n" if abs(b.x - a.x) > size * 0.7 else "" for a, b in pairwise(glyphs)]
    return "".join(gap + each.text for gap, each in zip(["", *breaks], glyphs, strict=True))


def _without_ruby(glyphs: Sequence[Glyph]) -> Sequence[Glyph]:
    """Tiny letters beside a name spell out its reading."""
    tiny = max(each.font_size for each in glyphs) * _RUBY_SIZE
    kept = [each for each in glyphs if each.font_size >= tiny or not each.text.isalpha()]
    return kept if len(kept) <= _LONGEST_NAME else glyphs


def lines_of(glyphs: Sequence[Glyph]) -> list[list[Glyph]]:
    """From the top, each from the left. The tallest characters say where the lines are."""
    lines: list[list[Glyph]] = []
    for glyph in sorted(glyphs, key=lambda each: each.top - each.bottom):
        for line in lines:
            slack = (line[0].bottom - line[0].top) / 8
            if line[0].top - slack <= glyph.y <= line[0].bottom + slack:
                line.append(glyph)
                break
        else:
            lines.append([glyph])
    lines.sort(key=lambda line: line[0].y)
    return [sorted(line, key=lambda each: each.x) for line in lines]


def line_text(line: Sequence[Glyph]) -> str:
    text, gap = line[0].text, size_of(line) * _WORD_GAP
    for before, glyph in pairwise(line):
        typed = glyph.after_space and before.text.isascii() and glyph.text.isascii()
        text += " " * (typed or glyph.left - before.right > gap) + glyph.text
    return text

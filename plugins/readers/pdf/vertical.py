"""Finds text that is set from top to bottom, as Japanese may be."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from .glyphs import Glyphs
from .lines import Line, is_wide

DOWNWARD = 3
"""The turn of such text: its lines run down, and follow each other from right to left."""
SAMPLE = 40


def take_vertical_lines(glyphs: Glyphs) -> list[Line]:
    """The page's vertical lines, whose characters are taken out of `glyphs.text`."""
    if max(glyphs.text, default="") < "\u3000" or not _has_vertical_text(glyphs):
        return []
    lines: list[Line] = []
    rest = list(glyphs.text)
    follows = False
    for run in _runs(glyphs):
        size = median(glyphs.size_and_turn(index)[0] for index in run[:5])
        top, bottom = glyphs.ink(run[0])[3], glyphs.ink(run[-1])[2]
        alone = len(run) == 1 and follows and is_wide(rest[run[0]])
        follows = size > 0 and len(run) > 1 and top - bottom > 1.1 * size
        if (follows or alone) and (line := _line(glyphs, run, size)):
            lines.append(line)
            rest[run[0] : run[-1] + 1] = "\n" * (run[-1] + 1 - run[0])
    glyphs.text = "".join(rest)
    return lines


def _has_vertical_text(glyphs: Glyphs) -> bool:
    wide = [index for index, character in enumerate(glyphs.text) if is_wide(character)]
    pairs = list(pairwise(wide))[:: len(wide) // SAMPLE + 1]
    steps = [(glyphs.origin(one), glyphs.origin(other)) for one, other in pairs]
    downward = sum(abs(x - next_x) < 0.3 * (y - next_y) for (x, y), (next_x, next_y) in steps)
    return downward > max(2, 0.15 * len(steps))


def _runs(glyphs: Glyphs) -> Iterator[list[int]]:
    """Characters that stand one under the other. Two digits may share a place."""
    run: list[int] = []
    axis = last = 0.0
    for index, character in enumerate(glyphs.text):
        if character.isspace():
            continue
        left, right, bottom, top = glyphs.ink(index)
        size = glyphs.size_and_turn(index)[0]
        x, y = (left + right) / 2, (top + bottom) / 2
        step = last - y
        below = (0.25 * size if is_wide(character) else -0.4 * size) < step < 2.3 * size
        if run and not (below and abs(x - axis) < 0.7 * size):
            yield run
            run = []
        axis = axis + (x - axis) / (len(run) + 1)
        last = y
        run.append(index)
    if run:
        yield run


def _line(glyphs: Glyphs, run: list[int], size: float) -> Line | None:
    inks = [glyphs.ink(index) for index in (*run[:6], run[-1])]
    x = median((left + right) / 2 for left, right, _, _ in inks)
    if not (place := glyphs.place(x - 0.3 * size, inks[0][3], DOWNWARD)):
        return None
    text = glyphs.text[run[0]]
    for before, index in pairwise(run):
        if glyphs.text[index].isdigit() and 0.5 < glyphs.size_and_turn(index)[0] / size < 0.85:
            continue  # A footnote's mark.
        words = glyphs.text[before].isascii() and glyphs.text[index].isascii()
        spaced = glyphs.origin(before)[1] - glyphs.origin(index)[1] > 1.8 * size
        text += " " * (spaced or (words and glyphs.text[index - 1] == " ")) + glyphs.text[index]
    top, bottom = ((ink[2] + ink[3]) / 2 for ink in (inks[0], inks[-1]))
    fonts = glyphs.font(run[0]), glyphs.font(run[-1])
    left, right = -top - size / 2, -bottom + size / 2
    return Line(text, left, right, place[0], size, fonts, DOWNWARD, place[1], run[0])

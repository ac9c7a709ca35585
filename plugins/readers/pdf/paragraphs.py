"""Joins lines, in reading order, into headings, bullets and paragraphs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from pledgetool.plugin import Block, Hyphens

from .lines import LARGER, Line

INTERRUPTIONS = 20
"""How many captions, notes or pull quotes can stand between the halves of a sentence."""

Paragraph = list[Line]


def to_blocks(lines: list[Line]) -> Iterator[Block]:
    lines = [line for line in lines if line.text.strip()]
    if not lines:
        return
    layout = _Layout(lines)
    hyphens = Hyphens()
    hyphens.learn("\n".join(line.text for line in lines))
    list_indent = None
    for paragraph in layout.paragraphs(lines):
        text, pages = _text(paragraph, hyphens)
        first = paragraph[0]
        unit = layout.unit(paragraph, Block(text))
        # Some bullets are drawings, and only the indent shows the list.
        indented = list_indent is not None and _indent(first) > list_indent + 0.7 * first.size
        if unit == "sentence" and indented and first.left + first.size < sum(first.column) / 2:
            unit = "bullet"
        elif unit != "bullet" or Block(text).has_bullet:
            list_indent = _indent(first) if unit != "bullet" and text.endswith(":") else None
        yield Block(text, unit, pages=pages, depth=int(_indent(first) / first.size / 1.2 + 0.5))


class _Layout:
    """Knows the document's body type and line spacing."""

    def __init__(self, lines: list[Line]) -> None:
        types: Counter[tuple[float, bytes]] = Counter()
        for line in lines:
            types[line.size, line.fonts[0]] += len(line.text)
        self.size, self.font = types.most_common(1)[0][0]
        pitches = Counter(
            round(_pitch(line, below), 1)
            for line, below in pairwise(lines)
            if line.size == below.size == self.size and below.text[0].islower()
        )
        self.pitch = next((p for p, _ in pitches.most_common() if 0.8 < p < 3), 1.25)

    def paragraphs(self, lines: list[Line]) -> list[Paragraph]:
        found: list[Paragraph] = []
        for line in lines:
            if found and self._continues(found[-1], line):
                found[-1].append(line)
            elif interrupted := self._interrupted(found, line):
                interrupted.append(line)
                # What stood in its way now comes first, so that it can go on.
                found.remove(interrupted)
                found.append(interrupted)
            else:
                found.append([line])
        return found

    def unit(self, paragraph: Paragraph, block: Block) -> Literal["heading", "bullet", "sentence"]:
        large = paragraph[-1].size > LARGER * self.size
        title = large and len(block.text) < 150 and not block.ends_sentence
        if block.has_bullet and not (title and block.text[0].isalnum()):
            return "bullet"
        if title and block.text[-1] != ":":
            return "heading"
        fonts = {font for line in paragraph for font in line.fonts}
        apart = large or block.text.isupper() or self.font not in fonts
        if apart and paragraph[0].size * LARGER > self.size:
            return block.by_look().unit
        return "sentence"

    def _continues(self, paragraph: Paragraph, line: Line) -> bool:
        last = paragraph[-1]
        ending, opening = Block(last.text), Block(line.text)
        if _is_drop_cap(last, line):
            return True
        if not _same_size(last, line):
            return False
        pitch = _pitch(last, line)
        below = (
            last.page == line.page
            and pitch > 0.5
            and line.left < last.right
            and last.left < line.right
        )
        close = below and pitch < 1.15 * max(self.pitch, 1.3)
        full = _is_full(last, line)
        if opening.has_bullet:
            # A wrapped line can start with a dash, or with a number that ends a sentence.
            hanging = Block(paragraph[0].text).has_bullet and line.left < paragraph[0].left + 3
            doubtful = line.text[0] in "-–—0123456789" and last.text[-1] not in ".:;!?"
            return doubtful and close and full and not hanging
        if len(last.text) == 1 and ending.has_bullet:
            return True
        same_font = last.fonts[1] == line.fonts[0]
        if not close:
            leaps = not below and full and same_font and len(last.text) > 25
            fades = not below or full
            return (fades and ending.runs_into(line.text)) or (
                leaps and last.text[-1] not in '.!?:;’”"'
            )
        if ending.ends_sentence or last.text.endswith((":", ";")):
            shifted = abs(line.left - last.left) > 0.5 * line.size and len(paragraph) > 1
            return full and not shifted and (same_font or last.text[-1] != ":")
        if ending.runs_into(line.text):
            return True
        if last.size > LARGER * self.size:
            return same_font
        heading = last.fonts[0] == last.fonts[1] != self.font and len(paragraph) < 3
        if heading and not Block(paragraph[0].text).has_bullet:
            return same_font
        # A box or picture can narrow a column, so the paragraph's own lines count too.
        ragged = len(paragraph) > 1 and last.right - last.left > 0.8 * (
            paragraph[-2].right - last.left
        )
        return full or ragged or line.left > paragraph[0].left + 0.5 * line.size

    def _interrupted(self, found: list[Paragraph], line: Line) -> Paragraph | None:
        """The unfinished paragraph that this line takes up again, after other matter."""
        if line.text[0].islower() and not Block(line.text).has_bullet:
            for paragraph in reversed(found[-INTERRUPTIONS:-1]):
                last = paragraph[-1]
                moved = last.page != line.page or last.column != line.column
                prose = len(paragraph[0].text) > 25 and last.fonts[1] == line.fonts[0]
                unfinished = Block(last.text).runs_into(line.text)
                if moved and prose and unfinished and _same_size(last, line):
                    return paragraph
        return None


def _pitch(line: Line, below: Line) -> float:
    return (below.baseline - line.baseline) / line.size


def _indent(line: Line) -> float:
    return line.left - line.column[0]


def _same_size(one: Line, other: Line) -> bool:
    return max(one.size, other.size) < LARGER * min(one.size, other.size)


def _is_full(line: Line, following: Line) -> bool:
    """Whether the next line's first word was wrapped for lack of room."""
    word = len(following.text.split()[0]) + 1
    needed = word * (following.right - following.left) / len(following.text)
    left, right = line.column
    return line.right + needed > right - 0.15 * (right - left)


def _is_drop_cap(line: Line, following: Line) -> bool:
    return len(line.text) == 1 and line.text.isupper() and line.size > 1.8 * following.size


def _text(paragraph: Paragraph, hyphens: Hyphens) -> tuple[str, tuple[tuple[int, int], ...]]:
    text, pages = paragraph[0].text, [(0, paragraph[0].page)]
    for last, line in pairwise(paragraph):
        head, space, word = text.rpartition(" ")
        joint = "" if _is_drop_cap(last, line) else "\n"
        text = head + space + hyphens.unwrap(word + joint + line.text)
        if line.page != last.page:
            pages.append((max(len(text) - len(line.text), 0), line.page))
    return text, tuple(pages)

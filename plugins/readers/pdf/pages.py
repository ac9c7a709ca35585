"""Makes lines of the characters on a page."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import Any

from pledgetool.plugin import Block, writing_of

from .glyphs import Glyphs
from .lines import Line, is_wide
from .marks import add_drawn_bullets
from .vertical import take_vertical_lines

GAP = 0.9
"""A space this wide, in ems, may be the gutter between two columns."""
LOOSE = 0.6
"""Letters that take more ems than this each have gaps between them somewhere."""
_ROW = re.compile("[^\r\n\x02]+\x02?")
_WORD = re.compile(r"[^\s\x00\x01\x03-\x1f]+")
_CONTROL = re.compile(r"[\s\x00\x01\x03-\x1f]+")
_NUMBER = re.compile(r"\d+(?:,\d+)*")
_LETTER = re.compile(r"[^\W\d_]")
_MEASURE = re.compile(r"(?:\b|\d)[kc]?m$")
_LEADER = re.compile(r"[._·\ufffd…‥・](?: ?[._·\ufffd…‥・]){3,} ?")
# Ligatures, radicals for kanji, and punctuation turned for vertical text.
_PRINTED_FORM = re.compile("[\ufb00-\ufb06\u2e80-\u2fdf\ufe10-\ufe19\ufe30-\ufe48]")
_SYMBOL_FONT = re.compile(b"ding|symbol|awesome|icon", re.IGNORECASE)
_OPENS_PROSE = "&\"'‘“„«([¿¡§$€£¥<=≥≤±#@%©/…「『（【〈《※.,"

Span = tuple[int, int]


def page_lines(page: Any, textpage: Any) -> list[Line]:
    glyphs = Glyphs(page, textpage)
    found = take_vertical_lines(glyphs)
    for row in _ROW.finditer(glyphs.text):
        start = _after_note_mark(glyphs, row.start(), found[-1]) if found else row.start()
        found += _pieces(glyphs, start, row.end())
    lines: dict[object, Line] = {}
    for line in found:
        line.text = _clean(line.text)
        if line.text:  # Shadows and outlines draw the same words twice.
            lines.setdefault((line.text, line.left // 4, line.baseline // 4), line)
    add_drawn_bullets(page, list(lines.values()))
    return list(lines.values())


def _pieces(glyphs: Glyphs, start: int, end: int) -> Iterator[Line]:
    """One line of the file, cut wherever it leaps a gap."""
    words = [word.span() for word in _WORD.finditer(glyphs.text, start, end)]
    if not words:
        return
    start, end = words[0][0], words[-1][1]
    size, turn = glyphs.size_and_turn(words[len(words) // 2][1] - 1)
    left, right = glyphs.span(start, turn)[0], glyphs.span(end - 1, turn)[1]
    tight = turn == 0 and 0 < right - left < LOOSE * size * (end - start)
    if len(words) == 1 or (tight and glyphs.is_unbroken(start, end, GAP * size, len(words))):
        yield from _line(glyphs, words, left, right, turn)
        return
    first = 0
    for number, word in enumerate(words):
        begins, ends = glyphs.span(word[0], turn)[0], glyphs.span(word[1] - 1, turn)[1]
        # A full-width space is part of its line.
        gap = (GAP + 0.5 * (glyphs.text[word[0] - 1] == "\u3000")) * size
        leap = number and not -2 * size < begins - right < gap
        after_bullet = leap and number - first == 1 and _bullet(glyphs, words[first])
        if leap and not (after_bullet and begins > right):
            yield from _line(glyphs, words[first:number], left, right, turn)
            first = number
        left, right = begins if number == first else left, ends
    yield from _line(glyphs, words[first:], left, right, turn)


def _line(
    glyphs: Glyphs, words: list[Span], left: float, right: float, turn: int
) -> Iterator[Line]:
    start, end = max(words, key=lambda word: word[1] - word[0])
    # A digit may be raised, and a first letter enlarged.
    letter = _LETTER.search(glyphs.text, start + 1, end)
    index = letter.start() if letter else start
    size, (x, y) = glyphs.size_and_turn(index)[0], glyphs.origin(index)
    if not (size > 0 and (place := glyphs.place(x, y, turn))):
        return
    bullet = _bullet(glyphs, words[0])
    start, end = words[bool(bullet and words[1:])][0], words[-1][1]
    fonts = glyphs.font(start), glyphs.font(end - 1)
    line = Line("", left, max(left, right), place[0], size, fonts, turn, place[1], index)
    line.half = int(2 * x > glyphs.bounds[0] + glyphs.bounds[2])
    if len(words) > 4 and end - start < 2.3 * len(words) and glyphs.text[start].isalpha():
        text = _without_letter_spacing(glyphs, words[bool(bullet) :], line)
    else:
        text = _without_note_marks(glyphs, start, end, y, line)
    if bullet and words[1:]:
        line.hang, text = glyphs.span(start, turn)[0], f"{bullet} {text}"
    line.text = bullet if bullet and not words[1:] else text
    yield line


def _bullet(glyphs: Glyphs, word: Span) -> str | None:
    """A lone sign or a character of a picture font is a bullet, whatever it is stored as."""
    text = glyphs.text[word[0] : word[1]]
    if len(text) > 7 or (len(text) > 1 and text[-1].isalpha()):
        return None
    if Block(f"{text} ").has_bullet:
        return None if text[-1].isalpha() else text
    if len(text) > 1:
        return None
    is_sign = not text.isalnum() and text not in _OPENS_PROSE and not is_wide(text)
    stands_alone = glyphs.text[word[1] : word[1] + 2].strip() != "" or text not in "!?:;)"
    is_symbol = text == "ο" or _SYMBOL_FONT.search(glyphs.font(word[0]))
    return "•" if (is_sign and stands_alone) or is_symbol else None


def _without_note_marks(glyphs: Glyphs, start: int, end: int, y: float, line: Line) -> str:
    """Raised numbers are the marks of footnotes, except in square and cubic metres."""
    parts = []
    for number in _NUMBER.finditer(glyphs.text, start + 1, end) if line.turn == 0 else ():
        at = number.end()
        while at > number.start() and glyphs.ink(at - 1)[2] > y + 0.2 * line.size:
            at -= 1 + (glyphs.text[at - 2] == ",")
        if start + 1 < at < number.end() and glyphs.text[number.end() : number.end() + 1] != "⁄":
            before, mark = (
                glyphs.text[start:at].rstrip().removesuffix("※"),
                glyphs.text[at : number.end()],
            )
            is_power = mark in ("2", "3") and _MEASURE.search(before)
            parts += [before, "²³"[int(mark) - 2] if is_power else ""]
            start, line.cites_note = number.end(), line.cites_note or not is_power
    return "".join(parts) + glyphs.text[start:end]


def _after_note_mark(glyphs: Glyphs, start: int, before: Line) -> int:
    """PDFium may start a new row at a raised number."""
    if before.turn or not (mark := _NUMBER.match(glyphs.text, start)):
        return start
    left, _, bottom, _ = glyphs.ink(start)
    raised = before.baseline - (glyphs.bounds[3] - bottom)
    if not (0.15 < raised / before.size < 0.7 and abs(left - before.right) < 0.5 * before.size):
        return start
    if mark[0] in ("2", "3") and _MEASURE.search(before.text):
        before.text += "²³"[int(mark[0]) - 2]
    else:
        before.cites_note = True
    before.right = glyphs.span(mark.end() - 1, 0)[1]
    return mark.end()


def _without_letter_spacing(glyphs: Glyphs, words: list[Span], line: Line) -> str:
    texts = [glyphs.text[start:end] for start, end in words]
    gaps = [
        glyphs.span(after[0], line.turn)[0] - glyphs.span(before[1] - 1, line.turn)[1]
        for before, after in pairwise(words)
    ]
    widest = median(gaps) + 0.12 * line.size
    spaced = (" " * (gap > widest) + text for gap, text in zip(gaps, texts[1:], strict=True))
    return texts[0] + "".join(spaced)


def _clean(text: str) -> str:
    """Dots that lead to a page number become a tab."""
    text = _CONTROL.sub(" ", text) if "  " in text or not text.isprintable() else text
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = _PRINTED_FORM.sub(_plain_form, text).replace("\u200b", "")
        text = re.sub(r"(?<=[\u2e80-\uffef]) (?=[\u2e80-\uffef])", _space_within, text)
    return _LEADER.sub("\t", text).replace("\x02", "-").strip()


def _plain_form(form: re.Match[str]) -> str:
    radicals = writing_of("ja").own["radicals"]
    plain = form[0].translate(str.maketrans(radicals["from"], radicals["to"]))
    return unicodedata.normalize("NFKC", plain)


def _space_within(space: re.Match[str]) -> str:
    """Justification puts spaces between characters that have none."""
    return "" if is_wide(space.string[space.start() - 1]) and space.start() > 1 else " "

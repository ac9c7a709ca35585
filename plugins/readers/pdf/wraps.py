"""Decides whether a line goes on with a paragraph, by its place, its type and its words."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from pledgetool.plugin import Block, Writing

from .lines import LARGER, Line, body_type, same_size

RAGGED = 0.15
"""A wrapped line may stop so far short of its column's edge, as a share of the width."""
USUAL_PITCH = 1.3
"""From one baseline to the next, in ems."""
_SHORT_FORM = re.compile(r"\b[A-Z][a-z]{0,2}\.$")


@dataclass(slots=True, eq=False)
class Paragraph:
    lines: list[Line]
    has_bullet: bool
    list_margins: tuple[float, ...] = ()
    """For an item that has no bullet, where it and the items before it start."""

    @property
    def is_listed(self) -> bool:
        return bool(self.list_margins)

    @property
    def first(self) -> Line:
        return self.lines[0]

    @property
    def last(self) -> Line:
        return self.lines[-1]


class Wraps:
    """Knows the document's body type, and the line spacing of each size."""

    def __init__(self, lines: list[Line], writing: Writing) -> None:
        self.writing = writing
        self.size, self.font = body_type(lines)
        pitches: dict[float, Counter[float]] = defaultdict(Counter)
        for line, below in pairwise(lines):
            if line.size == below.size and 0.8 < (pitch := _pitch(line, below)) < 3:
                wrapped = below.text[0].islower() or not writing.is_spaced
                if wrapped and line.text[-1] not in ".:;" and self.is_full(line, below, 0.05):
                    pitches[line.size][round(pitch * 20) / 20] += 1
        self.pitches = {size: min(_commonest(counts)) for size, counts in pitches.items()}

    def continues(self, paragraph: Paragraph, line: Line) -> bool:
        last = paragraph.last
        if is_drop_cap(last, line) or (len(last.text) == 1 and paragraph.has_bullet):
            return True
        if not same_size(last, line) or line.cell is not None:
            return False
        if Block(line.text).has_bullet:
            return self._is_no_marker(paragraph, line)
        if not is_below(last, line):
            return self._leaps(paragraph, line)
        if line.left < paragraph.first.left - 5 * line.size and _is_boxed(paragraph, line):
            return False
        if self._spacing(last, line) > 1.15 * max(1, USUAL_PITCH / self._usual_pitch(last)):
            return self._bridges_gap(paragraph, line)
        if paragraph.first.hang is not None and (hangs := self._hangs(paragraph, line)) is not None:
            return hangs
        if paragraph.is_listed and self._starts_bare_item(paragraph, line):
            return False
        if self.writing.is_closed(last.text):
            return self._follows_stop(paragraph, line)
        return self.writing.runs_into(last.text, line.text) or self._looks_wrapped(paragraph, line)

    def resumes(self, paragraph: Paragraph, line: Line) -> bool:
        """Whether the line takes up an unfinished paragraph again, after other matter."""
        last = paragraph.last
        moved = last.page < line.page <= last.page + 3 or (
            last.page == line.page and last.column != line.column
        )
        alike = last.fonts[1] == line.fonts[0] and same_size(last, line)
        if not (moved and alike and self._is_prose(paragraph.first) and self.is_full(last, line)):
            return False
        if self.writing.is_spaced:
            return line.text[0].islower() and self.writing.runs_into(last.text, line.text)
        return not self.writing.is_closed(last.text) and not paragraph.has_bullet

    def is_full(self, line: Line, following: Line, slack: float = RAGGED) -> bool:
        """Whether the next line's first word was wrapped for lack of room."""
        word = len(self.writing.first_word(following.text)) + 1
        needed = word * (following.right - following.left) / len(following.text)
        left, right = line.column
        return line.right + needed > right - slack * self.writing.is_spaced * (right - left)

    def _usual_pitch(self, line: Line) -> float:
        return self.pitches.get(line.size) or max(self.pitches.get(self.size, 0), USUAL_PITCH)

    def _spacing(self, line: Line, below: Line) -> float:
        return _pitch(line, below) / self._usual_pitch(line)

    def _is_prose(self, line: Line) -> bool:
        return self.writing.width(line.text) > 25

    def _is_no_marker(self, paragraph: Paragraph, line: Line) -> bool:
        """A wrapped line can start with a dash, or with a number that ends a sentence."""
        last, first = paragraph.last, paragraph.first
        if not (line.text[0] in "-–—・" or line.text[0].isalnum()) or self.writing.is_closed(
            last.text
        ):
            return False
        if not is_below(last, line) or self._spacing(last, line) > 1.15:
            return False
        # The next item of a list is level with the last, and its numbers may be set flush right.
        is_level = paragraph.has_bullet and line.left < first.left + 0.7 * line.size
        margin = first.hang if first.hang is not None else last.left
        return not is_level and line.left < margin + 0.3 * line.size and self.is_full(last, line)

    def _leaps(self, paragraph: Paragraph, line: Line) -> bool:
        """Whether a sentence runs on into another column or page."""
        last = paragraph.last
        full = self.is_full(last, line)
        if paragraph.is_listed and not self.writing.is_unfinished(last.text):
            is_lower = line.text[0].islower() and not paragraph.first.text[0].islower()
            return is_lower or (full and last.text[0].islower() and len(paragraph.lines) > 3)
        if self.writing.runs_into(last.text, line.text):
            return True
        alike = last.fonts[1] == line.fonts[0] and self._is_prose(last)
        if full and alike and _SHORT_FORM.search(last.text[-6:]):
            return True
        return (
            full and alike and not self.writing.is_closed(last.text) and last.text[-1] not in '’”"'
        )

    def _bridges_gap(self, paragraph: Paragraph, line: Line) -> bool:
        """Whether a sentence runs on under a picture, or in more widely spaced text."""
        last = paragraph.last
        if paragraph.is_listed and not self.writing.is_unfinished(last.text):
            return False
        if not self.is_full(last, line):
            return False
        # A raised number pushes its line down, and a page may be spaced out to fill it.
        may_end = self.writing.is_closed(last.text) or self.writing.is_heading(last.text)
        widest = 1.3 if may_end else 1.55
        if self._spacing(last, line) < widest and self.is_full(last, line, 0.03):
            is_level = line.left < last.left + 2 and last.fonts[1] == line.fonts[0]
            if is_level and self._is_prose(last) and not paragraph.has_bullet:
                return True
        even = len(paragraph.lines) > 1 and (
            abs(_pitch(paragraph.lines[-2], last) - _pitch(last, line)) < 0.1
        )
        hang = paragraph.first.hang
        hangs = hang is not None and abs(line.left - hang) < 2 and _pitch(last, line) < 2.5
        open_ended = (even or hangs) and not self.writing.is_closed(last.text)
        return open_ended or self.writing.runs_into(last.text, line.text)

    def _hangs(self, paragraph: Paragraph, line: Line) -> bool | None:
        """What the indent says of a line under a bullet, if anything."""
        last, hang = paragraph.last, paragraph.first.hang or 0
        hang += last.column[0] - paragraph.first.column[0] if _has_moved(paragraph) else 0
        if abs(line.left - hang) < 0.4 * line.size:
            is_title = last.fonts[1] != line.fonts[0] and not self.is_full(last, line)
            return None if is_title else True
        has_hung = len(paragraph.lines) > 1 and abs(last.left - hang) < 0.4 * line.size
        return False if has_hung and line.left < hang and not line.text[0].islower() else None

    def _starts_bare_item(self, paragraph: Paragraph, line: Line) -> bool:
        last = paragraph.last
        if self.writing.is_unfinished(last.text) and last.text[-1] != ",":
            return False
        if line.left > paragraph.first.left + 0.5 * line.size:
            return False
        outdented = line.left < last.left - 0.5 * line.size and last is not paragraph.first
        return outdented or self._spacing(last, line) > 1.1 or not self.is_full(last, line, 0.05)

    def _follows_stop(self, paragraph: Paragraph, line: Line) -> bool:
        last = paragraph.last
        shifted = abs(line.left - last.left) > 0.5 * line.size and len(paragraph.lines) > 1
        if last.text[-1] in ":：":
            shifted = shifted or line.left > last.left + 0.5 * line.size
        same_font = last.fonts[1] == line.fonts[0]
        is_title = line.fonts[0] == line.fonts[1] != self.font and not same_font
        if same_font and last.size > LARGER * self.size and last.text[-1] not in ":：":
            return True
        may_wrap = self.is_full(last, line) or _SHORT_FORM.search(last.text[-6:])
        return bool(may_wrap) and not shifted and not is_title

    def _looks_wrapped(self, paragraph: Paragraph, line: Line) -> bool:
        """For a line that has no stop, before one that could start a sentence."""
        last, lines = paragraph.last, paragraph.lines
        same_font = last.fonts[1] == line.fonts[0]
        if last.size > LARGER * self.size:
            return same_font
        is_title = paragraph.first.fonts[0] == last.fonts[1] != self.font and len(lines) < 3
        if is_title and not paragraph.has_bullet and self.writing.is_spaced:
            return same_font
        # A box or picture can narrow a column, so the paragraph's own lines count too.
        share = 0.8 if self.writing.is_spaced else 0.97
        ragged = len(lines) > 1 and last.right - last.left > share * (lines[-2].right - last.left)
        indented = line.left > paragraph.first.left + 0.5 * line.size and paragraph.has_bullet
        return self.is_full(last, line) or ragged or indented


def is_drop_cap(line: Line, following: Line) -> bool:
    return len(line.text) == 1 and line.text.isupper() and line.size > 1.8 * following.size


def is_below(line: Line, other: Line) -> bool:
    overlaps = other.left < line.right + line.size and line.left < other.right + line.size
    return (
        line.page == other.page
        and line.turn == other.turn
        and overlaps
        and _pitch(line, other) > 0.5
    )


def _is_boxed(paragraph: Paragraph, line: Line) -> bool:
    """Whether it stands in a box, under which other text regains its full width."""
    last = paragraph.last
    is_other = last.fonts[1] != line.fonts[0] or _pitch(last, line) > 2
    return is_other and line.left < last.left - 5 * line.size


def _has_moved(paragraph: Paragraph) -> bool:
    return paragraph.last is not paragraph.first and not is_below(paragraph.first, paragraph.last)


def _pitch(line: Line, below: Line) -> float:
    return (below.baseline - line.baseline) / line.size


def _commonest(counts: Counter[float]) -> list[float]:
    most = max(counts.values())
    return [value for value, count in counts.items() if count == most]

"""Finds the blocks of plain text, which may be hard-wrapped."""

from __future__ import annotations

import re
from collections.abc import Generator, Iterable, Iterator

from pledgetool.core.files.blocks import BULLET, Block
from pledgetool.manifesto.text.asides import with_asides
from pledgetool.manifesto.text.languages import DEFAULT
from pledgetool.manifesto.text.lists import settle_headings
from pledgetool.manifesto.text.writing import Writing, writing_of

_PLAIN_END = re.compile(r"[a-z]{5}[.!?]$|。$")
_RULE = re.compile(r"\s*+([-=_*])(?: ?\1){2,}+\s*$")
_HASHES = re.compile(r"#{1,6} +(?=\S)")
BLOCK_LINES = 500
"""A longer block ends with its next sentence, to keep memory flat."""


def text_blocks(lines: Iterable[str], language: str = DEFAULT) -> Iterator[Block]:
    """The blocks, as the lines arrive. Lines keep their ends, so that offsets are the text's."""
    writing = writing_of(language)
    for block in settle_headings(wrapped_blocks(lines, writing), writing):
        yield without_hashes(block)


def without_hashes(block: Block) -> Block:
    if hashes := _HASHES.match(block.text):
        return Block(block.text[hashes.end() :], "heading", (block.start or 0) + hashes.end())
    return block


def wrapped_blocks(lines: Iterable[str], writing: Writing) -> Iterator[Block]:
    wrapping = _Wrapping(writing)
    held: list[str] = []
    start, last, apart, turned = 0, "", False, False
    for line, aside in with_asides(lines, str, writing):
        if _RULE.match(line):
            line = " " * len(line)
        if line.isspace():
            # The space between two pages says nothing of paragraphs.
            turned = turned or "\f" in line or "\f" in last[-2:]
            apart = not turned
        elif aside:
            start, last = (yield from _block(held, start, writing)), ""
            yield Block(line, aside, start)
        else:
            if not (last and wrapping.runs_on(last, line, apart)):
                start = yield from _block(held, start, writing)
                wrapping.begin(line, last)
            last, apart, turned = line, False, False
        held.append(line)
        # Where no line could go on with the sentence, a pipe need not wait for the next one.
        may_go_on = wrapping.width and not apart and len(held) < BLOCK_LINES
        if not may_go_on and _PLAIN_END.search(last.rstrip()[-6:]):
            start, last = (yield from _block(held, start, writing)), ""
        elif not last:
            start += len(held.pop())
    yield from _block(held, start, writing)


def _block(lines: list[str], start: int, writing: Writing) -> Generator[Block, None, int]:
    """Empties the lines into a block, and returns the offset after it."""
    text = "".join(lines)
    lines.clear()
    if _HASHES.match(text):
        yield Block(text, "heading", start)
    elif text.strip():
        yield writing.by_look(Block(text, start=start))
    return start + len(text)


class _Wrapping:
    """Learns the width at which a text is wrapped, from lines that plainly run on."""

    def __init__(self, writing: Writing) -> None:
        self.writing = writing
        self.width = 0.0
        self.in_bare_list = False
        self.is_item = False
        self.lines = 0
        self.has_stop = False
        self.items_have_stops = False

    def begin(self, line: str, last: str) -> None:
        """A block starts with `line`. `last` ended the one before, unless a stop did."""
        if self.is_item:
            self.items_have_stops = not last or self.writing.ends_sentence(last)
        self.is_item, self.lines, self.has_stop = bool(BULLET.match(line)), 0, False

    def runs_on(self, line: str, following: str, apart: bool) -> bool:
        """`apart` says that blank lines come between the two."""
        self.lines += 1
        line, writing = line.rstrip(), self.writing
        self.has_stop = self.has_stop or ". " in line[5:] or line[-1] == "."
        if _HASHES.match(line) or _HASHES.match(following) or writing.has("note", following[:40]):
            return False
        width = writing.width(line)
        needed = width + writing.width(writing.first_word(following))
        fill = needed / self.width if needed < 1.5 * self.width + 20 and self.width else 0
        if marker := BULLET.match(following):
            self.in_bare_list = False
            return not apart and self._is_no_marker(marker[0].strip(), line, fill)
        if len(line) < 8 and BULLET.fullmatch(f"{line} "):
            return True  # A bullet on a line of its own.
        lower = following.lstrip()[0].islower()
        self.in_bare_list = lower and (self.in_bare_list or (line[-1] == ":" and fill < 0.9))
        if self.in_bare_list and len(line) < 60 and not writing.is_unfinished(line):
            return False
        if not writing.runs_into(line, following):
            if apart:
                return self._spans_gap(line, following, fill)
            return self._is_wrapped(line, following, width, fill)
        if apart:
            begun = width > 25 or self.lines > 1
            return begun and (writing.is_continuation(following) or fill > 0.7)
        if 20 < width < 200:
            self.width += (width - self.width) * (0.2 if self.width else 1)
        return True

    def _is_no_marker(self, marker: str, line: str, fill: float) -> bool:
        """A wrapped line can start with a dash, or with a number that ends a sentence."""
        if not (marker[0] in "–—" or (marker[0].isdigit() and marker[-1] == ".")):
            return False
        if self.writing.is_closed(line) or self.writing.introduces(line):
            return False
        if marker[0].isdigit() and self.writing.is_unfinished(line) and line[-1] != ",":
            return fill > 0.7 or not self.is_item
        return fill > 0.9 and not self.is_item

    def _spans_gap(self, line: str, following: str, fill: float) -> bool:
        """Text taken from a PDF has stray blank lines, even before a noun with a capital."""
        writing = self.writing
        if writing.is_closed(line) or fill < 0.7:
            return False
        if self.is_item and self.items_have_stops and self.lines == 1:
            return True
        if not writing.own.get("capital_nouns"):
            return False
        is_prose = len(following) > 0.8 * self.width or ". " in f"{following.rstrip()} "[5:]
        return is_prose and (self.has_stop or self._is_prose(line, fill))

    def _is_prose(self, line: str, fill: float) -> bool:
        """Whether it is plainly neither a heading nor an item."""
        is_clause = self.lines > 1 or ", " in line or not self.writing.is_heading(line)
        return is_clause and fill > 0.6 and not self.is_item

    def _is_wrapped(self, line: str, following: str, width: int, fill: float) -> bool:
        """Where the words leave it open, the line's length decides."""
        writing = self.writing
        if writing.is_closed(line):
            if writing.width(following) < 0.6 * self.width and writing.is_heading(following):
                return False
            goes_on = following.lstrip()[0].islower() and not self.in_bare_list
            return fill > (0.7 if goes_on else 0.9)
        if not writing.is_spaced:
            return self._is_wrapped_unspaced(line, following, width, fill)
        if not self.width:
            # A first long line has no width to go by yet, but no heading is that long.
            long = 60 < width < 100 and not self.is_item and line[-1].isalnum()
            return long and (writing.ends_sentence(following) or writing.is_unfinished(following))
        if line.isupper() != following.isupper() and min(width, len(following.strip())) > 12:
            return fill > 0.9 and not line.isupper()
        # A paragraph that has begun must end in a stop. A heading or an item need not.
        if writing.own.get("capital_nouns") and (self.has_stop or self._is_prose(line, fill)):
            return True
        if self.is_item and self.items_have_stops:
            return fill > 0.5
        has_begun = self.lines > 1 or self.has_stop
        if has_begun and (self.has_stop or not self.is_item or writing.ends_sentence(following)):
            return fill > 0.6
        return fill > 0.85

    def _is_wrapped_unspaced(self, line: str, following: str, width: int, fill: float) -> bool:
        """Such text is wrapped at any character, so its full lines are all alike."""
        if self.writing.has("promise", line) or following.startswith(("\u3000", "【")):
            return False
        stops = "。" in line or "。" in following or "、" in line
        level = abs(width - self.writing.width(following.rstrip())) <= 4
        if fill < 0.9 and 30 <= width < 130 and stops and (level or not self.width):
            if level:
                self.width = width
            return level or width >= 50
        return 0.9 < fill < 1.2

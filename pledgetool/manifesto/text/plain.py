"""Finds the blocks of plain text, which may be hard-wrapped or cut into pages."""

from __future__ import annotations

import io
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from itertools import accumulate

from pledgetool.core.files.blocks import BULLET, Block

_PLAIN_END = re.compile(r"[a-z]{5}[.!?]")
_RULE = re.compile(r"\s*+([-=_*])(?: ?\1){2,}+\s*$")
_HASHES = re.compile(r"#{1,6} +(?=\S)")
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d{1,3}|[ivx]{1,5})(?: ?(?:of|/)? \d{1,3})?\W*", re.I)
BLOCK_LINES = 500
"""A longer block ends with its next sentence, to keep memory flat."""


def text_blocks(lines: Iterable[str]) -> Iterator[Block]:
    """The blocks, as the lines arrive. Lines keep their ends, so that offsets are the text's."""
    wrapping = _Wrapping()
    held: list[str] = []
    start, last, apart, turned = 0, "", False, False
    for line in lines:
        if _RULE.match(line):
            line = " " * len(line)
        if line.isspace():
            # The space between two pages says nothing of paragraphs.
            turned = turned or "\f" in line or "\f" in last[-2:]
            apart = not turned
        else:
            if last and not wrapping.runs_on(last, line, apart):
                start = yield from _block(held, start)
            last, apart, turned = line, False, False
        held.append(line)
        # Where no line could go on with the sentence, a pipe need not wait for the next one.
        may_go_on = wrapping.width and not apart and len(held) < BLOCK_LINES
        if not may_go_on and _PLAIN_END.fullmatch(last.rstrip()[-6:]):
            start, last = (yield from _block(held, start)), ""
        elif not last:
            start += len(held.pop())
    yield from _block(held, start)


def _block(lines: list[str], start: int) -> Generator[Block, None, int]:
    """Empties the lines into a block, and returns the offset after it."""
    text = "".join(lines)
    lines.clear()
    if hashes := _HASHES.match(text):
        yield Block(text[hashes.end() :], "heading", start + hashes.end())
    elif text.strip():
        yield Block(text, start=start).by_look()
    return start + len(text)


class _Wrapping:
    """Learns the width at which a text is wrapped, from lines that plainly run on."""

    def __init__(self) -> None:
        self.width = 0.0
        self.in_bare_list = False

    def runs_on(self, line: str, following: str, apart: bool) -> bool:
        """`apart` says that blank lines come between the two."""
        line = line.rstrip()
        if _HASHES.match(line) or _HASHES.match(following):
            return False
        needed = len(line) + len(following.split(None, 1)[0])
        full = 0 < 0.9 * self.width < needed < 1.5 * self.width + 20
        lower = following.lstrip()[0].islower()
        if marker := BULLET.match(following):
            self.in_bare_list = False
            # A wrapped line can start with a dash, or with a number that ends a sentence.
            doubtful = marker[0].strip()[0] in "–—0123456789" and not BULLET.match(line)
            return doubtful and full and not apart and line[-1] not in ".:;!?"
        self.in_bare_list = lower and (self.in_bare_list or (line[-1] == ":" and not full))
        if self.in_bare_list and len(line) < 60 and not Block(line).runs_into("X"):
            return False
        if not Block(line).runs_into(following):
            if apart:
                return False
            # A first long line has no width to go by yet, but no heading is that long.
            wrapped = not self.width and 60 < len(line) < 100 and not BULLET.match(line)
            return full or (wrapped and line[-1].isalnum() and Block(following).ends_sentence)
        if apart:
            return len(line) > 25 and (lower or full)
        if 20 < len(line) < 200:
            self.width += (len(line) - self.width) * (0.2 if self.width else 1)
        return True


class RunningHeads:
    """Of the lines at the edges of pages, those that are page numbers or recur on other pages."""

    def __init__(self, lines: Iterable[tuple[int, str]]) -> None:
        self.pages: dict[str, set[int]] = defaultdict(set)
        for page, text in lines:
            self.pages[self._key(text)].add(page)

    def __contains__(self, text: str) -> bool:
        text = text.strip()
        if len(text) < 30 and _PAGE_NUMBER.fullmatch(text) and not text.endswith((".", "%")):
            return True
        return len(self.pages[self._key(text)]) > 1 and not text.endswith(":")

    @staticmethod
    def _key(text: str) -> str:
        # Sentences that differ in a number are different sentences.
        numberless = text if Block(text).ends_sentence else re.sub(r"\d+", "", text)
        return " ".join(numberless.lower().split())


def paged_blocks(text: str) -> Iterator[Block]:
    """The blocks of text whose pages end in form feeds, less running heads and page numbers."""
    pages = [io.StringIO(page, newline="").readlines() for page in re.split("(?<=\f)", text)]
    edges = []
    for number, lines in enumerate(pages):
        filled = [index for index, line in enumerate(lines) if line.strip()]
        edges += [(number, index) for index in {*filled[:2], *filled[-2:]}]
    heads = RunningHeads((number, pages[number][index]) for number, index in edges)
    running = [(number, index) for number, index in edges if pages[number][index] in heads]
    if len(running) < sum(not line.isspace() for lines in pages for line in lines):
        for number, index in running:
            pages[number][index] = re.sub(r"\S", " ", pages[number][index])
    starts = [0, *accumulate(sum(map(len, lines)) for lines in pages)]
    for block in text_blocks(line for lines in pages for line in lines):
        start = block.start or 0
        touched = range(
            bisect_right(starts, start), bisect_right(starts, start + len(block.text) - 1) + 1
        )
        yield replace(block, pages=tuple((starts[page - 1] - start, page) for page in touched))

"""Finds the items of lists: inside a line, or among lines that have lost their bullets."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pledgetool.core.files.blocks import CIRCLED, GLYPHS, Block
from pledgetool.manifesto.text.writing import Writing

BARE_LIST = 4
"""So many short lines in a row are a list, where each alone would pass for a heading."""
HELD_LINES = 200
_GLYPH = re.compile(f"[{GLYPHS}]")
_FIRST_NUMBER = re.compile(r"(?:^|(?<=[:：]))\s*(\(?)([1a])([.)])\s+")
_CIRCLED = re.compile(f"[{CIRCLED}]")
_NUMBERED = re.compile(r"\s*\d[\d.．]*[\s)）]*")


def inline_marks(text: str, writing: Writing) -> list[tuple[int, int]]:
    """The spans of the bullets and numbers that start items inside the text."""
    marks = [*_GLYPH.finditer(text), *writing.patterns["inline_bullet"].finditer(text)]
    spans = [mark.span() for mark in marks] + _counted(text)
    if not text.isascii():
        spans += _circled(text)
    return sorted(spans)


def _counted(text: str) -> list[tuple[int, int]]:
    """ "1." after a colon, with the "2." and "3." that follow it."""
    if not (first := ("1" in text or "a)" in text) and _FIRST_NUMBER.search(text)):
        return []
    opener, count, closer = first.groups()
    spans = [first.span()]
    while True:
        count = str(int(count) + 1) if count.isdigit() else chr(ord(count) + 1)
        mark = re.escape(opener + count + closer)
        # Only a bracket makes a number in the middle of a sentence a mark.
        before = r"(?<=[.;,!?])\s+(?:\w{1,4}\s+)??" if closer == "." and first.start() == 0 else ""
        found = re.compile(rf"{before}(?<=\s)({mark}\s+)").search(text, spans[-1][1])
        if not found:
            return spans if len(spans) > 1 else []
        spans.append(found.span(1))


def _circled(text: str) -> list[tuple[int, int]]:
    """Circled numbers, unless they count the parts of one sentence."""
    spans: list[tuple[int, int]] = []
    for mark in _CIRCLED.finditer(text):
        before = text[mark.start() - 1 : mark.start()]
        opens = before in "。：:】" or before.isspace() or text[mark.end() :][:1].isspace()
        if opens or (spans and mark[0] not in "①❶➀" and before not in "、，,・（("):
            spans.append(mark.span())
    return spans


def settle_headings(blocks: Iterable[Block], writing: Writing) -> Iterator[Block]:
    """Where only their look tells headings from items, their neighbours have the last word."""
    held: list[Block] = []
    previous: Block | None = None
    for block in blocks:
        short = block.unit == "heading" or _is_marked_title(block, writing)
        if short and len(held) < HELD_LINES:
            held.append(block)
            continue
        yield from _settled(previous, held, block, writing)
        yield block
        previous, held = block, []
    yield from _settled(previous, held, None, writing)


def _is_marked_title(block: Block, writing: Writing) -> bool:
    number = block.unit == "bullet" and _title_mark(block, writing)
    return bool(number and writing.is_heading(block.text[number.end() :]))


def _title_mark(block: Block, writing: Writing) -> re.Match[str] | None:
    return _NUMBERED.match(block.text) or writing.patterns["title_mark"].match(block.text)


def _settled(
    before: Block | None, run: list[Block], after: Block | None, writing: Writing
) -> Iterator[Block]:
    numbered = [block for block in run if block.unit == "bullet"]
    listed = before and (writing.introduces(before.text) or _title_mark(before, writing))
    goes_on = after and after.has_bullet and _title_mark(after, writing)
    if len(numbered) == 1 and after and not goes_on and not (listed and run[0] is numbered[0]):
        run = [replace(block, unit="heading") for block in run]
    phrases = [block for block in run if block.unit == "heading" and _is_phrase(block, writing)]
    alone = before is None and after is None and not numbered
    if after and after.unit == "sentence" and phrases and phrases[-1] is run[-1]:
        phrases.pop()
    is_list = len(phrases) >= BARE_LIST and not run[0].pages
    for block in run:
        if (is_list and block in phrases) or (alone and (block in phrases or not phrases)):
            block = replace(block, unit="sentence")
        yield block


def _is_phrase(block: Block, writing: Writing) -> bool:
    text = block.text.strip()
    long = text.count(" ") >= 2 if writing.is_spaced else writing.width(text) >= 10
    return long and not text.isupper() and not text.startswith(("#", "【"))

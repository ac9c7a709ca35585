"""Finds the blocks of a whole text that may have been taken from printed pages."""

from __future__ import annotations

import io
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import merge
from itertools import accumulate

from pledgetool.core.files.blocks import BULLET, Block, Unit
from pledgetool.manifesto.text.furniture import (
    RunningHeads,
    is_page_number,
    page_numbers_in,
    printed_numbers,
)
from pledgetool.manifesto.text.languages import DEFAULT
from pledgetool.manifesto.text.lists import settle_headings
from pledgetool.manifesto.text.plain import without_hashes, wrapped_blocks
from pledgetool.manifesto.text.writing import Writing, writing_of

EDGE_LINES = 2
HEAD_CHARACTERS = 150
OFTEN = 4
"""Away from a form feed, a running head must recur this often, beside a page number."""
PAGE_LINES = 8
"""Numbers that have fewer lines between them count items, not pages."""
NOTE_LINES = 12
_STUCK = re.compile(r"^(?:[A-Z]\w+(?: \w+){1,6}\.(?=\w))++", re.MULTILINE)
# pdftotext takes the last dash of "- 38 -" for a hyphen.
_STUCK_NUMBER = re.compile(r"- \d{1,3} (?!-)")
_NOTE = re.compile(r"\s*(\d{1,3})(?:\s*$| ?(?=[A-ZÅÄÖÜ][a-zåäöü]|http|www))")


@dataclass(slots=True)
class _Line:
    text: str
    page: int
    start: int
    unit: Unit | None = None


def paged_blocks(text: str, language: str = DEFAULT) -> Iterator[Block]:
    """Sentences run on past running heads, page numbers and notes. Form feeds end pages."""
    writing = writing_of(language)
    pages = re.split("(?<=\f)", text)
    starts = [0, *accumulate(map(len, pages))]
    lines = list(_lines(pages))
    filled: list[list[_Line]] = [[] for _ in pages]
    for line in lines:
        if not line.text.isspace():
            filled[line.page].append(line)
    heads = _mark_furniture(filled, writing)
    printed = printed_numbers([_numbers(page, writing) for page in filled])
    if len(pages) > 1:
        for page in filled:
            _mark_notes([line for line in page if not line.unit])
    asides = [
        Block(line.text, line.unit, line.start)
        for line in lines
        if line.unit and (line.unit == "footnote" or heads.is_new(line.text))
    ]

    def placed(block: Block) -> Block:
        if len(pages) == 1:
            return block
        start = block.start or 0
        end = start + len(block.text) - 1
        touched = range(bisect_right(starts, start), bisect_right(starts, end) + 1)
        return replace(
            block,
            pages=tuple((starts[page - 1] - start, page) for page in touched),
            printed_pages=tuple(printed[page - 1] for page in touched),
        )

    # Blanks keep the offsets, and a form feed tells that the gap ends no paragraph.
    rest = (" " * (len(line.text) - 1) + "\f" if line.unit else line.text for line in lines)
    body = settle_headings(map(placed, wrapped_blocks(rest, writing)), writing)
    for block in merge(body, map(placed, asides), key=lambda block: block.start or 0):
        yield placed(without_hashes(block)) if block.text[0] == "#" else block


def _lines(pages: list[str]) -> Iterator[_Line]:
    """Where a page's foot or number has stuck to a page's first line, the two are parted."""
    stuck = [foot for page in pages for foot in _STUCK.findall(page)]
    counts = Counter(phrase for foot in stuck for phrase in set(foot.split(".")))
    numbers = [_STUCK_NUMBER.match(page) for page in pages]
    start = 0
    for number, page in enumerate(pages):
        if (head := numbers[number]) and sum(map(bool, numbers[:50])) >= OFTEN:
            yield _Line(head[0], number, start, "running_head")
            page, start = page[head.end() :], start + head.end()
        for text in io.StringIO(page, newline=""):
            foot = _STUCK.match(text) if len(stuck) >= 2 * OFTEN else None
            if foot and min(map(counts.__getitem__, foot[0].split("."))) >= 2 * OFTEN:
                yield _Line(foot[0], number, start, "running_head")
                text, start = text[foot.end() :], start + foot.end()
            yield _Line(text, number, start)
            start += len(text)


def _mark_furniture(pages: list[list[_Line]], writing: Writing) -> RunningHeads:
    lines = [line for page in pages for line in page]
    edges = [line for page in pages for line in (*page[:EDGE_LINES], *page[-EDGE_LINES:])]
    edges = [line for line in edges if len(pages) > 1 and _may_be_head(line)]
    heads = RunningHeads(((line.page, line.text) for line in edges), writing)
    running = [line for line in edges if line.text in heads and not _is_prose(line, heads)]
    numbers = _page_numbers(lines, writing) + _slogans(lines, writing)
    seeds = {id(line) for line in running} | {id(lines[index]) for index in numbers}
    seeds |= {id(line) for line in lines if line.unit}
    if len(seeds) < len(lines):
        _mark_around([at for at, line in enumerate(lines) if id(line) in seeds], lines, writing)
    return heads


def _mark_around(seeds: list[int], lines: list[_Line], writing: Writing) -> None:
    """Heads stand beside page numbers and each other, also in the middle of a two-page spread."""
    near = {at for seed in seeds for at in range(seed - 4, seed + 5) if 0 <= at < len(lines)}
    near = {at for at in near if _may_be_head(lines[at])}
    recurring = RunningHeads(((at, lines[at].text) for at in near), writing)
    counts = Counter({at: recurring.count(lines[at].text) for at in near})
    found = set(seeds)
    for seed in seeds:
        # A chapter's name stands just above a foot that has stuck.
        is_stuck = lines[seed].unit and lines[seed].text.endswith(".")
        if seed and is_stuck and writing.is_heading(lines[seed - 1].text):
            found.add(seed - 1)
        for step in (-1, 1):
            at = seed + step
            if counts[at] > 1 and _is_title(lines, at, writing):
                found.add(at)
            if at in near and counts[at] < OFTEN and counts[at + step] >= 2 * OFTEN:
                at += step
            while counts[at] >= OFTEN:
                found.add(at)
                at += step
    for at in found:
        lines[at].unit = "running_head"


def _may_be_head(line: _Line) -> bool:
    return len(line.text.strip()) < HEAD_CHARACTERS and line.text.lstrip()[0] not in "•●■・"


def _is_title(lines: list[_Line], index: int, writing: Writing) -> bool:
    """Whether it reads as a chapter's name, and cuts a sentence in two."""
    before = lines[index - 1]
    return writing.is_heading(lines[index].text) and not (
        before.unit or writing.is_closed(before.text)
    )


def _is_prose(line: _Line, heads: RunningHeads) -> bool:
    """Two pages may well end in the same words."""
    rare = 0 < heads.count(line.text) < OFTEN and not is_page_number(line.text, heads.writing)
    worded = heads.writing.is_continuation(line.text) or heads.writing.has("promise", line.text)
    return rare and bool(worded or (BULLET.match(line.text) and not line.text[0].isdigit()))


def _page_numbers(lines: list[_Line], writing: Writing) -> list[int]:
    """The lines that are numbers alone, and count up about a page apart."""
    numbers = [
        (index, int(found[0]))
        for index, line in enumerate(lines)
        if len(line.text) < 30 and is_page_number(line.text, writing)
        if (found := page_numbers_in(line.text, writing)) and found[0].isdecimal()
    ]
    counted = set()
    for place, (index, number) in enumerate(numbers):
        for later, following in numbers[place + 1 : place + 6]:
            if 0 < following - number <= 2 and later - index > PAGE_LINES:
                if not any(
                    0 < abs(at - index) <= 2 for at, _ in numbers[max(place - 2, 0) : place]
                ):
                    counted |= {index, later}
                break
    return sorted(counted) if len(counted) >= OFTEN else []


def _slogans(lines: list[_Line], writing: Writing) -> list[int]:
    """Short sentences that fill a line over and over, as only a page's foot does."""
    counts = Counter(line.text.strip() for line in lines)
    recurring = {text: count for text, count in counts.items() if count >= 2 * OFTEN}
    slogans = {
        text
        for text in recurring
        if len(text) < HEAD_CHARACTERS
        and text[0].isupper()
        and " " in text
        and writing.ends_sentence(text)
        if not writing.has("promise", text)
    }
    if not slogans or PAGE_LINES * sum(recurring.values()) > len(lines):
        return []
    return [index for index, line in enumerate(lines) if line.text.strip() in slogans]


def _numbers(page: list[_Line], writing: Writing) -> list[str]:
    return [one for line in page if line.unit for one in page_numbers_in(line.text, writing)]


def _mark_notes(page: list[_Line]) -> None:
    """Notes are at a page's foot, and start with a number that clings to a word above."""
    for index in range(max(len(page) - NOTE_LINES, 1), len(page)):
        if note := _NOTE.match(page[index].text):
            mark = re.compile(rf"[^\W\d]{{3}}[.,;:)”]?{note[1]}(?![\w%]|[.,]\d)")
            if any(mark.search(line.text) for line in page[:index]):
                for line in page[index:]:
                    line.unit = "footnote"
                return

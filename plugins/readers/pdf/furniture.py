"""Finds what stands around the text: running heads, page numbers, footnotes and reading aids."""

from __future__ import annotations

import re
from collections import defaultdict

from pledgetool.plugin import RunningHeads, Writing, page_numbers_in, printed_numbers

from .lines import LARGER, Line, body_type
from .order import reading_order

MARGIN = 0.13
"""How far heads can be from the top or bottom edge, as a share of the page's height."""
_NOTE_NUMBER = re.compile(r"(?:\d{1,3}[.)]?|[*†‡]+)(?:\s|$|(?=[^\W\d_]))")


def mark_furniture(pages: list[list[Line]], writing: Writing) -> list[Line]:
    """Sets lines aside, and returns those that get a row: notes, and each running head once."""
    body = body_type(line for page in pages for line in page)[0]
    if not writing.is_spaced:
        for page in pages:
            page[:] = [
                line
                for line in page
                if line.size > 0.6 * body or not writing.has("ruby", line.text)
            ]
    heads = _running_heads(pages, body, writing)
    if len(heads) < sum(map(len, pages)):
        for line in heads:
            line.aside = "running_head"
    _number_pages(pages, writing)
    told = RunningHeads((), writing)
    rows = []
    for page in pages:
        rows += [line for line in page if line.aside and told.is_new(line.text)]
        notes = _footnotes([line for line in page if not line.aside], body, writing)
        for line in notes:
            line.aside = "footnote"
        rows += reading_order(notes)
    return rows


def _running_heads(pages: list[list[Line]], body: float, writing: Writing) -> list[Line]:
    # Furniture keeps its height and size from page to page, where a chapter's name may change.
    slots: dict[object, list[Line]] = defaultdict(list)
    for page in pages:
        for line in page:
            if not MARGIN <= line.height <= 1 - MARGIN:
                slots[line.turn, round(line.baseline / 3), round(line.size)].append(line)
    found = []
    for slot in slots.values():
        heads = RunningHeads(((line.page, line.text) for line in slot), writing)
        running = [line for line in slot if line.text in heads]
        used = len({line.page for line in slot})
        if slot[0].size > LARGER * body and 2 * used < len(pages):
            continue  # A heading that opens several chapters.
        if 2 * len(running) > len(slot) and used >= max(4, len(pages) / 5):
            found += [line for line in slot if line.text in heads or not line.text.endswith(".")]
        elif 2 * len(running) >= len(slot):
            found += running
    return found


def _number_pages(pages: list[list[Line]], writing: Writing) -> None:
    """A page of the file is one printed page, or two side by side."""
    halves: list[list[str]] = [[] for _ in range(2 * len(pages))]
    for number, page in enumerate(pages):
        for line in page:
            if line.aside:
                halves[2 * number + line.half] += page_numbers_in(line.text, writing)
    spreads = printed_numbers(halves)
    single = printed_numbers([halves[at] + halves[at + 1] for at in range(0, len(halves), 2)])
    is_spread = sum(map(bool, spreads)) > 1.5 * sum(map(bool, single))
    for number, page in enumerate(pages):
        for line in page:
            line.printed_page = spreads[2 * number + line.half] if is_spread else single[number]


def _footnotes(page: list[Line], body: float, writing: Writing) -> list[Line]:
    """Small type under all the text, from the first line that starts as a note does."""
    text = [line for line in page if line.size > 0.93 * body]
    small = [
        line
        for line in page
        if line.size <= 0.93 * body and line.turn == 0 and line.height > 0.4
        if not any(_is_under(other, line) for other in text)
    ]
    is_cited = any(line.cites_note for line in page)
    firsts = [
        line
        for line in small
        if writing.has("note", line.text)
        or (_NOTE_NUMBER.match(line.text) and (is_cited or line.text[0] in "*†‡"))
    ]
    return [
        line
        for line in small
        if any(line.bottom > first.top and line.right > first.left for first in firsts)
    ]


def _is_under(line: Line, upper: Line) -> bool:
    return line.bottom > upper.top and line.left < upper.right + 10 and upper.left < line.right

"""Gives each paragraph its text, its pages and its unit."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from heapq import merge
from itertools import pairwise

from pledgetool.plugin import Block, Hyphens, Unit, Writing, settle_headings

from .lines import LARGER, Line, same_size
from .paragraphs import to_paragraphs
from .wraps import Paragraph, Wraps, is_below, is_drop_cap

TITLE_CHARACTERS = 150
ROW_NAME = 22
DISPLAY = 1.4
"""Type so much larger than the body's is a heading even with a full stop."""
_ORNAMENT = re.compile(r"[^\w*†‡※(] ")
_NEW_NOTE = re.compile(r"[\d*†‡※]")


def to_blocks(body: list[Line], margins: list[Line], writing: Writing) -> Iterator[Block]:
    """What stands in a page's margins comes after the last paragraph that starts on the page."""
    hyphens = Hyphens()
    if writing.is_spaced:
        hyphens.learn("\n".join(line.text for line in body))
    wraps = Wraps(body, writing)
    paragraphs = to_paragraphs(body, wraps)
    blocks = []
    for index, paragraph in enumerate(paragraphs):
        block = _block(paragraph.lines, hyphens, writing)
        unit = _unit(paragraph, block.text, paragraphs[max(index - 1, 0) : index + 2], wraps)
        if paragraph.has_bullet and unit != "bullet":
            block = _without_ornament(block)
        blocks.append(replace(block, unit=unit, depth=block.depth * (unit != "heading")))
    for index in list(_subheadings(paragraphs, blocks, wraps)):
        blocks[index] = replace(blocks[index], unit="heading", depth=1)
    asides = (_block(lines, hyphens, writing) for lines in _notes(margins))
    settled = _with_later_paragraphs(paragraphs, _with_labels(blocks, writing))
    if not writing.is_spaced:  # Its headings often differ from items only in their mark.
        settled = settle_headings(settled, writing)
    return merge(settled, asides, key=lambda block: block.pages[0][1])


def _without_ornament(block: Block) -> Block:
    if not _ORNAMENT.match(block.text):
        return block
    pages = tuple((max(at - 2, 0), page) for at, page in block.pages)
    return replace(block, text=block.text[2:], pages=pages)


def _subheadings(paragraphs: list[Paragraph], blocks: list[Block], wraps: Wraps) -> Iterator[int]:
    """Headings inside a list: straight after its lead-in, like such a one, or in lesser type."""
    lead_in: Line | None = None
    known: Paragraph | None = None
    for index, (paragraph, block) in enumerate(zip(paragraphs, blocks[:-1], strict=False)):
        if block.unit == "bullet":
            continue
        first, promises = paragraph.first, wraps.writing.has("promise", block.text)
        is_title = block.unit == "heading" or _is_heading(paragraph, block.text.rstrip(":"), wraps)
        if lead_in and is_title and not promises and blocks[index + 1].unit == "bullet":
            is_next = paragraphs[index - 1].last is lead_in and first.page == lead_in.page
            is_lesser = (
                LARGER * wraps.size <= lead_in.size >= first.size
                and (first.size, first.fonts[0]) != (lead_in.size, lead_in.fonts[0])
                and wraps.writing.has("wants_verb", lead_in.text)
            )
            if is_next or is_lesser or (known and _is_alike(known, paragraph)):
                known = paragraph if is_next else known
                yield index
                continue
        lead_in, known = paragraph.last if block.text[-1] in ":：" else None, None


def _notes(margins: list[Line]) -> list[list[Line]]:
    notes: list[list[Line]] = []
    for line in margins:
        goes_on = notes and notes[-1][-1].aside == line.aside == "footnote"
        if goes_on and is_below(notes[-1][-1], line) and not _NEW_NOTE.match(line.text):
            notes[-1].append(line)
        else:
            notes.append([line])
    return notes


def _block(lines: list[Line], hyphens: Hyphens, writing: Writing) -> Block:
    first = lines[0]
    text, pages, printed = first.text, [(0, first.page)], [first.printed_page]
    for last, line in pairwise(lines):
        if is_drop_cap(last, line):
            text += line.text
        elif writing.is_spaced and text[-1] not in "-‐\u00ad":
            text += f" {line.text}"
        else:
            text = text[:-1] + _joint(text, line.text, hyphens, writing)
        if (line.page, line.printed_page) != (last.page, last.printed_page):
            pages.append((max(len(text) - len(line.text), 0), line.page))
            printed.append(line.printed_page)
    text = text.replace("\t", " ")
    depth = int(first.indent / first.size / 1.2 + 0.5)
    return Block(text, first.aside or "sentence", None, tuple(pages), depth, tuple(printed))


def _joint(text: str, following: str, hyphens: Hyphens, writing: Writing) -> str:
    """The text's last character and the following line, joined."""
    word = text[-40:].rpartition(" ")[2].replace("\u00ad", "") + "\u00ad" * (text[-1] == "\u00ad")
    return hyphens.unwrap(f"{word}\n{following}", writing.language)[len(word) - 1 :]


def _unit(paragraph: Paragraph, text: str, around: list[Paragraph], wraps: Wraps) -> Unit:
    if paragraph.first.aside:
        return paragraph.first.aside
    if wraps.writing.has("note", text[:40]):
        return "footnote"
    if not paragraph.has_bullet:
        names_row = paragraph.first.cell == 0 and wraps.writing.width(text) < ROW_NAME
        is_heading = _is_heading(paragraph, text, wraps) or (
            names_row and not paragraph.is_listed and wraps.writing.is_heading(text)
        )
        if paragraph.is_listed and not (is_heading and paragraph.last.size > LARGER * wraps.size):
            return "bullet"
        return "heading" if is_heading or _is_plain_title(text, around, wraps) else "sentence"
    # A numbered or decorated heading stands alone, where an item has its like beside it.
    has_like = any(
        other is not paragraph and other.has_bullet and _is_alike(other, paragraph)
        for other in around
    )
    if text[0] == "*" and not has_like:
        return "footnote"
    is_large = paragraph.last.size > LARGER * wraps.size
    words = text.split(None, 1)[-1]
    alone = not has_like and (is_large or text[0].isdigit() or not wraps.writing.is_spaced)
    if alone and _is_heading(paragraph, words, wraps):
        return "heading"
    is_opening = alone and is_large and not text[0].isalnum() and len(paragraph.lines) > 3
    return "sentence" if is_opening else "bullet"


def _is_plain_title(text: str, around: list[Paragraph], wraps: Wraps) -> bool:
    """One in the body's type: a phrase between a finished paragraph and a new one."""
    if len(around) < 3 or not wraps.writing.is_heading(text) or around[1].first.size < wraps.size:
        return False
    before, _, after = around
    is_prose = len(after.lines) > 1 or wraps.writing.is_closed(after.last.text)
    return is_prose and wraps.writing.ends_sentence(before.last.text)


def _is_alike(one: Paragraph, other: Paragraph) -> bool:
    return same_size(one.first, other.first) and one.first.fonts[0] == other.first.fonts[0]


def _is_heading(paragraph: Paragraph, text: str, wraps: Wraps) -> bool:
    writing, size = wraps.writing, paragraph.last.size
    if size > LARGER * wraps.size and writing.width(text) < TITLE_CHARACTERS:
        if not writing.is_closed(text):
            is_standfirst = len(text) > TITLE_CHARACTERS / 2 and writing.has("promise", text)
            return size > DISPLAY * wraps.size or not is_standfirst
        is_slogan = size > DISPLAY * wraps.size and len(text) < TITLE_CHARACTERS / 2
        return is_slogan and not (writing.has("promise", text.rstrip("。")) or text[-1] in ":：")
    fonts = {font for line in paragraph.lines for font in line.fonts}
    apart = text.isupper() or wraps.font not in fonts
    return apart and writing.is_heading(text[:1].upper() + text[1:])


def _with_labels(blocks: list[Block], writing: Writing) -> list[Block]:
    """Scraps that touch a table or the contents are part of it: column heads, and long labels."""
    for indices in (range(len(blocks)), reversed(range(len(blocks)))):
        aside: Block | None = None
        for index in indices:
            block = blocks[index]
            if block.unit in ("table", "contents"):
                aside = block
            elif not (aside and _is_scrap(block, aside, writing)):
                aside = None
            elif block.unit == "sentence" and not writing.has("promise", block.text):
                blocks[index] = replace(block, unit=aside.unit)
    return blocks


def _is_scrap(block: Block, aside: Block, writing: Writing) -> bool:
    if block.pages[0][1] != aside.pages[0][1] or block.unit == "bullet":
        return False
    return len(block.text) < TITLE_CHARACTERS and not writing.is_closed(block.text)


def _with_later_paragraphs(paragraphs: list[Paragraph], blocks: list[Block]) -> Iterator[Block]:
    """Text that is indented as an item's words are belongs to the item, and ends no list."""
    item: tuple[Paragraph, Block] | None = None
    for paragraph, block in zip(paragraphs, blocks, strict=True):
        if item and block.unit == "sentence" and _hangs_from(item[0], paragraph.first):
            shift = len(item[1].text) + 1
            pages = item[1].pages + tuple((at + shift, page) for at, page in block.pages)
            printed = item[1].printed_pages + block.printed_pages
            text = f"{item[1].text}\u2029{block.text}"
            item = item[0], replace(item[1], text=text, pages=pages, printed_pages=printed)
            continue
        if item:
            yield item[1]
        item = (paragraph, block) if block.unit == "bullet" else None
        if not item:
            yield block
    if item:
        yield item[1]


def _hangs_from(item: Paragraph, line: Line) -> bool:
    first = item.first
    if first.hang is None or first.hang < first.column[0] + 0.5 * first.size:
        return False
    if line.page == first.page and not is_below(first, line):
        return (
            line.indent > 0.5 * line.size and abs(line.indent - (first.hang - first.column[0])) < 2
        )
    return abs(line.left - first.hang) < 2 and same_size(first, line)

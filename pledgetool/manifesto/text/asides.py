"""Finds contents and tables of figures among a document's lines, whatever its format."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic, TypeVar

from pledgetool.core.files.blocks import BULLET, Unit
from pledgetool.manifesto.text.writing import Writing

Item = TypeVar("Item")

ROWS = 3
"""The fewest entries of a contents list, or rows of a table."""
BETWEEN_ROWS = 3
"""So many other lines can stand between two of them: wrapped titles, and headings."""
TITLED_LINES = 60
"""So many can follow the word "Contents" before a page number does."""
HELD_LINES = 2000
ENTRY_CHARACTERS = 200
PROSE_CHARACTERS = 45
FIGURE_SHARE = 0.25
_PAGE = re.compile(r"(?:^|[\s.…·_>|‥・])(\d{1,3}|[ivx]{1,5})$")
_LEADER = re.compile(r"(?:[.·_・\ufffd] ?){4}|[…‥]{2}|\t")
_DOTS = re.compile(r"\.{5}")
_YEAR = re.compile(r"(?:19|20)\d\d\D{0,2}")
_THOUSANDS = re.compile(r"(?<=\d) (?=000\b)")
_DIGIT = re.compile(r"\d")


@dataclass(slots=True)
class _Line(Generic[Item]):
    item: Item
    text: str
    page: int | None = None
    """The number at its end, if that could be a page's."""
    figures: int = 0
    """How many figures it ends in."""

    @property
    def is_row(self) -> bool:
        return self.page is not None or self.figures > 0


def with_asides(
    items: Iterable[Item], text_of: Callable[[Item], str], writing: Writing
) -> Iterator[tuple[Item, Unit | None]]:
    """Each line, with `contents`, `table` or nothing. Only doubtful lines are held back."""
    held: list[_Line[Item]] = []
    titled, since_row = False, 0
    for item in items:
        line = _read(item, text_of(item).strip(), writing)
        is_title = len(line.text) < 25 and writing.has("contents_title", line.text)
        if held and line.text:
            since_row = 0 if line.is_row else since_row + 1
            reach = TITLED_LINES if titled and not any(one.is_row for one in held) else BETWEEN_ROWS
            is_prose = not line.is_row and (
                _is_prose(line.text, writing) or (titled and _is_first_entry(line, held))
            )
            if is_title or is_prose or since_row > reach + titled or len(held) > HELD_LINES:
                yield from _judged(held, titled, writing)
                held = []
        if not held:
            titled, since_row = is_title, 0
        if held or is_title or line.is_row:
            held.append(line)
        else:
            yield item, None
    yield from _judged(held, titled, writing)


def is_table_of_figures(cells: Sequence[str], writing: Writing) -> bool:
    """For a table that the markup shows. The numbers of its rows, and years, are no figures."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    figures = [cell for cell in filled if not _without_figures(cell, writing)[0]]
    counts = [int(cell.rstrip(".")) for cell in figures if re.fullmatch(r"\d{1,3}\.?", cell)]
    amounts = sum(not _YEAR.fullmatch(cell) for cell in figures) - len(counts) * _counts_up(counts)
    return amounts >= max(2, FIGURE_SHARE * len(filled))


def _read(item: Item, text: str, writing: Writing) -> _Line[Item]:
    line = _Line(item, text)
    if not text or len(text) > ENTRY_CHARACTERS * (1 + 4 * ("...." in text)):
        return line
    if not (_DIGIT.search(text[-14:]) or text[-1] in "ivx-–"):
        return line
    if page := _PAGE.search(text[-7:]):
        title = text[: -len(page[1])]
        decimal = title[-1:] == "." and title[-2:-1].isdigit()
        plain = page[1].isdecimal() and not writing.is_unfinished(title)
        plain = plain and writing.width(title) < 2 * PROSE_CHARACTERS
        if not decimal and (plain or _LEADER.search(title)):
            line.page = int(page[1]) if page[1].isdecimal() else 0
    label, figures = _without_figures(_THOUSANDS.sub("", text), writing)
    if text.endswith((".", ",")) or (len(figures) < ROWS and all(map(_YEAR.fullmatch, figures))):
        return line
    if len(figures) >= ROWS or _LEADER.search(text):
        line.figures = len(figures)
    elif writing.has("promise", label) or (label[:1].islower() and len(label) > PROSE_CHARACTERS):
        line.page = None
    elif not (BULLET.match(text) or writing.is_unfinished(label)):
        line.figures = len(figures)
    return line


def _without_figures(text: str, writing: Writing) -> tuple[str, list[str]]:
    """A row's label, and its figures less their units."""
    words = text.replace("|", " ").split()
    figures = []
    while words and writing.has("figure", words[-1]):
        figures.append(words.pop())
    numbers = [figure for figure in figures if _DIGIT.search(figure)]
    return (" ".join(words), numbers) if numbers else (text, [])


def _is_prose(text: str, writing: Writing) -> bool:
    if writing.width(text) > ENTRY_CHARACTERS:
        return True
    long = writing.width(text) > PROSE_CHARACTERS or writing.has("promise", text)
    return long and writing.is_closed(text) and not _LEADER.search(text)


def _is_first_entry(line: _Line[Item], held: list[_Line[Item]]) -> bool:
    """Whether the first chapter in the contents now begins."""
    first = next((one.text for one in held[:TITLED_LINES] if one.page is not None), "")
    return first.rstrip("0123456789 .\t").lower() == line.text.lower()


def _judged(
    held: list[_Line[Item]], titled: bool, writing: Writing
) -> Iterator[tuple[Item, Unit | None]]:
    end = max((index + 1 for index, line in enumerate(held) if line.is_row), default=0)
    unit = _kind([line for line in held[:end] if line.text], titled)
    if titled and unit != "contents":
        unit, end = "contents", _end_of_unnumbered(held, writing)
    for index, line in enumerate(held):
        yield line.item, unit if index < end else None


def _kind(lines: list[_Line[Item]], titled: bool) -> Unit | None:
    rows = [line for line in lines if line.is_row]
    entries = [line for line in rows if line.page is not None]
    pages = [line.page for line in entries if line.page]
    led = sum(bool(_LEADER.search(line.text)) for line in entries)
    rising = sum(low <= high for low, high in pairwise(pages)) >= 0.8 * (len(pages) - 1)
    wide = sum(line.figures > 1 for line in rows)
    if len(entries) > 1 and all(_DOTS.search(line.text) for line in entries) and not wide:
        return "contents"
    if rising and len(entries) >= 0.8 * len(rows) and 2 * wide < len(rows):
        if titled or (led > 1 and len(entries) > 1):
            return "contents"
        # Numbers that merely count are those of a list, or of chapters.
        if _counts_up(pages):
            return None
        if len(entries) >= max(ROWS, 0.4 * len(lines)) and len(set(pages)) > 1:
            return "contents"
    dense = len(rows) >= max(ROWS, (0.3 if wide > 1 else 0.6) * len(lines))
    if dense or sum(line.figures >= ROWS for line in rows) > 1:
        return "table"
    return None


def _counts_up(numbers: list[int]) -> bool:
    steps = [high == low + 1 or high == 1 for low, high in pairwise(numbers)]
    return len(steps) > 0 and all(steps)


def _end_of_unnumbered(held: list[_Line[Item]], writing: Writing) -> int:
    """Contents without page numbers end where the first entry returns as a heading."""
    seen: set[str] = set()
    end = last = 1
    for index, line in enumerate(held[1:], 1):
        if line.text.lower() in seen:
            return index
        if line.text:
            if (
                writing.is_continuation(line.text)
                or writing.width(line.text) > 2 * PROSE_CHARACTERS
            ):
                break
            seen.add(line.text.lower())
            end, last = last, index + 1
    return end

"""The lines of minutes in a PDF, page by page."""

from __future__ import annotations

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf
from typing import Any

from pledgetool.plugin import Source, map_pdf_pages

from ..readers.pdf.glyphs import Glyphs
from ..readers.pdf.lines import Line
from ..readers.pdf.vertical import take_vertical_lines

_PAGE_NUMBER = re.compile(r"\A\W*\d+\W*\n|\n\W*\d+\W*\Z")
_LEAST_HEADS = 3
# Left and right pages may each have their own.
_HEAD_SHARE = 0.4
# In ems: a line longer than any name, and how far above its first full line a tier may start.
_SHORTEST_PROSE, _INDENT = 12, 0.5
# A title may run across the tiers for this many lines.
_HEADING_LINES = 3


def page_texts(source: Source) -> list[str]:
    """Without page numbers and running heads."""
    texts = map_pdf_pages(source, _page_text, "")
    pages = [_PAGE_NUMBER.sub("", text.strip("\n")).split("\n") for text in texts]
    _drop_running_heads(pages)
    return ["\n".join(lines) for lines in pages]


def _page_text(page: Any, textpage: Any) -> str:
    """Vertical lines are put in order by their places; others keep the file's own order."""
    glyphs = Glyphs(page, textpage)
    if vertical := take_vertical_lines(glyphs):
        return "\n".join(row for tier in _tiers(vertical) for row in _rows(tier))
    return glyphs.text.replace("\x02", "-\n").replace("\r", "")


def _tiers(lines: Sequence[Line]) -> list[list[Line]]:
    """A vertical page may have tiers, one above the other. Lists of names make none."""
    prose = [line for line in lines if _ems(line) > _SHORTEST_PROSE]
    edges: list[float] = []
    for top in sorted(line.left for line in prose):
        above = sum(line.right <= top for line in prose if line.left >= max(edges, default=-inf))
        across = sum(line.left < top - line.size and top < line.right for line in prose)
        if above > _HEADING_LINES >= across:
            edges.append(top - prose[0].size * _INDENT)
    tiers: list[list[Line]] = [[] for _ in range(len(edges) + 1)]
    for line in lines:
        tiers[bisect(edges, line.left)].append(line)
    return tiers


def _ems(line: Line) -> float:
    return (line.right - line.left) / line.size


def _rows(lines: Sequence[Line]) -> Iterator[str]:
    """From right to left, with the pieces of each line joined by a wide gap."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.baseline):
        if not rows or line.baseline - rows[-1][0].baseline > line.size / 2:
            rows.append([])
        rows[-1].append(line)
    for row in rows:
        yield "  ".join(line.text for line in sorted(row, key=lambda line: line.left))


def _drop_running_heads(pages: list[list[str]]) -> None:
    """The chair's set phrases recur too, so a head must be on many pages. The first is a title."""
    for edge in (0, -1):
        keys = [re.sub(r"[\d\s]", "", lines[edge]) if lines else "" for lines in pages]
        counts = Counter(keys)
        for lines, key in list(zip(pages, keys, strict=True))[1:]:
            if key and counts[key] >= max(_LEAST_HEADS, len(pages) * _HEAD_SHARE):
                del lines[edge]

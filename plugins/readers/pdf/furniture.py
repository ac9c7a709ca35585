"""Removes running headers, footers and page numbers."""

from __future__ import annotations

from collections import defaultdict
from statistics import median

from pledgetool.plugin import RunningHeads

from .lines import LARGER, Line

MARGIN = 0.13
"""How far they can be from the top or bottom edge, as a share of the page's height."""


def without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    # Furniture keeps its height and size from page to page, where a chapter's name may change.
    slots: dict[object, list[tuple[int, Line]]] = defaultdict(list)
    for number, page in enumerate(pages):
        for line in page:
            if line.margin < MARGIN:
                slots[line.turn, round(line.baseline / 3), round(line.size)].append((number, line))
    furniture: set[int] = set()
    body = median([line.size for page in pages for line in page] or [0])
    for slot in slots.values():
        heads = RunningHeads((number, line.text) for number, line in slot)
        running = [line for _, line in slot if line.text in heads]
        used = len({number for number, _ in slot})
        if slot[0][1].size > LARGER * body and 2 * used < len(pages):
            continue  # A heading that opens several chapters.
        if 2 * len(running) > len(slot) and used >= max(4, len(pages) / 5):
            furniture |= {id(line) for _, line in slot if not line.text.endswith(".")}
        if 2 * len(running) >= len(slot):
            furniture |= set(map(id, running))
    kept = [[line for line in page if id(line) not in furniture] for page in pages]
    return kept if any(kept) else pages

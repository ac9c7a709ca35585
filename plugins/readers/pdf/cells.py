"""Keeps the cells of a table apart, where their words run over several lines."""

from __future__ import annotations

from itertools import pairwise

from .lines import Line, same_size

MARKER_CHARACTERS = 3


def cell_rows(bands: list[list[Line]]) -> dict[int, list[list[Line]]]:
    """For each band that starts such a row, its cells. A band inside the row has none.

    The sign is the file's own order: it finishes a cell before it draws the next one.
    """
    if all(len(band) == 1 for band in bands):
        return {}
    band_of = {id(line): number for number, band in enumerate(bands) for line in band}
    stacks = _stacks(sorted((line for band in bands for line in band), key=lambda one: one.index))
    rows: list[tuple[range, list[list[Line]]]] = []
    for stack in sorted(stacks, key=lambda stack: stack[0].top):
        first, last = band_of[id(stack[0])], band_of[id(stack[-1])]
        if rows and first in rows[-1][0]:
            span, cells = rows.pop()
            rows.append((range(span.start, max(span.stop, last + 1)), [*cells, stack]))
        else:
            rows.append((range(first, last + 1), [stack]))
    wrapped = [cells for _, cells in rows if _is_row(cells) and max(map(len, cells)) > 1]
    margins = [cell[0].left for cells in wrapped for cell in cells if len(cell) > 1]
    found: dict[int, list[list[Line]]] = {}
    for span, cells in rows:
        later = sorted(cells, key=lambda cell: cell[0].left)
        is_alike = any(abs(cell[0].left - left) < 1 for cell in later[1:] for left in margins)
        if _is_row(cells) and (is_alike or max(map(len, cells)) > 1):
            found |= {number: [] for number in span} | {span.start: later}
    return found


def _stacks(drawn: list[Line]) -> list[list[Line]]:
    """Lines that are drawn one under the other."""
    stacks = [[drawn[0]]]
    for above, line in pairwise(drawn):
        is_level = abs(line.left - above.left) < 1 and same_size(above, line)
        if not (is_level and 0.8 < (line.baseline - above.baseline) / line.size < 1.7):
            stacks.append([])
        stacks[-1].append(line)
    return stacks


def _is_row(cells: list[list[Line]]) -> bool:
    """Cells stand side by side, unlike the pieces of a paragraph, or a bullet and its words."""
    spans = sorted((cell[0].left, max(one.right for one in cell), cell[0].text) for cell in cells)
    if len(spans) < 2 + (len(spans[0][2]) <= MARKER_CHARACTERS):
        return False
    gap = 0.5 * cells[0][0].size
    return all(one[1] + gap < other[0] for one, other in pairwise(spans))

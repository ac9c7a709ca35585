"""Joins lines, in reading order, into paragraphs."""

from __future__ import annotations

from pledgetool.plugin import Block

from .lines import LARGER, Line, same_size
from .wraps import Paragraph, Wraps, is_below

INTERRUPTIONS = 20
"""How many captions, notes or pull quotes can stand between the halves of a sentence."""
TABLE_ROWS = 80


def to_paragraphs(lines: list[Line], wraps: Wraps) -> list[Paragraph]:
    found: list[Paragraph] = []
    for line in lines:
        has_bullet = Block(line.text.ljust(2)).has_bullet
        previous = found[-1] if found and not found[-1].last.aside else None
        if line.aside:
            found.append(Paragraph([line], has_bullet))
        elif previous and wraps.continues(previous, line):
            previous.lines.append(line)
            if previous.is_listed and _has_first_line_indent(previous):
                previous.list_margins = ()
        elif not has_bullet and previous and _is_listed(previous, line, wraps):
            found.append(Paragraph([line], has_bullet, (*previous.list_margins[-8:], line.left)))
        elif not has_bullet and (interrupted := _interrupted(found, line, wraps)):
            interrupted.lines.append(line)
            # What stood in its way now comes first, so that it can go on.
            found.remove(interrupted)
            found.append(interrupted)
        else:
            found.append(Paragraph([line], has_bullet))
    return found


def _has_first_line_indent(paragraph: Paragraph) -> bool:
    first, last = paragraph.first, paragraph.last
    return is_below(first, last) and last.left < first.left - 0.5 * last.size


def _is_listed(previous: Paragraph, line: Line, wraps: Wraps) -> bool:
    """Whether a line with no bullet is an item: indented under a lead-in, or like the last item."""
    first = previous.first
    if previous.is_listed:
        return same_size(first, line) and _is_next_item(previous, line)
    if previous.has_bullet or not wraps.writing.introduces(previous.last.text):
        return False
    last = previous.last
    if line.size > LARGER * wraps.size and line.text[-1] == ":":
        return False  # It names a group of items.
    shift = line.left - last.left if is_below(last, line) else line.indent - last.indent
    is_indented = 0.7 * line.size < shift < 6 * line.size
    return is_indented or (line.text[0].islower() and last.text[-1] == ":")


def _is_next_item(item: Paragraph, line: Line) -> bool:
    first = item.first
    if first.text[0].islower() and (line.text[0].islower() or line.text[0].isdigit()):
        return not is_below(first, line) or abs(line.left - first.left) < 0.5 * line.size
    if first.fonts[0] != line.fonts[0] or (first.text[0].islower() and first.indent < 2):
        return False
    is_abreast = line.page == first.page and abs(line.baseline - first.baseline) < 2
    if is_abreast or any(abs(line.left - margin) < 2 for margin in item.list_margins):
        return True
    in_next_column = not is_below(first, line) and first.indent > 0.7 * first.size
    return in_next_column and abs(line.indent - first.indent) < 2


def _interrupted(found: list[Paragraph], line: Line, wraps: Wraps) -> Paragraph | None:
    if found and found[-1].last.aside:  # A table may end a column in the middle of a sentence.
        cut = next((one for one in reversed(found[-TABLE_ROWS:]) if not one.last.aside), None)
        is_open = (
            cut and not wraps.writing.is_closed(cut.last.text) and not is_below(cut.last, line)
        )
        is_prose = wraps.writing.width(line.text) > 20 or line.text[0].islower()
        return cut if cut and is_open and is_prose and wraps.continues(cut, line) else None
    if wraps.writing.is_spaced and not line.text[0].islower():
        return None
    if not wraps.writing.is_spaced and found and is_below(found[-1].last, line):
        return None
    earlier = (one for one in reversed(found[-INTERRUPTIONS:-1]) if not one.last.aside)
    return next((one for one in earlier if wraps.resumes(one, line)), None)

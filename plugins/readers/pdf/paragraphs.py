"""Joins lines, in reading order, into paragraphs."""

from __future__ import annotations

from pledgetool.plugin import Block

from .lines import Line, same_size
from .wraps import Paragraph, Wraps, is_below

INTERRUPTIONS = 20
"""How many captions, notes or pull quotes can stand between the halves of a sentence."""


def to_paragraphs(lines: list[Line], wraps: Wraps) -> list[Paragraph]:
    found: list[Paragraph] = []
    for line in lines:
        has_bullet = Block(line.text).has_bullet
        previous = found[-1] if found and not found[-1].last.aside else None
        if line.aside:
            found.append(Paragraph([line], has_bullet))
        elif previous and wraps.continues(previous, line):
            previous.lines.append(line)
        elif not has_bullet and previous and _is_listed(previous, line, wraps):
            found.append(Paragraph([line], has_bullet, is_listed=True))
        elif not has_bullet and (interrupted := _interrupted(found, line, wraps)):
            interrupted.lines.append(line)
            # What stood in its way now comes first, so that it can go on.
            found.remove(interrupted)
            found.append(interrupted)
        else:
            found.append(Paragraph([line], has_bullet))
    return found


def _is_listed(previous: Paragraph, line: Line, wraps: Wraps) -> bool:
    """Whether a line with no bullet is an item: indented under a lead-in, or like the last item."""
    first = previous.first
    shift = line.left - first.left if is_below(first, line) else line.indent - first.indent
    if previous.is_listed:
        is_level = abs(shift) < 0.5 * line.size
        if is_level and first.indent > 0.7 * first.size:
            return same_size(first, line)
        return (
            (is_level or not is_below(first, line))
            and first.text[0].islower()
            and line.text[0].islower()
        )
    if previous.has_bullet or not wraps.writing.introduces(previous.last.text):
        return False
    is_indented = shift > 0.7 * line.size and line.left + line.size < sum(line.column) / 2
    return is_indented or (line.text[0].islower() and previous.last.text[-1] == ":")


def _interrupted(found: list[Paragraph], line: Line, wraps: Wraps) -> Paragraph | None:
    if wraps.writing.is_spaced and not line.text[0].islower():
        return None
    if not wraps.writing.is_spaced and found and is_below(found[-1].last, line):
        return None
    earlier = (one for one in reversed(found[-INTERRUPTIONS:-1]) if not one.last.aside)
    return next((one for one in earlier if wraps.resumes(one, line)), None)

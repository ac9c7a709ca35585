"""Finds what a printed page adds to the text: its number, and its running head or foot."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from pledgetool.assembly.packs import Pack

_LONGEST = 60
#: Numbers on lines closer together than this are a table's cells, and no page's.
_SHORTEST_PAGE = 4
_LEAST_HEADS = 3
#: Left and right pages may each have their own head.
_HEAD_SHARE = 0.3
_NUMBERS = re.compile(r"[\d\s]+")
_NARROW = re.compile("[\t -~\xa0\uff61-\uff9f]")


def width(printed: str) -> int:
    """The room that some text takes, in half-width columns."""
    return 2 * len(printed) - len(_NARROW.findall(printed))


def is_double_spaced(lines: Sequence[str]) -> bool:
    filled = [at for at, line in enumerate(lines) if line.strip()]
    return sum(b - a == 1 for a, b in pairwise(filled)) < len(filled) / 10 > 1


def furniture_in(lines: Sequence[str], pack: Pack) -> set[int]:
    """The positions of such lines, among lines whose characters are canonical."""
    short = {at: line for at, each in enumerate(lines) if 0 < len(line := each.strip()) < _LONGEST}
    marks = {at for at, line in short.items() if pack.search("page-mark", line)}
    numbers = {at for at, line in short.items() if line.isdecimal()}
    for at in numbers if not is_double_spaced(lines) else ():
        alone = numbers.isdisjoint({*range(at - _SHORTEST_PAGE, at + _SHORTEST_PAGE)} - {at})
        ends_text = at > 0 and lines[at - 1].strip() and at - 1 not in numbers
        if (alone or ends_text) and at + 2 < len(lines) and not lines[at + 1].strip():
            marks.add(at)
    return marks | _running_heads(lines, marks, pack) if len(marks) >= _LEAST_HEADS else marks


def _running_heads(lines: Sequence[str], marks: set[int], pack: Pack) -> set[int]:
    """Lines that recur beside the page numbers. The chair's set phrases recur too, but are said."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    beside: dict[str, set[int]] = defaultdict(set)
    for pair in pairwise(filled):
        for at, other in pair, pair[::-1]:
            if other in marks and at not in marks and not pack.search("said-line", lines[at]):
                beside[_NUMBERS.sub("", lines[at])].add(at)
    least = max(_LEAST_HEADS, _HEAD_SHARE * len(marks))
    return {at for places in beside.values() if len(places) >= least for at in places}

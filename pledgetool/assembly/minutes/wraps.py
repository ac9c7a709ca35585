"""Finds the line breaks that only a page's margin made, and the furniture between pages."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pledgetool.assembly.minutes.furniture import furniture_in, is_double_spaced, width
from pledgetool.assembly.packs import Pack

Cut = tuple[int, int]

_LINE = re.compile(r"(?m)^.*$")
_LONGEST_WRAPPED_LINE = 130
_NARROWEST_PAGE = 9
_WIDE_PAGE = 50  # in half-width columns
#: Digits and Latin letters are narrow, and an indent may be lost, so a page's lines vary this much.
_RAGGED = 0.8


class _Line(NamedTuple):
    start: int
    end: int
    text: str  # with canonical characters
    width: int  # in half-width columns, as printed
    apart: bool  # an empty line follows it


class _Margin(NamedTuple):
    measure: Callable[[_Line], int]
    least: float
    exact: bool  # every line was cut at the same count, even inside a name or a table


def may_be_wrapped(texts: Sequence[str]) -> bool:
    """A quick test, which the text of most minutes fails."""
    longest = max(texts, key=len, default="")
    if "\n" not in longest or not _mostly_short(longest[:4000].split("\n")):
        return False
    return _mostly_short("\n".join(texts).split("\n"))


def layout_cuts(texts: Sequence[str], pack: Pack) -> list[list[Cut]]:
    """For each text of one document, the stretches to leave out so that its lines are whole."""
    cuts: list[list[Cut]] = [[] for _ in texts]
    blocks = [list(_lines(text, own, pack)) for text, own in zip(texts, cuts, strict=True)]
    # The text of a page that was itself wrapped may have been wrapped again.
    for _ in range(2):
        if not (margin := _margin(blocks, pack)):
            break
        blocks = [_joined(b, margin, own, pack) for b, own in zip(blocks, cuts, strict=True)]
        if not margin.exact:
            break
    return [list(_merged(own)) for own in cuts]


def _mostly_short(lines: Sequence[str]) -> bool:
    return sum(len(line) > _LONGEST_WRAPPED_LINE for line in lines) <= len(lines) / 100


def _lines(printed: str, cuts: list[Cut], pack: Pack) -> Iterator[_Line]:
    """The lines that hold text. Page furniture goes to `cuts`."""
    # A carriage return is only a part of the line's end.
    text = pack.alphabet.fold(printed.replace("\r\n", "\0\n"))
    found = [(line.start(), line[0].removesuffix("\0")) for line in _LINE.finditer(text)]
    filled = [at for at, (_, line) in enumerate(found) if line.strip()]
    spaced = is_double_spaced([line for _, line in found])
    padding = min((len(found[at][1]) - len(found[at][1].rstrip()) for at in filled[:-1]), default=0)
    pages = furniture_in([line for _, line in found], pack)
    cuts += [(found[at][0], found[at][0] + len(found[at][1])) for at in pages]
    for at, following in pairwise([*(at for at in filled if at not in pages), len(found)]):
        start, line = found[at]
        line = line.removesuffix(" " * padding)
        between = range(at + 1, following)
        empty = sum(not found[each][1] for each in between)
        apart = empty > spaced and pages.isdisjoint(between)
        yield _Line(
            start, start + len(line), line, width(printed[start : start + len(line)]), apart
        )


def _margin(blocks: Sequence[Sequence[_Line]], pack: Pack) -> _Margin | None:
    """From which length a line runs on into the next; None unless the text is hard-wrapped."""
    lines = [line for block in blocks for line in block]
    if not _mostly_short([line.text for line in lines]):
        return None
    broken = [
        line
        for block in blocks
        for line, following in pairwise(block)
        if len(line.text) >= _NARROWEST_PAGE
        and pack.search("unfinished-line", line.text)
        and not pack.search("finished-line", line.text)
        and _opening(following.text, pack) in (None, "goes-on")
    ]
    if not broken:
        return None
    measures: list[tuple[Callable[[_Line], int], int]] = [
        (lambda line: len(line.text), 0),
        (lambda line: line.width, 1),  # a wide character may not have fitted
    ]
    for measure, slack in measures:
        counts = Counter(map(measure, broken))
        usual = max(counts, key=lambda n: (sum(counts[n - k] for k in range(slack + 1)), n))
        full = sum(counts[usual - short] for short in range(slack + 1))
        near = sum(n for length, n in counts.items() if length >= usual * _RAGGED)
        longer = sum(measure(line) > usual + slack for line in lines)
        if near - full <= full / 20 and longer <= len(lines) / 100:
            return _Margin(measure, usual - slack, True)
    near_usual = {n: sum(counts[n - short] for short in range(5)) for n in counts}
    usual = max(near_usual, key=near_usual.__getitem__)
    longer = sum(line.width * _RAGGED > usual for line in lines)
    enough = max(3, pack.setting("formats.wrapped_share") * len(lines), longer * 3)
    if near_usual[usual] >= enough:
        return _Margin(measure, usual * _RAGGED, False)
    # Where speeches are short few lines are broken, but none is much longer than those.
    widest = max(counts)
    fits = sum(line.width * _RAGGED > widest for line in lines) <= len(lines) / 100
    return _Margin(measure, widest * _RAGGED, False) if fits and widest >= _WIDE_PAGE else None


def _opening(line: str, pack: Pack) -> str | None:
    hit = pack.search("line-start", line)
    return hit.rule.value if hit else None


def _joined(lines: Sequence[_Line], margin: _Margin, cuts: list[Cut], pack: Pack) -> list[_Line]:
    """Works from the last line up, so that each is judged against the whole of the next."""
    whole: list[_Line] = []
    for line in reversed(lines):
        full = whole and margin.measure(line) >= margin.least
        if not (full and _runs_on(line, whole[-1].text, margin.exact, pack)):
            whole.append(line)
            continue
        rest = whole.pop()
        head, tail = line.text, rest.text
        if not margin.exact:
            head, tail = head.rstrip(), tail.lstrip()
        cuts.append((line.start + len(head), rest.start + len(rest.text) - len(tail)))
        text = (head + tail)[: 8 * _LONGEST_WRAPPED_LINE]
        whole.append(_Line(line.start, rest.end, text, line.width + rest.width, rest.apart))
    return whole[::-1]


def _runs_on(line: _Line, following: str, exact: bool, pack: Pack) -> bool:
    opening = _opening(following, pack)
    if opening == "goes-on":
        return True
    if opening == "always" or pack.search("finished-line", line.text) or (exact and line.apart):
        return False
    if pack.match_at("speaker-mark", following[:_LONGEST_WRAPPED_LINE] + "\n"):
        return False
    in_prose = exact or pack.search("prose-line", following)
    if (opening or not in_prose) and pack.search("bill-title-end", line.text):
        return False
    return exact or pack.search("unfinished-line", line.text) is not None


def _merged(cuts: Sequence[Cut]) -> Iterator[Cut]:
    reached = -1
    for start, end in sorted(cuts, key=lambda cut: (cut[0], -cut[1])):
        if end > reached:
            yield max(start, reached), end
            reached = end

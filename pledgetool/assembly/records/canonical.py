"""The one spelling of a text that rules see, and the way back from it to the page."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple
from unicodedata import normalize

from pledgetool.assembly.packs import Pack

Edit = tuple[int, int, str]
"""A stretch of a text, and what takes its place."""

#: Longer texts do not recur, so it would only waste memory to remember them.
_LONGEST_REMEMBERED = 400


class Layout(NamedTuple):
    """How an utterance lay on the page."""

    #: The stretches of its text that are only line wraps and page furniture.
    cuts: Sequence[tuple[int, int]] = ()
    #: Where each further line or page starts, and its place.
    places: Sequence[tuple[int, str]] = ()


def canonical(text: str, pack: Pack) -> str:
    """`text` with one form for each character, and without needless spaces and empty lines."""
    return _remembered(text, pack) if len(text) <= _LONGEST_REMEMBERED else _respelled(text, pack)


def as_seen(text: str, kind: str, pack: Pack) -> str:
    """`text` as the rules of one kind would see it."""
    if kind == "respelling":
        return pack.alphabet.fold(text)
    return canonical(text, pack) if pack.kinds[kind].canonical else text


def squeezed(text: str, pack: Pack) -> str:
    """The canonical text without any space, as names and labels are compared."""
    return "".join(canonical(text, pack).split())


@lru_cache(maxsize=4096)
def compact(text: str | None) -> str:
    """What two writings of a title or number share, whatever their width, spacing or pack."""
    return "".join(normalize("NFKC", text or "").split())


def _respelled(text: str, pack: Pack) -> str:
    return pack.rewrite("respelling", _composed(pack.alphabet.fold(text)))


_remembered = lru_cache(maxsize=8192)(_respelled)

#: What takes no room: the voicing mark of the kana before it, soft hyphens and zero-width spaces.
_NO_ROOM = re.compile("[\u3099\u309a\xad\u200b-\u200f\u2060\ufeff]")


def _composed(text: str) -> str:
    return edited(text, _compositions(text)) if _NO_ROOM.search(text) else text


def _compositions(text: str) -> list[Edit]:
    edits: list[Edit] = []
    for mark in _NO_ROOM.finditer(text):
        start, end = mark.span()
        whole = normalize("NFC", text[start - 1 : end])
        edits.append((start - 1, end, whole) if start and len(whole) == 1 else (start, end, ""))
    return edits


def edited(text: str, edits: Iterable[Edit]) -> str:
    parts: list[str] = []
    reached = 0
    for start, end, new in edits:
        parts += text[reached:start], new
        reached = end
    return "".join([*parts, text[reached:]])


class Origins:
    """Where each position of an edited text was before the edits."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        self._edits, self._starts = edits, []
        shift = 0
        for start, end, new in edits:
            self._starts.append(start + shift)
            shift += len(new) - (end - start)

    def of(self, position: int) -> tuple[int, int]:
        """The stretch that became the character at `position`."""
        at = bisect_right(self._starts, position) - 1
        if at < 0:
            return position, position + 1
        start, end, new = self._edits[at]
        past = position - self._starts[at] - len(new)
        return (start, end) if past < 0 else (end + past, end + past + 1)


class Printed:
    """An utterance's text as the minutes print it. The map is made only when it is quoted."""

    def __init__(self, text: str, layout: Layout | None, pack: Pack) -> None:
        self.text, self._layout, self._pack = text, layout or Layout(), pack

    def canonical(self) -> str:
        text = edited(self.text, self._cuts()) if self._layout.cuts else self.text
        return canonical(text, self._pack)

    def _cuts(self) -> list[Edit]:
        return [(start, end, "") for start, end in self._layout.cuts]

    @cached_property
    def _steps(self) -> list[Origins]:
        steps = [self._cuts()]
        text = self._pack.alphabet.fold(edited(self.text, steps[0]))
        steps.append(_compositions(text))
        text = edited(text, steps[-1])
        for rule in self._pack.rules("respelling"):
            if rule in self._pack.may_match("respelling", text):
                steps.append([(*m.span(), m.expand(rule.value)) for m in rule.find_all(text)])
                text = edited(text, steps[-1])
        return [Origins(edits) for edits in reversed(steps) if edits]

    def stretch(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of the canonical text is in the printed one."""
        empty = end <= start
        for step in self._steps:
            start, end = step.of(start)[0], step.of(end - 1)[1]
        return start, start if empty else end

    def place_of(self, start: int) -> str | None:
        """The line or page of a position in the canonical text, unless it is on the first."""
        places = self._layout.places
        at = bisect_right(places, self.stretch(start, start)[0], key=lambda each: each[0])
        return places[at - 1][1] if at else None

"""Find the strings without which a pattern cannot match.

Testing for a string is tens of times cheaper than running a pattern, and most text has none
of a rule's strings. Working them out from the pattern means that no author has to list them.
"""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from importlib import import_module
from math import prod
from typing import Any, Generic, TypeVar
from unicodedata import name

from ahocorasick_rs import AhoCorasick, Implementation

Needles = frozenset[str]
#: The ways in which a pattern can match. Each needs one string from every one of its sets.
Needs = tuple[tuple[Needles, ...], ...]
Item = TypeVar("Item")

_parser = import_module("re._parser")

#: Syntax of the `regex` package that `re` lacks, and something that `re` can read in its place.
_REWRITES = [
    (re.compile(r"(?<!\\)\\[pP]\{\w+\}"), r"\\w"),
    (re.compile(r"\(\?P<\w+>"), "(?:"),
    (re.compile(r"(?<!\\)\\K"), ""),
]
#: Syntax that `re` would read, but wrongly: flags, fuzzy matching and nested sets.
_MISREAD = re.compile(r"\(\?[ms]*[a-ln-rt-zLV]|\{(?![\d,]+\})|\[[^\]]*(?<!\\)\[|&&|--|~~")
_NOTHING: Needs = ((),)
_EMPTY: Needles = frozenset([""])
_LARGEST_SET = 12
#: Rough odds that a text has a given character.
_COMMON, _RARE = 0.6, 0.1


def needs_of(pattern: str) -> Needs:
    """What a text must hold for `pattern` to match it."""
    for written, plain in _REWRITES:
        pattern = written.sub(plain, pattern)
    if _MISREAD.search(pattern):
        return _NOTHING
    try:
        with warnings.catch_warnings(action="error"):
            return tuple(map(_telling, _alternatives(_parser.parse(pattern))))
    except (re.error, Warning, RecursionError, OverflowError):
        return _NOTHING


def _alternatives(pattern: Sequence[Any]) -> Sequence[Any]:
    is_choice = len(pattern) == 1 and pattern[0][0].name == "BRANCH"
    return list(pattern[0][1][1]) if is_choice else [pattern]


def _telling(sequence: Iterable[Any]) -> tuple[Needles, ...]:
    """The rarest set of strings that a sequence needs, and any others that are not common."""
    ranked = sorted(dict.fromkeys(filter(None, _required(sequence))), key=_cost)
    return (*ranked[:1], *(each for each in ranked[1:] if _cost(each) < _COMMON))


def _best(sequence: Iterable[Any]) -> Needles | None:
    return min(filter(None, _required(sequence)), key=_cost, default=None)


def _required(sequence: Iterable[Any]) -> Iterator[Needles | None]:
    """Parts that can match only a few strings are joined, as longer strings are rarer."""
    run = _EMPTY
    for operation, value in sequence:
        strings = _strings([(operation, value)])
        if strings is None or len(run) * len(strings) > _LARGEST_SET:
            yield _any_of([run])
            run = _EMPTY
        if strings is None:
            yield from _of_part(operation.name, value)
        else:
            run = frozenset(a + b for a in run for b in strings)
    yield _any_of([run])


def _strings(sequence: Iterable[Any]) -> Needles | None:
    """All that a sequence can match, if that is little."""
    found = _EMPTY
    for operation, value in sequence:
        choices: list[Needles | None] = [None]
        if operation.name == "LITERAL":
            choices = [frozenset([chr(value)])]
        elif operation.name == "IN":
            choices = [_strings([member]) for member in value]
        elif operation.name == "BRANCH":
            choices = [_strings(branch) for branch in value[1]]
        elif operation.name == "SUBPATTERN":
            choices = [_strings(value[-1])]
        elif operation.name.endswith("_REPEAT") and value[:2] == (0, 1):
            choices = [_EMPTY, _strings(value[-1])]
        found = frozenset(a + b for a in found for choice in choices for b in choice or ())
        if None in choices or len(found) > _LARGEST_SET:
            return None
    return found


def _of_part(operation: str, value: Any) -> Iterator[Needles | None]:
    if operation == "BRANCH":
        yield _any_of([_best(branch) for branch in value[1]])
    elif operation in ("SUBPATTERN", "ASSERT") or (operation.endswith("_REPEAT") and value[0]):
        yield from _required(value[-1])


def _any_of(choices: Sequence[Needles | None]) -> Needles | None:
    if None in choices:
        return None
    found = frozenset(needle for choice in choices for needle in choice or ())
    if "" in found:
        return None
    return frozenset(a for a in found if not any(b != a and b in a for b in found))


def _cost(needles: Needles) -> float:
    return sum(map(_odds, needles))


@cache
def _odds(needle: str) -> float:
    rare = (name(character, "").startswith(("CJK", "KATAKANA")) for character in needle)
    return prod(_RARE if each else _COMMON for each in rare)


class Sieve(Generic[Item]):
    """Picks the items whose needs a text meets, in one pass over the text."""

    def __init__(self, needs: Sequence[tuple[Item, Needs]]) -> None:
        # Each set of strings is one bit, so that a way to match is a mask.
        sets = dict.fromkeys(needles for _, ways in needs for way in ways for needles in way)
        bits = {needles: 1 << position for position, needles in enumerate(sets)}
        self._masks = [
            (item, [sum(map(bits.__getitem__, way)) for way in ways]) for item, ways in needs
        ]
        self._meets: dict[str, int] = defaultdict(int)
        for needles, bit in bits.items():
            for needle in needles:
                self._meets[needle] |= bit
        self._find = AhoCorasick(
            self._meets, implementation=Implementation.DFA
        ).find_matches_as_strings
        self._meeting = lru_cache(maxsize=8192)(self._items_meeting)

    def pick(self, text: str) -> tuple[Item, ...]:
        met = 0
        try:
            for needle in {*self._find(text, True)} if self._meets else ():
                met |= self._meets[needle]
        except UnicodeEncodeError:  # half a character, which the automaton cannot take
            met = ~0
        return self._meeting(met)

    def _items_meeting(self, met: int) -> tuple[Item, ...]:
        picked = []
        for item, masks in self._masks:
            for mask in masks:
                if mask & met == mask:
                    picked.append(item)
                    break
        return tuple(picked)

"""Find the strings without which a pattern cannot match.

Testing for a string is tens of times cheaper than running a pattern, and most text has none
of a rule's strings. Working them out from the pattern means that no author has to list them.
"""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import groupby
from math import prod
from typing import Any, Generic, TypeVar
from unicodedata import name

Needles = frozenset[str]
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
_LARGEST_SET, _MOST_SETS = 8, 3
#: Rough odds that a text has a given character, and the cost of one more test in those terms.
_COMMON, _RARE, _TEST = 0.6, 0.1, 0.004


def needs_of(pattern: str) -> tuple[Needles, ...]:
    """Sets of strings, the rarest first. A text that `pattern` matches has one from each."""
    for written, plain in _REWRITES:
        pattern = written.sub(plain, pattern)
    if _MISREAD.search(pattern):
        return ()
    try:
        with warnings.catch_warnings(action="error"):
            required = set(filter(None, _required(_parser.parse(pattern))))
    except (re.error, Warning, RecursionError, OverflowError):
        return ()
    ranked = sorted(required, key=lambda needles: (_cost(needles), sorted(needles)))
    return (*ranked[:1], *(each for each in ranked[1:_MOST_SETS] if _cost(each) < _COMMON))


def _best(sequence: Iterable[Any]) -> Needles | None:
    return min(filter(None, _required(sequence)), key=_cost, default=None)


def _required(sequence: Iterable[Any]) -> Iterator[Needles | None]:
    for literal, parts in groupby(sequence, key=lambda part: part[0].name == "LITERAL"):
        if literal:
            yield frozenset(["".join(chr(code) for _, code in parts)])
        else:
            for operation, value in parts:
                yield from _of_part(operation.name, value)


def _of_part(operation: str, value: Any) -> Iterator[Needles | None]:
    if operation == "BRANCH":
        yield _any_of([_best(branch) for branch in value[1]])
    elif operation == "IN" and len(value) <= _LARGEST_SET:
        yield _any_of([_best([member]) for member in value])
    elif operation in ("SUBPATTERN", "ASSERT") or (operation.endswith("_REPEAT") and value[0]):
        yield from _required(value[-1])


def _any_of(choices: Sequence[Needles | None]) -> Needles | None:
    if None in choices:
        return None
    found = frozenset(needle for choice in choices for needle in choice or ())
    return frozenset(a for a in found if not any(b != a and b in a for b in found))


def _cost(needles: Needles) -> float:
    return sum(_TEST + prod(map(_odds, needle)) for needle in needles)


def _odds(character: str) -> float:
    return _RARE if name(character, "").startswith(("CJK", "KATAKANA")) else _COMMON


class Sieve(Generic[Item]):
    """Picks the items whose needs a text meets."""

    def __init__(self, needs: Sequence[tuple[Item, Sequence[Needles]]]) -> None:
        self._needs = needs
        # One character is the quickest thing to look for, so each string is filed under one.
        self._by_character: dict[str, list[str]] = {}
        for needle in sorted({n for _, sets in needs for needles in sets[:1] for n in needles}):
            self._by_character.setdefault(min(needle, key=_odds), []).append(needle)
        self._picked: dict[tuple[str, ...], list[tuple[Item, Sequence[Needles]]]] = {}

    def pick(self, text: str) -> list[Item]:
        has = text.__contains__
        present = tuple(
            [
                n
                for key in filter(has, self._by_character)
                for n in self._by_character[key]
                if n in text
            ]
        )
        if present not in self._picked:
            self._picked[present] = [
                (item, sets[1:])
                for item, sets in self._needs
                if not sets or not sets[0].isdisjoint(present)
            ]
        picked = []
        for item, further in self._picked[present]:
            for needles in further:
                if not any(map(has, needles)):
                    break
            else:
                picked.append(item)
        return picked

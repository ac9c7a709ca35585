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
from typing import Any
from unicodedata import name

Needles = frozenset[str]

_parser = import_module("re._parser")

#: Syntax of the `regex` package that `re` lacks, and something that `re` can read in its place.
_REWRITES = [
    (re.compile(r"(?<!\\)\\[pP]\{\w+\}"), r"\\w"),
    (re.compile(r"\(\?P<\w+>"), "(?:"),
    (re.compile(r"(?<!\\)\\K"), ""),
]
#: Syntax that `re` would read, but wrongly: flags, fuzzy matching and nested sets.
_MISREAD = re.compile(r"\(\?[ms]*[a-ln-rt-zLV]|\{(?![\d,]+\})|\[[^\]]*(?<!\\)\[|&&|--|~~")
_LARGEST_SET = 8
#: Rough odds that a text has a given character, and the cost of one more test in those terms.
_COMMON, _RARE, _TEST = 0.6, 0.1, 0.004


def needles_of(pattern: str) -> Needles | None:
    """Strings of which any text that `pattern` matches has one; None if there is no telling."""
    for written, plain in _REWRITES:
        pattern = written.sub(plain, pattern)
    if _MISREAD.search(pattern):
        return None
    try:
        with warnings.catch_warnings(action="error"):
            return _best(_parser.parse(pattern))
    except (re.error, Warning, RecursionError, OverflowError):
        return None


def _best(sequence: Iterable[Any]) -> Needles | None:
    return min(filter(None, _required(sequence)), key=_cost, default=None)


def _required(sequence: Iterable[Any]) -> Iterator[Needles | None]:
    for literal, parts in groupby(sequence, key=lambda part: part[0].name == "LITERAL"):
        if literal:
            yield frozenset(["".join(chr(code) for _, code in parts)])
        else:
            yield from (_of_part(operation.name, value) for operation, value in parts)


def _of_part(operation: str, value: Any) -> Needles | None:
    if operation == "BRANCH":
        return _any_of([_best(branch) for branch in value[1]])
    if operation == "IN" and len(value) <= _LARGEST_SET:
        return _any_of([_best([member]) for member in value])
    if operation in ("SUBPATTERN", "ASSERT"):
        return _best(value[-1])
    if operation.endswith("_REPEAT") and value[0] > 0:
        return _best(value[-1])
    return None


def _any_of(choices: Sequence[Needles | None]) -> Needles | None:
    if None in choices:
        return None
    found = frozenset(needle for choice in choices for needle in choice or ())
    return frozenset(a for a in found if not any(b != a and b in a for b in found))


def _cost(needles: Needles) -> float:
    def odds(character: str) -> float:
        return _RARE if name(character, "").startswith(("CJK", "KATAKANA")) else _COMMON

    return sum(_TEST + prod(map(odds, needle)) for needle in needles)

"""Catch a pattern that backtracks without end, before it meets any minutes."""

import re
import time
from collections.abc import Iterator

from pledgetool.assembly.packs.model import Rule

_REPEATED_GROUP = re.compile(r"\)(?:[+*]|\{\d*,\})")
_WORD = re.compile(r"\w+")
_SHORT, _LONG = 200, 3000
#: Seconds on a short text beyond which a pattern is tried on a long one.
_SUSPECT = 0.001
#: A letter, a digit, blanks, and the first hiragana, katakana and kanji.
_COMMON = "a0 \u3000\u3042\u30a2\u4e00"


def refuse_runaway(rule: Rule) -> None:
    """Compile the rule and run it on repetitive texts that nearly match. Either may raise."""
    if not _REPEATED_GROUP.search(rule.compiled.pattern):
        return
    # The engine gives up at once on a text that lacks the pattern's literal words.
    ending = "".join(["\0", *_WORD.findall(rule.expanded)[-20:], "\0"])
    for unit in dict.fromkeys(_units(rule)):
        started = time.process_time()
        rule.search(unit * (_SHORT // len(unit)) + ending)
        if time.process_time() - started > _SUSPECT:
            rule.search(unit * (_LONG // len(unit)) + ending)


def _units(rule: Rule) -> Iterator[str]:
    yield from _COMMON
    for word in _WORD.findall(rule.pattern):
        yield from (word[0], word[-1], word[:_SHORT])

"""Unwraps lines, and decides whether a hyphen at a line's end belongs to its word."""

from __future__ import annotations

import re
from collections.abc import Callable

_BROKEN_WORD = re.compile(r"(?<!\w)(\w++)([-‐\u00ad])[ \t]*+[\r\n\f]\s*+(\w++)")
_BREAKING_HYPHEN = re.compile(r"[-‐\u00ad][ \t]*+[\r\n\f]")
_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)?")
_COMPOUND_START = re.compile(
    "anti|cross|full|half|high|long|low|non|post|self|short|well|world|year|zero|"
    "first|second|third|one|two|three|four|five"
)
_COMPOUND_END = re.compile("based|class|free|old|owned|scale|term|the|up|out|wide|year")
VOCABULARY = 100_000


class Hyphens:
    """Goes by how the document spells the word elsewhere, and else by the word's halves."""

    def __init__(self) -> None:
        self.words: set[str] = set()

    def learn(self, text: str) -> None:
        if len(self.words) < VOCABULARY:
            self.words.update(_WORD.findall(_mended(text, " ").lower()))

    def unwrap(self, text: str) -> str:
        """The text on one line, with the words that line ends broke put together again."""
        if "\n" in text or "\r" in text or "\f" in text:
            text = " ".join(_mended(text, self._mend).split())
        return text.replace("\u00ad", "") or text

    def _mend(self, match: re.Match[str]) -> str:
        first, hyphen, second = match.groups()
        if hyphen != "\u00ad" and second in ("and", "or"):
            return match[0]  # As in "short- and long-term".
        keep = hyphen != "\u00ad" and self._is_compound(first, second)
        return first + hyphen * keep + second

    def _is_compound(self, first: str, second: str) -> bool:
        if not (first + second).isalpha():
            return True
        one, other = first.lower(), second.lower()
        if f"{one}-{other}" in self.words or one + other in self.words:
            return f"{one}-{other}" in self.words
        if second[0].isupper() != first[-1].isupper():
            return True
        both_words = min(len(one), len(other)) > 2 and {one, other} <= self.words
        return bool(both_words or _COMPOUND_START.fullmatch(one) or _COMPOUND_END.fullmatch(other))


def _mended(text: str, mend: str | Callable[[re.Match[str]], str]) -> str:
    return _BROKEN_WORD.sub(mend, text) if _BREAKING_HYPHEN.search(text) else text

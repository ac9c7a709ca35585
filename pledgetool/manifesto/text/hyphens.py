"""Unwraps lines, and decides whether a hyphen at a line's end belongs to its word."""

from __future__ import annotations

import re

from pledgetool.manifesto.text.languages import DEFAULT
from pledgetool.manifesto.text.writing import Writing, writing_of

_BREAK = re.compile(r"([-‐\u00ad])(?<=\w.)[ \t]*+[\r\n\f]\s*+(?=\w)")
_FIRST_HALF = re.compile(r"\w+$")
_SECOND_HALF = re.compile(r"\w+")
_EDGES = ".,;:!?()[]\"'‘’“”„«»"
VOCABULARY = 100_000
LONGEST_WORD = 40
SOLID_SHARE = 0.15
"""A document in which fewer broken words are found whole elsewhere breaks only at real hyphens."""
ENOUGH_BREAKS = 8


class Hyphens:
    """Goes by how the document spells the word elsewhere, and else by the word's halves."""

    def __init__(self) -> None:
        self.words: set[str] = set()
        self.breaks_words = True

    def learn(self, text: str) -> None:
        if len(self.words) >= VOCABULARY:
            return
        text = text.lower()
        # The halves of a broken word are no words.
        self.words.update(word.strip(_EDGES) for word in set(_BREAK.sub("\0", text).split()))
        broken = ["".join(_halves(match)) for match in _BREAK.finditer(text)]
        if len(broken) >= ENOUGH_BREAKS and len(text) > 1000 * ENOUGH_BREAKS:
            solid = sum(word in self.words for word in broken)
            self.breaks_words = solid > SOLID_SHARE * len(broken)

    def unwrap(self, text: str, language: str = DEFAULT) -> str:
        """The text on one line, with the words that line ends broke put together again."""
        if "\n" in text or "\r" in text or "\f" in text:
            writing = writing_of(language)
            text = writing.one_line(_BREAK.sub(lambda match: self._joint(match, writing), text))
        return text.replace("\u00ad", "") or text

    def _joint(self, match: re.Match[str], writing: Writing) -> str:
        before, after = _around(match)
        place = f"{before}-¦{after}"
        if writing.has("suspended_hyphen", place):
            return "- "
        if match[1] == "\u00ad":
            return ""
        return match[1] * self._is_compound(*_halves(match), place, writing)

    def _is_compound(self, first: str, second: str, place: str, writing: Writing) -> bool:
        if not (first + second).isalpha():
            return True
        one, other = first.lower(), second.lower()
        if f"{one}-{other}" in self.words or one + other in self.words:
            return f"{one}-{other}" in self.words
        if second[0].isupper() != first[-1].isupper() or writing.has("compound", place):
            return True
        if writing.own.get("solid_compounds"):
            return False
        both_words = min(len(one), len(other)) > 2 and {one, other} <= self.words
        return both_words or not self.breaks_words


def _around(match: re.Match[str]) -> tuple[str, str]:
    text, (start, end) = match.string, match.span()
    return text[max(start - LONGEST_WORD, 0) : start], text[end : end + LONGEST_WORD]


def _halves(match: re.Match[str]) -> tuple[str, str]:
    before, after = _around(match)
    return _FIRST_HALF.findall(before)[0], _SECOND_HALF.findall(after)[0]

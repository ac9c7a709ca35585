"""What a statement is about, and which way it would move that."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from pledgetool.core.japanese import japanese_words
from pledgetool.manifesto.pledges.rules import rules_of
from pledgetool.manifesto.text.writing import writing_of

STEM = 6
"""Words that begin with the same so many letters count as one."""
UP, DOWN, START, END, KEEP = "raise", "cut", "start", "end", "keep"
_NOT, _BAN = "not", "ban"
_NEGATED = {START: END, UP: "not raise", DOWN: "not cut", END: KEEP, KEEP: END, None: END}
_WORD = re.compile(r"[^\W_]+(?:['’]t\b)?|[,;:、。]")
_NEGATION_REACH = 5


@dataclass(frozen=True)
class Wording:
    topic: dict[str, str]
    """Each stem of its content words, with one word that has it."""
    direction: str | None


@cache
def vocabulary_of(language: str) -> Vocabulary:
    return Vocabulary(language)


class Vocabulary:
    def __init__(self, language: str) -> None:
        rules = rules_of(language)
        self._rules = rules
        self._is_spaced = writing_of(language).is_spaced
        self._verb_last = bool(rules.own.get("verb_last"))
        self._directions = rules.own.get("directions", {})
        self._filler = set(rules.own.get("filler", "").split()) | set(rules.own.get("words", []))
        self._filler |= set(rules.own.get("scales", []))
        self._classify = lru_cache(50_000)(self._class_of)

    def read(self, text: str) -> Wording:
        words = _WORD.findall(text.lower()) if self._is_spaced else japanese_words(text.lower())
        topic: dict[str, str] = {}
        moves: list[tuple[int, str]] = []
        for at, word in enumerate(words):
            move, stem = self._classify(word)
            if move:
                moves.append((at, move))
            elif stem:
                topic.setdefault(stem, word)
        if self._verb_last:
            moves = [(-at, move) for at, move in reversed(moves)]
        return Wording(topic, _direction(moves))

    def _class_of(self, word: str) -> tuple[str | None, str | None]:
        """Its direction if it has one, or else its stem if it has content."""
        compiled = self._rules.compiled
        for name, pattern in self._directions.items():
            if compiled(pattern).fullmatch(word):
                return name, None
        if word in self._filler or not word.isalnum() or compiled("{{no_content}}").match(word):
            return None, None
        return None, compiled("{{ending}}").sub("", word)[:STEM]


def _direction(moves: list[tuple[int, str]]) -> str | None:
    """That of the main verb, turned round by a "not" or a "ban" beside it."""
    if not moves:
        return None
    first = moves[0][0]
    near = [move for at, move in moves if at - first <= _NEGATION_REACH]
    verb = next((move for move in near if move not in (_NOT, _BAN)), None)
    if _BAN in near:
        is_lifted = verb in (END, DOWN) and near.index(verb) < near.index(_BAN)
        verb = START if is_lifted else END
    is_negated = _NOT in near[:2]
    return _NEGATED[verb] if is_negated else verb

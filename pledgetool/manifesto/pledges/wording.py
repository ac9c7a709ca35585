"""What a statement is about, and which way it would move that."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import pairwise

from pledgetool.core.japanese import japanese_words
from pledgetool.manifesto.pledges.rules import rules_of
from pledgetool.manifesto.text.writing import writing_of

STEM = 7
"""Words that begin with the same so many letters count as one."""
START, END, KEEP = "start", "end", "keep"
_NOT, _BAN = "not", "ban"
_NEGATED = {START: END, "raise": "not raise", "cut": "not cut", END: KEEP, KEEP: END, None: END}
_WORD = re.compile(r"[^\W_]+(?:['’]t\b)?|[,;:.、。]")
_NEGATION_REACH = 6
_OBJECT_WORDS = 3
_WORDS_BEFORE_VERB = 6


@dataclass(frozen=True)
class Wording:
    words: list[str]
    topic: dict[str, str]
    """Each stem of its content words, with one word that has it."""
    names: set[str]
    """Those of the stems that are written as names."""
    direction: str | None
    object: list[str]
    """The stems nearest to the word that gives the direction."""

    @cached_property
    def phrases(self) -> set[str]:
        return set(map(" ".join, pairwise(self.topic)))


@cache
def vocabulary_of(language: str) -> Vocabulary:
    return Vocabulary(language)


class Vocabulary:
    def __init__(self, language: str) -> None:
        self._rules = rules_of(language)
        own = self._rules.own
        self._is_spaced = writing_of(language).is_spaced
        self._filler = {
            *own.get("filler", "").split(),
            *own.get("words", []),
            *own.get("scales", []),
        }
        self._directions = re.compile(
            "|".join(f"(?P<{name}>{words})" for name, words in own.get("directions", {}).items()),
            re.VERBOSE,
        )
        self._classify = lru_cache(50_000)(self._class_of)
        self.read = lru_cache(20_000)(self._read)

    def _read(self, text: str) -> Wording:
        written = _WORD.findall(text) if self._is_spaced else japanese_words(text)
        words = self._rejoined([word.lower() for word in written])
        if self._rules.own.get("verb_last"):
            words.reverse()
        classes = [self._classify(word) for word in words]
        topic = {stem: word for word, (_, stem) in zip(words, classes, strict=True) if stem}
        names = set()
        if self._is_spaced and not self._rules.own.get("capitalised_nouns") and not text.istitle():
            capitals = zip(written[1:], classes[1:], strict=True)
            names = {stem for word, (_, stem) in capitals if stem and word.istitle()}
        at = next((at for at, (move, _) in enumerate(classes) if move), None)
        # One that comes late belongs to another clause.
        if at is None or sum(bool(stem) for _, stem in classes[:at]) > _WORDS_BEFORE_VERB:
            return Wording(words, topic, names, None, [])
        near = []
        for word, (move, _) in zip(words[at : at + _NEGATION_REACH], classes[at:], strict=False):
            if not word[0].isalnum():
                break
            near += [move] if move else []
        after, before = ([s for _, s in part if s] for part in (classes[at:], classes[at::-1]))
        return Wording(words, topic, names, _direction(near), (after or before)[:_OBJECT_WORDS])

    def _rejoined(self, words: list[str]) -> list[str]:
        """A particle that ends a clause goes back to its verb: "schaffen … ab" is "abschaffen"."""
        particles = self._rules.own.get("particles", [])
        for end, particle in enumerate(words) if particles else ():
            if particle in particles and not "".join(words[end + 1 : end + 2]).isalnum():
                verbs = (at for at in range(end) if self._classify(particle + words[at])[0])
                if (verb := next(verbs, None)) is not None:
                    words[verb] = particle + words[verb]
        return words

    def _class_of(self, word: str) -> tuple[str | None, str | None]:
        """Its direction if it has one, or else its stem if it has content."""
        if move := self._directions.fullmatch(word):
            return move.lastgroup, None
        compiled = self._rules.compiled
        if word in self._filler or not word.isalnum() or compiled("{{no_content}}").match(word):
            return None, None
        stem = compiled("{{ending}}").sub("", word)
        # Where words are compounds, their beginnings say too little.
        return None, stem if self._rules.own.get("compounds") else stem[:STEM]


def _direction(moves: list[str]) -> str | None:
    """That of the main verb, turned round by a "not" or a "ban" beside it."""
    verb = next((move for move in moves if move not in (_NOT, _BAN)), None)
    if _BAN in moves:
        is_lifted = verb in (END, "cut") and moves.index(verb) < moves.index(_BAN)
        verb = START if is_lifted else END
    return _NEGATED[verb] if _NOT in moves[:2] else verb

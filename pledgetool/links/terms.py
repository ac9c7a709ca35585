"""The terms that a pledge and a bill may share, and how rare each is."""

from __future__ import annotations

import re
from functools import cache, lru_cache

import orjson

from pledgetool.core.japanese import japanese_words
from pledgetool.links.rules import FOLDER, plain, read_file
from pledgetool.manifesto.pledges.rules import any_of, rules_of
from pledgetool.manifesto.text.writing import writing_of

STEM = 7
"""Words that begin with the same so many letters count as one."""
_WORD = re.compile(r"[^\W_]+|[,;:()]")
_WORDS_REMEMBERED = 50_000


@cache
def lexicon_of(language: str) -> Lexicon:
    return Lexicon(language)


@cache
def frequencies(language: str) -> dict[str, float]:
    """The share of political sentences that have each common term."""
    counted = orjson.loads((FOLDER / "frequencies.json").read_bytes())["languages"].get(language)
    if not counted:
        return {}
    return {
        term: int(count) / counted["sentences"]
        for count, terms in counted["terms"].items()
        for term in terms.split("|")
    }


class Lexicon:
    """A term is a content word's stem, or two such stems in a row with a space between."""

    def __init__(self, language: str) -> None:
        words, shared = read_file("words"), rules_of(language)
        self.is_spaced = writing_of(language).is_spaced
        self._filler = {*shared.own.get("filler", "").split()}
        self._filler |= {*words["filler"].get(language, "").split()}
        self._content = {*words["content"].get(language, "").split()}
        self._bridges = {*words["bridges"].get(language, "").split()}
        self._empty, self._ending = map(shared.compiled, ("{{no_content}}", "{{ending}}"))
        spellings = words["spellings"].get(language, [])
        self._usual = {other: first for first, *others in spellings for other in others}
        self._spelling = re.compile(rf"(?<![A-Z])(?:{any_of(self._usual)})(?![A-Z])")
        self._stem = lru_cache(_WORDS_REMEMBERED)(self._stem_of)

    def words(self, text: str) -> list[str]:
        text = plain(text)
        if self._usual:
            text = self._spelling.sub(lambda found: self._usual[found[0]], text)
        return _WORD.findall(text.lower()) if self.is_spaced else japanese_words(text.lower())

    def terms(self, text: str) -> set[str]:
        found, before = set(), ""
        for stem in map(self._stem, self.words(text)):
            if stem:
                found.add(stem)
                if before:
                    found.add(f"{before} {stem}")
            if stem is not None:
                before = stem
        return found

    def spelt(self, text: str, terms: set[str]) -> list[str]:
        """The runs of a text's words that have these terms."""
        runs: list[list[str]] = [[]]
        for word in self.words(text):
            if self._stem(word) in terms:
                runs[-1].append(word)
            elif runs[-1]:
                runs.append([])
        return list(dict.fromkeys((" " * self.is_spaced).join(run) for run in runs if run))

    def _stem_of(self, word: str) -> str | None:
        """Empty for a word without content, and None for one that does not part its neighbours."""
        if word in self._bridges:
            return None
        is_empty = word in self._filler or not word.isalnum() or word.isdecimal()
        if is_empty or (self._empty.fullmatch(word) and word not in self._content):
            return ""
        return self._ending.sub("", word)[:STEM] if self.is_spaced else word

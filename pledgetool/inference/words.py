"""Turns text into what a model reads."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from tokenizers import Tokenizer

from pledgetool.inference.english import word_evidence

#: The most tokens that a model reads at once. Longer text is read in pieces.
MAX_TOKENS = 128
LEAD_IN_WORDS = 24
_WORDS_REMEMBERED = 100_000
_LONGEST_REMEMBERED = 40
_OPEN_END = re.compile(r"(?<=[\w%)])[,;]?$")


def with_lead_in(text: str, lead_in: str | None) -> str:
    """A bullet and the end of its lead-in, as one sentence: fragments score like headings."""
    if not lead_in:
        return text
    ended = _OPEN_END.sub(".", text.rstrip())
    return " ".join([*lead_in.rstrip(": ").split()[-LEAD_IN_WORDS:], ended])


class Reading(NamedTuple):
    """A text's token ids, word by word, and how English it looks."""

    words: list[list[int]]
    evidence: float

    @property
    def tokens(self) -> list[int]:
        return list(chain.from_iterable(self.words))


class Vocabulary:
    """A WordPiece tokenizer that remembers words, which is several times faster than sentences."""

    def __init__(self, definition: str) -> None:
        self._tokenizer = Tokenizer.from_str(definition)
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self.first, self.last = self._tokenizer.encode("").ids
        # A "[SEP]" in the user's text is text.
        self._tokenizer.encode_special_tokens = True
        self._known: tuple[dict[str, list[int]], dict[str, float]] = {}, {}

    def read(self, texts: Sequence[str]) -> list[Reading]:
        """Safe to call from several threads: what is remembered is added to or replaced whole."""
        if len(self._known[0]) > _WORDS_REMEMBERED:
            self._known = {}, {}
        tokens, evidence = self._known
        sentences = [text.split() for text in texts]
        new = [word for word in set(chain.from_iterable(sentences)) if word not in evidence]
        for word in new:
            printable = word.encode(errors="ignore").decode()
            encoding = self._tokenizer.encode(printable, add_special_tokens=False)
            tokens[word] = encoding.ids
            evidence[word] = word_evidence(printable, encoding.tokens)
        # Text without spaces, such as Japanese, would otherwise be remembered line by line.
        if sum(map(len, new)) > _LONGEST_REMEMBERED * len(new):
            self._known = {}, {}
        return [
            Reading(list(map(tokens.__getitem__, words)), sum(map(evidence.__getitem__, words)))
            for words in sentences
        ]

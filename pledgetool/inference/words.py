"""Turns text into what a model reads."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import chain

from tokenizers import Tokenizer

#: The most tokens that a model reads at once. Longer text is read in pieces.
MAX_TOKENS = 128
LEAD_IN_WORDS = 24
_WORDS_REMEMBERED = 50_000
# Text without spaces is one long word, too long for a lead-in.
_LONGEST_WORD = 60
_OPEN_END = re.compile(r"(?<=[\w%)])[,;]?$")
_LETTER = re.compile(r"[^\W\d_]")


def has_words(text: str) -> bool:
    """Whether there is any letter to judge."""
    return _LETTER.search(text) is not None


def with_lead_in(text: str, lead_in: str | None) -> str:
    """A bullet and the end of its lead-in, as one sentence: fragments score like headings."""
    if not lead_in:
        return text
    words = [word[-_LONGEST_WORD:] for word in lead_in.rstrip(": ").split()[-LEAD_IN_WORDS:]]
    return " ".join([*words, _OPEN_END.sub(".", text.rstrip())])


class Vocabulary:
    """A tokenizer that remembers words, which is several times faster than reading sentences."""

    def __init__(self, definition: str) -> None:
        self._tokenizer = Tokenizer.from_str(definition)
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self.first, self.last = self._tokenizer.encode("").ids
        # A "[SEP]" in the user's text is text.
        self._tokenizer.encode_special_tokens = True
        self._tokens = lru_cache(_WORDS_REMEMBERED)(partial(_tokens, self._tokenizer))

    def read(self, texts: Sequence[str]) -> list[list[int]]:
        """Each text's tokens."""
        return [list(chain.from_iterable(map(self._tokens, text.split()))) for text in texts]


def _tokens(tokenizer: Tokenizer, word: str) -> list[int]:
    printable = word.encode(errors="ignore").decode()
    return list(tokenizer.encode(printable, add_special_tokens=False).ids)

"""The words of a sentence, as `--explain` shows them."""

import re

from pledgetool.core.japanese import japanese_words

_UNSPACED = re.compile(r"\S+")


def word_spans(text: str, language: str) -> list[tuple[int, int]]:
    """Where each word starts and ends."""
    spans = [match.span() for match in _UNSPACED.finditer(text)]
    if language != "ja":
        return spans
    words = []
    for start, end in spans:
        # MeCab stops at a NUL, and cannot be given half a character.
        for word in japanese_words(re.sub("[\0\ud800-\udfff]", "?", text[start:end])):
            words.append((start, start := start + len(word)))
    return words

"""Japanese has no spaces, so its words are found with MeCab."""

from functools import cache
from typing import Any


def japanese_words(text: str) -> list[str]:
    """The words, in order, without white space."""
    words: list[str] = _tagger().parse(text).split()
    return words


@cache
def _tagger() -> Any:
    import ipadic
    import MeCab

    return MeCab.Tagger(f"{ipadic.MECAB_ARGS} -Owakati")

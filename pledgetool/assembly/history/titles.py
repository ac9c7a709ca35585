"""Bills' titles, as the things that habits are counted over."""

from __future__ import annotations

from functools import lru_cache

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.records.canonical import compact
from pledgetool.core.japanese import japanese_words


@lru_cache(maxsize=65536)
def plain_title(title: str, pack: Pack) -> str:
    """The title without what changes from year to year. A budget's is its account's name."""
    plain = pack.rewrite("title-noise", compact(title))
    return pack.rewrite("budget-noise", plain) if is_budget(plain, pack) else plain


def is_budget(plain: str, pack: Pack) -> bool:
    return pack.search("budget-title", plain) is not None


@lru_cache(maxsize=65536)
def ngrams(plain: str, pack: Pack) -> frozenset[str]:
    """Every run of words, as MeCab splits them, that does not start with a mere particle."""
    words = japanese_words(plain)
    longest = pack.setting("habits.names.longest_ngram")
    return frozenset(
        "".join(words[start:end])
        for start, first in enumerate(words)
        if not _is_filler(first, pack)
        for end in range(start + 1, min(start + longest, len(words)) + 1)
    )


@lru_cache(maxsize=65536)
def _is_filler(word: str, pack: Pack) -> bool:
    return pack.search("title-filler", word) is not None

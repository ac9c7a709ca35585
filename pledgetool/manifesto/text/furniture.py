"""Running heads and page numbers, in a PDF or in the text that was taken from one."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from pledgetool.manifesto.text.writing import Writing

_NUMBER = r"(\d{1,3}|[ivx]{1,5})"
_PAGE_NUMBER = re.compile(rf"[^\w$£€§]*{_NUMBER}(?: ?/ ?\d{{1,3}})?[^\w.%]*", re.I)
_AT_AN_END = re.compile(rf"^\W*{_NUMBER}\s|(?<![\w.,]){_NUMBER}(?: ?/ ?\d{{1,3}})?[^\w.%]*$")
_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = [tens + ones for tens in ("", "x", "xx") for ones in _ONES]
NEAR_PAGES = 4


class RunningHeads:
    """Of the lines at the edges of pages, those that are page numbers or recur on other pages."""

    def __init__(self, lines: Iterable[tuple[int, str]], writing: Writing) -> None:
        self.writing = writing
        self.pages: dict[str, set[int]] = defaultdict(set)
        self.told: set[str] = set()
        for page, text in lines:
            self.pages[self._key(text)].add(page)

    def __contains__(self, text: str) -> bool:
        return is_page_number(text, self.writing) or self.count(text) > 1

    def count(self, text: str) -> int:
        """On how many pages the line is. A lead-in or a bullet may recur, and is no head."""
        key = self._key(text)
        worded = re.search(r"[^\W\d]", key) and not self.writing.introduces(text)
        return len(self.pages[key]) if worded else 0

    def is_new(self, text: str) -> bool:
        """True once for each wording, so that a running head gets one row."""
        key = self._key(text)
        new = key not in self.told and not is_page_number(text, self.writing)
        self.told.add(key)
        return new

    def _key(self, text: str) -> str:
        # Sentences that differ in a number are different sentences.
        numberless = text if self.writing.ends_sentence(text) else re.sub(r"\d+", "", text)
        return " ".join(numberless.lower().split())


def is_page_number(text: str, writing: Writing) -> bool:
    text = text.strip()
    return len(text) < 30 and bool(_PAGE_NUMBER.fullmatch(_without_page_word(text, writing)))


def page_numbers_in(text: str, writing: Writing) -> list[str]:
    """What could be the page's number in a running head."""
    ends = _AT_AN_END.findall(_without_page_word(text.strip(), writing))
    return [first or last for first, last in ends]


def _without_page_word(text: str, writing: Writing) -> str:
    return writing.patterns["page_word"].sub("", text).strip()


def printed_numbers(candidates: Sequence[Sequence[str]]) -> list[str | None]:
    """Each page's printed number: the candidate that keeps step with those of pages near it.

    A page that shows none has one only if the pages on both sides leave no doubt.
    """
    offsets = [
        {_offset(text, page) for text in texts if text.isdecimal() or text in _ROMAN}
        for page, texts in enumerate(candidates)
    ]
    chosen: dict[int, tuple[bool, int]] = {}
    for page, own in enumerate(offsets):
        near = offsets[max(page - NEAR_PAGES, 0) : page + NEAR_PAGES + 1]
        support = Counter(offset for others in near for offset in others & own)
        if support and max(support.values()) >= min(2, len(offsets)):
            chosen[page] = max(sorted(support), key=support.__getitem__)
    for low, high in pairwise(sorted(chosen)):
        if chosen[low] == chosen[high]:
            chosen.update(dict.fromkeys(range(low, high), chosen[low]))
    return [
        _printed(page, *chosen[page]) if page in chosen else None for page in range(len(offsets))
    ]


def _offset(text: str, page: int) -> tuple[bool, int]:
    return (False, int(text) - page) if text.isdecimal() else (True, _ROMAN.index(text) - page)


def _printed(page: int, is_roman: bool, offset: int) -> str:
    return _ROMAN[page + offset] if is_roman else str(page + offset)

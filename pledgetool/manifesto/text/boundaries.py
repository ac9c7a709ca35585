"""Finds where the sentences of one paragraph start."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from sentencex import get_sentence_boundaries

from pledgetool.manifesto.text.writing import writing_of

RUN_ON_CHARACTERS = 1000
"""A longer sentence is a list in disguise, and is cut at its semicolons."""
ENDLESS_CHARACTERS = 2000
"""A longer one has lost its punctuation, and is cut into pieces."""
PIECE_CHARACTERS = 200
_OPENERS = "\"'‘“„«(["
# sentencex never cuts inside quotes or brackets, so one left open would swallow whole pages.
_MASKED = re.compile(r"[\"'‘’“”„«»()\[\]\r\n\f]")
_APOSTROPHE = re.compile(r"['’](?<=\w.)(?=\w)")
_STOP_INSIDE = re.compile(r"[.!?…。．｡！？]\s*+\S")
_NEW_PARAGRAPH = re.compile("\u2029")
_LETTER = re.compile(r"[^\W\d_¹²³⁰⁴-⁹]")
_PAUSES = (re.compile(r"[\r\n]+"), re.compile(r"[,、]"), re.compile(r"\s+"))


def sentence_starts(text: str, language: str) -> list[int]:
    """The offsets of the second and later sentences."""
    starts = {0, *(mark.end() for mark in _NEW_PARAGRAPH.finditer(text))}
    if _STOP_INSIDE.search(text):
        starts.update(_after_stops(text, language))
        missed = writing_of(language).patterns["missed_stop"]
        starts.update(stop.end() for stop in missed.finditer(text))
    for start, end in pairwise([*sorted(starts), len(text)]):
        if end - start > RUN_ON_CHARACTERS:
            starts.update(start + stop.end() for stop in re.finditer(r";\s", text[start:end]))
    return sorted(starts)[1:]


def _after_stops(text: str, language: str) -> Iterator[int]:
    writing, uncased, last = writing_of(language), text.islower(), 0
    masked = _MASKED.sub(" ", _APOSTROPHE.sub("x", text))
    for sentence in get_sentence_boundaries(language, masked)[1:]:
        start, opening = sentence["start_index"], sentence["text"].lstrip()
        if not _LETTER.search(opening):
            continue
        if opening[0].islower() and writing.is_spaced and not uncased:
            continue
        if not _LETTER.search(text, last, start):
            continue  # Such as the "1." of a numbered point.
        if writing.has(
            "abbreviation",
            f"{masked[max(start - 20, 0) : start]}¦{text[start : start + 18].lstrip()}",
        ):
            continue
        last = _with_openers(text, start)
        yield last


def _with_openers(text: str, start: int) -> int:
    """The start of a sentence, moved back over its opening quotes."""
    if text[start - 2 : start] in ("« ", "«\xa0", "«\u202f"):
        return start - 2
    word = start
    while text[word - 1] in _OPENERS:
        word -= 1
    return word if text[word - 1].isspace() else start


def piece_starts(text: str, start: int, end: int) -> Iterator[int]:
    """Cuts for a stretch that has no sentences, each at the best pause within reach."""
    while end - start > 2 * PIECE_CHARACTERS:
        low, high = start + PIECE_CHARACTERS // 2, start + 2 * PIECE_CHARACTERS
        pauses = (pause.search(text, low, high) for pause in _PAUSES)
        start = next((pause.end() for pause in pauses if pause), start + PIECE_CHARACTERS)
        yield start

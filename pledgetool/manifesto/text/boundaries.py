"""Finds where the sentences of one paragraph start."""

from __future__ import annotations

import re
from itertools import pairwise

from sentencex import get_sentence_boundaries

RUN_ON_CHARACTERS = 1000
"""A longer sentence is a list in disguise, and is cut at its semicolons."""
_OPENERS = "\"'‘“«(["
# sentencex never cuts inside quotes or brackets, so one left open would swallow whole pages.
_MASKED = re.compile(r"[\"'‘’“”«»()\[\]\r\n\f]")
_APOSTROPHE = re.compile(r"['’](?<=\w.)(?=\w)")
_STOP_INSIDE = re.compile(r"[.!?…。！？].", re.DOTALL)
_LETTER = re.compile(r"[^\W\d_]")


def sentence_starts(text: str, language: str) -> list[int]:
    """The offsets of the second and later sentences."""
    starts = [0]
    if _STOP_INSIDE.search(text):
        masked = _MASKED.sub(" ", _APOSTROPHE.sub("x", text))
        uncased = text.islower()
        for sentence in get_sentence_boundaries(language, masked)[1:]:
            start = sentence["start_index"]
            opening = sentence["text"].lstrip()
            if not _LETTER.search(opening) or (opening[0].islower() and not uncased):
                continue
            if not _LETTER.search(text, starts[-1], start):
                continue  # Such as the "1." of a numbered point.
            word = start
            while text[word - 1] in _OPENERS:
                word -= 1
            starts.append(word if text[word - 1].isspace() else start)
    for start, end in pairwise([*starts, len(text)]):
        if end - start > RUN_ON_CHARACTERS:
            starts += [start + stop.end() for stop in re.finditer(r";\s", text[start:end])]
    return sorted(starts[1:])

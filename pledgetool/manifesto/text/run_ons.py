"""Finds the headings and page numbers inside text that has lost its line breaks."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from pledgetool.core.files.blocks import Unit
from pledgetool.manifesto.text.writing import Writing

RUN_ON_CHARACTERS = 600
"""A longer line has lost its breaks, so a number in it may start a chapter."""
TITLE_CHARACTERS = 35

Stretch = tuple[int, int, Unit | None]
"""A start, an end and a unit. Body text has none."""


def stretches(text: str, writing: Writing) -> Iterator[Stretch]:
    if "inline_heading" not in writing.own:
        yield 0, len(text), None
        return
    run_on = len(text) > RUN_ON_CHARACTERS and "\n" not in text.strip()
    subjects = _subjects(text, writing) if run_on else []
    start = 0
    pages = [match.span() for match in writing.patterns["inline_page"].finditer(text)]
    for end, following in [*(pages if run_on else []), (len(text), len(text))]:
        page = text[start:end]
        titles = [
            *_bracketed(page, writing),
            *(_numbered(page, subjects, writing) if run_on else ()),
        ]
        done = 0
        for left, right in sorted(titles):
            if left >= done:
                yield start + done, start + left, None
                yield start + left, start + right, "heading"
                done = right
        yield start + done, end, None
        start = following


def _bracketed(text: str, writing: Writing) -> Iterator[tuple[int, int]]:
    for match in writing.patterns["inline_heading"].finditer(text):
        if not match["before"]:
            yield match.span()
        elif match.start() == 0 and text[match.end() :].strip():  # The document's own title.
            yield match.span("before")
            yield match.end("before"), match.end()


def _numbered(text: str, subjects: list[str], writing: Writing) -> Iterator[tuple[int, int]]:
    for match in writing.patterns["numbered_heading"].finditer(text):
        title = match[0]
        sure = [end.end() for end in writing.patterns["heading_end"].finditer(title)]
        sure += [title.index(subject) for subject in subjects if subject in title]
        noun = writing.patterns["heading_noun"].search(title[:TITLE_CHARACTERS])
        ends = [end for end in sure if re.search(r"[^\W\d]", title[:end])]
        if end := min(ends, default=noun.end() if noun else 0):
            yield match.start(), match.start() + end


def _subjects(text: str, writing: Writing) -> list[str]:
    """Words that open a sentence and recur, such as the party's name as a subject."""
    starts = [end.end() for end in writing.patterns["heading_end"].finditer(text)]
    starts += [stop.end() for stop in re.finditer("。", text)]
    opening = writing.patterns["subject"]
    found = Counter(word for at in starts for word in opening.findall(text[at : at + 15]))
    return [subject for subject, _ in found.most_common(50) if text.count(subject) > 2]

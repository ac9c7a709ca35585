"""Plain text."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice

from pledgetool.plugin import Row, Source, likely_language, paged_blocks, text_blocks

WHOLE_LINES = 30_000
"""A shorter file is looked at as a whole, for its running heads. A longer one streams."""


def read_text(source: Source) -> Iterator[tuple[str, Row]]:
    paged = "\f" in source.head_text
    lines = iter([source.text()]) if paged else source.lines()
    # Only so many lines of a pipe are sure to have arrived.
    ahead = list(islice(lines, source.head.count(b"\n") if source.is_pipe else WHOLE_LINES))
    text = "".join(ahead) or next(lines, "")
    language = likely_language(text, source.options.language)
    if paged or (not source.is_pipe and len(ahead) < WHOLE_LINES):
        blocks = paged_blocks(text, language)
    else:
        blocks = text_blocks(chain(ahead or [text], lines), language)
    return ((f"offset {block.start}", {"text": block}) for block in blocks)

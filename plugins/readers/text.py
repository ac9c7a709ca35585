"""Plain text."""

from __future__ import annotations

from collections.abc import Iterator

from pledgetool.plugin import Row, Source, paged_blocks, text_blocks


def read_text(source: Source) -> Iterator[tuple[str, Row]]:
    paged = "\f" in source.head_text
    for block in paged_blocks(source.text()) if paged else text_blocks(source.lines()):
        yield f"offset {block.start}", {"text": block}

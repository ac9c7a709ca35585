"""Plain text."""

from __future__ import annotations

from collections.abc import Iterator

from pledgetool import text_blocks
from pledgetool.plugin import Row, Source


def read_text(source: Source) -> Iterator[tuple[str, Row]]:
    for block in text_blocks(source.lines()):
        yield f"offset {block.start}", {"text": block}

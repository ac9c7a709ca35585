"""What the readers of marked-up documents share."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from pledgetool.plugin import Block, Row


def lines_to_blocks(lines: list[str], style: Block) -> Iterator[Block]:
    """The blocks of one paragraph, whose writer broke it into these lines."""
    texts: list[str] = []
    for line in lines:
        line = re.sub(r"[ \t\xa0]+", " ", line).strip().strip("\u200b\ufeff")
        if not line:
            continue
        if texts and (style.unit == "heading" or Block(texts[-1][-200:]).runs_into(line)):
            texts[-1] += f"\n{line}"
        else:
            texts.append(line)
    return (replace(style, text=text) for text in texts)


def block_records(blocks: list[Block]) -> Iterator[tuple[str, Row]]:
    """Where a document marks no headings, they are known by their look."""
    marked = any(block.unit == "heading" for block in blocks)
    for number, block in enumerate(blocks, 1):
        if not marked and block.unit == "sentence" and not block.depth:
            block = block.by_look()
        yield f"paragraph {number}", {"text": block}

"""Word documents, as they read with every tracked change accepted."""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Iterator
from typing import Any

from docx2python import docx2python
from docx2python.iterators import iter_at_depth

from pledgetool import Block, limits
from pledgetool.plugin import Row, Source

from .archive import open_archive
from .prose import block_records, lines_to_blocks

# What docx2python writes for links, pictures, note marks and symbols.
_MARKUP = re.compile(
    r'<a href="[^"]*">|</a>|----Image alt text---->[^<]*<|'
    r"----(?:media/|image|footnote|endnote)\S*?----"
)
_SYMBOL = re.compile(r"<span style=font-family:[^>]*>&#x0?([0-9A-Fa-f]{4});</span>")
_NOTE_LABEL = re.compile(r"^(?:foot|end)note-?\d+\)\s*")
_HEADING_STYLE = re.compile(r"heading|title|berschrift|titre", re.IGNORECASE)
# Text that Word does not show: moved away, hidden, or a second copy for older programs.
_UNSEEN = """//*[local-name()='moveFrom' or local-name()='del' or local-name()='Fallback'
    or local-name()='rt' or (local-name()='r' and */*[local-name()='vanish' and not(@*)])]"""


def read_docx(source: Source) -> Iterator[tuple[str, Row]]:
    warnings.filterwarnings("ignore", module="docx2python")
    with (
        open_archive(source, "DOCX", limits.DOCX_BYTES) as stream,
        source.parsing("DOCX"),
        docx2python(io.BytesIO(stream.read()), duplicate_merged_cells=False) as document,
    ):
        body = document.docx_reader.file_of_type("officeDocument").root_element
        for element in body.xpath(_UNSEEN):
            element.clear()
        parts = document.body_pars + document.footnotes_pars + document.endnotes_pars
        blocks = [block for one in iter_at_depth(parts, 4) for block in _blocks(one)]
    return block_records(blocks)


def _blocks(paragraph: Any) -> Iterator[Block]:
    text = _NOTE_LABEL.sub("", _MARKUP.sub("", "".join(paragraph.run_strings)))
    text = _SYMBOL.sub(lambda symbol: chr(int(symbol[1], 16)), text)
    list_id, position = paragraph.list_position
    listed = list_id not in (None, "0")
    if listed:
        text = re.sub(r"^\t*\S+\t", "", text)
    if _HEADING_STYLE.search(paragraph.style):
        style = Block("", "heading")
    elif listed or re.match("List(Bullet|Number)", paragraph.style):
        level = paragraph.style[-1:]
        style = Block("", "bullet", depth=int(level) if level.isdecimal() else len(position))
    else:
        style = Block("", depth=int("tbl" in paragraph.lineage))
    return lines_to_blocks(text.split("\n"), style)

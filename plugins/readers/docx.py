"""Word documents, as they read with every tracked change accepted."""

from __future__ import annotations

import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from pledgetool.plugin import Block, Row, Source, limits

from .archive import open_archive
from .prose import block_records, lines_to_blocks

_TEXT_PART = re.compile(r"word/(document\d?|footnotes|endnotes)\.xml")
# Deleted or moved away, ruby, settings, or a second copy for older programs.
_UNSEEN = {"del", "moveFrom", "rt", "pPr", "Fallback"}
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": "•"}


def read_docx(source: Source) -> Iterator[tuple[str, Row]]:
    with (
        open_archive(source, "DOCX", limits.DOCX_BYTES) as stream,
        source.parsing("DOCX"),
        zipfile.ZipFile(stream) as archive,
    ):
        names = sorted(filter(_TEXT_PART.fullmatch, archive.namelist()))
        if not names:
            raise ValueError("it has no word/document.xml")
        document = _Document(source)
        if "word/styles.xml" in archive.namelist():
            styles = fromstring(archive.read("word/styles.xml"))
            document.styles = {_attribute(style, "styleId"): style for style in styles}
        for name in names:
            document.read(fromstring(archive.read(name)), [], 0, in_table=False)
    return block_records(document.blocks)


class _Document:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.styles: dict[str | None, Element] = {}
        self.blocks: list[Block] = []

    def read(self, element: Element, text: list[str], depth: int, *, in_table: bool) -> None:
        """Adds the element's text to the open paragraph. A text box has paragraphs of its own."""
        if depth > limits.NESTING:
            raise self.source.too_deep()
        tag = element.tag.rpartition("}")[2]
        if tag in _UNSEEN or (tag == "r" and _value(element, "rPr/{*}vanish") in ("", "1", "true")):
            return
        text = [] if tag == "p" else text
        text.append((element.text or "") if tag == "t" else _CHARACTERS.get(tag, ""))
        for child in element:
            self.read(child, text, depth + 1, in_table=in_table or tag == "tbl")
        if tag == "p":
            self.blocks += lines_to_blocks("".join(text).split("\n"), self._kind(element, in_table))

    def _kind(self, paragraph: Element, in_table: bool) -> Block:
        style_id = _value(paragraph, "pPr/{*}pStyle")
        style = self.styles.get(style_id or "", paragraph)
        # A style's name is English in every language of Word, but its id is not.
        name = (_value(style, "name") or style_id or "").lower().replace(" ", "")

        def setting(path: str) -> str | None:
            return _value(paragraph, f"pPr/{{*}}{path}") or _value(style, f"pPr/{{*}}{path}")

        if name.startswith(("heading", "title")) or setting("outlineLvl") not in (None, "9"):
            return Block("", "heading")
        if listed := re.fullmatch(r"list(?:bullet|number)(\d?)", name):
            return Block(
                "", "bullet", depth=int(listed[1] or 1) + int(setting("numPr/{*}ilvl") or 0)
            )
        if setting("numPr/{*}numId") not in (None, "0"):
            return Block("", "bullet", depth=1 + int(setting("numPr/{*}ilvl") or 0))
        return Block("", depth=int(in_table))


def _value(element: Element, path: str) -> str | None:
    found = element.find(f"{{*}}{path}")
    return None if found is None else _attribute(found, "val") or ""


def _attribute(element: Element, name: str) -> str | None:
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), None)

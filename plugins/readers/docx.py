"""Word documents, as they read with every tracked change accepted."""

from __future__ import annotations

import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from pledgetool.plugin import Row, Source, limits

from .archive import open_archive
from .prose import LINE_BREAK, Paragraph, Style, block_records

_TEXT_PART = re.compile(r"word/(document\d?|footnotes|endnotes)\.xml")
# Deleted or moved away, ruby, settings, or a second copy for older programs.
_UNSEEN = {"del", "moveFrom", "rt", "pPr", "Fallback"}
_ON = ("", "1", "true")
_CHARACTERS = {"tab": " ", "br": LINE_BREAK, "cr": LINE_BREAK, "noBreakHyphen": "-", "sym": "•"}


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
            document.read(fromstring(archive.read(name)), Paragraph(Style()), 0)
    return block_records(document.paragraphs, source)


class _Document:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.styles: dict[str | None, Element] = {}
        self.paragraphs: list[Paragraph] = []
        self.tables = 0

    def read(self, element: Element, paragraph: Paragraph, depth: int) -> None:
        """Adds the element's text to the open paragraph. A text box has paragraphs of its own."""
        if depth > limits.NESTING:
            raise self.source.too_deep()
        tag = _tag(element)
        if tag in _UNSEEN or (tag == "r" and _value(element, "rPr/{*}vanish") in _ON):
            return
        if tag == "r":
            self._read_run(element, paragraph, depth)
            return
        if tag == "p":
            paragraph = Paragraph(self._style(element, paragraph.style))
        elif tag in ("footnotes", "endnotes"):
            paragraph = Paragraph(Style("footnote"))
        elif tag == "tbl":
            self.tables += 1
            paragraph = Paragraph(Style(paragraph.style.unit, 1, self.tables))
        for child in element:
            self.read(child, paragraph, depth + 1)
        if tag == "p" and paragraph.parts:
            self.paragraphs.append(paragraph)

    def _read_run(self, run: Element, paragraph: Paragraph, depth: int) -> None:
        bold = _value(run, "rPr/{*}b") in _ON
        raised = _value(run, "rPr/{*}vertAlign") == "superscript"
        for child in run:
            tag = _tag(child)
            if tag == "t" or tag in _CHARACTERS:
                paragraph.add(_CHARACTERS.get(tag, child.text or ""), bold=bold, raised=raised)
            elif tag != "rPr":
                self.read(child, paragraph, depth + 1)

    def _style(self, paragraph: Element, outer: Style) -> Style:
        style_id = _value(paragraph, "pPr/{*}pStyle")
        style = self.styles.get(style_id or "", paragraph)
        # A style's name is English in every language of Word, but its id is not.
        name = (_value(style, "name") or style_id or "").lower().replace(" ", "")

        def setting(path: str) -> str | None:
            return _value(paragraph, f"pPr/{{*}}{path}") or _value(style, f"pPr/{{*}}{path}")

        if outer.unit == "footnote":
            return outer
        if name.startswith(("toc", "tableoffigures")):
            return Style("contents")
        if name.startswith(("heading", "title")) or setting("outlineLvl") not in (None, "9"):
            return Style("heading", int(name[-1]) if name[-1:].isdecimal() else 1)
        level = int(setting("numPr/{*}ilvl") or 0)
        if listed := re.fullmatch(r"list(?:bullet|number)(\d?)", name):
            return Style("bullet", int(listed[1] or 1) + level)
        if setting("numPr/{*}numId") not in (None, "0"):
            return Style("bullet", 1 + level)
        return Style() if outer.table is None else Style(depth=1, table=outer.table)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _value(element: Element, path: str) -> str | None:
    found = element.find(f"{{*}}{path}")
    return None if found is None else _attribute(found, "val") or ""


def _attribute(element: Element, name: str) -> str | None:
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), None)

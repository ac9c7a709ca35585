"""HTML, and Markdown by way of HTML."""

from __future__ import annotations

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pledgetool.plugin import Row, Source, check_nesting, limits

from .prose import LINE_BREAK, Paragraph, Style, block_records

_UNSEEN = """head, script, style, template, noscript, svg, iframe, object, select, button, textarea,
    nav, dialog, rt, rp, del, s, strike, [role=navigation], [role=banner],
    [hidden]:not([role=tabpanel], [role=region], [hidden=until-found]),
    [role=contentinfo], [role=dialog], [role=search], sup > a[href^="#"], a[href^="#"] > sup,
    [role=doc-noteref], [role=doc-backlink], a.footnote-ref, a[href^="#_ftn"], a[href^="#_edn"],
    :is(header, footer):not(:is(main, article, section, blockquote) *):not(:has(h1))"""
_NOTES = """[role=doc-footnote], [role=doc-endnotes], .footnote, .footnotes, .endnotes, #footnotes,
    ol.references,
    :is(div, li, p):is([id^=ftn], [id^=edn], [id^="fn:"], [id^=fn-], [id^=footnote])"""
_CONTENTS = "[role=doc-toc], #toc, .toc, #table-of-contents, .table-of-contents"
_HEADINGS = {"h1": 1, "h2": 2, "h3": 3, "h4": 4, "h5": 5, "h6": 6, "summary": 7, "caption": 7}
_BLOCKS = re.compile(
    "address|article|aside|blockquote|center|dd|details|div|dl|dt|fieldset|figcaption|figure|"
    "footer|form|h[1-6r]|header|legend|li|main|ol|p|pre|section|summary|caption|table|t[dhr]|ul"
)
_MARKDOWN_NOTE = re.compile(r"^\[\^\w+\]:", re.MULTILINE)
_FRONT_MATTER = re.compile(r"---\s*\n[\w-]+:.*?\n(---|\.\.\.)\s*\n", re.DOTALL)


def read_html(source: Source) -> Iterator[tuple[str, Row]]:
    return block_records(list(_paragraphs(source.text(), source)), source)


def read_markdown(source: Source) -> Iterator[tuple[str, Row]]:
    from markdown_it import MarkdownIt

    text = re.sub("\r\n?", "\n", source.text())
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
    # CommonMark has no footnotes, and would take a short one for a link's address.
    text = _MARKDOWN_NOTE.sub(r"\n\\\g<0>", text)
    parser = MarkdownIt("commonmark", {"maxNesting": limits.NESTING})
    tokens = parser.enable(["table", "strikethrough"]).parse(text)
    # The parser drops what lies deeper, without a word.
    if any(token.level >= limits.NESTING - 1 for token in tokens):
        raise source.too_deep()
    html = parser.renderer.render(tokens, parser.options, {})
    return block_records(list(_paragraphs(html, source)), source)


def _paragraphs(html: str, source: Source) -> Iterator[Paragraph]:
    check_nesting(html, source)
    tree = LexborHTMLParser(html)
    unseen = {node.mem_id for node in tree.css(_UNSEEN)}
    bold = {node.mem_id for node in tree.css("b, strong, b *, strong *, th")}
    asides = _asides(tree)
    main = [node for node in tree.css("main, [role=main]") if node.text(strip=True)]
    root = main[0] if len(main) == 1 else tree.root
    paragraph = Paragraph(Style())
    # A Style on the stack ends an element, and is the one to go on with.
    stack: list[LexborNode | Style] = [Style(), root] if root else []
    while stack:
        node = stack.pop()
        if isinstance(node, Style):
            if paragraph.parts:
                yield paragraph
            paragraph = Paragraph(node)
        elif node.tag == "-text":
            is_bold = bool(bold and node.parent and node.parent.mem_id in bold)
            paragraph.add(node.text_content or "", bold=is_bold)
        elif node.tag == "br":
            paragraph.add(LINE_BREAK, bold=True)
        elif node.mem_id in unseen:
            continue
        elif node.tag == "sup" and not node.css_first("a[href^='#']"):
            paragraph.add(node.text(), bold=True, raised=True)
        else:
            children = list(node.iter(include_text=True))[::-1]
            if node.mem_id in asides:
                stack += [paragraph.style, *children, asides[node.mem_id]]
            elif _BLOCKS.fullmatch(node.tag or ""):
                stack += [paragraph.style, *children, _style(node, paragraph.style)]
            else:
                stack += children


def _asides(tree: LexborHTMLParser) -> dict[int, Style]:
    def blocks(selector: str) -> list[int]:
        return [node.mem_id for node in tree.css(selector) if _BLOCKS.fullmatch(node.tag or "")]

    # A list of nothing but links into the page is its contents.
    linked = [
        node.mem_id
        for node in tree.css(':is(ul, ol):has(> li a[href^="#"])')
        if len(links := node.css('a[href^="#"]')) > 1
        and sum(len(link.text(strip=True)) for link in links) > 0.9 * len(node.text(strip=True))
    ]
    contents = dict.fromkeys([*blocks(_CONTENTS), *linked], Style("contents"))
    return contents | dict.fromkeys(blocks(_NOTES), Style("footnote"))


def _style(node: LexborNode, outer: Style) -> Style:
    if outer.unit in ("contents", "footnote"):
        return outer
    if node.tag in _HEADINGS:
        return Style("heading", _HEADINGS[node.tag])
    if node.tag == "li":
        return Style("bullet", outer.depth + 1)
    return Style(depth=1, table=node.mem_id) if node.tag == "table" else outer

"""HTML, and Markdown by way of HTML."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pledgetool.plugin import Block, Row, Source, limits

from .prose import block_records, lines_to_blocks

_UNSEEN = """head, script, style, template, noscript, svg, iframe, object, select, button, textarea,
    nav, dialog, rt, rp, del, s, strike, [role=navigation], [role=banner],
    [hidden]:not([role=tabpanel], [role=region], [hidden=until-found]),
    [role=contentinfo], [role=dialog], [role=search], sup > a[href^="#"], a[href^="#"] > sup,
    :is(header, footer):not(:is(main, article, section, blockquote) *):not(:has(h1))"""
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "summary", "caption"}
_BLOCKS = re.compile(
    "address|article|aside|blockquote|center|dd|details|div|dl|dt|fieldset|figcaption|figure|"
    "footer|form|h[1-6r]|header|legend|li|main|ol|p|pre|section|summary|caption|table|t[dhr]|ul"
)
_CONTAINER_TAG = re.compile(
    r"<(/?)(?!(?:p|br|hr|li|d[dt]|t[dhr]|img|input|link|meta|option|source|path|use|wbr)\b)"
    r"[a-z][^<>]*+(?<!/)>",
    re.IGNORECASE,
)
_FRONT_MATTER = re.compile(r"---\s*\n[\w-]+:.*?\n(---|\.\.\.)\s*\n", re.DOTALL)


def read_html(source: Source) -> Iterator[tuple[str, Row]]:
    return block_records(list(_blocks(source.text(), source)))


def read_markdown(source: Source) -> Iterator[tuple[str, Row]]:
    from markdown_it import MarkdownIt

    text = re.sub("\r\n?", "\n", source.text())
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
    parser = MarkdownIt("commonmark", {"maxNesting": limits.NESTING})
    tokens = parser.enable(["table", "strikethrough"]).parse(text)
    # The parser drops what lies deeper, without a word.
    if any(token.level >= limits.NESTING - 1 for token in tokens):
        raise source.too_deep()
    return block_records(list(_blocks(parser.renderer.render(tokens, parser.options, {}), source)))


def _blocks(html: str, source: Source) -> Iterator[Block]:
    _check_nesting(html, source)
    tree = LexborHTMLParser(html)
    unseen = {node.mem_id for node in tree.css(_UNSEEN)}
    main = [node for node in tree.css("main, [role=main]") if node.text(strip=True)]
    root = main[0] if len(main) == 1 else tree.root
    lines: list[list[str]] = [[]]
    style = Block("")
    # A Block on the stack ends an element, and is the style to go back to.
    stack: list[LexborNode | Block] = [style, root] if root else []
    while stack:
        node = stack.pop()
        if isinstance(node, Block):
            yield from lines_to_blocks(["".join(line) for line in lines], style)
            lines, style = [[]], node
        elif node.tag == "-text":
            lines[-1].append(node.text_content or "")
        elif node.tag == "br":
            lines.append([])
        elif node.mem_id not in unseen:
            children = list(node.iter(include_text=True))[::-1]
            if _BLOCKS.fullmatch(node.tag or ""):
                stack += [style, *children, _style(node.tag, style)]
            else:
                stack += children


def _style(tag: str | None, outer: Block) -> Block:
    if tag in _HEADINGS:
        return Block("", "heading")
    if tag == "li":
        return Block("", "bullet", depth=outer.depth + 1)
    return replace(outer, depth=1) if tag in ("td", "th") else outer


def _check_nesting(html: str, source: Source) -> None:
    """The parser's time grows with the square of the depth."""
    depth = 0
    for tag in _CONTAINER_TAG.finditer(html):
        depth = max(depth - 1, 0) if tag[1] else depth + 1
        if depth > limits.HTML_NESTING:
            raise source.too_deep(limits.HTML_NESTING)

"""The tables of a web page, and the text between them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pledgetool.assembly.tables.grids.grid import Grid, Merged, Part, padded
from pledgetool.core.files import limits
from pledgetool.core.files.markup import check_nesting
from pledgetool.core.files.sources import Source

_UNSEEN = ["script", "style", "template", "noscript", "nav", "select", "rt", "rp", "del", "s"]
_BLOCKS = re.compile(r"p|div|li|d[td]|h[1-6]|br|t[rdh]|title|caption|section|figcaption")
_MOST_CELLS = 5_000_000


def html_parts(source: Source) -> Iterator[Part]:
    html = source.text()
    check_nesting(html, source)
    tree = LexborHTMLParser(html)
    tree.strip_tags(_UNSEEN)
    numbers, line = count(1), ""
    for piece in _pieces(tree.root, links=False):
        if isinstance(piece, str) and piece != "\n":
            line += piece
            continue
        yield from filter(None, [line.strip()])
        line = ""
        if not isinstance(piece, str):
            yield from filter(None, map(_text, piece.css("caption")))
            yield _grid(piece, f"table {next(numbers)}", source)
    yield from filter(None, [line.strip()])


def _pieces(root: LexborNode | None, *, links: bool) -> Iterator[str | LexborNode]:
    """Text, line ends, and the tables that hold no other. Those that do only lay out the page."""
    stack: list[LexborNode | str] = [root] if root else []
    while stack:
        node = stack.pop()
        if isinstance(node, str):
            yield node
        elif node.tag == "-text":
            yield re.sub(r"[ \t\r\n]+", " ", node.text_content or "")
        elif node.tag == "img":
            yield node.attributes.get("alt") or ""
        elif node.tag == "table" and len(node.css("table")) == 1:
            yield node
        # A link in the text around a table is to some other session's page.
        elif links or node.tag != "a" or "href" not in node.attributes:
            end = ["\n"] if _BLOCKS.fullmatch(node.tag or "") else []
            stack += [*end, *reversed(list(node.iter(include_text=True))), *end]


def _text(node: LexborNode) -> str:
    text = "".join(each for each in _pieces(node, links=True) if isinstance(each, str))
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))


def _grid(table: LexborNode, place: str, source: Source) -> Grid:
    lines = table.css("tr")
    rows: list[dict[int, str]] = [{} for _ in lines]
    size = 0
    for top, line in enumerate(lines):
        left = 0
        for node in line.css("td, th"):
            while left in rows[top]:
                left += 1
            down, across = _span(node, "rowspan"), _span(node, "colspan")
            size += len(rows[top : top + down]) * across
            if max(size, len(rows) * (left + across)) > _MOST_CELLS:
                raise source.error(place, f"is over the limit of {_MOST_CELLS:,} cells")
            cell = Merged(_text(node)) if down * across > 1 else _text(node)
            for row in rows[top : top + down]:
                row.update(dict.fromkeys(range(left, left + across), cell))
    cells = [[row.get(n, "") for n in range(max(row, default=-1) + 1)] for row in rows]
    return Grid(padded(cells), [f"{place}, row {n + 1}" for n in range(len(rows))], drawn=True)


def _span(node: LexborNode, name: str) -> int:
    digits = re.match(r"\s*([0-9]{1,9})", node.attributes.get(name) or "")
    return min(int(digits[1]) or 1, limits.COLUMNS) if digits else 1

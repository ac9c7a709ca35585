"""What the readers of saved JSON and HTML have in common."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING, Any

import orjson

from pledgetool.plugin import Row, Source

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_UNSEEN = "script, style, rt, rp, template, noscript"
_BLOCKS = "p, div, li, tr, pre, h1, h2, h3, h4, h5, h6"


def has_key(source: Source, *keys: str) -> bool:
    """Whether the file is JSON, with one of these keys near its start."""
    head = source.head_text
    return bool(re.match(r"\s*[{\[]", head) and re.search(rf'"({"|".join(keys)})"\s*:', head))


def json_objects(source: Source) -> list[Row]:
    """The replies in a file: one, a list of them, or several saved one after another."""
    text, replies, end = source.text().strip(), [], 0
    with source.parsing("JSON"):
        while end < len(text):
            try:
                value, end = json.JSONDecoder().raw_decode(text, end)
            except json.JSONDecodeError as error:
                cause = f"is not valid JSON ({error.msg}, at column {error.colno})"
                raise source.error(f"line {error.lineno}", cause) from None
            orjson.dumps(value)  # It refuses half characters, which could not be written later.
            replies += value if isinstance(value, list) else [value]
            while text[end : end + 1].isspace():
                end += 1
    return objects(replies, source, "the file")


def objects(value: Any, source: Source, what: str) -> list[Row]:
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise source.error(None, f"{what} should hold a list of JSON objects")
    return value


def visible_text(node: LexborNode, *, preformatted: bool = False) -> str:
    """The text with the line breaks that a browser shows. The node is changed."""
    for unseen in reversed(node.css(_UNSEEN)):
        unseen.decompose()
    # Line feeds in the markup are not breaks, so breaks are marked by another character.
    for line_break in node.css("br"):
        line_break.replace_with("\u2028")
    for block in node.css(_BLOCKS):
        block.insert_after("\u2028")
    text = node.text()
    if not (preformatted or node.css_first("pre")):
        text = re.sub(r"[\r\n][ \t\r\n]*", "", text)
    return "\n".join(line.strip(" \t") for line in text.split("\u2028"))

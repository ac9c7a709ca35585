"""Refuses HTML that would take too long to parse."""

import re

from pledgetool.core.files import limits
from pledgetool.core.files.sources import Source

_CONTAINER_TAG = re.compile(
    r"<(/?)(?!(?:p|br|hr|li|d[dt]|t[dhr]|img|input|link|meta|option|source|path|use|wbr)\b)"
    r"[a-z][^<>]*+(?<!/)>",
    re.IGNORECASE,
)


def check_nesting(html: str, source: Source) -> None:
    """Refuse HTML that is nested too deep: a parser's time grows with the square of the depth."""
    depth = 0
    for tag in _CONTAINER_TAG.finditer(html):
        depth = max(depth - 1, 0) if tag[1] else depth + 1
        if depth > limits.HTML_NESTING:
            raise source.too_deep(limits.HTML_NESTING)

"""Which rows of a document are the manifesto."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

ASIDES = ("contents", "running_head", "footnote", "table")
"""Units that are printed with a manifesto, but say nothing in it. No model judges them."""


def is_body(row: Mapping[str, Any]) -> bool:
    """Whether a row counts as part of the manifesto: body text, a list item or a lead-in."""
    unit = row.get("unit")
    return unit != "heading" and unit not in ASIDES

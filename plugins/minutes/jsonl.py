"""Our own format: JSON Lines, one utterance a line."""

from __future__ import annotations

from pledgetool.plugin import Reader, Source

from ..readers.formats import format_of
from ..readers.json_records import read_jsonl
from .saved import has_key


def _accepts(source: Source) -> bool:
    return (
        has_key(source, "speaker", "meeting", "assembly")
        and has_key(source, "text")
        and format_of(source) == "jsonl"
    )


READER = Reader("jsonl", _accepts, read_jsonl)

"""Finds a text record's own fields, however its columns are spelt."""

from __future__ import annotations

import logging
import re
from collections.abc import Sequence

from pledgetool.core.rows import Row

log = logging.getLogger("pledgetool")

TEXT_NAMES = (
    ("text", "sentence", "quasi_sentence", "sentence_text", "sentences", "texts"),
    ("content", "body", "full_text", "statement", "pledge", "promise", "speech"),
    ("commitment", "commitments", "pledges", "promises", "pledge_text", "公約"),
)
"""Headers of the text column. Each kind counts only where none of an earlier kind is there."""
_KNOWN = {
    name.replace("_", ""): name
    for name in ("doc_id", "pos", "party", "year", "cmp_code", "language")
}
_WHOLE_NUMBER = re.compile(r"\s*(\d{1,15})(?:\.0+)?\s*")


def plain_name(column: str) -> str:
    return re.sub(r"[\s.-]+", "_", column.strip().lower())


def is_text_name(column: str) -> bool:
    return any(plain_name(column) in names for names in TEXT_NAMES)


def text_columns(columns: Sequence[str], chosen: str | None) -> list[str]:
    """The columns that could hold the text. It is clear only if there is one."""
    if (chosen or "text") in columns:
        return [chosen or "text"]
    for names in [(plain_name(chosen),)] if chosen else TEXT_NAMES:
        if found := [column for column in columns if plain_name(column) in names]:
            return found
    return []


def standard_names(columns: Sequence[str]) -> dict[str, str]:
    """New names for columns such as `Party` and `Doc ID`."""
    names: dict[str, str] = {}
    for column in columns:
        name = _KNOWN.get(plain_name(column).replace("_", ""))
        if name and name not in columns and name not in names.values():
            names[column] = name
    return names


def whole_number(value: object) -> object:
    """`3` for the "3" and 3.0 that tables give. Anything else stays as it is."""
    if isinstance(value, str | float) and (match := _WHOLE_NUMBER.fullmatch(str(value))):
        return int(match[1])
    return value


def add_fields(row: Row, fields: Row) -> set[str]:
    """Add fields to a row. One that it has already is kept as `input_NAME`, and named."""
    clashes = fields.keys() & row.keys()
    for name in sorted(clashes):
        set_aside(row, name)
    row.update(fields)
    return clashes


def set_aside(row: Row, name: str) -> None:
    kept = f"input_{name}"
    if kept in row:
        set_aside(row, kept)
    row[kept] = row.pop(name)


def warn_of_clashes(names: set[str], reported: set[str]) -> None:
    """Warn once of each field that was set aside. `reported` remembers which."""
    if new := sorted(names - reported):
        kept = ", ".join(f"{name!r} is kept as 'input_{name}'" for name in new)
        log.warning("the input has fields that we also write: %s", kept)
    reported |= names

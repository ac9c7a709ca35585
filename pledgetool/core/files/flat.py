"""Result rows as flat columns, and back."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from pledgetool.core.rows import Row

# These lists get a column for each item. Any other list or object is JSON in one cell.
_SPREAD = ("probs", "evidence", "grounds")
_SPREAD_COLUMN = re.compile(rf"({'|'.join(_SPREAD)})_([1-9]\d{{0,3}})(?:_(\w+))?")
# Fields that are text, even where they look like numbers.
_TEXT = re.compile(
    "(input_)*(id|doc_id|text|section|lead_in|party|member|cmp_code|eu_code|theme|bill|title|"
    "session|vote_id|rule|quote|meeting|assembly|variant|note|reason|speaker|file|place|grounds)"
)
_TYPED = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?(e[-+]?\d+)?|TRUE|FALSE|[\[{].*[\]}]", re.DOTALL)
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")


def flatten(row: Row) -> Row:
    flat: Row = {}
    for name, value in row.items():
        if not isinstance(value, list | tuple | dict):
            if value is not None or name not in _SPREAD:
                flat[name] = value
        elif name in _SPREAD and not isinstance(value, dict) and f"{name}_1" not in row:
            for number, item in enumerate(value, 1):
                parts = item.items() if isinstance(item, dict) else [("", item)]
                flat |= flatten({f"{name}_{number}_{key}".rstrip("_"): one for key, one in parts})
        else:
            flat[name] = orjson.dumps(value, default=str).decode()
    return flat


def defuse(text: str) -> str:
    """The text with an apostrophe in front, if a spreadsheet would run it as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def restore_results(
    records: Iterable[tuple[str, Row]], *, from_text: bool
) -> Iterator[tuple[str, Row]]:
    """Undoes `flatten` for the rows that we wrote, and for CSV gives them their types back."""
    for place, row in records:
        stamp = row.get("made_by")
        ours = isinstance(stamp, str) and "pledgetool/" in stamp
        yield place, _unflatten(row, from_text) if ours else row


def _unflatten(flat: Row, from_text: bool) -> Row:
    row: Row = {}
    for name, value in flat.items():
        spread = _SPREAD_COLUMN.fullmatch(name)
        if isinstance(value, str):
            value = _typed(value, (spread and spread[3]) or name, from_text)
        if not spread or spread[1] in flat:
            row[name] = value
            continue
        field, number, key = spread.groups()
        row.setdefault(field, {})
        if key:
            row[field].setdefault(f"{number}_", {})[key] = value
        else:
            row[field][number] = value
    for field in _SPREAD:
        if field in row and field not in flat:
            row[field] = [item for item in row[field].values() if _present(item)] or None
    return row


def _present(item: Any) -> bool:
    return any(map(_present, item.values())) if isinstance(item, dict) else item is not None


def _typed(text: str, name: str, from_text: bool) -> Any:
    if from_text and text.startswith("'") and _FORMULA.match(text):
        return text[1:]
    if not _TYPED.fullmatch(text) or _TEXT.fullmatch(name):
        return text
    if not from_text and text[0] not in "[{":
        return text
    try:
        value = orjson.loads(text.lower() if text in ("TRUE", "FALSE") else text)
    except orjson.JSONDecodeError:
        return text
    # We write a number one way only. 1.10 and 3e4 are the user's own text, passed through.
    return text if type(value) in (int, float) and str(value) != text else value

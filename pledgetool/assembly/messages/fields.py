"""The fields of a stance row, fresh or saved, in a reader's language."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from pledgetool.assembly.messages.message import (
    DEFAULT_LANGUAGE,
    VOCABULARIES,
    Message,
    label,
    wordings,
)
from pledgetool.core.rows import Row

#: In `made_by`, before the language of rows that are not worded in the default one.
STAMP = "wording/"

_MARKED_STANCE = re.compile(r"(\w+)(?: \((\w+)\))?")
_NUMBERED_COLUMN = re.compile(r"(\w+?)_(\d+)(?:_(\w+))?")


def reason_of(row: Mapping[str, Any], language: str) -> str | None:
    """A plugin's own words have no code, and another version's may have one that we lack."""
    try:
        return Message.restored(row["reason_code"]).worded(language)
    except (KeyError, TypeError, AttributeError, ValueError):
        return row.get("reason")


def rule_of(row: Mapping[str, Any], language: str) -> str | None:
    """What the rule of a row says: by its id, else by its family, else by its stage."""
    rule, stage = str(row.get("rule")), row.get("stage")
    codes = f"rule.{rule}", f"rule.{rule.partition('.')[0]}", f"stage.{stage}"
    code = next((each for each in codes if each in wordings()), None)
    return Message(code).worded(language) if code else row.get("rule")


def reworded(field: str, text: str, language: str) -> str:
    """A `place`, `conflict` or `member_stances`, whose parts are each a code with values."""
    separator = ", " if field == "place" else "; "
    return separator.join(_part(field, part, language) for part in text.split(separator))


@lru_cache(maxsize=4096)
def _part(field: str, text: str, language: str) -> str:
    for code, pattern in _patterns(field):
        if match := pattern.fullmatch(text):
            values = {name: _word_for(each, name) for name, each in match.groupdict().items()}
            return Message(code, **values).worded(language)
    return text


@cache
def _patterns(field: str) -> list[tuple[str, re.Pattern[str]]]:
    return [
        (code, re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+)", re.escape(template))))
        for code, wording in wordings().items()
        if code.startswith(f"{field}.")
        for template in wording.values()
    ]


def _word_for(text: str, family: str) -> str:
    """The word that `text` is the label of, in any language."""
    return _words(family).get(text, text) if family in VOCABULARIES else text


@cache
def _words(family: str) -> dict[str, str]:
    return {
        text: code.removeprefix(f"{family}.")
        for code, wording in sorted(wordings().items(), key=lambda each: "." in each[0])
        if "." not in code.removeprefix(f"{family}.")
        for text in wording.values()
    }


def in_language(row: Row, language: str) -> Row:
    """The row with its prose in `language`. Its names of fields and its vocabularies are kept."""
    changed: Row = {
        name: reworded(name, row[name], language)
        for name in ("conflict", "member_stances")
        if row.get(name)
    }
    if "evidence" in row:
        changed["reason"] = reason_of(row, language)
        changed["evidence"] = [
            {**each, "place": reworded("place", each["place"], language)}
            for each in row["evidence"]
        ]
    return row | changed


def language_of(row: Mapping[str, Any]) -> str:
    stamp = row.get("made_by")
    found = isinstance(stamp, str) and stamp.partition(f" {STAMP}")[2]
    return found or DEFAULT_LANGUAGE


def for_sheet(flat: Row) -> Row:
    """A flat row that was worded in another language, with its headers and vocabularies so too."""
    language = language_of(flat)
    if language == DEFAULT_LANGUAGE:
        return flat
    cells = {name: _cell(name, flat, language) for name in flat if name != "reason_code"}
    return {_header(name, language): value for name, value in cells.items()}


def _cell(name: str, flat: Row, language: str) -> object:
    value = flat[name]
    if isinstance(value, bool):
        return label("yes" if value else "no", language)
    if not isinstance(value, str):
        return value
    if name == "rule":
        return rule_of(flat, language)
    if name == "stance" and flat.get("basis") == "predicted":
        # No reader of this sheet, ours included, may take a prediction for a vote.
        return _stance(f"{value} (predicted)", language)
    if name in VOCABULARIES:
        return label(value, language, name)
    is_voters_column = _header(name, language) == name
    return _stance(value, language) if is_voters_column else value


def _stance(text: str, language: str) -> str:
    if not (match := _MARKED_STANCE.fullmatch(text)):
        return text
    stance, basis = label(match[1], language), match[2] and label(match[2], language, "basis")
    return Message("marked", stance=stance, basis=basis).worded(language) if basis else stance


@cache
def _header(name: str, language: str) -> str:
    if match := _NUMBERED_COLUMN.fullmatch(name):
        field, number, part = match.groups()
        return f"{_header(field, language)}{number}{_header(part or '', language)}"
    return wordings().get(f"field.{name}", {}).get(language, name)

"""A message that can be worded in any language that has a wording for its code."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

DEFAULT_LANGUAGE = "en"
LANGUAGES = (DEFAULT_LANGUAGE, "ja")
#: Fields and values of these names hold a word that programs read, and that has a label.
VOCABULARIES = frozenset(["stance", "basis", "question", "result", "method", "stage"])


@dataclass(frozen=True, slots=True, init=False)
class Message:
    """`Message("tally.over-seats", cast=12, seats=11)`.

    A value may itself be a message, or a tuple, which is worded as a list.
    """

    code: str
    values: tuple[tuple[str, object], ...]

    def __init__(self, code: str, /, **values: object) -> None:
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "values", tuple(values.items()))

    def worded(self, language: str = DEFAULT_LANGUAGE) -> str:
        wording = wordings()[self.code]
        values = {name: worded(value, language) for name, value in self.values}
        if language != DEFAULT_LANGUAGE:
            named = values.keys() & VOCABULARIES
            values |= {name: label(values[name], language, name) for name in named}
        return wording.get(language, wording[DEFAULT_LANGUAGE]).format_map(values)

    def __str__(self) -> str:
        return self.worded()

    def saved(self) -> dict[str, object]:
        """Its code and values, as JSON can hold them."""
        return {"code": self.code, **{name: _saved(value) for name, value in self.values}}

    @classmethod
    def restored(cls, saved: Mapping[str, Any]) -> Message:
        values = {name: _restored(value) for name, value in saved.items() if name != "code"}
        return cls(saved["code"], **values)


def worded(value: object, language: str) -> Any:
    """A message or a list in words. Anything else is left as it is."""
    if isinstance(value, tuple):
        return Message("comma").worded(language).join(str(worded(v, language)) for v in value)
    return value.worded(language) if isinstance(value, Message) else value


def label(word: str, language: str, vocabulary: str = "") -> str:
    """A word such as a stance, in `language`. One with no wording stays as it is."""
    found = wordings().get(f"{vocabulary}.{word}") or wordings().get(word, {})
    return found.get(language, word)


def _saved(value: object) -> object:
    if isinstance(value, tuple):
        return [_saved(each) for each in value]
    if isinstance(value, Message):
        return value.saved()
    return value if isinstance(value, int | float | None) else str(value)


def _restored(value: object) -> object:
    if isinstance(value, list):
        return tuple(map(_restored, value))
    return Message.restored(value) if isinstance(value, Mapping) else value


@cache
def wordings() -> Mapping[str, Mapping[str, str]]:
    """By code, then by language."""
    files = sorted(Path(__file__).parent.glob("*.toml"))
    tables = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)
    return {code: wording for table in tables for code, wording in table.items()}

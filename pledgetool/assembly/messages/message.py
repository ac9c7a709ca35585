"""A message that can be worded in any language that has a wording for its code."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

DEFAULT_LANGUAGE = "en"


@dataclass(frozen=True, slots=True, init=False)
class Message:
    """`Message("tally.over-seats", cast=12, seats=11)`. A value may itself be a message."""

    code: str
    values: tuple[tuple[str, object], ...]

    def __init__(self, code: str, /, **values: object) -> None:
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "values", tuple(values.items()))

    def worded(self, language: str = DEFAULT_LANGUAGE) -> str:
        wording = wordings()[self.code]
        values = {
            name: value.worded(language) if isinstance(value, Message) else value
            for name, value in self.values
        }
        return wording.get(language, wording[DEFAULT_LANGUAGE]).format_map(values)

    def __str__(self) -> str:
        return self.worded()


@cache
def wordings() -> Mapping[str, Mapping[str, str]]:
    """By code, then by language."""
    files = sorted(Path(__file__).parent.glob("*.toml"))
    tables = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)
    return {code: wording for table in tables for code, wording in table.items()}

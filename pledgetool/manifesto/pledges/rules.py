"""The rules in `rules/pledges`, for one language."""

from __future__ import annotations

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from pledgetool.core.digests import folder_version
from pledgetool.core.errors import RuleError

FORMAT = 1
# A numeral is overwritten with the letter of its class and then filler, so offsets hold.
PLACEHOLDERS = "ᚁᚂᚃᚄᚅᚆᚇ"
YEAR, CENTURY, DIGITS, LARGE, SPELT, ONE, FILLER = tuple(PLACEHOLDERS)
_CLASSES = {
    "number": PLACEHOLDERS.removesuffix(FILLER),
    "year": YEAR + CENTURY,
    "century": CENTURY,
    "digits": DIGITS + LARGE,
    "large": LARGE,
    "spelt": SPELT,
    "one": ONE,
}
_TERM = re.compile(r"\{\{(\w+)\}\}")
_NOTHING = "(?!)"
_FOLDER = files("pledgetool_rules") / "pledges"


@dataclass(frozen=True)
class Rule:
    id: str
    kind: str
    pattern: str
    match: list[Any] = field(default_factory=list)
    no_match: list[str] = field(default_factory=list)
    value: float = 1
    """Multiplies an amount's number, or stands in for it."""
    unit: str | None = None
    years: int | None = None
    """How long after the manifesto a deadline falls."""
    ahead: bool = False
    """It is a deadline only if its year is later than the manifesto's."""
    round_up: int | None = None
    """The deadline is the next year that is a multiple of this."""


def languages() -> list[str]:
    """The languages that have rules."""
    return sorted(one.name[:2] for one in _FOLDER.iterdir() if len(one.name) == len("en.toml"))


@cache
def rules_version() -> str:
    return folder_version(_FOLDER)


@cache
def read_file(name: str) -> dict[str, Any]:
    content = tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8"))
    if content.get("format") != FORMAT:
        raise RuleError(f"rules/pledges/{name}.toml: only format {FORMAT} can be read")
    return content


@cache
def rules_of(language: str) -> Rules:
    return Rules(language)


def any_of(words: Any) -> str:
    """A pattern for the longest of these words."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or _NOTHING


class Rules:
    """The common rules with a language's terms, and its own. Each is compiled on first use."""

    def __init__(self, language: str) -> None:
        common = read_file("common")
        self.own = read_file(language) if language in languages() else {}
        self.rules = [Rule(**rule) for rule in [*self.own.get("rule", []), *common["rule"]]]
        self._units = [
            (name, pattern)
            for table in ("signs", "units")
            for file in (self.own, common)
            for name, pattern in file.get(table, {}).items()
        ]
        self.terms: dict[str, str] = {
            **{name: f"[{letters}]{FILLER}*+" for name, letters in _CLASSES.items()},
            "filled": FILLER,
            "sign": "|".join([*self.own.get("signs", {}).values(), *common["signs"].values()]),
            "unit": "|".join([*self.own.get("units", {}).values(), *common["units"].values()]),
            **common["terms"],
            **self.own.get("terms", {}),
        }
        self._cues = self.own.get("cues", "").split()
        self.compiled = cache(self._compile)
        self.unit_name = cache(self._unit_name)
        self.of_kind = cache(self._of_kind)

    def says(self, kind: str, text: str) -> bool:
        return any(self.compiled(rule.pattern).search(text) for rule in self.of_kind(kind))

    def has_cue(self, text: str) -> bool:
        return not self._cues or any(map(text.lower().__contains__, self._cues))

    def _of_kind(self, kind: str) -> list[Rule]:
        off = self.own.get("without", [])
        return [rule for rule in self.rules if rule.kind == kind and rule.id not in off]

    def _compile(self, pattern: str) -> re.Pattern[str]:
        return re.compile(self._expand(pattern), re.VERBOSE | re.IGNORECASE)

    def _expand(self, pattern: str) -> str:
        return _TERM.sub(lambda t: f"(?:{self._expand(self.terms.get(t[1], _NOTHING))})", pattern)

    def _unit_name(self, text: str) -> str:
        """One name for all the ways to write a unit."""
        named = (name for name, pattern in self._units if self.compiled(pattern).fullmatch(text))
        return next(named, text)

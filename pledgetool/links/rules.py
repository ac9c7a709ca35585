"""The rules in `rules/links`."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from pledgetool.core.digests import folder_version
from pledgetool.core.errors import RuleError

FORMAT = 1
FOLDER = files("pledgetool_rules") / "links"
_NOT_A_WORD = re.compile(r"[\W_]+")


@cache
def read_file(name: str) -> dict[str, Any]:
    content = tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))
    if content.pop("format", None) != FORMAT:
        raise RuleError(f"rules/links/{name}.toml: only format {FORMAT} can be read")
    return content


@cache
def rules_version() -> str:
    return folder_version(FOLDER)


@cache
def pattern(kind: str) -> re.Pattern[str]:
    """All the rules of one kind."""
    own = (rule["pattern"] for rule in read_file("titles")["rule"] if rule["kind"] == kind)
    return re.compile("|".join(f"(?:{one})" for one in own))


def plain(text: object) -> str:
    """What patterns see."""
    return unicodedata.normalize("NFKC", str(text))


@lru_cache(maxsize=4096)
def key_of(name: object) -> str:
    """What the ways to type a name have in common."""
    return "" if name is None else _NOT_A_WORD.sub("", plain(name).casefold())


def without_labels(title: str | None) -> str:
    return pattern("label").sub("", plain(title or "")).strip()

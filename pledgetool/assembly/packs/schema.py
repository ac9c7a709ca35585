"""Read one TOML file of a pack and check its shape."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from datetime import date
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pledgetool.assembly.packs.cache import kept
from pledgetool.core.errors import RuleError
from pledgetool.core.files.guard import note_input

FORMAT = 1

#: What an input method types in place of a space, = or quote, outside quotes.
_WIDE_SYNTAX = r"""^(?:[^"']|"[^"]*"|'[^']*')*?[\u3000\xa0\uff1d\uff3b\u2018\u2019\u201c\u201d]"""

#: A type, a one-item list for "a list of", a table of keys, or {str: shape} for any keys.
Shape = Any

_DATES = {"from": date, "until": date}
_RULE = {
    "id": str,
    "kind": str,
    "pattern": str,
    "value": str,
    "note": str,
    "match": [str],
    "no_match": [str],
}
_FILE: Shape = {
    "format": int,
    "name": str,
    "description": str,
    "extends": str,
    "assemblies": [str],
    "disable": [str],
    "canonical": bool,
    "kinds": {str: {"description": str, "values": [str], "groups": [str]}},
    "terms": {str: str},
    "settings": dict,
    "new_settings": dict,
    "cascade": {"order": [str], "skip": [str], "precision": {str: float}},
    "rule": [_RULE],
    "party": [{"name": str, "aliases": [str], "members": [str], **_DATES}],
    "coalition": [{"parties": [str], **_DATES}],
}
_REQUIRED = {"rule": ("id",), "party": ("name",), "coalition": ("parties",)}
_TYPE_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    date: "a date without quotes, such as 2020-04-01",
    dict: "a table",
    list: "a list",
}


def read_file(path: Path) -> tuple[dict[str, Any], str]:
    """The checked content of a pack file, and its text."""
    note_input(path)
    try:
        text = path.read_text(encoding="utf-8-sig")
        content = kept(tomllib.loads, text)
    except OSError as error:
        raise RuleError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise RuleError(f"{path}: a pack must be saved as UTF-8") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise RuleError(f"{path}: {_syntax_error(str(error), text)}") from error
    if content.get("format", FORMAT) != FORMAT:
        raise RuleError(
            f"{path}: pack format {content['format']!r}, but this pledgetool reads format {FORMAT}"
        )
    _check(content, _FILE, str(path))
    for table, keys in _REQUIRED.items():
        for position, entry in enumerate(content.get(table, ()), 1):
            for key in keys:
                if not entry.get(key):
                    raise RuleError(f"{path}: {table} {position}: {key} is missing")
    return content, text


def _syntax_error(message: str, text: str) -> str:
    """Add the rule that the faulty line is in, and the usual cure for a backslash."""
    line = re.search(r"line (\d+)", message)
    above = "\n".join(text.split("\n")[: int(line[1]) if line else None])
    table = re.split(r"(?m)^\s*\[", above)[-1]
    rule = re.search(r"""(?m)^\s*id\s*=\s*["']([^"'\n]+)["']""", table)
    hint = ". Put a pattern in 'single quotes'" if "Unescaped" in message else ""
    if re.search(_WIDE_SYNTAX, above.rsplit("\n", 1)[-1]):
        hint = ". The line has a full-width space or sign, or curly quotes: retype it in half-width"
    return f"{f'rule {rule[1]}: ' if rule else ''}not valid TOML: {message}{hint}"


def unknown(what: str, name: str, known: Iterable[str], where: str) -> RuleError:
    """The error for a name that is not among `known`, with the likeliest correction."""
    names = sorted(known)
    close = get_close_matches(name, names, n=1)
    hint = f"Did you mean {close[0]!r}?" if close else f"Known: {', '.join(names[:30]) or 'none'}"
    return RuleError(f"{where}: unknown {what} {name!r}. {hint}")


def check_type(value: object, expected: type, where: str) -> None:
    if type(value) is not expected and (type(value), expected) != (int, float):
        raise RuleError(f"{where}: expected {_TYPE_NAMES.get(expected, expected.__name__)}")


def _check(value: Any, shape: Shape, where: str) -> None:
    if isinstance(shape, list):
        check_type(value, list, where)
        for position, item in enumerate(value, 1):
            label = item.get("id", item.get("name")) if isinstance(item, dict) else None
            _check(item, shape[0], f"{where} {label or position}")
    elif isinstance(shape, Mapping):
        check_type(value, dict, where)
        for key, item in value.items():
            if key not in shape and str not in shape:
                raise unknown("key", key, shape, where)
            _check(item, shape.get(key, shape.get(str)), f"{where}: {key}")
    else:
        check_type(value, shape, where)

"""The Manifesto Project's themes, and what a `cmp_code` means."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files

from pledgetool.core.errors import InputError

IDEOLOGY_RULES = files("pledgetool_rules") / "ideology"
NO_THEME = "000"
HEADING = "H"


@dataclass(frozen=True)
class Theme:
    code: str
    name: str
    domain: str


_SCHEME = tomllib.loads((IDEOLOGY_RULES / "themes.toml").read_text("utf-8"))
THEMES = {
    code: Theme(code, name, domain)
    for domain, names in _SCHEME["themes"].items()
    for code, name in names.items()
}
"""000 and the 56 themes, in the order of their codes."""
COLUMNS = {code: column for column, code in enumerate(THEMES)}
"""Each theme's place in an array of themes."""
SIDES = {
    scale: {
        str(code): sign
        for side, sign in (("left", -1), ("right", 1))
        for code in _SCHEME[scale][side]
    }
    for scale in ("rile", "economic", "social")
}
"""On each scale, -1 for a theme on the left and 1 for one on the right."""

_MARKS = {
    "": None,
    **{mark.upper(): None for mark in _SCHEME["codes"]["missing"]},
    **{mark.upper(): HEADING for mark in _SCHEME["codes"]["heading"]},
}
# The project's own files write 605.2 as 605_2 or per605_2, and a German spreadsheet as 605,2.
# Four digits are a subcode of the scheme for Central and Eastern Europe.
_CODE = re.compile(r"(?:PER)?(?P<theme>0+|\d{3})(?:[1-9](?:[.,]0+)?|[._,](?P<subcode>\d)0*)?")


def read_code(value: object, place: str, field: str = "cmp_code") -> str | None:
    """A key of `THEMES`, `HEADING`, or None where the code is missing."""
    try:
        return _fold("" if value is None else str(value))
    except KeyError:
        raise InputError(
            f"{place}: {field} {value!r} is not a Manifesto Project code. Use a theme such as "
            "504, a subcode such as 605.1, 000, H for a heading, or NA"
        ) from None


def is_missing_code(value: object) -> bool:
    return value is None or _MARKS.get(str(value).strip().upper(), HEADING) is None


@lru_cache(maxsize=1024)
def _fold(written: str) -> str | None:
    text = unicodedata.normalize("NFKC", written).strip().lstrip("'").upper()
    if text in _MARKS:
        return _MARKS[text]
    match = _CODE.fullmatch(text)
    if not match:
        raise KeyError(text)
    code, subcode = THEMES[f"{int(match['theme']):03}"].code, int(match["subcode"] or 0)
    if subcode > _SCHEME["subcodes"].get(code, 0):
        raise KeyError(text)
    return NO_THEME if f"{code}.{subcode}" in _SCHEME["codes"]["reversed"] else code

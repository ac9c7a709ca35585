"""Finds the numerals in a text, in digits or words, and gives their values."""

from __future__ import annotations

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from pledgetool.manifesto.pledges.rules import (
    CENTURY,
    DIGITS,
    FILLER,
    LARGE,
    ONE,
    PLACEHOLDERS,
    SPELT,
    YEAR,
    any_of,
    rules_of,
)

LONGEST = 60
"""A longer run of digits is a code, and could overflow."""
_SAME_LENGTH = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("\u00a0\u2009\u202f\u3000\n\t", " ")
    # These match ASCII letters when case is ignored, but `lower` does not make them so.
    | dict(zip("ſıİ", "siI", strict=True))
    | dict.fromkeys(PLACEHOLDERS, "?")
)
_CODE = re.compile(r"0\d\d")
_YEAR = re.compile(r"(?:1[89]|2[01])\d\d")
_NUMERAL = r"""{{figure}} (?: [-\ ]?{{scale}}\b | \ ?{{short_scale}}(?![\w²]) )*
    | \b (?: {{before_scale}}[-\ ]?{{scale}} | {{word}} | {{lone_scale}} )
      (?: [-\ ]?{{scale}} | {{joint}}{{word}} )* \b"""
_PART = r"{{figure}} | {{before_scale}}(?=[-\ ]?{{scale}}) | {{part_of_numeral}}"


@dataclass(frozen=True)
class Numeral:
    start: int
    end: int
    value: Decimal
    scale: Decimal
    """Its last scale word, which the first number of a range may share."""


@cache
def numerals_of(language: str) -> Numerals:
    return Numerals(language)


class Numerals:
    def __init__(self, language: str) -> None:
        rules = rules_of(language)
        tables = {
            name: {word: Decimal(str(value)) for word, value in rules.own.get(table, {}).items()}
            for name, table in [
                ("word", "words"),
                ("before_scale", "before_scale"),
                ("scale", "scales"),
                ("short_scale", "short_scales"),
            ]
        }
        self._words = tables["word"] | tables["before_scale"]
        self._scales = tables["scale"] | tables["short_scale"]
        mark = re.escape(rules.own.get("thousands", ","))
        # India groups its digits in twos.
        grouped = rf"[1-9]\d{{0,2}}(?:(?:{mark}\d\d)*{mark}\d{{3}}|[ '’]\d{{3}})+(?!\d)"
        figure = rf"(?:{grouped}|\d+)(?:[.,]\d+)?"
        self._whole = re.compile(grouped + r"|\d+")
        rules.terms |= {name: any_of(table) for name, table in tables.items()}
        rules.terms["part_of_numeral"] = any_of(tables["word"] | self._scales)
        rules.terms["figure"] = figure.replace("[ ", r"[\ ")
        self._numeral = rules.compiled(rules.terms.get("numeral", _NUMERAL))
        self._part = rules.compiled(_PART)

    def find(self, text: str) -> tuple[str, dict[int, Numeral]]:
        """The text with each numeral overwritten by its class, and the numerals by their start."""
        found: dict[int, Numeral] = {}

        def overwrite(match: re.Match[str]) -> str:
            if len(match[0]) > LONGEST or _CODE.match(match[0]):
                return "?" * len(match[0])
            value, scale, is_year = self._read(match[0].lower())
            found[match.start()] = Numeral(*match.span(), value, scale)
            if is_year:
                letter = YEAR if value % 100 else CENTURY
            elif match[0][0].isdecimal():
                letter = LARGE if scale > 1 else DIGITS
            else:
                letter = ONE if value == 1 else SPELT
            return letter.ljust(len(match[0]), FILLER)

        return self._numeral.sub(overwrite, text.translate(_SAME_LENGTH)), found

    def _read(self, text: str) -> tuple[Decimal, Decimal, bool]:
        parts = self._part.findall(text)
        # Characters for digits, one after another, are read by their places.
        if len(parts) > 1 and all(len(part) == 1 and part in self._words for part in parts):
            parts = [text := "".join(str(self._words[part]) for part in parts)]
        terms: list[Decimal] = []
        last_scale, is_scaled = Decimal(1), False
        for part in parts:
            if scale := self._scales.get(part):
                # A scale multiplies what came since the last larger one: 1兆 2000億.
                factor = terms.pop() if terms and (last_scale <= scale or not is_scaled) else 0
                while terms and terms[-1] < scale:
                    factor += terms.pop()
                terms.append((factor or 1) * scale)
                last_scale = scale
            else:
                terms.append(self._words[part] if part in self._words else self._figure(part))
            is_scaled = bool(scale)
        return sum(terms, Decimal(0)), last_scale, bool(_YEAR.fullmatch(text))

    def _figure(self, text: str) -> Decimal:
        whole = self._whole.match(text)
        assert whole
        return Decimal(re.sub(r"\D", "", whole[0]) + "." + text[whole.end() + 1 :])

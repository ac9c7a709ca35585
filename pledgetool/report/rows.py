"""Checks of result rows, which may have been edited on their way here."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Collection
from unicodedata import normalize

from pledgetool.core.errors import InputError
from pledgetool.core.results import RESULTS_FORMAT
from pledgetool.core.rows import Row
from pledgetool.manifesto.scores.saved import read_number

_FORMAT = re.compile(r"(?<!\S)results/(\d{1,9})")
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class BadRow(Exception):
    """Whoever catches it knows the row's place."""


class WrongResults(BadRow):
    """The fault is not the row's alone, so skipping it is no cure."""


def text(row: Row, name: str) -> str | None:
    value = row.get(name)
    return None if value is None or value == "" else str(value)


def number(row: Row, name: str, least: float = -math.inf, most: float = math.inf) -> float | None:
    value = row.get(name)
    if value is None:
        return None
    try:
        found = read_number(value)
    except ValueError:
        found = math.nan
    if math.isfinite(found) and least <= found <= most:
        return found
    bounds = f" from {least:g} to {most:g}" if math.isfinite(most) else ""
    raise BadRow(f"{name} {str(value)[:40]!r} is not a number{bounds}")


def choice(row: Row, name: str, allowed: Collection[str]) -> str | None:
    value = text(row, name)
    if value is None or value in allowed:
        return value
    if (plain := normalize("NFKC", value).strip().lower()) in allowed:
        return plain
    raise BadRow(f"{name} {value[:40]!r} is not one of {', '.join(allowed)}")


def objects(row: Row, name: str) -> list[Row]:
    items = row.get(name) or []
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise BadRow(f"{name} is not a list of objects")
    return items


def strings(row: Row, name: str) -> tuple[str, ...]:
    items = row.get(name) or ()
    return tuple(map(str, items if isinstance(items, list | tuple) else [items]))


def flag(row: Row, name: str) -> bool | None:
    """A spreadsheet writes TRUE, and may read it back as text or as 1."""
    return _FLAGS.get(str(row.get(name)).strip().lower())


def present(fields: Row) -> Row:
    """Empty fields are left out of the page."""
    return {name: value for name, value in fields.items() if value not in (None, (), [])}


class Keys:
    """Names for addresses. A name that comes again gets a number."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def unique(self, name: str) -> str:
        self._seen[name] += 1
        return name if name and self._seen[name] == 1 else f"{name}~{self._seen[name]}"


class Provenance:
    """The tool versions, models and rule packs that the rows name in `made_by`."""

    def __init__(self) -> None:
        self._stamps: dict[str, None] = {}

    def add(self, row: Row) -> None:
        stamp = str(row.get("made_by") or "")
        if stamp in self._stamps:
            return
        newest = max(map(int, _FORMAT.findall(stamp)), default=0)
        if newest > RESULTS_FORMAT:
            raise WrongResults(
                f"these results are in format {newest}, and this pledgetool reads up to format "
                f"{RESULTS_FORMAT}. Upgrade it, or make the results again"
            )
        self._stamps[stamp] = None

    def parts(self) -> list[str]:
        return list(dict.fromkeys(" ".join(self._stamps).replace(";", " ").split()))


def over_limit(most: int, things: str) -> InputError:
    return InputError(
        f"the input has more than the limit of {most:,} {things} for one report. Split it"
    )

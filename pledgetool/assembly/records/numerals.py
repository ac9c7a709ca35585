"""Numbers as minutes write them: in digits of either width, or in kanji with or without units."""

from functools import lru_cache
from unicodedata import numeric

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.records.canonical import squeezed

MAX_DIGITS = 12


@lru_cache(maxsize=4096)
def parse_number(text: str, pack: Pack) -> int | None:
    """The value of a numeral below 10,000 (or of any plain digits); None if it is malformed."""
    text = squeezed(text, pack)
    if text == pack.setting("calendar.first_year"):
        return 1
    values = [numeric(character, -1) for character in text]
    if not 0 < len(values) <= MAX_DIGITS or any(v < 0 or v != int(v) for v in values):
        return None
    if max(values) < 10:
        return int("".join(str(int(value)) for value in values))
    return _with_units([int(value) for value in values])


def _with_units(values: list[int]) -> int | None:
    total, digit, last_unit = 0, None, 10_000
    for value in values:
        if 0 < value < 10 and digit is None:
            digit = value
        elif value in (10, 100, 1000) and value < last_unit:
            total, digit, last_unit = total + (digit or 1) * value, None, value
        else:
            return None
    return total + (digit or 0)


@lru_cache(maxsize=8192)
def bill_number(text: str, pack: Pack) -> str:
    """A bill's number as rows give it: no spaces, and ASCII digits where they are well formed."""
    text = squeezed(text, pack)
    for hit in reversed(list(pack.find_all("number-in-label", text))):
        if (number := parse_number(hit.match[0], pack)) is not None:
            text = f"{text[: hit.match.start()]}{number}{text[hit.match.end() :]}"
    return text

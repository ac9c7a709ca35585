"""Amounts and deadlines in English pledges."""

import re
from collections.abc import Sequence
from decimal import Decimal

from pledgetool.plugin import Annotator, Row, Sentence, TextProcessor

_SCALES = {"k": 3, "thousand": 3, "m": 6, "million": 6, "b": 9, "bn": 9, "billion": 9}
_SCALES |= {"tn": 12, "trillion": 12}
_CURRENCIES = {"dollar": "$", "pound": "£", "euro": "€"}
_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_COUNTS = {"a": 1} | {word: number for number, word in enumerate(_WORDS, 1)}
_MONTHS_IN = {"month": 1, "year": 12, "decade": 120}

_AMOUNT = re.compile(
    rf"""
    (?P<sign>(?:\b(?:US|NZ|A|C))?[$£€]\s?)?
    (?<![\d.,])(?P<number>\d{{1,3}}(?:,\d{{3}}){{1,5}}|\d{{1,18}})(?P<decimals>\.\d+)?(?![.,]?\d)
    (?:\s?(?P<scale>{"|".join(_SCALES)})\b)?
    (?(sign)|\s?(?:%|per\s?cent\b|(?P<currency>{"|".join(_CURRENCIES)})s?\b))
    (?:\s(?:an?|per|each|every)\s(?P<per>hour|day|week|fortnight|month|year)\b)?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"
_DEADLINE = re.compile(
    rf"""
    \b(?:by|before|no\slater\sthan)\s(?:the\send\sof\s)?(?:the\syear\s)?
        (?:(?:\d\d?(?:st|nd|rd|th)?\s)?(?:{_MONTH})\s)?
        (?P<year>(?:19|20)\d\d)(?:[-–/](?P<until>\d\d|\d{{4}}))?\b(?!\s(?:million|billion|per))
    | \b(?<!for\s)(?:within|over|in(?=\s(?:the|our)\s(?:next|first)))\s
        (?:(?:the|our)\s(?:next|first)\s)?
        (?:(?P<count>\d{{1,3}}|{"|".join(_COUNTS)})\s|(?<=next\s)|(?<=first\s))
        (?P<period>day|week|month|year|decade)s?\b(?!\s(?:old|ago|of\sage))
    | \b(?:by\sthe\send\sof|within|in|during)\s(?:the|our|this)\s(?:(?:next|first)\s)?
        (?:parliament|term)\b(?<!in\sthe\sparliament)
    | \bby\sthe\send\sof\s(?:the|this|next)\s(?:year|decade)\b
    """,
    re.IGNORECASE | re.VERBOSE,
)


def amounts(text: str) -> list[Row]:
    """Sums of money and percentages."""
    return [_amount(match) for match in _AMOUNT.finditer(text)]


def _amount(match: re.Match[str]) -> Row:
    scale, currency, per = ((match[name] or "").casefold() for name in ("scale", "currency", "per"))
    number = Decimal(match["number"].replace(",", "") + (match["decimals"] or ""))
    amount = {
        "text": match[0],
        "value": float(number.scaleb(_SCALES.get(scale, 0))),
        "unit": (match["sign"] or "").strip() or _CURRENCIES.get(currency, "%"),
    }
    return amount | {"per": per} if per else amount


def deadlines(text: str) -> list[Row]:
    """Dates by which, and periods within which, something is to be done."""
    return [_deadline(match) for match in _DEADLINE.finditer(text)]


def _deadline(match: re.Match[str]) -> Row:
    deadline: Row = {"text": match[0]}
    if match["year"]:
        # A financial year such as 2031-32 ends in the second.
        until = match["until"] or ""
        year = int(match["year"][: 4 - len(until)] + until)
        deadline["year"] = year if year >= int(match["year"]) else year + 100
    if length := _MONTHS_IN.get((match["period"] or "").casefold()):
        count = (match["count"] or "a").casefold()
        deadline["months"] = length * (_COUNTS.get(count) or int(count))
    return deadline


def annotate(sentences: Sequence[Sentence]) -> list[Row]:
    return [{"amounts": amounts(one.text), "deadlines": deadlines(one.text)} for one in sentences]


PROCESSOR = TextProcessor("commitments", lambda options: Annotator(annotate, version="1"))

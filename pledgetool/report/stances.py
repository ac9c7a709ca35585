"""What a stance rests on, with each quote kept once and each phrase in every language."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from pathlib import PureWindowsPath
from typing import NamedTuple, TypeVar, get_args

from pledgetool.assembly.messages import LANGUAGES
from pledgetool.assembly.messages.fields import reason_of, reworded, rule_of
from pledgetool.assembly.packs import load_pack
from pledgetool.assembly.parsing.facts import Question, Stance
from pledgetool.assembly.records.dates import parse_date
from pledgetool.core.rows import Row
from pledgetool.report.rows import BadRow, choice, number, objects, present, strings, text

BASES = "published", "recorded", "stated", "inferred", "predicted"
_STANCES = get_args(Stance)
_QUESTIONS = get_args(Question)
_Item = TypeVar("_Item", bound=Hashable)


class Bill(NamedTuple):
    """One question on one bill."""

    session: str | None
    date: str | None
    meeting: str | None
    vote_id: str | None
    bill: str | None
    title: str | None
    question: str | None
    result: str | None

    @classmethod
    def of(cls, row: Row) -> Bill:
        session, date, *names = [text(row, name) for name in cls._fields[:-2]]
        question = choice(row, "question", _QUESTIONS)
        result = choice(row, "result", ("passed", "rejected"))
        return cls._make([session, date and _iso_date(date), *names, question, result])

    @property
    def key(self) -> str:
        """For its address, which outlasts a new run with more sessions."""
        motion = None if self.question == "bill" else self.question
        parts = self.date or self.session, self.bill or self.title, motion
        return "/".join(filter(None, parts)).replace("|", "/")


class Quote(NamedTuple):
    quote: str | None
    speaker: str | None
    file: str | None
    place: int | None
    conflict: bool | None


class Cell(NamedTuple):
    """Whole numbers stand for quotes and phrases."""

    stance: str
    basis: str | None
    party: str | None
    """A member's, on that day."""
    confidence: float | None
    rule: int | None
    reason: int | None
    conflict: int | None
    members: int | None
    """What a party's members did, where that does not commit the party."""
    grounds: tuple[str, ...]
    quotes: tuple[int, ...]


class Evidence:
    """Most cells of a vote share their reasons and quotes."""

    def __init__(self) -> None:
        self._quotes: dict[Quote, int] = {}
        self._numbers: dict[object, int] = {}
        self._phrases: list[dict[str, str | None]] = []

    def to_page(self) -> Row:
        return {
            "quotes": [present(one._asdict()) for one in self._quotes],
            "phrases": self._phrases,
        }

    def cell(self, row: Row, party: str | None = None) -> Cell:
        stance = choice(row, "stance", _STANCES) or "unknown"
        basis = None if stance == "unknown" else choice(row, "basis", BASES)
        if basis is None and stance != "unknown":
            if "basis" in row or "made_by" in row or "confidence" in row:
                raise BadRow("has a stance but no basis, so it could be a prediction or a fact")
            basis = "published"
        rule, stage, reason = (text(row, name) for name in ("rule", "stage", "reason"))
        return Cell(
            stance,
            basis,
            party,
            confidence=number(row, "confidence", 0, 1),
            rule=self._phrase(("rule", rule, stage), partial(rule_of, row)) if rule else None,
            reason=self._phrase(("reason", reason), partial(reason_of, row)) if reason else None,
            conflict=self._reworded(row, "conflict"),
            members=self._reworded(row, "member_stances"),
            grounds=strings(row, "grounds"),
            quotes=tuple(map(self._quote, objects(row, "evidence"))),
        )

    def _phrase(self, key: object, word: Callable[[str], str | None]) -> int:
        if key not in self._numbers:
            self._numbers[key] = len(self._phrases)
            self._phrases.append({language: word(language) for language in LANGUAGES})
        return self._numbers[key]

    def _reworded(self, row: Row, name: str) -> int | None:
        words = text(row, name)
        return self._phrase((name, words), partial(reworded, name, words)) if words else None

    def _quote(self, item: Row) -> int:
        quote = Quote(
            text(item, "quote"),
            text(item, "speaker"),
            _file_name(text(item, "file")),
            self._reworded(item, "place"),
            bool(item.get("conflict")) or None,
        )
        return numbered(self._quotes, quote)


def numbered(numbers: dict[_Item, int], item: _Item) -> int:
    return numbers.setdefault(item, len(numbers))


@lru_cache(maxsize=1024)
def _file_name(path: str | None) -> str | None:
    """The page is for publishing, and the folders above a file are its owner's business."""
    return path and PureWindowsPath(path).name


@lru_cache(maxsize=1024)
def _iso_date(written: str) -> str:
    """A spreadsheet rewrites dates. One with two readings is shown as it is written."""
    return parse_date(written, load_pack()) or written

"""The chair's words as the checks see them: by loose cues, apart from the parser's reading."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from pledgetool.assembly.messages import Message
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.chair import remembered, sentences
from pledgetool.assembly.parsing.facts import Bill, Facts, Sitting, Span, Vote
from pledgetool.assembly.records.numerals import parse_number


class Signs(NamedTuple):
    """What the words of a text suggest."""

    words: frozenset[str]  # the values of the check-word rules that match
    verdicts: tuple[str, ...]
    serials: frozenset[int]
    between: frozenset[int]  # the serials inside its ranges
    items: frozenset[int]
    total: int  # of bills, as the chair gives it

    @property
    def verdict(self) -> str | None:
        return self.verdicts[-1] if self.verdicts else None


def signs(text: str, bills: Iterable[Bill], pack: Pack) -> Signs:
    """The signs in a text, apart from those in the titles of `bills`."""
    for bill in bills:
        for title in titles_of(bill):
            text = text.replace(title, "")
    return _signs(text, pack)


def titles_of(bill: Bill) -> list[str]:
    """The longest first."""
    return sorted(bill.titles or filter(None, [bill.title]), key=len, reverse=True)


@remembered
def _signs(text: str, pack: Pack) -> Signs:
    text = pack.rewrite("check-aside", text)
    words = (rule.value for rule in pack.may_match("check-word", text) if rule.search(text))
    return Signs(
        frozenset(words),
        tuple(hit.rule.value for hit in pack.find_all("check-verdict", text)),
        frozenset(_numbers("check-number", text, pack)),
        frozenset(_between(text, pack)),
        frozenset(_numbers("check-item", text, pack)),
        sum(_numbers("check-count", text, pack)),
    )


def _numbers(kind: str, text: str, pack: Pack) -> Iterator[int]:
    written = (each for hit in pack.find_every(kind, text) for each in hit.match.captures("n"))
    return filter(None, (parse_number(each, pack) for each in written))


def _between(text: str, pack: Pack) -> Iterator[int]:
    ranges = [rule for rule in pack.rules("check-word") if rule.value == "range"]
    for first, last in pairwise(pack.find_all("check-number", text)):
        if any(rule.search(text, first.match.end(), last.match.start()) for rule in ranges):
            low = parse_number(first.match.captures("n")[-1], pack) or 0
            high = parse_number(last.match.captures("n")[0], pack) or 0
            yield from range(low, min(high, low + pack.setting("bills.longest_range")))


class Call(NamedTuple):
    """One question of the chair. It is several votes if its bills had different reports."""

    votes: Sequence[Vote]
    bills: Sequence[Bill]


def calls(facts: Facts) -> Iterator[tuple["Transcript", list[Call]]]:
    """The questions of each sitting, in order."""
    for sitting, votes in groupby(facts.votes, key=lambda vote: vote.sitting):
        groups = [list(group) for _, group in groupby(votes, key=lambda vote: vote.spans)]
        yield (
            Transcript(sitting),
            [Call(group, [bill for vote in group for bill in vote.bills]) for group in groups],
        )


class Transcript:
    """Walks through what the chair said in a sitting, and what was printed."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self._positions = {id(each): at for at, each in enumerate(sitting.conduct)}

    def place(self, span: Span) -> tuple[int, int]:
        return self._positions.get(id(span.utterance), -1), span.start

    def back_from(self, span: Span, pack: Pack) -> Iterator[Span]:
        """The sentence at `span`, and those before it."""
        first = self.place(span)[0]
        for position in range(first, -1, -1):
            for each in reversed(self._sentences(position, pack)):
                if position < first or each.start < span.end:
                    yield each

    def after(self, span: Span, pack: Pack) -> Iterator[Span]:
        first = self.place(span)[0]
        for position in range(max(first, 0), len(self.sitting.conduct)):
            for each in self._sentences(position, pack):
                if position > first or each.start >= span.end:
                    yield each

    def _sentences(self, position: int, pack: Pack) -> list[Span]:
        utterance = self.sitting.conduct[position]
        return [Span(utterance, *each) for each in _bounds(utterance.text, pack)]


_bounds = remembered(sentences)


def labels(bills: Sequence[Bill]) -> Message | str:
    """How a message names some bills."""
    first = bills[0].label
    return Message("and-more", first=first, count=len(bills) - 1) if len(bills) > 1 else first

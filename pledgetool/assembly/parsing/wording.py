"""The words of one sentence, and the bills that its numbers, titles and ranges name."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from pledgetool.assembly.parsing import grammar
from pledgetool.assembly.parsing.catalog import Catalog, Number, Series, numbers_in
from pledgetool.assembly.parsing.facts import Bill, Gap, Span
from pledgetool.assembly.parsing.grammar import Point, Range, Word
from pledgetool.assembly.records.numerals import parse_number

#: The bills of each agenda item, by whether it was added during the sitting and its number.
Agenda = Mapping[tuple[bool, int], Sequence[Bill]]

_NUMBERS = grammar.NUMBER + grammar.BARE_NUMBER
_ITEMS = grammar.AGENDA + grammar.BARE_AGENDA
_MASKED = grammar.NUMBER + grammar.TITLE + grammar.QUOTE


class Surroundings(NamedTuple):
    """What the listeners know when a sentence is spoken."""

    table: Sequence[Bill] = ()  # the bills under discussion
    focus: Sequence[Bill] = ()  # those of them that "this bill" means
    agenda: Agenda = MappingProxyType({})
    adds: bool = False  # whether a number not met before is a new bill, as it is for the chair
    bare_numbers: bool = True  # whether "No. 5" alone can be a bill
    #: Those of some bills that a party, as the speaker calls it, is known to have submitted.
    submitted_by: Callable[[str, list[Bill]], list[Bill]] = lambda _party, _bills: []


class Named(NamedTuple):
    bills: Sequence[Bill]
    complete: bool = True  # False if some that were meant could not be found


class Wording:
    """A sentence cut into words, with each known title as one word."""

    def __init__(self, span: Span, catalog: Catalog, setting: Surroundings, stances: bool = False):
        self.span, self.catalog, self.setting = span, catalog, setting
        self.text = span.text
        self.gaps: list[Gap] = []
        self.words = self._with_titles(grammar.lex(self.text, catalog.pack, stances))
        self.shape = "".join([word.letter for word in self.words])

    def without_titles(self) -> str:
        """The text less its bill numbers, titles and quotations, whose words could mislead."""
        kept, reached = [], 0
        for word in self.words:
            if word.letter in _MASKED:
                kept.append(self.text[reached : word.start])
                reached = word.end
        return "".join([*kept, self.text[reached:]])

    def in_title(self, position: int) -> bool:
        return any(
            word.start <= position < word.end for word in self.words if word.letter in _MASKED
        )

    def named(self, part: Point | Range, whole_item: bool = False) -> Named:
        """The bills of a point or range. With `whole_item`, all those of its agenda item."""
        if isinstance(part, Range):
            return self._range(part)
        listed = () if part.agenda is None else self.setting.agenda.get(self._item(part.agenda), ())
        if part.bill is None:
            return Named(listed)
        word = self.words[part.bill]
        if word.letter == grammar.TITLE:
            bills = [bill for bill in word.bills if bill in (listed or self.setting.focus)]
            bills = bills or list(word.bills)
            found = Named(bills if len(bills) == 1 else ())
        else:
            found = self._numbered(self._numbers(part.bill), word)
        if whole_item or not found.bills:
            return found._replace(bills=list(dict.fromkeys([*listed, *found.bills])))
        return found

    def agenda_items(self) -> list[tuple[bool, int]]:
        """The agenda items that the sentence names, one by one or as a single range."""
        positions = (at for at, letter in enumerate(self.shape) if letter in _ITEMS)
        items = [item for item in map(self._item, positions) if item[1]]
        if grammar.FROM not in self.shape:
            return items
        if len(items) != 2:
            return []
        (added, low), (_, high) = items
        limit: int = self.catalog.pack.setting("bills.longest_range")
        return [(added, number) for number in range(low, min(high, low + limit) + 1)]

    def is_reference(self, part: Point | Range) -> bool:
        """Not so for an ordinal, such as "thirdly", with no word for the agenda before it."""
        point = part.first if isinstance(part, Range) else part
        return point.bill is not None or bool(self._item(point.agenda)[1])

    def _with_titles(self, words: Sequence[Word]) -> list[Word]:
        text, table = self.text, self.setting.table
        numbered = [self.catalog.find(word.numbers[-1], table) for word in words if word.numbers]
        titles = list(_titles_in(text, [*table, *filter(None, numbered)]))
        if titles:
            words = sorted([*titles, *words], key=lambda word: (word.start, -word.end))
        merged: list[Word] = []
        reached, blanks = 0, self.catalog.blanks
        for word in words:
            if word.start < reached:
                continue
            if word.letter == grammar.QUOTE:
                inner = (t for t in titles if (t.start, t.end) == (word.start + 1, word.end - 1))
                word = next(inner, word)._replace(start=word.start, end=word.end)
            if text[reached : word.start].strip(blanks):
                merged += (Word(grammar.FILLER, reached, word.start), word)
            elif (
                word.letter in (grammar.TITLE, grammar.QUOTE)
                and merged
                and merged[-1].letter in _NUMBERS
            ):
                merged[-1] = merged[-1]._replace(end=word.end)
            else:
                merged.append(word)
            reached = word.end
        return merged

    def _range(self, span: Range) -> Named:
        (added, low), (_, high) = (self._item(end.agenda) for end in span)
        limit: int = self.catalog.pack.setting("bills.longest_range")
        numbers = range(low, min(high, low + limit) + 1) if low and high else ()
        items = [self.setting.agenda.get((added, number)) for number in numbers]
        listed = [bill for item in items for bill in item or ()]
        if items and None not in items:
            return Named(listed)
        first, last = (self._numbers(end.bill) for end in span)
        if first and last and first[-1].series[:2] == last[0].series[:2]:
            start, stop = first[-1].serial or 0, last[0].serial or 0
            opening, closing = (self.words[end.bill or 0] for end in span)
            # Agenda items need not run in the order of the bills' numbers.
            if not items or high - low == stop - start:
                if not 0 < start < stop < start + limit:
                    return self._unreadable(opening, closing)
                between = [Number(first[-1].series, serial) for serial in range(start + 1, stop)]
                return self._numbered([*first, *between, *last], opening)
        ends = [bill for end in span for bill in self.named(end).bills]
        table = self.setting.table
        if not items and len(ends) == len(span) and all(end in table for end in ends):
            return Named(table[table.index(ends[0]) : table.index(ends[1]) + 1])
        return Named(list(dict.fromkeys([*ends[:1], *listed, *ends])), complete=False)

    def _numbered(self, numbers: Sequence[Number], word: Word) -> Named:
        found, table = [], self.setting.table
        for number in numbers:
            if not number.serial:
                self._unreadable(word, word)
            elif bill := self.catalog.find(number, table):
                found.append(bill)
            elif self.setting.adds:
                found.append(self.catalog.add(number, self._span(word, word)))
        return Named(found, len(found) == len(numbers))

    def _numbers(self, position: int | None) -> Sequence[Number]:
        if position is None:
            return ()
        word = self.words[position]
        if word.letter != grammar.BARE_NUMBER or word.hit is None:
            return word.numbers
        series = self._series(
            position, parse_number(word.hit.match.captures("n")[0], self.catalog.pack)
        )
        return numbers_in(word.hit, self.catalog.pack, series) if series else ()

    def _series(self, position: int, serial: int | None) -> Series | None:
        """A bare number takes the series of the list that it is in, else of the table."""
        shape = self.shape
        rest = shape[position:].lstrip(
            grammar.BARE_NUMBER + grammar.AND + grammar.FROM + grammar.UNTIL
        )
        before = shape.rfind(grammar.NUMBER, 0, position)
        if rest.startswith(grammar.NUMBER) and (
            before < 0 or grammar.STANCE in shape[before:position]
        ):
            return self.words[len(shape) - len(rest)].numbers[0].series
        if before >= 0:
            return self.words[before].numbers[-1].series
        fitting = [bill for bill in self.setting.table if bill.serial == serial]
        return (
            self.catalog.series_of(fitting[0])
            if self.setting.bare_numbers and len(fitting) == 1
            else None
        )

    def _item(self, position: int | None) -> tuple[bool, int]:
        """An agenda item's key. Its number is 0 if the word is no such item."""
        full = -1 if position is None else self.shape.rfind(grammar.AGENDA, 0, position + 1)
        if position is None or full < 0:
            return False, 0
        own, model = self.words[position].hit, self.words[full].hit
        assert own and model
        return bool(model.group("added")), parse_number(
            own.group("n") or "", self.catalog.pack
        ) or 0

    def _unreadable(self, first: Word, last: Word) -> Named:
        span = self._span(first, last)
        self.gaps.append(Gap("bad-number", span.text, span))
        return Named((), complete=False)

    def _span(self, first: Word, last: Word) -> Span:
        return Span(self.span.utterance, self.span.start + first.start, self.span.start + last.end)


def _titles_in(text: str, bills: Iterable[Bill]) -> Iterator[Word]:
    owners: dict[str, dict[Bill, None]] = {}
    for bill in bills:
        for title in bill.titles:
            if title in text:
                owners.setdefault(title, {})[bill] = None
    for title, found in owners.items():
        start = text.find(title)
        while start >= 0:
            yield Word(grammar.TITLE, start, start + len(title), bills=tuple(found))
            start = text.find(title, start + len(title))

"""Work out which bills the clauses of a sentence refer to."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import NamedTuple

from pledgetool.parsing import grammar
from pledgetool.parsing.catalog import Catalog, Number, Series, numbers_in
from pledgetool.parsing.facts import Bill, Gap, Span
from pledgetool.parsing.grammar import Clause, Phrase, Point, Range, Word
from pledgetool.parsing.numerals import parse_number

#: The bills of each agenda item, by whether it was added during the sitting and its number.
Agenda = Mapping[tuple[bool, int], Sequence[Bill]]

_NUMBERS = (grammar.NUMBER, grammar.BARE_NUMBER)
_MARKS = (
    grammar.AMENDMENT + grammar.ORIGINAL + grammar.DEFERRAL + grammar.REPORT + grammar.REJECTION
)


class Setting(NamedTuple):
    """What the listeners know when a sentence is spoken."""

    table: Sequence[Bill] = ()  # the bills under discussion
    focus: Sequence[Bill] = ()  # those of them that "this bill" means
    agenda: Agenda = MappingProxyType({})
    adds: bool = False  # whether a number not met before is a new bill
    bare_numbers: bool = True  # whether "No. 5" alone can be a bill
    #: Those of some bills that a party, as the speaker calls it, is known to have submitted.
    submitted_by: Callable[[str, list[Bill]], list[Bill]] = lambda _party, _bills: []


@dataclass(slots=True)
class Reference:
    """What one clause refers to."""

    named: list[Bill] = field(default_factory=list)  # by number, title or agenda item
    implied: list[Bill] = field(default_factory=list)  # by a collective name
    excluded: list[Bill] = field(default_factory=list)
    count: int | None = None  # how many bills are meant, if more than could be listed
    among: list[Bill] = field(default_factory=list)  # where the others must be
    refers: bool = False  # it refers to bills, even if none could be found
    this: bool = False  # only by a word such as "this bill"
    rest: bool = False  # "the others"
    open_ended: bool = False  # "bill 1 and others", or a part could not be read
    marks: str = ""  # the letters of its words for amendment, deferral and the like
    stance: Word | None = None
    lead_in: int = 0  # where the words before the stance start

    @property
    def bills(self) -> list[Bill]:
        return list(dict.fromkeys([*self.named, *self.implied]))


class Sentence:
    """One sentence, cut into words and parsed."""

    def __init__(self, span: Span, catalog: Catalog, setting: Setting, stances: bool = False):
        self.span, self.catalog, self.setting = span, catalog, setting
        self.text = span.quote
        self.gaps: list[Gap] = []
        self._numbers: dict[int, list[Number]] = {}
        self.words = self._with_titles(grammar.lex(self.text, catalog.pack, stances))
        self.shape = "".join(word.letter for word in self.words)

    def without_titles(self) -> str:
        """The text less its bill numbers, titles and quotations, whose words could mislead."""
        kept, reached = [], 0
        for word in self.words:
            if word.letter in (grammar.NUMBER, grammar.TITLE, grammar.QUOTE):
                kept.append(self.text[reached : word.start])
                reached = word.end
        return "".join([*kept, self.text[reached:]])

    def references(self) -> list[Reference]:
        return [self._clause(clause) for clause in grammar.parse(self.shape)]

    def _with_titles(self, words: Sequence[Word]) -> list[Word]:
        """Make each known title one word, or part of the number that it follows."""
        text, known = self.text, [*self.setting.table]
        for word in words:
            if word.letter == grammar.NUMBER and word.hit:
                numbers = self._numbers[word.start] = numbers_in(word.hit)
                known += filter(None, [self.catalog.find(numbers[-1], self.setting.table)])
        titles = list(_titles_in(text, known))
        blanks = self.catalog.pack.setting("bills.blanks")
        merged: list[Word] = []
        for word in sorted([*titles, *words], key=lambda w: (w.start, -w.end)) if titles else words:
            reached = merged[-1].end if merged else 0
            if word.start < reached:
                continue
            adjacent = not text[reached : word.start].strip(blanks)
            follows_number = merged and merged[-1].letter in _NUMBERS
            if adjacent and follows_number and word.letter in (grammar.TITLE, grammar.QUOTE):
                merged[-1] = merged[-1]._replace(end=word.end)
                continue
            if not adjacent:
                merged.append(Word(grammar.FILLER, reached, word.start))
            if word.letter == grammar.QUOTE:
                inside = [t for t in titles if (t.start, t.end) == (word.start + 1, word.end - 1)]
                word = (
                    word._replace(letter=grammar.TITLE, bills=inside[0].bills) if inside else word
                )
            merged.append(word)
        return merged

    def _clause(self, clause: Clause) -> Reference:
        found = self._listing(clause.included)
        if clause.excluded is not None:
            left_out = self._listing(clause.excluded)
            if not found.named and (found.this or not found.refers or clause.scope):
                scope = self._listing(clause.scope)
                if scope.refers:
                    scope.marks = found.marks
                    found = scope
                elif left_out.bills:
                    found.implied, found.refers, found.this = list(self.setting.table), True, False
            # The chair's "except those just decided" needs no list: they are off the table.
            unnamed = left_out.refers or (
                found.refers and not found.this and not found.marks and not self.setting.adds
            )
            if left_out.count or left_out.open_ended or (unnamed and not left_out.bills):
                found.named, found.implied, found.open_ended = [], [], True
            found.excluded = left_out.named if left_out.this else left_out.bills
            found.named = [bill for bill in found.named if bill not in found.excluded]
            found.implied = [bill for bill in found.implied if bill not in found.excluded]
        elif clause.scope and found.implied and (scope := self._listing(clause.scope)).bills:
            found.implied = [bill for bill in found.implied if bill in scope.bills]
        elif clause.scope and not found.refers and not found.marks:
            # A part of the bills, which we cannot name.
            found.refers = self._listing(clause.scope).refers
        if clause.stance is not None:
            found.stance = self.words[clause.stance]
            before = (w for w in reversed(self.words[: clause.stance]) if w.letter not in "_JFUWQ")
            found.lead_in = next((word.end for word in before), 0)
        return found

    def _listing(self, phrases: Sequence[Phrase]) -> Reference:
        found = Reference()
        others = [
            self.words[part] for phrase in phrases for part in phrase if isinstance(part, int)
        ]
        found.marks = "".join(word.letter for word in others if word.letter in _MARKS)
        counted = any(word.letter == grammar.OTHERS for word in others)
        groups = []
        for phrase in phrases:
            named = [part for part in phrase if not isinstance(part, int)]
            bills = [bill for part in named for bill in self._named(part, found, counted)]
            words = [self.words[part] for part in phrase if isinstance(part, int)]
            listed, pending = len(found.bills), found.count
            found.named += bills
            found.rest |= any(word.letter == grammar.REST for word in words) and not bills
            # Beside a named bill, a collective name only describes it.
            if not bills and not found.open_ended:
                own = [word for word in words if word.letter == grammar.GROUP]
                groups += own[-1:]
                bills = self._group(own[-1], found) if own else []
            if pending and found.count == pending:
                found.count += len(found.bills) - listed
            self._count(words, found)
        found.named = list(dict.fromkeys(found.named))
        found.this = not found.named and bool(groups) and all(map(_is_this, groups))
        if found.count == len({*found.bills, *found.among}):
            found.implied += [bill for bill in found.among if bill not in found.bills]
        if found.count is not None and len(found.bills) >= found.count:
            found.count = None
        return found

    def _count(self, words: Sequence[Word], found: Reference) -> None:
        others = [_count_in(word) for word in words if word.letter == grammar.OTHERS]
        totals = [_count_in(word) for word in words if word.letter == grammar.TOTAL]
        if others and None in others:
            found.open_ended = True
        elif others and found.refers:
            # An agenda item has brought in all its bills, of which the chair names the first.
            named = 1 if grammar.AGENDA in self.shape else max(len(found.bills), 1)
            found.count = named + sum(filter(None, others))
        if totals and totals[-1] and found.named:
            if totals[-1] == len(self.setting.table) and set(found.named) <= set(
                self.setting.table
            ):
                found.among = list(self.setting.table)
            if others or found.open_ended or found.among:
                found.count, found.open_ended = totals[-1], False
        if found.count and found.bills and not found.among:
            last = found.bills[-1]
            table = self.setting.table
            found.among = [
                b for b in table if (b.series, b.proponent) == (last.series, last.proponent)
            ]

    def _group(self, word: Word, found: Reference) -> list[Bill]:
        assert word.hit
        match, selectors = word.hit.match, word.hit.rule.value
        words = match.captures("word") if "word" in match.re.groupindex else ()
        count = 2 if word.hit.group("both") else _count_in(word)
        found.refers = True
        bills = self.catalog.select(selectors, words, self.setting.focus)
        wide = "any" in selectors.split() or (count or 0) > len(bills)
        if wide or not bills:
            bills = self.catalog.select(selectors, words, self.setting.table)
        if (party := word.hit.group("party")) and grammar.REST not in self.shape:
            bills = self.setting.submitted_by(party, bills)
        if word.hit.group("one") and len(bills) > 1:
            # It is one bill's name, and several fit.
            bills = []
        if count and count != len(bills):
            if count < len(bills):
                found.count, found.among = len(found.bills) + count, bills
            else:
                found.open_ended = True
            return []
        (found.named if word.hit.group("one") else found.implied).extend(bills)
        return bills

    def _named(self, part: Point | Range, found: Reference, counted: bool) -> list[Bill]:
        if isinstance(part, Range):
            return self._range(part, found)
        listed = self.setting.agenda.get(self._agenda_key(part.agenda), ())
        if part.agenda is not None and self._agenda_key(part.agenda)[1]:
            found.refers = True
        if part.bill is None:
            return list(listed)
        word = self.words[part.bill]
        if word.letter == grammar.TITLE:
            found.refers = True
            bills = [bill for bill in word.bills if bill in (listed or self.setting.focus)]
            bills = bills or list(word.bills)
            bills = bills if len(bills) == 1 else []
        else:
            found.refers = True
            bills = self._bills(self._numbers_at(part.bill), word, found)
        return list(dict.fromkeys([*listed, *bills])) if counted or not bills else bills

    def _range(self, span: Range, found: Reference) -> list[Bill]:
        (added, low), (_, high) = (self._agenda_key(end.agenda) for end in span)
        limit = self.catalog.pack.setting("bills.longest_range")
        items = [
            self.setting.agenda.get((added, n)) for n in range(low, min(high, low + limit) + 1)
        ]
        first, last = (self._numbers_at(end.bill) for end in span)
        if low and high and items and None not in items:
            found.refers = True
            return [bill for item in items for bill in item or ()]
        if first and last and first[-1].series[:2] == last[0].series[:2]:
            start, stop = first[-1].serial, last[0].serial
            if not (start and stop and 0 < stop - start < limit):
                self._unreadable(span.first.bill, span.last.bill, found)
                return []
            # Agenda items need not run in the order of the bills' numbers.
            if not (low and high) or high - low == stop - start:
                between = [Number(first[-1].series, n) for n in range(start + 1, stop)]
                return self._bills(
                    [*first, *between, *last], self.words[span.first.bill or 0], found
                )
        ends = [bill for end in span for bill in self._named(end, found, False)]
        table = self.setting.table
        if not low and len(ends) == 2 and all(end in table for end in ends):
            return list(table[table.index(ends[0]) : table.index(ends[1]) + 1])
        found.open_ended |= found.refers
        return list(dict.fromkeys([*ends[:1], *(b for item in items for b in item or ()), *ends]))

    def _bills(self, numbers: Sequence[Number], word: Word, found: Reference) -> list[Bill]:
        bills, table = [], self.setting.table
        for number in numbers:
            found.refers = True
            if not number.serial:
                self._unreadable(self.words.index(word), None, found)
            elif self.setting.adds:
                bills.append(self.catalog.numbered(number, self._span(word, word), table))
            elif bill := self.catalog.find(number, table):
                bills.append(bill)
            else:
                found.open_ended = True
        return bills

    def _numbers_at(self, position: int | None) -> list[Number]:
        word = self.words[position] if position is not None else None
        if position is None or word is None or word.hit is None or word.letter not in _NUMBERS:
            return []
        if word.letter == grammar.NUMBER:
            return self._numbers[word.start]
        series = self._series_for(position)
        return numbers_in(word.hit, series) if series else []

    def _series_for(self, position: int) -> Series | None:
        """A bare number takes the series of the list that it is in, else of the table."""
        after = self.shape[position:].lstrip("NJFU")
        following = (
            self.words[len(self.shape) - len(after)] if after[:1] == grammar.NUMBER else None
        )
        before = self.shape.rfind(grammar.NUMBER, 0, position)
        same_clause = before >= 0 and grammar.STANCE not in self.shape[before:position]
        if following and not same_clause:
            return self._numbers[following.start][0].series
        if before >= 0:
            return self._numbers[self.words[before].start][-1].series
        hit = self.words[position].hit
        if not self.setting.bare_numbers or hit is None:
            return None
        serial = parse_number(hit.match.captures("n")[0])
        fitting = [bill for bill in self.setting.table if bill.serial == serial]
        return self.catalog.series_of(fitting[0]) if len(fitting) == 1 else None

    def _agenda_key(self, position: int | None) -> tuple[bool, int]:
        """An agenda item's key; its number is 0 if the word is no such item."""
        full = self.shape.rfind(grammar.AGENDA, 0, position + 1) if position is not None else -1
        own, model = (
            (self.words[position].hit, self.words[full].hit)
            if full >= 0 and position is not None
            else (None, None)
        )
        if own is None or model is None:
            return False, 0
        return bool(model.group("added")), parse_number(own.match["n"]) or 0

    def _unreadable(self, first: int | None, last: int | None, found: Reference) -> None:
        found.refers = found.open_ended = True
        span = self._span(self.words[first or 0], self.words[last or first or 0])
        self.gaps.append(Gap("bad-number", span.quote, span))

    def _span(self, first: Word, last: Word) -> Span:
        return Span(self.span.utterance, self.span.start + first.start, self.span.start + last.end)


def _titles_in(text: str, bills: Sequence[Bill]) -> Iterator[Word]:
    found: dict[str, list[Bill]] = {}
    for bill in bills:
        for title in bill.titles:
            if title in text and bill not in found.setdefault(title, []):
                found[title].append(bill)
    for title, owners in found.items():
        start = text.find(title)
        while start >= 0:
            yield Word(grammar.TITLE, start, start + len(title), None, tuple(owners))
            start = text.find(title, start + len(title))


def _count_in(word: Word) -> int | None:
    count = word.hit.group("count") if word.hit else None
    return parse_number(count) if count else None


def _is_this(word: Word) -> bool:
    return bool(word.hit and "this" in word.hit.rule.value.split())

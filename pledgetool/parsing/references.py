"""Work out which bills each clause of a sentence refers to."""

from dataclasses import dataclass, field

from pledgetool.parsing import grammar
from pledgetool.parsing.facts import Bill
from pledgetool.parsing.grammar import Clause, Listing, Phrase, Word
from pledgetool.parsing.numerals import parse_number
from pledgetool.parsing.wording import Setting as Setting
from pledgetool.parsing.wording import Wording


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
    open_ended: bool = False  # "bill 1 and so on", or a part could not be read
    marks: str = ""  # the letters of its words for amendment, deferral and the like
    stance: Word | None = None
    start: int = 0  # where its first word starts
    lead_in: int = 0  # where the words between the reference and the stance start

    @property
    def bills(self) -> list[Bill]:
        return list(dict.fromkeys(self.named + self.implied))


class Sentence(Wording):
    """One sentence, parsed."""

    def references(self) -> list[Reference]:
        return [self._clause(clause) for clause in grammar.parse(self.shape)]

    def _clause(self, clause: Clause) -> Reference:
        found = self._listing(clause.included)
        scope = self._listing(clause.scope) if clause.scope else None
        if clause.excluded is not None:
            found = self._without(self._listing(clause.excluded), found, scope)
        elif scope and scope.bills and found.implied:
            found.implied = [bill for bill in found.implied if bill in scope.bills]
        elif scope and not found.refers and not found.marks:
            found.refers = scope.refers  # some part of those bills, which it does not name
        if clause.stance is not None:
            found.stance = self.words[clause.stance]
            meaningful = len(self.shape[: clause.stance].rstrip(grammar.GLUE))
            clause_start = self.shape.rfind(grammar.STANCE, 0, clause.stance) + 1
            found.start = self.words[
                len(self.shape) - len(self.shape[clause_start:].lstrip(grammar.GLUE))
            ].start
            found.lead_in = self.words[meaningful - 1].end if meaningful else 0
        return found

    def _without(self, left_out: Reference, found: Reference, scope: Reference | None) -> Reference:
        if scope and scope.refers and not found.named:
            scope.marks, found = found.marks, scope
        elif left_out.named and not found.named and (found.this or not found.refers):
            found.implied, found.refers, found.this = list(self.setting.table), True, False
        # The chair's "except those just decided" needs no list: they are off the table.
        needs_list = found.refers and not (found.this or found.marks or self.setting.adds)
        unknown = (left_out.refers or needs_list) and not left_out.bills
        if unknown or left_out.count or left_out.open_ended:
            return Reference(refers=True, open_ended=True)
        found.excluded = left_out.named if left_out.this else left_out.bills
        found.named = [bill for bill in found.named if bill not in found.excluded]
        found.implied = [bill for bill in found.implied if bill not in found.excluded]
        if self.setting.adds and found.excluded:
            found.count = None  # the chair's count may be from before or after the exception
        return found

    def _listing(self, phrases: Listing) -> Reference:
        found = Reference()
        letters = [self.shape[position] for phrase in phrases for position in phrase.words]
        groups = [self._phrase(phrase, found, grammar.OTHERS in letters) for phrase in phrases]
        found.marks = "".join([letter for letter in letters if letter in grammar.MARKS])
        found.named = list(dict.fromkeys(found.named))
        found.this = not found.named and any(groups) and all(map(_is_this, filter(None, groups)))
        if found.count:
            if found.count == len({*found.bills, *found.among}):
                found.implied += [bill for bill in found.among if bill not in found.bills]
            if len(found.bills) >= found.count:
                found.count = None
        return found

    def _phrase(self, phrase: Phrase, found: Reference, counted: bool) -> Word | None:
        """Add a phrase to `found`. Gives its collective name, if that is what it consists of."""
        so_far = len(found.bills) if found.count else 0
        named: list[Bill] = []
        for part in filter(self.is_reference, phrase.named):
            bills, complete = self.named(part, whole_item=counted)
            named += bills
            found.refers = True
            found.open_ended |= not complete
        found.named += named
        words = [self.words[position] for position in phrase.words]
        group = None
        # Beside a named bill, a collective name only describes it.
        for word in () if named or found.open_ended else words:
            found.rest |= word.letter == grammar.REST
            group = word if word.letter == grammar.GROUP else group
        if group:
            self._group(group, found)
        if so_far and found.count:
            found.count += len(found.bills) - so_far
        if counted or grammar.TOTAL in self.shape:
            self._count(words, found)
        return group

    def _count(self, words: list[Word], found: Reference) -> None:
        table = self.setting.table
        others = [_count_in(word) for word in words if word.letter == grammar.OTHERS]
        totals = [_count_in(word) for word in words if word.letter == grammar.TOTAL]
        if None in others:
            found.open_ended = True
        elif others and found.refers:
            # An agenda item has brought in all its bills, of which the chair names the first.
            named = 1 if grammar.AGENDA in self.shape else max(len(found.bills), 1)
            found.count = named + sum(filter(None, others))
        if totals and totals[-1] and found.named:
            if totals[-1] == len(table) and set(found.named) <= set(table):
                found.among = list(table)
            if others or found.open_ended or found.among:
                found.count, found.open_ended = totals[-1], False
        if found.count and found.bills and not found.among:
            like = found.bills[-1]
            found.among = [
                b for b in table if (b.series, b.proponent) == (like.series, like.proponent)
            ]

    def _group(self, word: Word, found: Reference) -> None:
        hit, setting = word.hit, self.setting
        assert hit
        selectors = hit.rule.value
        words = hit.match.captures("word") if hit.group("word") else ()
        count = 2 if hit.group("both") else _count_in(word)
        found.refers = True
        bills = self.catalog.select(selectors, words, setting.focus)
        if "any" in selectors or len(bills) < (count or 1):
            bills = self.catalog.select(selectors, words, setting.table)
        if (party := hit.group("party")) and not found.rest:
            bills = setting.submitted_by(party, bills)
        if hit.group("one"):
            found.named += bills if len(bills) == 1 else []
        elif not count or count == len(bills):
            found.implied += bills
        elif count < len(bills):
            found.count, found.among = len(found.bills) + count, bills
        else:
            found.open_ended = True


def _count_in(word: Word) -> int | None:
    count = word.hit.group("count") if word.hit else None
    return parse_number(count) if count else None


def _is_this(word: Word) -> bool:
    return bool(word.hit and word.hit.rule.value == "this")

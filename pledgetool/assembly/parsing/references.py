"""Work out which bills each clause of a sentence refers to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing import grammar
from pledgetool.assembly.parsing.agenda import abbreviates
from pledgetool.assembly.parsing.facts import Bill
from pledgetool.assembly.parsing.grammar import Clause, Listing, Phrase, Point, Range, Word
from pledgetool.assembly.parsing.wording import Surroundings as Surroundings
from pledgetool.assembly.parsing.wording import Wording
from pledgetool.assembly.records.numerals import parse_number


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
    by_members: bool = False  # a collective name says that members' bills are meant
    rest: bool = False  # "the others"
    open_ended: bool = False  # "bill 1 and so on", or a part could not be read
    marks: str = ""  # the letters of its words for amendment, deferral and the like
    stance: Word | None = None
    start: int = 0  # where its first word starts
    lead_in: int = 0  # where the words between the reference and the stance start

    @property
    def bills(self) -> list[Bill]:
        return list(dict.fromkeys(self.named + self.implied))


class ParsedSentence(Wording):
    """One sentence, parsed."""

    def references(self) -> list[Reference]:
        return [self._clause(clause) for clause in grammar.parse(self.shape)]

    def _clause(self, clause: Clause) -> Reference:
        found = self._object(clause.included)
        scope = self._listing(clause.scope) if clause.scope else None
        if clause.excluded is not None:
            found = self._without(self._listing(clause.excluded), found, scope)
        elif scope and scope.bills and found.implied:
            found.implied = [bill for bill in found.implied if bill in scope.bills]
        elif scope and not found.refers and not found.marks:
            if self.setting.adds and len(scope.named) == 1:
                return scope  # the chair puts a bill part by part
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

    def _object(self, phrases: Listing) -> Reference:
        """The bills that a clause is about. "I value bill 5, but oppose bill 4" is about one."""
        starts = [at for at, phrase in enumerate(phrases) if phrase.after_turn]
        if not starts:
            return self._listing(phrases)
        runs = [phrases[start:end] for start, end in pairwise([0, *starts, len(phrases)])]
        found = self._listing(runs[0])
        for run in runs[1:]:
            later = self._listing(run)
            # "Bill 1 is a budget that I oppose" does not turn to all the budgets.
            describes = later.this or not set(found.named).isdisjoint(later.implied)
            if later.rest:
                later.implied = [
                    b for b in later.implied or self.setting.table if b not in found.named
                ]
                later.refers, describes = True, False
            moves_on = later.bills and not describes and not self._is_oblique(run[-1].last)
            if moves_on or not found.refers:
                later.marks, found = later.marks if moves_on else found.marks + later.marks, later
            else:
                found.marks += later.marks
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
        if found.rest and not found.refers and self.setting.adds:
            found.implied, found.refers = list(self.setting.table), True
        only_this = any(groups) and all(map(_is_this, filter(None, groups)))
        found.this = only_this and not found.named and not found.rest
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
            if self._singles_out(part, bills, found.named + named):
                found.named, named = [], []
            named += bills
            found.refers = True
            found.open_ended |= not complete
        found.named += named
        words = [self.words[position] for position in phrase.words]
        group = None
        # Beside a named bill, a collective name only describes it.
        for position in () if named or found.open_ended else phrase.words:
            word, following = self.words[position], self.shape[position + 1 : position + 2]
            found.rest |= word.letter == grammar.REST
            if word.letter != grammar.GROUP or not self._fits(word):
                continue
            group = word
            if _is_one(word) and following in (grammar.GROUP, grammar.OTHERS):
                self._group(word, found)
                group = None
                if following == grammar.OTHERS:
                    break
        # "This bill" after a named one is that bill.
        if group and not (found.named and _is_this(group) and not self.setting.adds):
            self._group(group, found)
        if so_far and found.count:
            found.count += len(found.bills) - so_far
        if counted or grammar.TOTAL in self.shape:
            self._count(words, found)
        return group

    def _singles_out(self, part: Point | Range, bills: Sequence[Bill], listed: list[Bill]) -> bool:
        """As in "on bills 1 to 6, I oppose bill 1": the list before is only the subject."""
        if self.setting.adds or isinstance(part, Range) or part.bill is None or not bills:
            return False
        anew = (
            self.shape[part.bill] != grammar.TITLE and self.shape[part.bill - 1] == grammar.FILLER
        )
        return anew and set(bills) < set(listed) and not self._is_oblique(part.bill)

    def _is_oblique(self, position: int) -> bool:
        return bool(self.catalog.pack.match_at("oblique", self.text[self.words[position].end :]))

    def _fits(self, word: Word) -> bool:
        """What looks like a shortened title may be a law that is not before the house."""
        return not _is_short_title(word) or bool(self._select(word, self.setting.table))

    def _select(self, word: Word, among: Sequence[Bill]) -> list[Bill]:
        """The bills that a collective name fits, or else those whose titles it abbreviates."""
        hit = word.hit
        assert hit
        words = hit.match.captures("word") if hit.group("word") else ()
        bills = self.catalog.select(hit.rule.value, words, among)
        if bills or not _is_one(word):
            return bills
        return [
            bill
            for bill in self.catalog.select(hit.rule.value, (), among)
            if all(abbreviates(each, bill.title or "") for each in words)
        ]

    def _count(self, words: list[Word], found: Reference) -> None:
        table = self.setting.table
        others = [
            _count_in(word, self.catalog.pack) for word in words if word.letter == grammar.OTHERS
        ]
        totals = [
            _count_in(word, self.catalog.pack) for word in words if word.letter == grammar.TOTAL
        ]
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
        count = 2 if hit.group("both") else _count_in(word, self.catalog.pack)
        found.refers = True
        found.by_members |= "member" in hit.rule.value
        bills = self._select(word, setting.focus)
        if "any" in hit.rule.value or len(bills) < (count or 1):
            bills = self._select(word, setting.table)
        if (party := hit.group("party")) and not found.rest:
            bills = setting.submitted_by(party, bills)
        if _is_one(word):
            found.named += _plainest(bills)
        elif not count or count == len(bills):
            found.implied += bills
        elif count < len(bills):
            found.count, found.among = len(found.bills) + count, bills
        else:
            found.open_ended = True


def _count_in(word: Word, pack: Pack) -> int | None:
    count = word.hit.group("count") if word.hit else None
    return parse_number(count, pack) if count else None


def _plainest(bills: Sequence[Bill]) -> list[Bill]:
    """Of several bills that fit a name, the one whose title the others only add to, if any."""
    titles = [bill.title or "" for bill in bills]
    fitting = [bill for bill in bills if all(abbreviates(bill.title or "", t) for t in titles)]
    return fitting if len(fitting) == 1 else []


def _is_one(word: Word) -> bool:
    return bool(word.hit and word.hit.group("one")) or _is_short_title(word)


def _is_short_title(word: Word) -> bool:
    return bool(word.hit and word.hit.rule.kind == "short-title")


def _is_this(word: Word) -> bool:
    return bool(word.hit and word.hit.rule.value == "this")

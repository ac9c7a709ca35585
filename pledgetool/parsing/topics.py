"""A topic: the bills that the chair takes up together, and what committees reported on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pledgetool.minutes.records import Utterance
from pledgetool.parsing.agenda import name, read_spoken_titles
from pledgetool.parsing.catalog import Catalog, classes_of
from pledgetool.parsing.chair import decision_in, sentences
from pledgetool.parsing.facts import Bill, Span, Vote
from pledgetool.parsing.references import Sentence, Setting


@dataclass(eq=False)
class Topic:
    table: list[Bill] = field(default_factory=list)
    expected: int | None = None  # how many bills the chair announced, if more than were named
    focus: tuple[Bill, ...] = ()
    turns: int = 0  # how often the focus has moved since the last vote
    votes: list[Vote] = field(default_factory=list)
    settled: set[Bill] = field(default_factory=set)
    papers: list[Utterance] = field(default_factory=list)  # the chair's words and printed matter
    speeches: list[Utterance] = field(default_factory=list)
    reports: list[Utterance] = field(default_factory=list)  # speeches that report for a committee

    def open_bills(self) -> list[Bill]:
        return [bill for bill in self.table if bill not in self.settled]

    def turn_to(self, bills: Sequence[Bill]) -> None:
        self.turns += tuple(bills) != self.focus
        self.focus = tuple(bills)
        self.table += [bill for bill in bills if bill not in self.table]

    def settle(self, bills: Sequence[Bill]) -> None:
        self.table += [bill for bill in bills if bill not in self.table]
        self.settled.update(bills)
        self.focus, self.turns = (), 0

    def complete(self, catalog: Catalog) -> None:
        """Where the chair named only some bills, take the rest from the committee's report."""
        if not self.expected or len(self.table) >= self.expected or not self.speeches:
            return
        found = list(self.table)
        for span in _sentences(self.reports or self.speeches[:1], catalog):
            read_spoken_titles(span, catalog)
            references = Sentence(
                span, catalog, Setting(adds=True, bare_numbers=False)
            ).references()
            found += [bill for each in references for bill in each.named]
        found = list(dict.fromkeys(found))
        if len(found) == self.expected:
            self.table[:] = found

    def find_titles(self, catalog: Catalog) -> None:
        """Take from the speeches the titles that the chair did not give."""
        pack = catalog.pack
        voted = [bill for vote in self.votes for bill in vote.bills]
        for bill in voted:
            if not bill.number and "placeholder" in classes_of(bill.title or "", pack):
                hits = (pack.search("reported-title", each.text) for each in self.speeches)
                if hit := next(filter(None, hits), None):
                    bill.title, bill.titles = None, ()
                    name(bill, hit.match["title"], pack)
        if any(bill.title is None for bill in voted):
            for span in _sentences(self.speeches[:2], catalog):
                read_spoken_titles(span, catalog, adds=False)

    def verdicts(self, catalog: Catalog) -> dict[Bill | None, str]:
        """What was reported for each bill; under None, the verdict if all were the same."""
        pack = catalog.pack
        verdicts: dict[Bill | None, str] = {}
        seen = set()
        pending: list[Bill] = []
        for span in _sentences([*self.papers, *(self.reports or self.speeches[:1])], catalog):
            hits = list(pack.find_all("committee-verdict", span.quote))
            start = span.start
            for hit in [*hits, None]:
                part = Span(
                    span.utterance, start, span.start + hit.match.start() if hit else span.end
                )
                setting = Setting(self.table, bare_numbers=False)
                references = Sentence(part, catalog, setting).references()
                # Bills named earlier wait for their verdict, unless this sentence names its own.
                pending = [b for each in references for b in each.named] or pending
                if hit and (decision := decision_in(hit.match["verdict"], pack)):
                    seen.add(decision.rule.value)
                    verdicts.update(dict.fromkeys(pending, decision.rule.value))
                    pending, start = [], span.start + hit.match.end()
        if len(seen) == 1:
            verdicts[None] = seen.pop()
        return verdicts


def _sentences(utterances: Sequence[Utterance], catalog: Catalog) -> Iterator[Span]:
    for utterance in utterances:
        for start, end in sentences(utterance.text, catalog.pack):
            yield Span(utterance, start, end)

"""A topic: the bills that the chair takes up together, and what committees reported on them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product, takewhile

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.agenda import MAX_TITLE_LENGTH, name, read_spoken_titles
from pledgetool.assembly.parsing.catalog import Catalog, classes_of
from pledgetool.assembly.parsing.chair import cues_in, decision_in, sentences
from pledgetool.assembly.parsing.facts import Bill, Span, Vote
from pledgetool.assembly.parsing.references import ParsedSentence, Surroundings

#: A title that the chair left out is sought in this many of a topic's speeches.
FIRST_SPEECHES = 4

#: The values of `decision` rules for each bill; under None, those that named no bill.
Verdicts = dict[Bill | None, set[str]]


@dataclass(eq=False)
class Topic:
    table: list[Bill] = field(default_factory=list)
    expected: int | None = None  # how many bills the chair announced, if more than were named
    business: bool = False  # it is the assembly's own business, and no bill
    #: What the chair called it, if that does not sound like a bill. A vote may show it to be one.
    subject: tuple[str, Span] | None = None
    focus: tuple[Bill, ...] = ()
    staged: bool = False  # the chair has called for a report, questions or a debate
    turns: int = 0  # how often the focus has moved since the last vote
    votes: list[Vote] = field(default_factory=list)
    settled: set[Bill] = field(default_factory=set)
    papers: list[Span] = field(default_factory=list)  # the chair's words and printed matter
    speeches: list[Span] = field(default_factory=list)
    reports: list[Span] = field(default_factory=list)  # speeches that report for a committee
    _reports_read: int = 0
    _reported: set[Bill] = field(default_factory=set)  # the bills known only from `reports`

    def open_bills(self) -> list[Bill]:
        return [bill for bill in self.table if bill not in self.settled]

    def hear(self, speech: Span, is_report: bool) -> None:
        self.speeches.append(speech)
        if is_report:
            self.reports.append(speech)

    def turn_to(self, bills: Sequence[Bill]) -> None:
        self.turns += tuple(bills) != self.focus
        self.focus = tuple(bills)
        self.table += [bill for bill in bills if bill not in self.table]

    def settle(self, bills: Sequence[Bill]) -> None:
        self.table += [bill for bill in bills if bill not in self.table]
        self.settled.update(bills)
        self.focus, self.turns = (), 0

    def take_back(self, votes: Sequence[Vote]) -> None:
        del self.votes[-len(votes) :]
        self.focus = tuple(bill for vote in votes for bill in vote.bills)
        self.settled.difference_update(self.focus)

    def complete(self, catalog: Catalog) -> None:
        """Where the chair named only some bills or none, take them from the committee's report."""
        reports = self.reports or self.speeches[:1]
        if len(reports) == self._reports_read:
            return
        self._reports_read = len(reports)
        unnamed = [bill for bill in self.table if is_placeholder(bill, catalog.pack)]
        if self._is_report(catalog.pack):
            self._take_reported(catalog)
        if not unnamed and len(self.table) >= (self.expected or 0):
            return
        found = [bill for bill in self.table if bill not in unnamed]
        for span in _sentences(reports, catalog):
            read_spoken_titles(span, catalog)
            setting = Surroundings(adds=True, bare_numbers=False)
            references = ParsedSentence(span, catalog, setting).references()
            found += [bill for each in references for bill in each.named if bill not in found]
        if unnamed:
            found = [bill for bill in found if bill.series == "petition" or bill in self.table]
        if (unnamed and found) or len(found) == self.expected:
            self.table[:] = found
        elif len(unnamed) == 1 and (hit := catalog.pack.search("reported-title", reports[0].text)):
            unnamed[0].title, unnamed[0].titles = None, ()
            name(unnamed[0], hit.match["title"], catalog.pack)

    def _is_report(self, pack: Pack) -> bool:
        """The item is a committee's report, and the chair names no bill."""
        if not self.reports or self.business or not self._reported.issuperset(self.table):
            return False
        openings = self.subject[0] if self.subject else "", self.reports[0].text[:MAX_TITLE_LENGTH]
        return not any("inquiry" in classes_of(each, pack) for each in openings)

    def _take_reported(self, catalog: Catalog) -> None:
        spans = list(_sentences(self.reports, catalog))
        for span in spans:
            read_spoken_titles(span, catalog)
        verdicts = verdicts_in(spans, "committee-verdict", (), catalog)
        self.table += [bill for bill in verdicts if bill and bill not in self.table]
        self._reported = set(self.table)

    def find_titles(self, catalog: Catalog) -> None:
        """Take from the speeches the titles and short names that the chair did not give."""
        voted = [bill for vote in self.votes for bill in vote.bills]
        for bill, report in product(voted, self.reports):
            if not bill.number and bill.title and (at := report.text.find(bill.title)) >= 0:
                alias = catalog.pack.match_at("bill-alias", report.text, at + len(bill.title))
                bill.titles += (alias.match["alias"],) if alias else ()
        for span in _sentences(self.speeches[:FIRST_SPEECHES], catalog):
            if all(bill.title for bill in voted):
                break
            read_spoken_titles(span, catalog, adds=False)

    def verdicts(self, catalog: Catalog, until: Span) -> Verdicts:
        """What the committees have reported so far, in print or in speeches."""
        papers = list(takewhile(lambda paper: paper.utterance is not until.utterance, self.papers))
        last = self.papers[len(papers) : len(papers) + 1]
        papers += [paper._replace(end=until.start) for paper in last]
        said = {span for vote in self.votes for span in vote.spans}
        spans = _sentences([*papers, *(self.reports or self.speeches[:1])], catalog)
        reported = [
            span
            for span in spans
            if span not in said and not ((cues := cues_in(span.text, catalog.pack)) and cues.put)
        ]
        return verdicts_in(reported, "committee-verdict", self.table, catalog)


def verdicts_in(
    spans: Iterable[Span], kind: str, table: Sequence[Bill], catalog: Catalog
) -> Verdicts:
    """Give each verdict that rules of `kind` find to the bills that were named before it."""
    verdicts: Verdicts = {}
    pending: list[Bill] = []
    setting = Surroundings(table, bare_numbers=False)
    for span in spans:
        sentence = ParsedSentence(span, catalog, setting)
        hits = [
            hit
            for hit in catalog.pack.find_all(kind, sentence.text)
            if not sentence.in_title(hit.match.start())
        ]
        start = span.start
        for hit in [*hits, None]:
            end = span.start + hit.match.start() if hit else span.end
            part = (
                ParsedSentence(Span(span.utterance, start, end), catalog, setting)
                if hits
                else sentence
            )
            # Bills named earlier wait for their verdict, unless this sentence names its own.
            named = [bill for each in part.references() for bill in each.named]
            pending = named or (hit and _series_in(part.text, table, catalog.pack)) or pending
            if hit and (decision := decision_in(hit.match["verdict"], catalog.pack)):
                subjects: Sequence[Bill | None] = pending or [None]
                for bill in subjects:
                    verdicts.setdefault(bill, set()).add(decision.rule.value)
                pending, start = [], span.start + hit.match.end()
    return verdicts


def _series_in(text: str, table: Sequence[Bill], pack: Pack) -> list[Bill]:
    """As in "pass the bills, and reject the petitions"."""
    stems = [hit.match["stem"] for hit in pack.find_all("verdict-series", text)]
    return [bill for bill in table if any(stem in (bill.number or "") for stem in stems)]


def is_placeholder(bill: Bill, pack: Pack) -> bool:
    """Whether it is only a heading, such as "petitions", for bills that are not named."""
    return not bill.number and "placeholder" in classes_of(bill.title or "", pack)


def _sentences(spans: Sequence[Span], catalog: Catalog) -> Iterator[Span]:
    for utterance, first, last in spans:
        for start, end in sentences(utterance.text[first:last], catalog.pack):
            yield Span(utterance, first + start, first + end)

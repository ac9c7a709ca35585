"""Who put their names to a bill, and who to a minority report against one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from pledgetool.assembly.packs import Hit, Pack
from pledgetool.assembly.parsing import grammar
from pledgetool.assembly.parsing.catalog import Catalog, classes_of
from pledgetool.assembly.parsing.chair import remembered
from pledgetool.assembly.parsing.facts import Bill, Facts, Signature, Sitting, Span
from pledgetool.assembly.parsing.parties import Parties
from pledgetool.assembly.parsing.references import ParsedSentence, Reference, Surroundings
from pledgetool.assembly.parsing.topics import Topic
from pledgetool.assembly.records.inputs import Utterance


class Signatures:
    """Reads the printed papers of one sitting, and what its speakers say of who submitted."""

    def __init__(self, sitting: Sitting, catalog: Catalog, parties: Parties, facts: Facts) -> None:
        self.sitting, self.catalog, self.parties = sitting, catalog, parties
        self.facts, self.pack = facts, catalog.pack

    def read(self, paper: Span, topic: Topic, speaker: str | None) -> None:
        if _may_be_signed(paper.utterance.text, self.pack):
            self.facts.submissions += self._submissions(paper, topic, speaker)
            self.facts.minority_reports += self._minority_reports(paper, topic)

    def _minority_reports(self, paper: Span, topic: Topic) -> Iterator[Signature]:
        utterance = paper.utterance
        for hit in self.pack.find_all("minority-report", utterance.text, paper.start, paper.end):
            found = self._subject(hit, utterance, topic)
            members = self.parties.people.named_in(hit.match["names"], self.sitting)
            # A minority may also have wanted a bill that the committee rejected.
            if members and (bills := self._bills(found, topic)) and not hit.group("for"):
                span = Span(utterance, *hit.match.span())
                yield Signature(bills, "bill", tuple(members), (), span, hit.rule.id)

    def _submissions(self, paper: Span, topic: Topic, speaker: str | None) -> Iterator[Signature]:
        utterance = paper.utterance
        for hit in self.pack.find_all("submitters", utterance.text, paper.start, paper.end):
            span = Span(utterance, *hit.match.span())
            found = self._subject(hit, utterance, topic)
            amends = found.marks.endswith(grammar.AMENDMENT) or bool(hit.group("amends"))
            bills = self._bills(found, topic, members_only=not amends)
            if not bills and not found.refers and not amends:
                bills = self._described(hit, topic)
            members = self.parties.people.named_in(hit.group("names") or "", self.sitting)
            names = self.parties.names_in(hit.group("parties") or "")
            parties = [self._party(name, speaker) for name in names]
            if speaker and (hit.group("self") or (hit.group("with") and any(parties))):
                members.append(speaker)
            if bills and (members or any(parties)) and not hit.group("other"):
                yield Signature(
                    bills,
                    "amendment" if amends else "bill",
                    tuple(members),
                    tuple(dict.fromkeys(filter(None, parties))),
                    span,
                    hit.rule.id,
                )

    def _described(self, hit: Hit, topic: Topic) -> tuple[Bill, ...]:
        """The member's bill whose title the sentence gives in other words, if only one fits."""
        said = self._pairs("".join(hit.match.captures("bill"))) if hit.group("bill") else set()
        least = self.pack.setting("bills.title_likeness")
        titles = {b: self._pairs(b.title or "") for b in topic.table if b.proponent == "member"}
        fitting = [
            b for b, pairs in titles.items() if pairs and len(pairs & said) >= least * len(pairs)
        ]
        return tuple(fitting) if len(fitting) == 1 else ()

    def _pairs(self, text: str) -> set[tuple[str, str]]:
        return set(pairwise(self.pack.rewrite("bill-title-core", text)))

    def _party(self, name: str, speaker: str | None) -> str | None:
        if self.pack.search("party-independent", name):
            return None
        if self.pack.search("party-own", name):
            return self.sitting.parties.get(speaker or "")
        return self.parties.named(name, self.sitting.date)

    def _subject(self, hit: Hit, utterance: Utterance, topic: Topic) -> Reference:
        found = Reference()
        spans = hit.match.spans("bill") if "bill" in hit.match.re.groupindex else []
        for start, end in spans:
            setting = Surroundings(topic.table, bare_numbers=False)
            for each in ParsedSentence(
                Span(utterance, start, end), self.catalog, setting
            ).references():
                found.named += each.named
                found.marks += each.marks
                found.refers |= each.refers and not each.this and not each.implied
        return found

    def _members_may_bring(self, bill: Bill) -> bool:
        executives = "by-executive" in classes_of(bill.title or "", self.pack)
        return bill.series == "member-bill" or (bill.series in ("bill", "other") and not executives)

    def _bills(
        self, found: Reference, topic: Topic, members_only: bool = False
    ) -> tuple[Bill, ...]:
        """The bills named, or else the only one that can be meant."""
        bills: Sequence[Bill] = found.named or ([] if found.refers else topic.table)
        if members_only and not found.named:
            bills = [bill for bill in bills if bill.proponent not in ("executive", "petitioner")]
        if members_only:
            bills = [bill for bill in bills if self._members_may_bring(bill)]
        return tuple(dict.fromkeys(bills)) if found.named or len(bills) == 1 else ()


@remembered
def _may_be_signed(text: str, pack: Pack) -> bool:
    return bool(pack.may_match(("submitters", "minority-report"), text))

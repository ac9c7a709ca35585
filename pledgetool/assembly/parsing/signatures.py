"""Who put their names to a bill, and who to a minority report against one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from pledgetool.assembly.packs import Hit, Pack
from pledgetool.assembly.parsing import grammar
from pledgetool.assembly.parsing.catalog import Catalog, classes_of
from pledgetool.assembly.parsing.chair import cued_sentences, remembered, sentences
from pledgetool.assembly.parsing.facts import Bill, Facts, Question, Signature, Sitting, Span
from pledgetool.assembly.parsing.parties import Parties
from pledgetool.assembly.parsing.proceedings import Proceedings
from pledgetool.assembly.parsing.references import ParsedSentence, Reference, Surroundings
from pledgetool.assembly.parsing.speakers import Turn
from pledgetool.assembly.parsing.topics import Topic
from pledgetool.assembly.records.inputs import Utterance

#: A proposer says in this many sentences what they are proposing.
_OPENING = 2


def read_signatures(day: Proceedings, parties: Parties) -> None:
    """Add the submitters and minority reports of one sitting to its facts."""
    facts, reader = day.facts, _Signatures(day.sitting, day.catalog, parties, day.facts)
    topic_of = {id(paper.utterance): topic for topic in day.topics for paper in topic.papers}
    for topic in day.topics:
        for paper in topic.papers if topic.table else ():
            reader.read(paper, topic, None)
    for speech in day.speeches:
        # Only a debate on the executive's bills is sure to say nothing of who submitted them.
        ours = any(bill.proponent != "executive" for bill in speech.topic.table)
        if speech.stage not in ("questions", "poll") and (ours or speech.stage != "debate"):
            reader.read(_whole(speech.turn.utterance), speech.topic, speech.turn.member)
    chair = None
    for before, turn in pairwise(day.turns):
        # The chair's last words still stand while the next speaker is named and rises.
        if not (chair and before.role != "member" and reader.is_passing(before)):
            chair = before
        taken_up = topic_of.get(id(chair.utterance))
        if taken_up and taken_up.table:
            reader.read_after(chair, turn, taken_up)
    facts.submissions[:] = dict.fromkeys(facts.submissions)
    for signature in facts.submissions:
        for bill in signature.bills if signature.question == "bill" else ():
            bill.proponent = "member"


def _whole(utterance: Utterance) -> Span:
    return Span(utterance, 0, len(utterance.text))


def _quote(hit: Hit, utterance: Utterance) -> Span:
    """The match, and what it looked at around itself to find the signers and their bill."""
    groups = hit.rule.groups & {"bill", "mentions", "parties"}
    spans = [hit.match.span(), *(span for name in groups for span in hit.match.spans(name))]
    start, end = min(spans)[0], max(end for _, end in spans)
    return Span(utterance, end - len(utterance.text[start:end].lstrip()), end)


class _Signatures:
    """Reads the printed papers of one sitting, and what its speakers say of who submitted."""

    def __init__(self, sitting: Sitting, catalog: Catalog, parties: Parties, facts: Facts) -> None:
        self.sitting, self.catalog, self.parties = sitting, catalog, parties
        self.facts, self.pack = facts, catalog.pack

    def read(self, paper: Span, topic: Topic, speaker: str | None) -> None:
        if _may_be_signed(paper.utterance.text, self.pack):
            self.facts.submissions += self._submissions(paper, topic, speaker)
            self.facts.minority_reports += self._minority_reports(paper, topic)

    def is_passing(self, turn: Turn) -> bool:
        text = turn.utterance.text
        if turn.asides or len(text) > self.pack.setting("speeches.longest_naming"):
            return False
        return not (cued_sentences(text, self.pack) or self.pack.search("proposer-called", text))

    def read_after(self, chair: Turn, turn: Turn, topic: Topic) -> None:
        """What follows the chair's words: a clerk reads the bill out, or its proposer rises."""
        for aside in turn.asides:
            if self.pack.search("clerk", aside.speaker or ""):
                self.read(_whole(aside), topic, None)
        if not turn.asides and self.sitting.plenary:
            self.facts.submissions += self._called(chair.utterance, turn, topic)

    def _called(self, chair: Utterance, turn: Turn, topic: Topic) -> Iterator[Signature]:
        """The member who answers the call for a proposer, or is named in it and need not rise."""
        if not (hit := self.pack.search("proposer-called", chair.text)):
            return
        said = [Span(chair, *each) for each in sentences(chair.text, self.pack)]
        call = next((each for each in said if each.end > hit.match.start()), _whole(chair))
        naming = call.text + (hit.group("named") or "")
        named = self.parties.people.mentioned_in(naming, self.sitting)
        opening = self._opening(turn)
        proposers = [turn.member] if opening and turn.member else named
        in_call, in_speech = self._references([call], topic), self._references(opening, topic)
        amends = grammar.AMENDMENT in in_call.marks + in_speech.marks
        # Where the chair has just spoken of an amendment too, either may be explained.
        unclear = not amends and grammar.AMENDMENT in self._references(said, topic).marks
        meant = topic.table if len(topic.table) == 1 else in_call.named or in_speech.named
        # The executive explains its own bills, so only a member's answer by name overrules that.
        sure = bool(opening) and (amends or proposers[0:1] == named[-1:])
        bills = [b for b in meant if b in topic.table and (sure or b.proponent == "member")]
        found = self._bills(Reference(bills, refers=True), topic, members_only=not amends)
        if found and len(proposers) == 1 and not unclear:
            question: Question = "amendment" if amends else "bill"
            span = call._replace(end=len(chair.text.rstrip()))
            yield Signature(found, question, (*proposers,), (), span, hit.rule.id, (*opening[:1],))

    def _opening(self, turn: Turn) -> list[Span]:
        """The first sentences of a member's turn, unless it is only a point of order."""
        text = turn.utterance.text
        is_speech = len(text) >= self.pack.setting("speeches.shortest_called")
        if turn.role != "member" or not is_speech or self.pack.search("no-debate", text):
            return []
        return [Span(turn.utterance, *each) for each in sentences(text, self.pack)[:_OPENING]]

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
            span, found = _quote(hit, utterance), self._subject(hit, utterance, topic)
            amends = found.marks.endswith(grammar.AMENDMENT) or bool(hit.group("amends"))
            bills = self._bills(found, topic, members_only=not amends)
            if not bills and not found.refers and not amends:
                bills = self._described(hit, topic)
            members = self.parties.people.named_in(hit.group("names") or "", self.sitting)
            members += self.parties.people.mentioned_in(hit.group("mentions") or "", self.sitting)
            names = self.parties.names_in(hit.group("parties") or "")
            parties = [self._party(name, speaker) for name in names]
            seats = self.sitting.parties if hit.group("whole") else {}
            members += [member for member, party in seats.items() if party in parties]
            if speaker and (hit.group("self") or (hit.group("with") and any(parties))):
                members.append(speaker)
            if bills and (members or any(parties)) and not hit.group("other"):
                yield Signature(
                    bills,
                    "amendment" if amends else "bill",
                    tuple(dict.fromkeys(members)),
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
        known = self.parties.named(name, self.sitting.date)
        return known or (name if name in self.parties.spoken_for else None)

    def _subject(self, hit: Hit, utterance: Utterance, topic: Topic) -> Reference:
        spans = hit.match.spans("bill") if "bill" in hit.rule.groups else []
        return self._references([Span(utterance, *each) for each in spans], topic)

    def _references(self, spans: Sequence[Span], topic: Topic) -> Reference:
        found, setting = Reference(), Surroundings(topic.table, bare_numbers=False)
        for span in spans:
            for each in ParsedSentence(span, self.catalog, setting).references():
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

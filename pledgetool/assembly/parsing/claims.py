"""Find the clauses of a speech in which the speaker takes a stance, and on what."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from pledgetool.assembly.packs import Hit
from pledgetool.assembly.parsing import grammar
from pledgetool.assembly.parsing.catalog import Catalog, classes_of
from pledgetool.assembly.parsing.chair import sentences
from pledgetool.assembly.parsing.facts import Bill, Facts, Question, Span, Vote
from pledgetool.assembly.parsing.parties import Parties
from pledgetool.assembly.parsing.proceedings import Speech
from pledgetool.assembly.parsing.references import ParsedSentence, Reference, Surroundings

_OPPOSITE = {"for": "against", "against": "for"}
_ON_DEFERRAL = {"defer": "for", "decide": "against"}
_QUESTIONS: dict[str, Question] = {grammar.AMENDMENT: "amendment", grammar.DEFERRAL: "deferral"}

#: The subject of a stance is sought this many characters before it.
SUBJECT_REACH = 120


class Force(IntEnum):
    """How firmly a clause ties a stance to a bill. Within a speech, the firmest counts."""

    ASIDE = 0  # "I am for it, but ..."
    BARE = 1  # "I am for it."
    COLLECTIVE = 2  # "I am for the budget."
    OPENING = 3  # "I speak in favour."
    DECLARED_COLLECTIVE = 4  # "I speak in favour of all the bills."
    NAMED = 5  # "I am for bill 1."
    DECLARED = 6  # "I speak in favour of bill 1."


@dataclass(slots=True)
class Claim:
    """A clause that takes a stance."""

    reference: Reference
    stance: str
    question: Question
    force: Force
    span: Span
    rule: str
    bills: list[Bill]
    direct: bool  # the bills are the very object of the stance
    party: str | None = None  # the party that is the clause's subject


class ClaimReader:
    """Reads one speech."""

    def __init__(self, speech: Speech, catalog: Catalog, parties: Parties, facts: Facts) -> None:
        self.speech, self.catalog, self.parties, self.facts = speech, catalog, parties, facts
        self.pack = catalog.pack
        taken, self.votes = speech.votes[: speech.votes_before], speech.votes[speech.votes_before :]
        self.done = {bill for vote in taken if vote.question == "bill" for bill in vote.bills}
        self.table = [bill for bill in speech.topic.table if bill not in self.done]
        self.focus = list(speech.focus or self.table)
        self._subject: list[Bill] = []  # the bills that the speech last turned to

    def claims(self) -> Iterator[Claim]:
        utterance, pack = self.speech.turn.utterance, self.pack
        declared: set[Bill] = set()
        passed: list[tuple[int, Span]] = []  # these matter only if a stance follows
        for position, (start, end) in enumerate(sentences(utterance.text, pack)):
            text, span = utterance.text[start:end], Span(utterance, start, end)
            if not pack.search("stance", text) or pack.search("not-own-view", text):
                passed.append((position, span))
            elif not (declared.issuperset(self.focus) and pack.search("closing", text)):
                for at, earlier in passed:
                    if self._turns(earlier.text):
                        self._turn_to(self._sentence(at, earlier).references())
                passed.clear()
                sentence = self._sentence(position, span)
                references = sentence.references()
                for claim in self._claims_in(sentence, references):
                    if (claim.force, claim.question) == (Force.DECLARED, "bill"):
                        declared.update(claim.bills)
                    yield claim
                if self._turns(text):
                    self._turn_to(references)

    def _sentence(self, position: int, span: Span) -> ParsedSentence:
        setting = Surroundings(
            self.table,
            self._subject or self.focus,
            self.speech.agenda,
            # Committees go into detail, so after the first sentence "No. 5" is not a bill.
            bare_numbers=self.speech.sitting.plenary or position == 0,
            submitted_by=self._submitted_by,
        )
        return ParsedSentence(span, self.catalog, setting, stances=True)

    def _turns(self, text: str) -> bool:
        """With several bills on the table, it matters which the speaker has turned to."""
        pack = self.pack
        return bool(
            len(self.table) > 1
            and (pack.may_match("bill-number", text) or pack.search("short-title", text))
            and pack.search("turns-to", text)
        )

    def _turn_to(self, references: Sequence[Reference]) -> None:
        self._subject = [bill for each in references for bill in each.named] or self._subject

    def _claims_in(
        self, sentence: ParsedSentence, references: Sequence[Reference]
    ) -> Iterator[Claim]:
        hits = [each.stance.hit for each in references if each.stance and each.stance.hit]
        if not hits:
            return
        formula = bool(self.pack.search("debate-formula", sentence.text))
        concluded = formula or (
            hits[-1].group("continues") is None and hits[-1].rule.value != "none"
        )
        # "Speaking against, I turn to bill 1" names its bill after the stance.
        trailing = references[-1] if not references[-1].stance and references[-1].named else None
        carried = None
        for found, hit in zip(references, hits, strict=False):
            lead_in = sentence.text[found.lead_in : hit.match.start()]
            if self._is_remote(found, lead_in):
                found = Reference(stance=found.stance, start=found.start, lead_in=found.lead_in)
            own = found.refers or found.rest or bool(found.marks)
            lender = None if own else carried or (trailing if hit.group("declares") else None)
            found = replace(lender, marks="") if lender else found
            foreign = not hit.group("debates") and self._is_foreign(hit, found, lead_in, own)
            # "On bill 1, being against the tax, I support it": the bill waits for its stance.
            unspent = foreign or hit.rule.value == "none" or found.marks
            carried = found if unspent and found.refers else None
            continues = hit.group("continues") is not None
            if (foreign and not self._ends_answer(sentence.span)) or hit.rule.value == "none":
                continue
            if (continues and not (own and concluded)) or (
                hit.rule.value == "same" and not found.named and not found.implied
            ):
                continue
            answers = self.speech.stage == "poll" and sentence.span.start == hit.match.start() == 0
            declared = bool(hit.group("declares")) or (formula and continues) or answers
            force = (
                Force.ASIDE
                if foreign or hit.group("aside") is not None
                else _force(found, declared)
            )
            direct = own and bool(self.pack.search("direct-object", lead_in))
            claim = Claim(
                found, hit.rule.value, "bill", force, sentence.span, hit.rule.id, [], direct
            )
            if self._is_own(claim, sentence.text, hit) and self._aim(claim, hit):
                self.facts.gaps += sentence.gaps
                yield claim

    def _is_remote(self, found: Reference, lead_in: str) -> bool:
        """Whether a collective name was only passed on the way to the stance."""
        far = len(lead_in) > self.pack.setting("speeches.collective_reach")
        loose = far and not (found.named or found.marks or found.this)
        return loose and not self.pack.match_at("topic-marker", lead_in)

    def _ends_answer(self, span: Span) -> bool:
        """Asked for a stance, a member ends with it, however they describe the bill."""
        return self.speech.stage == "poll" and not span.utterance.text[span.end :].strip()

    def _is_request(self, bill: Bill) -> bool:
        return bill.series == "petition" or "by-member" in classes_of(bill.title or "", self.pack)

    def _is_foreign(self, hit: Hit, found: Reference, lead_in: str, own: bool) -> bool:
        """Whether the stance is someone else's, or on something that is not the bill."""
        plain = not (hit.group("declares") or hit.group("verdict"))
        places: list[tuple[str, tuple[str, ...]]] = [
            (lead_in, ("always", "after-bill" if own else "alone"))
        ]
        if not own and plain and all(map(self._is_request, self._subject or self.focus)):
            places.append((lead_in, ("on-request",)))
        if own and self.pack.search("direct-object", lead_in):
            places.append((hit.match.string[: found.start], ("before-bill",)))
        return any(
            hit.rule.value in wanted
            for text, wanted in places
            for hit in self.pack.find_every("stance-elsewhere", text[-SUBJECT_REACH:])
        )

    def _is_own(self, claim: Claim, text: str, stance: Hit) -> bool:
        """Not if another party is the subject. Notes the speaker's party, if that is."""
        sitting, end = self.speech.sitting, stance.match.start()
        own = sitting.parties.get(self.speech.turn.member or "")
        for hit in reversed(
            self.pack.find_every("party-subject", text[max(end - SUBJECT_REACH, 0) : end])
        ):
            if hit.group("self"):
                break
            if party := self.parties.subject(hit.match["party"], sitting.date):
                claim.party = party
                return party == own or (
                    own is None and claim.force >= Force.OPENING and bool(stance.group("declares"))
                )
        return True

    def _aim(self, claim: Claim, hit: Hit) -> bool:
        """Settle a claim's bills, question and side. False if they cannot be told."""
        mark = claim.reference.marks[-1:]
        claim.question = _QUESTIONS.get(mark, "bill")
        if claim.stance in _ON_DEFERRAL:
            claim.stance, claim.question = _ON_DEFERRAL[claim.stance], "deferral"
        claim.bills = self._bills(claim)
        votes = self._votes_on(claim.bills)
        if hit.group("verdict"):
            return True  # "it should be adopted" is about the bill, whatever was put
        if mark == grammar.REJECTION:
            claim.stance = _OPPOSITE.get(claim.stance, claim.stance)
        elif mark == grammar.REPORT or hit.group("objects"):
            return _through_report(claim, votes)
        # Where a rejection or a deferral is put, "against" may mean against that.
        inverted = any(v.put == "against" for v in votes) or {v.question for v in votes} == {
            "deferral"
        }
        return claim.direct or bool(mark) or not inverted

    def _bills(self, claim: Claim) -> list[Bill]:
        found = claim.reference
        if found.refers or found.rest:
            bills = found.bills if found.refers else self.table
        else:
            # "I speak against" is about what the chair opened the debate on.
            opened = self.speech.focus if claim.force == Force.OPENING else ()
            bills = list(opened) or self._subject or self.focus
        # To name a bill that is done with is a slip, or history.
        bills = [bill for bill in bills if bill not in self.done]
        vague = found.this or not (found.refers or found.rest)
        # Beside the executive's bills, "all the bills" and "the others" may leave out members'.
        if not (vague or found.by_members) and any(bill.proponent == "executive" for bill in bills):
            bills = [b for b in bills if b.proponent != "member" or b in found.named]
        return (
            self._narrowed(bills, claim)
            if vague and len(bills) > 1 and bills != self._subject
            else bills
        )

    def _narrowed(self, bills: list[Bill], claim: Claim) -> list[Bill]:
        """Without a name, a stance covers several bills only where it cannot mean fewer."""
        votes = [vote for vote in self._votes_on(bills) if vote.question == claim.question]
        if claim.question == "bill" and len(votes) != 1:
            if claim.stance == "for":
                return bills if claim.reference.refers or self.speech.stage == "poll" else []
            contested = [vote for vote in votes if vote.support != "all"]
            if claim.reference.refers and len(contested) == len(votes):
                return bills
            votes = contested
        return [bill for bill in bills if bill in votes[0].bills] if len(votes) == 1 else []

    def _votes_on(self, bills: Sequence[Bill]) -> list[Vote]:
        wanted = set(bills)
        return [vote for vote in self.votes if not wanted.isdisjoint(vote.bills)]

    def _submitted_by(self, name: str, bills: list[Bill]) -> list[Bill]:
        seats = self.speech.sitting.parties
        party = self.parties.named(name, self.speech.sitting.date)
        if self.pack.search("party-own", name):
            party = seats.get(self.speech.turn.member or "")
        signers: dict[Bill, set[str | None]] = {}
        for each in self.facts.submissions:
            for bill in each.bills if each.question == "bill" else ():
                signers.setdefault(bill, set()).update(
                    each.parties, filter(None, map(seats.get, each.members))
                )
        if signers.keys().isdisjoint(bills):
            # Bills that are voted together are supported or opposed together, whoever brought them.
            return bills if len(self._votes_on(bills)) == 1 else []
        # A bill that most parties signed is not called one party's.
        most = max(len(set(seats.values())) / 2, 1)
        return [
            bill for bill in bills if party in signers.get(bill, ()) and len(signers[bill]) <= most
        ]


def _force(found: Reference, declared: bool) -> Force:
    if found.named:
        return Force.DECLARED if declared else Force.NAMED
    if (found.refers or found.rest) and not found.this:
        return Force.DECLARED_COLLECTIVE if declared else Force.COLLECTIVE
    if declared:
        return Force.OPENING
    return Force.COLLECTIVE if found.refers or found.marks else Force.BARE


def _through_report(claim: Claim, votes: Sequence[Vote]) -> bool:
    """A stance on the committee's report is that stance on the bill, or its opposite."""
    # If the bill itself was put and failed, nothing shows what the committee reported.
    reports = {
        (v.question, v.report or (v.put if v.put == "against" or v.result == "passed" else None))
        for v in votes
    }
    if len(reports) != 1:
        return False
    claim.question, side = reports.pop()
    if side == "against":
        claim.stance = _OPPOSITE.get(claim.stance, claim.stance)
    return side is not None

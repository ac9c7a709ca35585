"""Find the clauses of a speech in which the speaker takes a stance of their own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pledgetool.assembly.packs import Hit
from pledgetool.assembly.parsing import grammar
from pledgetool.assembly.parsing.aim import Debate
from pledgetool.assembly.parsing.catalog import Catalog
from pledgetool.assembly.parsing.chair import sentences
from pledgetool.assembly.parsing.claims import Claim, Force
from pledgetool.assembly.parsing.facts import Bill, Gap, Span
from pledgetool.assembly.parsing.references import ParsedSentence, Reference, Surroundings

#: The subject of a stance is sought this many characters before it.
SUBJECT_REACH = 120

#: The shapes of "the bill and its amendment".
_BILL_AND_AMENDMENT = re.compile(
    f"{grammar.ORIGINAL}{grammar.AND}?{grammar.AMENDMENT}"
    f"|{grammar.AMENDMENT}{grammar.AND}?{grammar.ORIGINAL}"
)


class _Clause(NamedTuple):
    """Some words for a stance, and what they may be about."""

    hit: Hit
    found: Reference
    lead_in: str  # the words between the two
    before: str  # the words before both
    own: bool  # the clause refers to it itself, and does not borrow it from another
    foreign: bool = False  # the stance is someone else's, or on something that is not the bill


class ClaimReader:
    """Reads one speech."""

    def __init__(self, debate: Debate, catalog: Catalog) -> None:
        self.debate, self.catalog, self.pack = debate, catalog, catalog.pack
        self.occasion = debate.occasion
        self.gaps: list[Gap] = []
        self._turned_in: tuple[Span, ...] = ()  # the sentence that named the debate's subject

    def claims(self) -> Iterator[Claim]:
        utterance, pack = self.occasion.turn.utterance, self.pack
        declared: set[Bill] = set()
        passed: list[tuple[int, Span]] = []  # these matter only if a stance follows
        for position, (start, end) in enumerate(sentences(utterance.text, pack)):
            text, span = utterance.text[start:end], Span(utterance, start, end)
            if not pack.search("stance", text) or pack.search("not-own-view", text):
                passed.append((position, span))
                continue
            corrects = bool(pack.search("retraction", utterance.text, _start(passed, span), end))
            repeats = not corrects and declared.issuperset(self.debate.focus)
            if repeats and pack.search("closing", text):
                continue
            for at, earlier in passed:
                if self._turns(earlier.text):
                    self._turn_to(earlier, self.parsed(earlier, at).references())
            passed.clear()
            sentence = self.parsed(span, position)
            references = sentence.references()
            claims = list(self._claims_in(sentence, references))
            for claim in claims:
                claim.corrects = corrects
                if (claim.force, claim.question) == (Force.DECLARED, "bill"):
                    declared.update(claim.bills)
                yield claim
            if self._turns(text) or (len(self.debate.table) > 1 and _names_one_side(claims)):
                self._turn_to(span, references)

    def parsed(self, span: Span, position: int = 0) -> ParsedSentence:
        debate = self.debate
        setting = Surroundings(
            debate.table,
            debate.subject or debate.focus,
            self.occasion.agenda,
            # Committees go into detail, so after the first sentence "No. 5" is not a bill.
            bare_numbers=self.occasion.sitting.plenary or position == 0,
            submitted_by=debate.submitted_by,
        )
        return ParsedSentence(span, self.catalog, setting, stances=True)

    def _turns(self, text: str) -> bool:
        """With several bills on the table, it matters which the speaker has turned to."""
        pack = self.pack
        return bool(
            len(self.debate.table) > 1
            and (pack.may_match("bill-number", text) or pack.search("short-title", text))
            and pack.search("turns-to", text)
        )

    def _turn_to(self, span: Span, references: Sequence[Reference]) -> None:
        done = self.debate.done
        if named := [bill for each in references for bill in each.named if bill not in done]:
            self.debate.subject, self._turned_in = named, (span,)

    def _claims_in(
        self, sentence: ParsedSentence, references: Sequence[Reference]
    ) -> Iterator[Claim]:
        clauses = list(self._clauses(sentence, references))
        if not clauses:
            return
        formula, last = bool(self.pack.search("debate-formula", sentence.text)), clauses[-1].hit
        concluded = formula or (last.group("continues") is None and last.rule.value != "none")
        for clause in clauses:
            if _takes_side(clause, concluded):
                for claim in on_each_question(self._claim(clause, sentence, formula), sentence):
                    if self._is_own(claim, clause.hit) and self._aim(claim, clause):
                        self.gaps += sentence.gaps
                        yield claim

    def _clauses(
        self, sentence: ParsedSentence, references: Sequence[Reference]
    ) -> Iterator[_Clause]:
        """A clause that refers to no bill may borrow those of the one before, or after."""
        # "Speaking against, I turn to bill 1" names its bill after the stance.
        trailing = next((r for r in references[-1:] if r.named and not r.stance), None)
        carried = None
        for found in references:
            if not (hit := found.stance and found.stance.hit):
                continue
            lead_in = sentence.text[found.lead_in : hit.match.start()]
            if self._is_remote(found, lead_in) or self._is_description(found, sentence):
                found = Reference(stance=found.stance, start=found.start, lead_in=found.lead_in)
            own = found.refers or found.rest or bool(found.marks)
            lender = None if own else carried or (trailing if hit.group("declares") else None)
            found = replace(lender, marks="") if lender else found
            clause = _Clause(hit, found, lead_in, sentence.text[: found.start], own)
            yield clause._replace(foreign=(foreign := self._is_foreign(clause)))
            # "On bill 1, being against the tax, I support it": the bill waits for its stance.
            unspent = foreign or hit.rule.value == "none" or found.marks
            carried = found if unspent and found.refers else None

    def _claim(self, clause: _Clause, sentence: ParsedSentence, formula: bool) -> Claim:
        hit, span = clause.hit, sentence.span
        answers = self.occasion.stage == "poll" and span.start == hit.match.start() == 0
        concludes = formula and hit.group("continues") is not None
        force = Force.of(clause.found, bool(hit.group("declares")) or concludes or answers)
        direct = clause.own and bool(self.pack.search("direct-object", clause.lead_in))
        claim = Claim(clause.found, hit.rule.value, force, span, hit.rule.id, direct)
        if clause.foreign and not self._is_last_word(clause, claim):
            claim.stray = True
        elif clause.foreign or hit.group("aside") is not None:
            claim.force = Force.ASIDE
        if claim.is_vague:
            claim.context = self._turned_in
        return claim

    def _aim(self, claim: Claim, clause: _Clause) -> bool:
        if claim.stray:
            return claim.force.is_declared and not self._is_elsewhere(clause.lead_in, "always")
        aimed = self.debate.aim(claim, clause.hit)
        claim.stray = not claim.is_vague and not (claim.reference.bills or claim.reference.rest)
        return aimed

    def _is_remote(self, found: Reference, lead_in: str) -> bool:
        """Whether a collective name was only passed on the way to the stance."""
        far = len(lead_in) > self.pack.setting("speeches.collective_reach")
        loose = far and not (found.named or found.marks or found.this)
        return loose and not self.pack.match_at("topic-marker", lead_in)

    def _is_description(self, found: Reference, sentence: ParsedSentence) -> bool:
        """Whether "the budget" is just what the speaker calls the one bill under debate."""
        focus = self.debate.focus
        if len(focus) != 1 or not found.refers or found.bills or found.marks:
            return False
        words = sentence.text[found.start : found.lead_in]
        if found.count or found.open_ended or self.pack.search("bill-number", words):
            return False
        title = focus[0].title
        return not title or any(n.match[0] in title for n in self.pack.find_all("bill-noun", words))

    def _is_last_word(self, clause: _Clause, claim: Claim) -> bool:
        """Whether a stance on some matter can only be the speaker's way to describe the bill."""
        debate, text = self.debate, claim.span.utterance.text
        if self.occasion.stage == "poll":
            return clause.hit.group("loose") is None and not text[claim.span.end :].strip()
        if self.occasion.stage != "debate" or len(debate.focus) != 1 or debate.is_on_requests():
            return False
        if not set(clause.found.bills) <= set(debate.focus):
            return False
        # Opponents often welcome a part, but supporters who object to one say that they support.
        opposes = claim.stance == "against" and clause.hit.group("aside") is None
        divided = any(vote.support != "all" for vote in debate.votes_on(debate.focus))
        return (
            (claim.force.is_declared or (opposes and divided))
            and not self._is_elsewhere(clause.lead_in, "always")
            and not self._is_elsewhere(clause.before, "before-bill")
            and {hit.rule.value for hit in self.pack.find_all("side-word", text)} <= {claim.stance}
        )

    def _is_foreign(self, clause: _Clause) -> bool:
        hit, lead_in, own = clause.hit, clause.lead_in, clause.own
        on_request = not own and self.debate.is_on_requests()
        if hit.group("loose") is not None:
            return True
        if hit.group("debates") and not on_request:
            return False
        plain = not (hit.group("declares") or hit.group("verdict"))
        if self._is_elsewhere(lead_in, "always", "after-bill" if own else "alone"):
            return True
        if own and self.pack.search("direct-object", lead_in):
            return self._is_elsewhere(clause.before, "before-bill")
        return on_request and plain and self._is_elsewhere(lead_in, "on-request")

    def _is_elsewhere(self, words: str, *values: str) -> bool:
        hits = self.pack.find_every("stance-elsewhere", words[-SUBJECT_REACH:])
        return any(hit.rule.value in values for hit in hits)

    def _is_own(self, claim: Claim, stance: Hit) -> bool:
        """Not if another party is the subject. Notes the speaker's party, if that is."""
        sitting, end = self.occasion.sitting, stance.match.start()
        own = sitting.parties.get(self.occasion.turn.member or "")
        before = stance.match.string[max(end - SUBJECT_REACH, 0) : end]
        for hit in reversed(self.pack.find_every("party-subject", before)):
            if hit.group("self"):
                break
            if party := self.debate.parties.subject(hit.match["party"], sitting.date):
                claim.party = party
                return party == own or (
                    own is None and claim.force >= Force.OPENING and bool(stance.group("declares"))
                )
        return True


def _start(passed: Sequence[tuple[int, Span]], span: Span) -> int:
    """Where the sentence before `span` starts, if that took no stance."""
    return passed[-1][1].start if passed else span.start


def _names_one_side(claims: Sequence[Claim]) -> bool:
    return len(claims) == 1 and bool(claims[0].reference.named)


def _takes_side(clause: _Clause, concluded: bool) -> bool:
    hit, found = clause.hit, clause.found
    if hit.group("continues") is not None and not (clause.own and concluded):
        return False
    return bool(found.bills) if hit.rule.value == "same" else hit.rule.value != "none"


def on_each_question(claim: Claim, sentence: ParsedSentence) -> list[Claim]:
    """A stance on "the bill and its amendment" is one on each."""
    marks = claim.reference.marks[-2:]
    if not (_BILL_AND_AMENDMENT.fullmatch(marks) and _BILL_AND_AMENDMENT.search(sentence.shape)):
        return [claim]
    return [replace(claim, reference=replace(claim.reference, marks=mark)) for mark in marks]

"""Find the clauses of a speech in which the speaker takes a stance of their own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pledgetool.assembly.parsing import grammar
from pledgetool.assembly.parsing.aim import Debate
from pledgetool.assembly.parsing.catalog import Catalog
from pledgetool.assembly.parsing.chair import sentences
from pledgetool.assembly.parsing.claims import Claim, Force
from pledgetool.assembly.parsing.facts import Bill, Gap, Span
from pledgetool.assembly.parsing.read_aloud import read_aloud
from pledgetool.assembly.parsing.references import ParsedSentence, Reference, Surroundings
from pledgetool.assembly.parsing.voice import StanceClause, Voice

#: The shapes of "the bill and its amendment".
_BILL_AND_AMENDMENT = re.compile(
    f"{grammar.ORIGINAL}{grammar.AND}?{grammar.AMENDMENT}"
    f"|{grammar.AMENDMENT}{grammar.AND}?{grammar.ORIGINAL}"
)


class ClaimReader:
    """Reads one speech."""

    def __init__(self, debate: Debate, catalog: Catalog) -> None:
        self.debate, self.catalog, self.pack = debate, catalog, catalog.pack
        self.occasion = debate.occasion
        self._voice = Voice(debate)
        self.gaps: list[Gap] = []
        self._headings: list[tuple[Span, list[Bill]]] = []
        self._turned_in: tuple[Span, ...] = ()  # the sentence that named the debate's subject

    def claims(self) -> Iterator[Claim]:
        utterance, pack = self.occasion.turn.utterance, self.pack
        declared: set[Bill] = set()
        general: list[Claim] = []  # such as "I speak against", which name no bill
        passed: list[tuple[int, Span]] = []  # these matter only if a stance follows
        bounds = sentences(utterance.text, pack)
        borrowed = read_aloud(utterance.text, bounds, pack)
        for position, (start, end) in enumerate(bounds):
            if position in borrowed:
                continue
            text, span = utterance.text[start:end], Span(utterance, start, end)
            if not pack.search("stance", text) or pack.search("not-own-view", text):
                passed.append((position, span))
                continue
            corrects = bool(pack.search("retraction", utterance.text, _start(passed, span), end))
            repeats = not corrects and declared.issuperset(self.debate.focus)
            if repeats and pack.search("closing", text):
                continue
            self._catch_up(passed)
            sentence = self.parsed(span, position)
            references = sentence.references()
            claims = list(self._claims_in(sentence, references))
            for claim in claims:
                claim.corrects = corrects
                if (claim.force, claim.question) == (Force.DECLARED, "bill"):
                    declared.update(claim.bills)
                elif (claim.force, claim.question) == (Force.OPENING, "bill") and not claim.stray:
                    general.append(claim)
                yield claim
            if self._turns(text) or (len(self.debate.table) > 1 and _names_one_side(claims)):
                self._turn_to(span, references)
        if general and len(self.debate.focus) > 1:
            self._catch_up(passed)
            yield from self._under_headings(general[0], declared)

    def _catch_up(self, passed: list[tuple[int, Span]]) -> None:
        for position, span in passed:
            if self._turns(span.text):
                self._turn_to(span, self.parsed(span, position).references())
        passed.clear()

    def _under_headings(self, general: Claim, declared: set[Bill]) -> Iterator[Claim]:
        """A speech for one side only is on each bill that it takes up in turn."""
        sides = self.pack.find_all("side-word", general.span.utterance.text)
        if any(hit.rule.value != general.stance for hit in sides):
            return
        for heading, bills in self._headings:
            for bill in bills if self.pack.search("heading", heading.text) else ():
                if bill not in declared and self.debate.allows(bill, general.stance):
                    yield replace(general, bills=[bill], context=(heading,))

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
            and not pack.search("cites-debate", text)
        )

    def _turn_to(self, span: Span, references: Sequence[Reference]) -> None:
        done = self.debate.done
        if named := [bill for each in references for bill in each.named if bill not in done]:
            self.debate.subject, self._turned_in = named, (span,)
            self._headings.append((span, named))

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
                    if self._voice.is_own(claim, clause.hit) and self._aim(claim, clause):
                        self.gaps += sentence.gaps
                        yield claim

    def _clauses(
        self, sentence: ParsedSentence, references: Sequence[Reference]
    ) -> Iterator[StanceClause]:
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
            if found.marks and _is_conceded(found, sentence):
                found = replace(found, marks="")
            own = found.refers or found.rest or bool(found.marks)
            lender = None if own else carried or (trailing if hit.group("declares") else None)
            if carried and found.marks and not (found.refers or found.rest):
                lender = carried  # "On bill 1, for the amendment and against the original."
            found = replace(lender, marks=found.marks) if lender else found
            clause = StanceClause(hit, found, lead_in, sentence.text[: found.start], own)
            yield clause._replace(foreign=(foreign := self._voice.is_foreign(clause)))
            # "On bill 1, being against the tax, I support it": the bill waits for its stance.
            unspent = foreign or hit.rule.value == "none" or found.marks
            spent = not unspent or hit.group("partly") is not None
            carried = found if found.refers and not spent else None

    def _claim(self, clause: StanceClause, sentence: ParsedSentence, formula: bool) -> Claim:
        hit, span = clause.hit, sentence.span
        answers = self.occasion.stage == "poll" and span.start == hit.match.start() == 0
        concludes = formula and hit.group("continues") is not None
        force = Force.of(clause.found, bool(hit.group("declares")) or concludes or answers)
        direct = clause.own and bool(self.pack.search("direct-object", clause.lead_in))
        claim = Claim(clause.found, hit.rule.value, force, span, hit.rule.id, direct)
        if clause.foreign and not self._voice.is_last_word(clause, claim):
            claim.stray = True
        elif clause.foreign or hit.group("aside") is not None:
            claim.force = Force.ASIDE
        if claim.is_vague:
            claim.context = self._turned_in
        return claim

    def _aim(self, claim: Claim, clause: StanceClause) -> bool:
        if claim.stray:
            return claim.force.is_declared and not self._voice.is_elsewhere(
                clause.lead_in, "always"
            )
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


def _start(passed: Sequence[tuple[int, Span]], span: Span) -> int:
    """Where the sentence before `span` starts, if that took no stance."""
    return passed[-1][1].start if passed else span.start


def _is_conceded(found: Reference, sentence: ParsedSentence) -> bool:
    """As in "I see the point of the amendment, but I am against the budget"."""
    assert found.stance
    for word in reversed(sentence.words[: sentence.words.index(found.stance)]):
        if word.letter in grammar.MARKS:
            break
        if word.letter == grammar.TURN and word.hit and word.hit.group("contrast"):
            return True
    return False


def _names_one_side(claims: Sequence[Claim]) -> bool:
    return len(claims) == 1 and bool(claims[0].reference.named)


def _takes_side(clause: StanceClause, concluded: bool) -> bool:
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

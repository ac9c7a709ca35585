"""Whether some words for a stance are the speaker's own, and are on what is before the house."""

from typing import NamedTuple

from pledgetool.assembly.packs import Hit
from pledgetool.assembly.parsing.aim import Debate
from pledgetool.assembly.parsing.claims import Claim, Force
from pledgetool.assembly.parsing.references import Reference

#: The subject of a stance is sought this many characters before it.
SUBJECT_REACH = 120


class StanceClause(NamedTuple):
    """Some words for a stance, and what they may be about."""

    hit: Hit
    found: Reference
    lead_in: str  # the words between the two
    before: str  # the words before both
    own: bool  # the clause refers to it itself, and does not borrow it from another
    foreign: bool = False  # the stance is someone else's, or on something that is not the bill


class Voice:
    """Judges the clauses of one speech."""

    def __init__(self, debate: Debate) -> None:
        self.debate, self.occasion, self.pack = debate, debate.occasion, debate.pack

    def is_last_word(self, clause: StanceClause, claim: Claim) -> bool:
        """Whether a stance on some matter can only be the speaker's way to describe the bill."""
        debate, text = self.debate, claim.span.utterance.text
        if self.occasion.stage == "poll":
            return clause.hit.group("loose") is None and not text[claim.span.end :].strip()
        if self.occasion.stage != "debate" or len(debate.focus) != 1:
            return False
        if not (set(clause.found.bills) <= set(debate.focus) and self._is_what_it_does(clause)):
            return False
        # Opponents often welcome a part, but supporters who object to one say that they support.
        opposes = claim.stance == "against" and clause.hit.group("aside") is None
        divided = any(vote.support != "all" for vote in debate.votes_on(debate.focus))
        return (
            (claim.force.is_declared or (opposes and divided))
            and not self.is_elsewhere(clause.lead_in, "always")
            and not self.is_elsewhere(clause.before, "before-bill")
            and {hit.rule.value for hit in self.pack.find_all("side-word", text)} <= {claim.stance}
        )

    def _is_what_it_does(self, clause: StanceClause) -> bool:
        """Whether the matter is what the one bill does or asks for, and not what it would stop."""
        title, on_request = self.debate.focus[0].title or "", self.debate.is_on_requests()
        if clause.hit.group("loose") is not None:
            return not on_request
        if not (hit := self.pack.search("matter", clause.lead_in)):
            return False
        _, word, rest = title.rpartition(hit.match["word"])
        if on_request:
            return bool(word and self.pack.match_at("asked-for", rest))
        return bool(word) or hit.group("burden") is not None

    def is_foreign(self, clause: StanceClause) -> bool:
        hit, lead_in, own = clause.hit, clause.lead_in, clause.own
        on_request = not own and self.debate.is_on_requests()
        if hit.group("loose") is not None or self._is_other_kind(clause):
            return True
        if hit.group("debates") and not on_request:
            return False
        if self.is_elsewhere(lead_in, "always", "after-bill" if own else "alone"):
            return True
        if own and self.pack.search("direct-object", lead_in):
            return self.is_elsewhere(clause.before, "before-bill")
        values = ("slogan",) if hit.group("declares") else ("slogan", "on-request")
        return on_request and not hit.group("verdict") and self.is_elsewhere(lead_in, *values)

    def _is_other_kind(self, clause: StanceClause) -> bool:
        """Whether it is on "this law" or "the ordinance", and no such thing is under debate."""
        debate, found = self.debate, clause.found
        if found.marks or found.rest or (found.refers and not found.this):
            return False
        if len(debate.focus) == 1 and not debate.is_on_requests():
            return False  # a lone bill of the executive's is called all sorts of things
        noun = self.pack.search("bill-noun", clause.hit.match.string[: clause.hit.match.start()])
        if not (noun and noun.group("object") is not None):
            return False
        # A petition may well be about that law.
        titles = "".join(bill.title or "" for bill in debate.focus)
        return debate.is_on_requests() or bool(titles and noun.match[0] not in titles)

    def is_elsewhere(self, words: str, *values: str) -> bool:
        hits = self.pack.find_every("stance-elsewhere", words[-SUBJECT_REACH:])
        return any(hit.rule.value in values for hit in hits)

    def is_own(self, claim: Claim, stance: Hit) -> bool:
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

"""Settle what a claim is about: which bills, which question on them, and so which side."""

from collections.abc import Sequence

from pledgetool.assembly.packs import Hit
from pledgetool.assembly.parsing import grammar
from pledgetool.assembly.parsing.catalog import classes_of
from pledgetool.assembly.parsing.claims import Claim, Force
from pledgetool.assembly.parsing.facts import Bill, Question, Signature, Vote
from pledgetool.assembly.parsing.parties import Parties
from pledgetool.assembly.parsing.proceedings import Occasion

OPPOSITE = {"for": "against", "against": "for"}
_ON_QUESTION: dict[str, tuple[str, Question]] = {
    "defer": ("for", "deferral"),
    "decide": ("against", "deferral"),
    "partial": ("for", "amendment"),
}
#: The question, the side put, and whether no committee advised against it.
_PLAIN = "bill", "for", True
_QUESTIONS: dict[str, Question] = {grammar.AMENDMENT: "amendment", grammar.DEFERRAL: "deferral"}


class Debate:
    """What is still to be decided when a member speaks."""

    def __init__(self, occasion: Occasion, parties: Parties, signed: Sequence[Signature]) -> None:
        self.occasion, self.parties, self.pack = occasion, parties, parties.pack
        self._signed = signed
        taken = occasion.votes[: occasion.votes_before]
        self.votes = occasion.votes[occasion.votes_before :]
        self.done = {bill for vote in taken if vote.question == "bill" for bill in vote.bills}
        self.table = [bill for bill in occasion.topic.table if bill not in self.done]
        self.focus = list(occasion.focus or self.table)
        self.subject: list[Bill] = []  # the bills that the speech last turned to

    def is_on_requests(self) -> bool:
        """Whether it is on petitions or resolutions, whose supporters oppose something."""
        return all(
            bill.series == "petition" or "by-member" in classes_of(bill.title or "", self.pack)
            for bill in self.subject or self.focus
        )

    def votes_on(self, bills: Sequence[Bill]) -> list[Vote]:
        wanted = set(bills)
        return [vote for vote in self.votes if not wanted.isdisjoint(vote.bills)]

    def is_contrary(self) -> bool:
        """Whether a committee or the chair proposes to reject, so that "for" may mean for that."""
        return any("against" in (vote.put, vote.report) for vote in self.votes_on(self.focus))

    def allows(self, bill: Bill, stance: str) -> bool:
        """Whether the bill itself is put next, and the count leaves room for that side."""
        votes = self.votes_on([bill])
        if [(vote.question, vote.put, vote.report != "against") for vote in votes] != [_PLAIN]:
            return False
        return stance == "for" or votes[0].support != "all"

    def aim(self, claim: Claim, hit: Hit) -> bool:
        """Settle a claim's bills, question and side. False if they cannot be told."""
        mark = claim.reference.marks[-1:]
        claim.question = _QUESTIONS.get(mark, "bill")
        if claim.stance in _ON_QUESTION:
            claim.stance, claim.question = _ON_QUESTION[claim.stance]
        claim.bills = self._bills(claim)
        votes = self.votes_on(claim.bills)
        if hit.group("verdict"):
            claim.direct = True
            return True  # "it should be adopted" is about the bill, whatever was put
        if mark == grammar.REJECTION:
            claim.stance = OPPOSITE.get(claim.stance, claim.stance)
        elif mark == grammar.REPORT or hit.group("objects"):
            return _through_report(claim, votes)
        return claim.direct or bool(mark) or not self._is_two_sided(claim, votes)

    def _is_two_sided(self, claim: Claim, votes: Sequence[Vote]) -> bool:
        """Whether "against" may as well mean against a rejection, a deferral or an amendment."""
        questions = {vote.question for vote in votes}
        if questions == {"deferral"} or any(vote.put == "against" for vote in votes):
            return True
        if not claim.is_vague or claim.context:
            return False
        amended = "amendment" in questions and self.occasion.stage != "poll"
        return amended or (not claim.reference.this and any(v.report == "against" for v in votes))

    def _bills(self, claim: Claim) -> list[Bill]:
        found = claim.reference
        if found.refers or found.rest:
            bills = found.bills if found.refers else self.table
        else:
            # "I speak against" is about what the chair opened the debate on.
            opened = self.occasion.focus if claim.force == Force.OPENING else ()
            bills = list(opened) or self.subject or self.focus
        # To name a bill that is done with is a slip, or history.
        bills = [bill for bill in bills if bill not in self.done]
        if claim.is_vague:
            several = len(bills) > 1 and bills != self.subject
            return self._narrowed(bills, claim) if several else bills
        # Beside the executive's bills, "all the bills" and "the others" may leave out members'.
        if not found.by_members and any(bill.proponent == "executive" for bill in bills):
            return [b for b in bills if b.proponent != "member" or b in found.named]
        return bills

    def _narrowed(self, bills: list[Bill], claim: Claim) -> list[Bill]:
        """Without a name, a stance covers several bills only where it cannot mean fewer."""
        votes = [vote for vote in self.votes_on(bills) if vote.question == claim.question]
        if claim.question == "bill" and len(votes) != 1:
            if claim.stance == "for":
                return bills if claim.reference.refers or self.occasion.stage == "poll" else []
            contested = [vote for vote in votes if vote.support != "all"]
            if claim.reference.refers and len(contested) == len(votes):
                return bills
            # The one contested vote is meant only if every other bill is known to be unopposed.
            voted = {bill for vote in self.votes for bill in vote.bills}
            votes = contested if voted.issuperset(bills) else []
        return [bill for bill in bills if bill in votes[0].bills] if len(votes) == 1 else []

    def submitted_by(self, name: str, bills: list[Bill]) -> list[Bill]:
        """Those of `bills` that the party which the speaker calls `name` brought."""
        sitting = self.occasion.sitting
        seats, party = sitting.parties, self.parties.named(name, sitting.date)
        if self.pack.search("party-own", name):
            party = seats.get(self.occasion.turn.member or "")
        signers: dict[Bill, set[str | None]] = {}
        for each in self._signed:
            for bill in each.bills if each.question == "bill" else ():
                signers.setdefault(bill, set()).update(
                    each.parties, filter(None, map(seats.get, each.members))
                )
        if signers.keys().isdisjoint(bills):
            # Bills that are voted together are supported or opposed together, whoever brought them.
            return bills if len(self.votes_on(bills)) == 1 else []
        # A bill that most parties signed is not called one party's.
        most = max(len(set(seats.values())) / 2, 1)
        return [
            bill for bill in bills if party in signers.get(bill, ()) and len(signers[bill]) <= most
        ]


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
        claim.stance = OPPOSITE.get(claim.stance, claim.stance)
    return side is not None

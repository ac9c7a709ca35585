"""A clause in which a speaker takes a stance."""

from dataclasses import dataclass, field
from enum import IntEnum

from pledgetool.assembly.parsing.facts import Bill, Question, Span
from pledgetool.assembly.parsing.references import Reference


class Force(IntEnum):
    """How firmly a clause ties a stance to a bill. Within a speech, the firmest counts."""

    ASIDE = 0  # "I am for it, but ..."
    BARE = 1  # "I am for it."
    COLLECTIVE = 2  # "I am for the budget."
    OPENING = 3  # "I speak in favour."
    DECLARED_COLLECTIVE = 4  # "I speak in favour of all the bills."
    NAMED = 5  # "I am for bill 1."
    DECLARED = 6  # "I speak in favour of bill 1."

    @classmethod
    def of(cls, found: Reference, declared: bool) -> "Force":
        if found.named:
            return cls.DECLARED if declared else cls.NAMED
        if (found.refers or found.rest) and not found.this:
            return cls.DECLARED_COLLECTIVE if declared else cls.COLLECTIVE
        if declared:
            return cls.OPENING
        return cls.COLLECTIVE if found.refers or found.marks else cls.BARE

    @property
    def is_declared(self) -> bool:
        return self in (Force.OPENING, Force.DECLARED_COLLECTIVE, Force.DECLARED)


@dataclass(slots=True)
class Claim:
    """A clause that takes a stance."""

    reference: Reference
    stance: str
    force: Force
    span: Span
    rule: str
    direct: bool = False  # the bills are the very object of the stance
    question: Question = "bill"
    bills: list[Bill] = field(default_factory=list)
    party: str | None = None  # the party that is the clause's subject
    #: Other sentences that a reader needs: the one that names its bills, or gives its side.
    context: tuple[Span, ...] = ()
    stray: bool = False  # it is on something that is not before the house
    likewise: bool = False  # it says only that the same goes for these bills
    corrects: bool = False  # the speaker has just taken back what they said

    @property
    def words(self) -> Span:
        """Its sentence. "The same goes for it" shows no side, so that runs to the one that does."""
        spans = (self.span, *self.context) if self.likewise else (self.span,)
        return self.span._replace(start=min(s.start for s in spans), end=max(s.end for s in spans))

    @property
    def is_vague(self) -> bool:
        """It says at most "this bill"."""
        return self.reference.this or not (self.reference.refers or self.reference.rest)

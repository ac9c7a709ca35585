"""What the minutes of one session say, as typed facts. Each keeps the words it came from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from pledgetool.assembly.messages import Message
from pledgetool.assembly.records.inputs import Utterance

Question = Literal["bill", "amendment", "deferral"]
Method = Literal["voice", "standing", "hands", "button", "ballot", "unknown"]
Support = Literal["all", "majority", "minority", "none", "tie"]
Side = Literal["for", "against"]
Stance = Literal["for", "against", "abstain", "absent", "split", "unknown"]
Attendance = Literal["present", "absent", "late", "partly"]
GapKind = Literal[
    "untied-vote",
    "unnamed-bills",
    "silent-speech",
    "unknown-speaker",
    "unknown-party",
    "bad-number",
]
#: What a failed check puts in doubt, and so what is withheld:
#: - nothing: it is only reported
#: - roll: who was there, so nothing follows from the number of seats
#: - count: how the vote went, so only what members said or signed stands
#: - result: the count, and the result too
#: - stances: all that is known of some members' stances, or of everyone's
#: - vote: what it was on, so it has no rows
Doubt = Literal["nothing", "roll", "count", "result", "stances", "vote"]

#: Two quotes with no more characters than this between them are given as one.
_NEARBY = 200


def opposite(side: Side) -> Side:
    return "against" if side == "for" else "for"


class Span(NamedTuple):
    """A stretch of one utterance's text."""

    utterance: Utterance
    start: int
    end: int

    @property
    def text(self) -> str:
        """What rules see."""
        return self.utterance.text[self.start : self.end]

    @property
    def quote(self) -> str:
        """The same words as the minutes print them."""
        source = self.utterance.source
        return source.text[slice(*source.stretch(self.start, self.end))] if source else self.text

    @property
    def place(self) -> str:
        """The line or page on which the words start."""
        source = self.utterance.source
        return (source and source.place_of(self.start)) or self.utterance.place


class Voter(NamedTuple):
    """Whose stance a cell holds."""

    kind: Literal["party", "member"]
    name: str


@dataclass(eq=False, slots=True)
class Bill:
    """Anything put to the assembly: a bill, budget, petition, appointment or resolution.

    A session has one object for each, so bills compare by identity.
    """

    number: str | None
    title: str | None
    span: Span
    series: str = "bill"  # the value of the bill-number rule, such as member-bill or petition
    serial: int | None = None
    proponent: Literal["executive", "member", "petitioner"] | None = None
    titles: tuple[str, ...] = ()  # each way that the minutes write its title

    @property
    def label(self) -> str:
        return self.number or self.title or ""


class RollEntry(NamedTuple):
    """One name on a roll, as printed."""

    name: str
    attendance: Attendance
    span: Span
    seat: int | None = None
    office: str = ""
    party: str | None = None
    mixed: bool = False  # another column may have run into the name


class Roll(NamedTuple):
    """The printed list of who was there, and how many it says were present and absent."""

    span: Span
    entries: Sequence[RollEntry]
    present: int | None
    absent: int | None
    away: Sequence[Span] = ()  # all that stands under the headings of those not there throughout
    headed: bool = True  # a heading says of all those listed as present that they were


class Headcount(NamedTuple):
    """How many the chair says are present, and the fewest and most that the rest implies."""

    said: int
    least: int
    most: int
    span: Span

    @property
    def agrees(self) -> bool:
        return self.least <= self.said <= self.most


@dataclass(eq=False, slots=True)
class Sitting:
    """One day's meeting of the plenary or of a committee."""

    date: str | None
    meeting: str
    plenary: bool
    present: list[str] = field(default_factory=list)
    absent: dict[str, Span] = field(default_factory=dict)
    #: Where `present` comes from. With "speakers", members who kept silent are missing.
    source: Literal["roll", "roster", "speakers"] = "speakers"
    parties: dict[str, str] = field(default_factory=dict)  # member -> party, on this day
    #: The one-person "parties" that stand for members who belong to none.
    independents: set[str] = field(default_factory=set)
    roll: Roll | None = None
    seats: dict[int, str] = field(default_factory=dict)
    offices: dict[str, str] = field(default_factory=dict)  # office -> member
    part_time: dict[str, RollEntry] = field(default_factory=dict)  # came late or left early
    headcounts: list[Headcount] = field(default_factory=list)
    heard: set[str] = field(default_factory=set)  # those who spoke, presided or signed
    presumed: set[str] = field(default_factory=set)  # in `present` for being there on other days
    strangers: dict[str, Span] = field(default_factory=dict)  # labels that fit no one member
    #: For each label of the chair that fits no one member, whom it may mean.
    may_preside: dict[str, list[str]] = field(default_factory=dict)
    conduct: list[Utterance] = field(default_factory=list)  # the chair's words, and printed matter
    #: The bills of each agenda item, by whether it was added during the sitting and its number.
    agenda: dict[tuple[bool, int], list[Bill]] = field(default_factory=dict)
    tables: list[list[Bill]] = field(default_factory=list)  # the bills taken up together
    #: Questions that no rule could read, each with the bills that were before the house.
    unread: list[tuple[Span, Sequence[Bill]]] = field(default_factory=list)


class Tally(NamedTuple):
    """Votes for and against the vote's question, as announced."""

    ayes: int | None
    noes: int | None
    span: Span


class Position(NamedTuple):
    """What the record shows one member did."""

    stance: Stance
    span: Span
    rule: str


@dataclass(eq=False, slots=True)
class Vote:
    """One decision of the assembly or a committee, on one or more bills.

    Everything is told from the side of `question`: when the chair puts a committee's report
    to reject a bill and it carries, `result` is "rejected" and `put` is "against".
    """

    id: str
    sitting: Sitting
    bills: tuple[Bill, ...]
    question: Question
    method: Method
    result: Literal["passed", "rejected"] | None
    put: Side  # the side that was asked to stand, or not to object
    #: How many took the side `put`, in the chair's words.
    support: Support | None
    rule: str  # the rule that read the announcement
    spans: tuple[Span, ...]  # the question as put, then the announcement
    chair: str | None = None  # None also where the minutes give the chair a vote
    tally: Tally | None = None
    ballots: Mapping[str, Position] = field(default_factory=dict)  # by member
    away: Mapping[str, Position] = field(default_factory=dict)  # absent, or left the room
    uncounted: bool = False  # others had left too, whom the minutes do not name
    report: Side | None = None  # what the chair said that the committee reported
    asked: tuple[Span, ...] = ()  # those of `spans` that put the question
    announced: Span | None = None
    proposed: Side = "for"  # unlike `put`, the same whichever side was asked to stand
    needs: Fraction | None = None  # the share that it takes to pass, if more than half
    casting: Span | None = None  # the chair broke a tie with these words
    partial: bool = False  # what was put is to adopt only a petition's purport, or a part of it
    failures: tuple["Failure", ...] = ()  # the failed checks that bear on it
    #: The members of whom nothing may be said, and why. None stands for everyone.
    withheld: Mapping[str | None, "Failure"] = field(default_factory=dict)
    roll_is_sure: bool = True

    @property
    def date(self) -> str | None:
        return self.sitting.date

    @property
    def members(self) -> list[str]:
        """The members who could vote: those present, less the chair and those away."""
        return [m for m in self.sitting.present if m != self.chair and m not in self.away]


class Speech(NamedTuple):
    """What a member said while some bills were before the house."""

    sitting: Sitting
    member: str | None  # None if the speaker matches no one member
    span: Span  # all of it; its utterance has the speaker's label
    bills: tuple[Bill, ...]  # those under debate
    #: What the chair had called for. In a "poll", each party is asked for its stance.
    stage: Literal["report", "questions", "debate", "poll"] | None


@dataclass(frozen=True, slots=True)
class Statement:
    """A speaker's own stance on some bills."""

    sitting: Sitting
    member: str | None
    parties: tuple[str, ...]  # the parties spoken for; empty when the member speaks alone
    stance: Literal["for", "against", "abstain"]
    question: Question
    bills: tuple[Bill, ...]
    span: Span
    rule: str
    #: "named" bills outrank the "implied" ones of 'this bill' or 'all bills'. A "rest" statement
    #: covers what is left of `bills` once the speaker's counted bills are known.
    scope: Literal["named", "implied", "rest"] = "named"
    #: For 'bill 1 and 22 others': 23, with only bill 1 in `bills` and the candidates in `among`.
    count: int | None = None
    among: tuple[Bill, ...] = ()
    alone: bool = False  # the member says that they do not speak for their party
    speech: Speech | None = None
    #: Other words that a reader needs beside `span`: those that name its bills, or give its side.
    context: tuple[Span, ...] = ()
    #: Given one of its bills and its stance, the sentences in which the speaker gives reasons.
    grounds: Callable[[Bill, str], Sequence[Span]] = field(
        default=lambda _bill, _stance: (), compare=False, repr=False
    )

    @property
    def evidence(self) -> list[Span]:
        """Quotes that show both the side and the bills. Those that stand close are one."""
        spans = [self.span]
        for other in self.context:
            first, last = sorted((spans[-1], other), key=lambda each: each.start)
            if first.utterance is last.utterance and last.start - first.end <= _NEARBY:
                spans[-1] = first._replace(end=max(first.end, last.end))
            else:
                spans.append(other)
        return spans


@dataclass(frozen=True, slots=True)
class Signature:
    """Members or parties who put their names to a bill, or to a minority report against it."""

    bills: tuple[Bill, ...]
    question: Question
    members: tuple[str, ...]
    parties: tuple[str, ...]
    span: Span
    rule: str
    context: tuple[Span, ...] = ()  # other words that a reader needs beside `span`


class Gap(NamedTuple):
    """Something that the rules did not understand."""

    kind: GapKind
    text: str
    span: Span


class Failure(NamedTuple):
    """Two things in the minutes that cannot both have been read rightly."""

    check: str  # the check's id
    cause: Message
    span: Span
    doubt: Doubt = "nothing"
    votes: Sequence[Vote] = ()  # those that depend on it
    members: Sequence[str] = ()  # whose stances are in doubt; none for everyone's


@dataclass(slots=True)
class Facts:
    """All that was read from one session."""

    assembly: str
    session: str
    utterances: Sequence[Utterance] = ()
    sittings: list[Sitting] = field(default_factory=list)
    bills: list[Bill] = field(default_factory=list)
    parties: list[str] = field(default_factory=list)  # every party that someone spoke for
    #: The votes that get rows: the plenary's, and a committee's on bills that have no other.
    votes: list[Vote] = field(default_factory=list)
    committee_votes: list[Vote] = field(default_factory=list)
    speeches: list[Speech] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    submissions: list[Signature] = field(default_factory=list)
    minority_reports: list[Signature] = field(default_factory=list)
    procedural_votes: list[Span] = field(default_factory=list)  # referral, adjournment, ...
    gaps: list[Gap] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)

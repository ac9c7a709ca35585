"""One vote as the chair conducts it, before it is known what it decided."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import cast

from pledgetool.assembly.packs import Hit, Pack
from pledgetool.assembly.parsing import grammar
from pledgetool.assembly.parsing.chair import Cues
from pledgetool.assembly.parsing.facts import Method, Position, Span, Support
from pledgetool.assembly.parsing.spoken import Spoken
from pledgetool.assembly.records.inputs import Utterance
from pledgetool.assembly.records.numerals import parse_number


@dataclass(slots=True)
class Division:
    """What has been read of a vote so far."""

    called: Spoken | None = None  # "we now vote on ..."
    report: tuple[str, Span] | None = None  # "the committee's report is to ..."
    motion: Utterance | None = None  # the last thing a member said
    put: list[Spoken] = field(default_factory=list)
    method: Method = "unknown"
    noes_asked: bool = False
    away: Mapping[str, Position] = field(default_factory=dict)
    uncounted: bool = False
    objected: bool = False
    support: tuple[Hit, Span] | None = None
    #: A sign that nobody objected, which counts once the chair announces the result.
    assent: tuple[Hit, Span] | None = None
    ayes: int | None = None
    noes: int | None = None
    neither: bool = False  # some abstained or spoilt their votes
    counted: Span | None = None
    announced: Spoken | None = None
    ending: str = ""  # the rule that read the announcement
    casting: Span | None = None
    needs: Fraction | None = None
    chair_votes: bool = False

    def successor(self) -> "Division":
        """What still holds for the bill, after a vote that was only on procedure."""
        return Division(report=self.report, needs=self.needs, chair_votes=self.chair_votes)

    @property
    def is_open(self) -> bool:
        return bool(self.put or self.support or self.counted or self.called)

    @property
    def by_consent(self) -> bool:
        return self.method == "voice" and not self.objected

    def ask(self, subject: list[Spoken], hit: Hit, away: Mapping[str, Position]) -> None:
        self.put, self.method, self.away = subject, cast(Method, hit.rule.value), away
        self.noes_asked = hit.group("noes") is not None
        self.objected, self.support, self.assent = False, None, None
        self.ayes, self.noes, self.neither, self.counted = None, None, False, None

    def hear(self, span: Span, cues: Cues, pack: Pack) -> None:
        """Note a sentence that may answer the question."""
        self.objected |= bool(cues.objection)
        if cues.assent and self.by_consent:
            self.assent = self.assent or (cues.assent, span)
        if cues.support:
            self.support = cues.support, span
        for hit in pack.find_every("vote-tally", span.text) if cues.tally else ():
            self._count(hit, span, pack)

    def interrupt(self, speech: Utterance, pack: Pack) -> None:
        """A member speaks, perhaps to object or to move something."""
        self.motion, self.assent = speech, None
        self.objected |= bool(self.put and pack.search("vote-objection", speech.text))

    def _count(self, hit: Hit, span: Span, pack: Pack) -> None:
        ayes, noes = hit.group("ayes"), hit.group("noes")
        self.ayes = parse_number(ayes, pack) if ayes else self.ayes
        self.noes = parse_number(noes, pack) if noes else self.noes
        self.neither |= bool(parse_number(hit.group("neither") or "", pack))
        self.counted = span if ayes or noes else self.counted

    def require(self, hit: Hit, pack: Pack) -> None:
        part, whole = (parse_number(hit.match[group], pack) or 0 for group in ("part", "whole"))
        if whole / 2 < part < whole:
            self.needs = Fraction(part, whole)

    def backing(self) -> Support | None:
        """How many took the side that was asked for."""
        said = cast(Support, self.support[0].rule.value) if self.support else None
        ayes, noes = self.ayes, self.noes
        if ayes is not None and noes is not None and ayes + noes and not self.noes_asked:
            if not (ayes and noes) and not self.neither:
                return "all" if ayes else "none"
            return "tie" if ayes == noes else "majority" if ayes > noes else "minority"
        return "majority" if said == "all" and (self.objected or self.neither) else said

    def carried(self) -> bool | None:
        """Whether what was proposed found a majority."""
        backing = self.backing()
        if backing in (None, "tie") or (self.needs and backing == "majority"):
            return None
        return (backing in ("all", "majority")) != self.noes_asked

    def sentences(self) -> list[Spoken]:
        """What the chair said, from the surest sign of the subject to the least sure."""
        return [*reversed(self.put), *filter(None, [self.called, self.announced])]

    def amends(self) -> bool:
        """Whether the subject is an amendment, rather than the bill or the rest of it."""
        for each in self.sentences():
            marks = each.reference.marks
            amendment, original = marks.rfind(grammar.AMENDMENT), marks.rfind(grammar.ORIGINAL)
            if amendment != original:
                return amendment > original
        return False

    def spans(self) -> tuple[Span, ...]:
        """The words of the vote, in order."""
        spans = [each.span for each in filter(None, [self.called, *self.put])]
        spans += filter(None, [self.counted, self.support and self.support[1]])
        spans += [self.announced.span] if self.announced else []
        return tuple(dict.fromkeys(spans))

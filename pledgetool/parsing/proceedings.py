"""Follow the chair through one sitting: what is under discussion, and each vote."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pledgetool.parsing.agenda import read_listing, read_spoken_titles, unnumbered_in
from pledgetool.parsing.catalog import Catalog
from pledgetool.parsing.chair import Cues, cues_in, sentences
from pledgetool.parsing.facts import Bill, Facts, Sitting, Span, Vote
from pledgetool.parsing.people import People, Turn
from pledgetool.parsing.presence import Presence
from pledgetool.parsing.references import Reference, Sentence, Setting
from pledgetool.parsing.topics import Topic
from pledgetool.parsing.votes import Division, Spoken, conclude


class Speech(NamedTuple):
    """A member's utterance, with what was going on when it was made."""

    turn: Turn
    sitting: Sitting
    topic: Topic
    focus: tuple[Bill, ...]
    stage: str  # debate, poll, questions, report, or empty
    votes: list[Vote]  # of the whole sitting
    votes_before: int  # how many of them had been taken


@dataclass
class Proceedings:
    """The state of one sitting as its minutes are read in order."""

    sitting: Sitting
    catalog: Catalog
    people: People
    facts: Facts
    votes: list[Vote] = field(default_factory=list)
    speeches: list[Speech] = field(default_factory=list)
    topics: list[Topic] = field(default_factory=list)
    agenda: dict[tuple[bool, int], list[Bill]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._presence = Presence(self.sitting, self.people)
        self._topic = Topic()
        self.topics.append(self._topic)
        self._stage = ""
        self._division = Division()
        self._previous: Span | None = None
        self._chair: str | None = None

    def read(self) -> None:
        pack = self.catalog.pack
        listing_cues = pack.setting("bills.listing_cues")
        for turn in self.people.turns[self.sitting]:
            utterance = turn.utterance
            text = utterance.text
            if turn.role == "member":
                self._member_speaks(turn)
                continue
            printed = turn.role == "text" or "\n" in text
            if printed and any(map(text.__contains__, listing_cues)):
                read_listing(utterance, self.catalog, self.agenda)
            if turn.role == "text":
                self._topic.papers.append(Span(utterance, 0, len(text)))
                self._presence.read_directions(utterance)
            elif pack.search("chair-cue", text):
                self._chair = turn.member
                self._topic.papers.append(Span(utterance, 0, len(text)))
                self._chair_speaks(turn)
        self._close()

    def _member_speaks(self, turn: Turn) -> None:
        if self._division.support:
            self._close()
        topic = self._topic
        self._presence.speaks(turn)
        self._division.motion = turn.utterance
        whole = Span(turn.utterance, 0, len(turn.utterance.text))
        topic.speeches.append(whole)
        self.speeches.append(
            Speech(turn, self.sitting, topic, topic.focus, self._stage, self.votes, len(self.votes))
        )
        if self._stage == "report":
            topic.reports.append(whole)

    def _chair_speaks(self, turn: Turn) -> None:
        utterance, pack = turn.utterance, self.catalog.pack
        text = utterance.text
        if self._stage == "report":
            self._stage = ""
        for start, end in sentences(text, pack):
            span = Span(utterance, start, end)
            cues = cues_in(text[start:end], pack)
            if cues:
                self._follow(span, cues)
            if not (cues and cues.step and cues.step.rule.value == "aside"):
                self._previous = span

    def _follow(self, span: Span, cues: Cues) -> None:
        if cues.presence:
            self._presence.read(span)
        if cues.objection:
            self._division.objected = True
        if cues.support:
            self._division.support = (cues.support, span)
        if cues.tally:
            self._division.count(cues.tally, span)
        if cues.result and (self._division.is_open or cues.result.rule.value == "announcement"):
            self._division.announced = self._spoken(span)
            self._division.rule = cues.result.rule.id
            self._close()
        if cues.step:
            self._step(span, cues.step.rule.value)
        if cues.report:
            self._division.report = cues.report.match["verdict"]
        if cues.put:
            self._put(span, cues)

    def _put(self, span: Span, cues: Cues) -> None:
        assert cues.put
        division = self._division
        if division.support and division.put and not division.objected:
            if cues.put.group("noes"):
                return  # the other side is now asked to stand
            self._close()
            division = self._division
        elif cues.put.group("noes") and division.put and division.method != "voice":
            return
        subject = [self._spoken(span)]
        if cues.put.group("bare") is not None:
            # "Any objection?" is about the sentence before, or the question that met one.
            earlier = division.put if division.objected else []
            subject[:0] = earlier or ([self._spoken(self._previous)] if self._previous else [])
        division.ask(subject, cues.put)
        division.away = self._presence.away()

    def _step(self, span: Span, step: str) -> None:
        if step == "aside":
            return
        if self._division.support and not self._division.objected:
            self._close()
        if step == "topic":
            self._take_up(span)
            return
        spoken = self._spoken(span, titles=True)
        topic, found = self._topic, spoken.reference
        bills = found.named or ([] if found.this or step != "vote" else found.implied)
        if step == "vote":
            if not found.refers and not found.marks:
                bills = unnumbered_in(span, self.catalog)
            if bills or found.marks or (found.refers and not found.this):
                self._division.called = spoken._replace(bills=tuple(bills))
        if bills:
            topic.turn_to(bills)
        elif step == "debate" and topic.turns > 1:
            topic.focus = ()  # questions went bill by bill, but the debate is joint
        if step != "focus":
            self._stage = "" if step in ("vote", "close") else step

    def _take_up(self, span: Span) -> None:
        read_spoken_titles(span, self.catalog)
        sentence = Sentence(span, self.catalog, Setting((), (), self.agenda, True))
        found = self._first(sentence)
        titled = [] if found.named else unnumbered_in(span, self.catalog)
        business = not titled and bool(
            self.catalog.pack.search("topic-business", sentence.without_titles())
        )
        found.named, found.count = ([], None) if business else (titled or found.named, found.count)
        if found.this and not found.named and self._topic.open_bills():
            return
        self._presence.next_topic()
        paper = self._topic.papers[-1]
        self._topic.papers[-1] = paper._replace(end=span.start)
        self._topic = Topic(list(found.named), found.count, business)
        self._topic.papers.append(paper._replace(start=span.start))
        self.topics.append(self._topic)
        self._division, self._stage = Division(), ""

    def _spoken(self, span: Span, titles: bool = False) -> Spoken:
        topic = self._topic
        if titles:
            read_spoken_titles(span, self.catalog)
        topic.complete(self.catalog)
        setting = Setting(topic.open_bills(), topic.focus, self.agenda, True)
        sentence = Sentence(span, self.catalog, setting)
        found = self._first(sentence)
        if found.count and found.count == len(setting.table):
            found.named, found.count = list(setting.table), None
        elif found.named:
            found.named = found.bills
        return Spoken(span, sentence.without_titles(), found, tuple(found.named))

    def _first(self, sentence: Sentence) -> Reference:
        references = sentence.references()
        self.facts.gaps += sentence.gaps
        return references[-1] if references else Reference()

    def _close(self) -> None:
        division, self._division = self._division, Division()
        if not (division.support or division.announced):
            return
        if division.away is None:
            division.away = self._presence.away()
        votes = conclude(division, self._topic, self.sitting, self._chair, self.catalog, self.facts)
        if not votes:
            self._division.report = division.report
        self.votes += votes
        self._presence.voted |= bool(votes)

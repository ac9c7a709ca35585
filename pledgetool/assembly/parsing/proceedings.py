"""Follow the chair through one sitting: what is under discussion, and each vote."""

from typing import NamedTuple

from pledgetool.assembly.packs import Hit, Pack
from pledgetool.assembly.parsing.agenda import (
    read_listing,
    read_spoken_titles,
    subject_of,
    unnumbered_in,
)
from pledgetool.assembly.parsing.catalog import Catalog
from pledgetool.assembly.parsing.chair import Cued, Cues, cued_sentences, remembered
from pledgetool.assembly.parsing.division import Division
from pledgetool.assembly.parsing.facts import Bill, Facts, Sitting, Span, Vote
from pledgetool.assembly.parsing.people import People, Turn
from pledgetool.assembly.parsing.presence import Presence
from pledgetool.assembly.parsing.spoken import SentenceReader, Spoken
from pledgetool.assembly.parsing.topics import Topic
from pledgetool.assembly.parsing.votes import Conclusion
from pledgetool.assembly.parsing.wording import Agenda
from pledgetool.assembly.records.inputs import Utterance


class Occasion(NamedTuple):
    """A member's utterance, with what was going on when it was made."""

    turn: Turn
    sitting: Sitting
    topic: Topic
    focus: tuple[Bill, ...]
    stage: str  # debate, poll, questions, report, or empty
    votes: list[Vote]  # of the whole sitting
    votes_before: int  # how many of them had been taken
    agenda: Agenda


class Proceedings:
    """The state of one sitting as its minutes are read in order."""

    def __init__(self, sitting: Sitting, catalog: Catalog, people: People, facts: Facts) -> None:
        self.sitting, self.catalog, self.facts = sitting, catalog, facts
        self.turns = people.turns[sitting]
        self.votes: list[Vote] = []
        self.speeches: list[Occasion] = []
        self._topic = Topic()
        self.topics = [self._topic]
        self._agenda = sitting.agenda
        self._reader = SentenceReader(catalog, sitting.agenda, facts.gaps)
        self._presence = Presence(sitting, people)
        self._stage = ""
        self._division = Division()
        self._last: tuple[Division, list[Vote]] | None = None  # until anything else is begun
        self._correcting = False
        self._previous: tuple[Span, Cues | None] | None = None
        self._chair: str | None = None
        self._chair_label: str | None = None

    def read(self) -> None:
        for turn in self.turns:
            utterance = turn.utterance
            self._presence.reaches(turn)
            if turn.role == "member":
                self._member_speaks(turn)
            elif turn.role == "text":
                self._printed(utterance)
            else:
                self._chair_speaks(turn)
        self._close()
        self.sitting.conduct = [turn.utterance for turn in self.turns if turn.role != "member"]
        self.sitting.tables = [topic.table for topic in self.topics if topic.votes]

    def _printed(self, utterance: Utterance) -> None:
        listed = read_listing(utterance, self.catalog, self._agenda)
        # A heading brings its bills before the house, should the chair not say so.
        if listed and not self._topic.open_bills() and self._topic.settled.isdisjoint(listed):
            self._close_if_decided()
            self._begin(Topic(list(listed)))
        self._topic.papers.append(Span(utterance, 0, len(utterance.text)))
        self._presence.read_directions(utterance)
        if self._division.put:
            for start, end, cues in cued_sentences(utterance.text, self.catalog.pack):
                if cues:
                    self._note_response(Span(utterance, start, end), cues)

    def _member_speaks(self, turn: Turn) -> None:
        if self._division.support:
            self._close()
        topic, utterance = self._topic, turn.utterance
        self._presence.speaks(turn)
        self._division.interrupt(utterance, self.catalog.pack)
        self._previous = None
        if topic.business and not (topic.table or topic.subject):
            return
        self._presence.read_directions(utterance, turn.member)
        topic.hear(Span(utterance, 0, len(utterance.text)), self._stage == "report")
        state = topic.focus, self._stage, self.votes, len(self.votes), self._agenda
        self.speeches.append(Occasion(turn, self.sitting, topic, *state))

    def _chair_speaks(self, turn: Turn) -> None:
        utterance = turn.utterance
        if utterance.speaker != self._chair_label:
            self._close_if_decided()
            self._chair, self._chair_label = turn.member, utterance.speaker
            self._presence.presides(turn)
        has_listing, cued = _chairs_turn(utterance.text, self.catalog.pack)
        if has_listing:
            read_listing(utterance, self.catalog, self._agenda)
        if self._stage == "report" and self._topic.reports:
            self._stage = ""
        if cued or self._topic.table:
            self._topic.papers.append(Span(utterance, 0, len(utterance.text)))
        for start, end, cues in cued:
            if cues and cues.step and cues.step.rule.value == "aside":
                continue
            span = Span(utterance, start, end)
            if cues:
                self._follow(span, cues)
            self._previous = span, cues

    def _follow(self, span: Span, cues: Cues) -> None:
        if cues.presence:
            self._presence.read(span)
        announces = cues.result and cues.result.rule.value == "announcement"
        # Before any question is put, "all were in favour" is about some other vote.
        counts = cues.support and cues.support.match.start() == 0
        if self._correcting and not cues.correction and (counts or cues.result):
            self._reopen()
        division = self._division
        if cues.needs:
            division.require(cues.needs, self.catalog.pack)
        division.chair_votes |= bool(cues.chair_votes)
        if division.is_open or announces or counts or cues.tally:
            self._note_response(span, cues)
        if cues.result and (division.is_open or announces):
            division.announced, division.ending = self._spoken(span), cues.result.rule.id
            if cues.result.rule.value == "casting":
                division.casting = span
            else:
                self._close()
        self._correcting |= bool(cues.correction and self._last)
        if cues.step and cues.step.rule.value != "mention":
            self._step(span, cues.step)
        elif (
            cues.step
            and not (cues.result or cues.put or division.put)
            and len(self._topic.table) > 1
        ):
            self._mention(span)
        if cues.report:
            self._division.report = cues.report.match["verdict"], span
            if not self._topic.focus and len(self._topic.table) > 1:
                self._mention(span._replace(end=span.start + cues.report.match.start()))
        if cues.put:
            self._put(span, cues.put)

    def _reopen(self) -> None:
        """The chair takes back an announcement and makes it anew."""
        if self._last:
            self._division, votes = self._last
            del self.votes[-len(votes) :]
            self._topic.take_back(votes)
        self._last, self._correcting = None, False

    def _note_response(self, span: Span, cues: Cues) -> None:
        division = self._division
        division.hear(span, cues, self.catalog.pack)
        if cues.support or cues.assent:
            # A member may walk out between the question and the answer.
            division.away = {**self._presence.away(), **division.away}
            division.uncounted |= self._presence.uncounted

    def _put(self, span: Span, hit: Hit) -> None:
        asked = self._division.put and self._division.method != "voice"
        if asked and hit.group("noes") is not None:
            return  # the ayes have stood, and now the noes are asked to
        self._move_on()
        division, subject = self._division, [self._spoken(span)]
        # "Any objection?" is about the question that met one, or else the sentence before.
        if hit.group("bare") is not None and division.put and (asked or division.objected):
            subject[:0] = division.put
        elif hit.group("bare") is not None and (proposal := self._proposal()):
            subject[:0] = [self._spoken(proposal)]
        topic = self._topic
        # The discussion went bill by bill, but the question is joint.
        joint = topic.turns > 1 and not division.called and not any(s.bills for s in subject)
        if joint and len(topic.focus) == 1 and self.catalog.pack.search("vote-together", span.text):
            topic.focus = ()
        division.ask(subject, hit, self._presence.away())
        division.uncounted = self._presence.uncounted
        if not self._topic.staged:
            self._call_it_debate()

    def _proposal(self) -> Span | None:
        """The sentence before, unless it was a step already taken or an earlier vote."""
        if self._previous is None:
            return None
        span, cues = self._previous
        step = cues and cues.step and cues.step.rule.value not in ("mention", "focus")
        done = cues and (step or cues.support or cues.result or cues.report)
        return span if not done or self.catalog.pack.search("proposal", span.text) else None

    def _call_it_debate(self) -> None:
        """Where the chair names no stages, whatever is said before the question is the debate."""
        position = len(self.speeches) - 1
        while position >= 0 and self.speeches[position].topic is self._topic:
            if self.speeches[position].stage:
                break
            self.speeches[position] = self.speeches[position]._replace(stage="debate")
            position -= 1

    def _mention(self, span: Span) -> None:
        bills = self._spoken(span).bills
        if bills and set(bills) <= set(self._topic.open_bills()):
            self._topic.turn_to(bills)

    def _step(self, span: Span, hit: Hit) -> None:
        step = hit.rule.value
        self._move_on()
        if self._division.assent and self._division.by_consent:
            self._division = self._division.successor()  # agreed, and not worth announcing
        if step == "topic":
            self._take_up(span)
            return
        if step == "close":
            self._topic.staged, self._stage = True, ""
            return
        titles = [bill.title for bill in self._topic.open_bills()]
        if step == "vote" or not (titles and all(titles) and self.sitting.plenary):
            read_spoken_titles(span, self.catalog)
        topic, spoken = self._topic, self._spoken(span)
        found = spoken.reference
        bills = found.named
        if step == "vote":
            if not (found.refers or found.marks):
                bills = unnumbered_in(span, self.catalog)
            elif not found.this:
                bills = found.bills
            if bills or found.marks or (found.refers and not found.this):
                self._division.called = spoken._replace(bills=tuple(bills))
        if bills and step != "vote" and spoken.items and not topic.open_bills():
            # The chair has gone on to the next item without the usual formula.
            self._take_up(span)
            topic = self._topic
        elif bills:
            topic.turn_to(bills)
        elif step == "debate" != self._stage and topic.turns > 1:
            topic.focus = ()  # questions went bill by bill, but the debate is joint
        elif hit.group("together") and len(topic.focus) == 1:
            topic.focus = ()
        if step != "focus":
            topic.staged |= step != "vote"
            self._stage = "" if step == "vote" else step

    def _take_up(self, span: Span) -> None:
        catalog = self.catalog
        read_spoken_titles(span, catalog, announced=True)
        spoken = self._reader.anew(span)
        found = spoken.reference
        titled = [] if found.named else unnumbered_in(span, catalog)
        business = not titled and bool(catalog.pack.search("topic-business", spoken.text))
        if found.this and not titled and self._topic.open_bills():
            return
        topic = Topic(business=True) if business else Topic(titled or found.named, found.count)
        if len(spoken.items) == len(topic.table):
            for item, bill in zip(spoken.items, topic.table, strict=True):
                self._agenda.setdefault(item, [bill])
        if not topic.table and (title := subject_of(span, catalog)):
            topic.subject = title, span
        paper = self._topic.papers.pop()
        self._topic.papers.append(paper._replace(end=span.start))
        topic.papers.append(paper._replace(start=span.start))
        self._begin(topic)

    def _begin(self, topic: Topic) -> None:
        self._presence.next_topic()
        self._last, self._correcting = None, False
        self.topics.append(topic)
        self._topic, self._division, self._stage = topic, Division(), ""

    def _spoken(self, span: Span) -> Spoken:
        return self._reader.within(span, self._topic)

    def _move_on(self) -> None:
        self._close_if_decided()
        self._last, self._correcting = None, False

    def _close_if_decided(self) -> None:
        """A chair may go on without announcing the result. After an objection, there is none."""
        division = self._division
        if division.casting or (division.support and not division.objected):
            self._close()

    def _keep_subject(self, division: Division) -> None:
        """Once it is agreed how to vote on a bill, the next question is on that bill."""
        for each in division.put:
            if self.catalog.pack.search("vote-method", each.text):
                self._mention(each.span)

    def _close(self) -> None:
        division, self._division = self._division, Division()
        if not (division.support or division.announced):
            return
        if division.by_consent and not division.counted:
            division.support = division.support or division.assent
        if not division.put:
            division.away = self._presence.away()
        conclusion = Conclusion(division, self._topic, self.catalog, self.facts)
        votes = conclusion.votes(self.sitting, self._chair)
        if not votes:
            self._division = division.successor()
            self._keep_subject(division)
        if not all(bill.title for vote in votes for bill in vote.bills):
            for each in division.sentences():
                read_spoken_titles(each.span, self.catalog, adds=False)
        self.votes += votes
        self._last = (division, votes) if votes else None
        self._presence.voted |= bool(votes)


@remembered
def _chairs_turn(text: str, pack: Pack) -> tuple[bool, Cued]:
    """Whether it holds a printed list, and its cues."""
    return bool(pack.search("listing", text)), cued_sentences(text, pack)

"""Which party each member belongs to, and whom a speech speaks for."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Gap, Sitting, Span
from pledgetool.assembly.parsing.people import People, Turn
from pledgetool.assembly.records.names import name_key, parse_speaker

#: How far into a speech its speaker may introduce themselves, in characters.
INTRODUCTION = 150


class Mandate(NamedTuple):
    """The words "on behalf of ...", and the names in them; none for "my party"."""

    names: tuple[str, ...]
    span: Span
    plain: bool  # the last name is surely a party's, even if nobody else uses it
    casual: bool = False  # said in passing, so perhaps not the party's proper name


class Parties:
    """The input's own `party` comes first, then what members say, then the roster."""

    def __init__(self, people: People, pack: Pack) -> None:
        self.people, self.pack = people, pack
        self.gaps: list[Gap] = []
        self.spoken_for: dict[str, None] = {}
        self._given: dict[str, list[tuple[str, str]]] = {}  # member -> (date, party)
        self._said: dict[str, list[tuple[str, str]]] = {}
        self._by_key: dict[str, str] = {}
        self._declared: set[str] = set()
        self._mandates: dict[int, list[Mandate]] = {}
        self._listed = {entry.party for entry in people.roster.entries if entry.party}
        turns = [
            (s, t) for s, ts in people.turns.items() for t in ts if t.member and t.role != "text"
        ]
        # The chair alone takes half the turns, under one label.
        labelled = {(s, t.member, t.utterance.speaker, t.utterance.party): t for s, t in turns}
        for (sitting, *_), turn in labelled.items():
            self._note_given(sitting, turn)
        self._given_names = {party for seen in self._given.values() for _, party in seen}
        for party in sorted(self._listed):
            self._by_key.setdefault(self._key(party), party)
        speeches = [(sitting, turn) for sitting, turn in turns if turn.role == "member"]
        found = [(each, s, turn) for s, turn in speeches for each in self._find_mandates(turn)]
        # The usual form of a name comes first, and is the one that rows carry. Then short names
        # come before long ones, so that a name with stray words before it is known by its end.
        uses = Counter(each.names[-1] for each, _, _ in found if each.names)
        rank = {name: (-count, len(self._key(name))) for name, count in uses.items()}
        named = [each for each in found if each[0].names]
        named.sort(key=lambda each: (each[0].casual, rank[each[0].names[-1]]))
        for mandate, sitting, turn in named:
            if mandate.plain and not self.named(mandate.names[-1], sitting.date):
                self._meet(mandate.names[-1], sitting, turn, mandate.span)
        for mandate, sitting, turn in sorted(found, key=lambda each: not each[0].names):
            if not mandate.names or self.named(mandate.names[-1], sitting.date):
                self._mandates.setdefault(id(turn.utterance), []).append(mandate)
        for sitting, turn in speeches:
            self._note_own_party(sitting, turn)

    def seat(self, sitting: Sitting) -> None:
        """Record the party of each member of a sitting."""
        template = self.pack.setting("parties.independent")
        for member in [*sitting.present, *sitting.absent]:
            on_roll = sitting.parties.get(member)
            on_roll = on_roll and (self.named(on_roll, sitting.date) or on_roll)
            if party := on_roll or self._party_of(member, sitting.date):
                if hit := self.pack.search("party-independent", party):
                    party = (
                        template.format(party=party, member=member)
                        if hit.match[0] == party
                        else party
                    )
                    sitting.independents.add(party)
                sitting.parties[member] = party

    def represented(self, sitting: Sitting, turn: Turn) -> tuple[str, ...] | None:
        """The parties that a speech says it is made for; None if it does not say."""
        mandates = self._mandates.get(id(turn.utterance))
        if not mandates:
            return None
        own = sitting.parties.get(turn.member or "")
        names = self._resolved(mandates[0].names, sitting.date)
        if len(names) > 1 or (names and not turn.member):
            return names
        return (own,) if own else ()

    def named(self, name: str, date: str | None) -> str | None:
        """The party that `name`, or else the end of it or a part of its name, is known to mean."""
        for start in range(max(len(name) - 2, 1)):
            if party := self._called(name[start:], date):
                return party
        key = self._key(name)
        longer = {party for known, party in self._by_key.items() if len(key) > 1 and key in known}
        return longer.pop() if len(longer) == 1 else None

    def subject(self, words: str, date: str | None) -> str | None:
        """The party whose name some words end with."""
        ends = (words[start:] for start in range(len(words) - 1))
        return next(filter(None, (self._called(end, date) for end in ends)), None)

    def _called(self, name: str, date: str | None) -> str | None:
        key = self._key(name)
        known = self._by_key.get(key)
        if known in self._given_names:
            return known
        return self.pack.party_named(name, date) or self.pack.party_named(key, date) or known

    def _key(self, name: str) -> str:
        return self.pack.rewrite("party-suffix", name_key(name, self.pack)) or name

    def _note_given(self, sitting: Sitting, turn: Turn) -> None:
        party = turn.utterance.party
        if not party and (speaker := parse_speaker(turn.utterance.speaker, self.pack)):
            written = speaker.party or sitting.parties.get(turn.member or "")
            if written and not self.pack.search("not-a-party", written):
                party = self.pack.party_named(written, sitting.date) or written
        if party and turn.member:
            seen = self._given.setdefault(turn.member, [])
            if (sighting := (sitting.date or "", party)) not in seen:
                seen.append(sighting)
                self._by_key.setdefault(self._key(party), party)

    def _find_mandates(self, turn: Turn) -> Iterator[Mandate]:
        utterance, pack = turn.utterance, self.pack
        for hit in pack.find_all("speaks-for", utterance.text):
            listed = hit.group("parties")
            names = self.names_in(listed or "")
            span = Span(utterance, *hit.match.span())
            if not listed or (names and pack.search("party-own", names[-1])):
                yield Mandate((), span, True)
            elif names and not pack.search("not-a-party", names[-1]):
                plain = hit.group("speech") or pack.search("party-like", names[-1])
                span = span._replace(start=min(span.start, hit.match.start("parties")))
                yield Mandate(names, span, bool(plain), bool(hit.group("casual")))

    def names_in(self, text: str) -> tuple[str, ...]:
        """The names in a list, less the words that lead up to it."""
        text = self.pack.rewrite("party-lead-in", text)
        names = [hit.match[0] for hit in self.pack.find_all("party-name", text)]
        for at, name in enumerate(names):
            if hit := self.pack.match_at("party-declared", name):
                names[at] = hit.match["party"]
                self._declared.update(names[at:])
        return tuple(names)

    def _meet(self, name: str, sitting: Sitting, turn: Turn, span: Span) -> None:
        """A new name is another name for the speaker's party, or else a new party."""
        member = turn.member or ""
        own = _nearest(self._given.get(member), sitting.date) or self._from_roster(
            member, sitting.date, 0
        )
        if own and self.pack.search("party-independent", own):
            own = None
        self._by_key[self._key(name)] = own or name
        if not own and (self.pack.parties or self._listed):
            self.gaps.append(Gap("unknown-party", name, span))

    def _resolved(self, names: tuple[str, ...], date: str | None) -> tuple[str, ...]:
        """The parties at the end of a list; what precedes them is the rest of the sentence."""
        parties: list[str] = []
        for name in reversed(names):
            party = self.named(name, date)
            if (
                not party
                and (name in self._declared or self.pack.search("party-like", name))
                and not self.pack.search("not-a-party", name)
            ):
                party = name
            if not party:
                break
            parties.insert(0, party)
        return tuple(dict.fromkeys(parties))

    def _note_own_party(self, sitting: Sitting, turn: Turn) -> None:
        utterance, member = turn.utterance, turn.member or ""
        mandates = self._mandates.get(id(utterance))
        parties = self._resolved(mandates[0].names, sitting.date) if mandates else ()
        if len(parties) > 1:
            self.spoken_for.update(dict.fromkeys(parties))
        elif parties and self._follows_a_name(mandates[0].names if mandates else ()):
            parties = ()
        if len(parties) != 1 and member[:2] in utterance.text[:INTRODUCTION]:
            parties = self._introduced(utterance.text, member, sitting.date)
        if len(parties) == 1:
            self._said.setdefault(member, []).append((sitting.date or "", parties[0]))

    def _follows_a_name(self, names: tuple[str, ...]) -> bool:
        """If so the speech may be for two parties, and does not show which is the speaker's."""
        return len(names) > 1 and self.pack.search("party-unknown", names[-2]) is not None

    def _introduced(self, text: str, member: str, date: str | None) -> tuple[str, ...]:
        for hit in self.pack.find_all("introduces", text, 0, INTRODUCTION):
            name = self.pack.rewrite("party-lead-in", hit.match["party"])
            if name_key(member, self.pack).startswith(name_key(hit.match["name"], self.pack)):
                # One who names their group may go on to name their political party.
                if group := self.pack.search("party-declared", text, 0, hit.match.end()):
                    self._declared.add(name := group.match["party"])
                return self._resolved((name,), date)
        return ()

    def _from_roster(self, member: str, date: str | None, grace: int) -> str | None:
        party = self.people.roster.party_of(member, date, grace)
        if party is None or (current := self.pack.party_named(party, date)) is None:
            # An entry for another date cannot put a member in a party that was gone by then.
            gone = grace and party and self.pack.party_named(party)
            return self._from_roster(member, date, 0) if gone else party
        return current

    def _party_of(self, member: str, date: str | None) -> str | None:
        if given := _nearest(self._given.get(member), date):
            return given
        listed = self._from_roster(member, date, 0)
        # What a member said before the roster has them change party is out of date.
        current = [
            (day, party)
            for day, party in self._said.get(member, ())
            if not listed or self._from_roster(member, day or date, 0) in (listed, None)
        ]
        said = _nearest(current, date)
        # A roster that has its own name for the member's party keeps it.
        if listed and said and said not in self._listed and not self.pack.party_named(listed):
            return listed
        key = name_key(member, self.pack)
        own = (
            p.name
            for p in self.pack.parties
            if p.holds_on(date) and key in (name_key(each, self.pack) for each in p.members)
        )
        grace = self.pack.setting("members.roster_grace_days")
        return said or listed or next(own, None) or self._from_roster(member, date, grace)


def _nearest(sightings: list[tuple[str, str]] | None, date: str | None) -> str | None:
    """The party last seen by `date`, else the first seen after it."""
    if not sightings:
        return None
    earlier = [party for day, party in sightings if not date or day <= date]
    return earlier[-1] if earlier else sightings[0][1]

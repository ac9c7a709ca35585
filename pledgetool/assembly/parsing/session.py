"""Parse one session into facts."""

from collections import Counter
from dataclasses import replace

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.ballots import read_ballots
from pledgetool.assembly.parsing.catalog import Catalog
from pledgetool.assembly.parsing.facts import Facts, Vote
from pledgetool.assembly.parsing.parties import Parties
from pledgetool.assembly.parsing.people import People
from pledgetool.assembly.parsing.proceedings import Proceedings
from pledgetool.assembly.parsing.signatures import read_signatures
from pledgetool.assembly.parsing.speeches import read_speech
from pledgetool.assembly.records.inputs import CanonicalUtterances, Roster, Session
from pledgetool.assembly.records.outcomes import vote_id


def parse_session(session: Session, pack: Pack, roster: Roster | None = None) -> Facts:
    """Everything that the pack's rules can read in a session."""
    utterances = CanonicalUtterances(session.utterances, pack)
    facts = Facts(session.assembly, session.name, utterances)
    people = People(utterances, pack, (roster or Roster()).under(pack))
    parties = Parties(people, pack)
    catalog = Catalog(pack)
    days = [Proceedings(sitting, catalog, people, facts) for sitting in people.turns]
    for day in days:
        day.read()
        read_ballots(day.votes, day.turns, people)
        parties.seat(day.sitting)
        for topic in day.topics:
            topic.find_titles(catalog)
        # With nothing on the table, a speech matters only if it gives a bill's number.
        day.speeches[:] = [
            speech
            for speech in day.speeches
            if speech.topic.table or pack.search("bill-number", speech.turn.utterance.text)
        ]
    # Speeches come second: one may name a bill that the chair has yet to reach.
    for day in days:
        read_signatures(day, parties)
    for day in days:
        for speech in day.speeches:
            read_speech(speech, catalog, parties, facts)
    facts.sittings, facts.bills = list(people.turns), catalog.bills
    stating = (party for each in facts.statements for party in each.parties)
    facts.parties = list(dict.fromkeys([*parties.spoken_for, *stating]))
    facts.gaps = list(dict.fromkeys([*facts.gaps, *people.gaps, *parties.gaps]))
    _file_votes([vote for day in days for vote in day.votes], facts)
    return facts


def _file_votes(votes: list[Vote], facts: Facts) -> None:
    """Name the votes, and choose those that get rows."""
    in_plenary = {bill for vote in votes if vote.sitting.plenary for bill in vote.bills}
    taken: Counter[str] = Counter()
    for vote in votes:
        plenary = vote.sitting.plenary
        when = vote.date if plenary else f"{vote.date or 'undated'}/{vote.sitting.meeting}"
        vote.id = vote_id(when, vote.bills[0].label if vote.bills else "", vote.question, taken)
        if not plenary:
            facts.committee_votes.append(vote)
        if plenary:
            facts.votes.append(vote)
        elif bills := tuple(bill for bill in vote.bills if bill not in in_plenary):
            facts.votes.append(replace(vote, bills=bills))

"""Run every check on a session's facts, and withhold what depends on a failure."""

from collections.abc import Callable, Iterable, Mapping

from pledgetool.assembly.checks import tally
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Facts, Failure, Vote
from pledgetool.assembly.parsing.session import parse_session
from pledgetool.assembly.records.inputs import Roster, Session

Check = Callable[[Facts, Pack], Iterable[Failure]]

#: By id. They all see the facts as parsed, so their order is only that of the messages.
CHECKS: Mapping[str, Check] = {
    tally.ID: tally.failures,
}


def checked_facts(session: Session, pack: Pack, roster: Roster | None = None) -> Facts:
    """The facts of a session, less those that a check puts in doubt."""
    facts = parse_session(session, pack, roster)
    facts.failures = [failure for check in CHECKS.values() for failure in check(facts, pack)]
    for failure in facts.failures:
        for vote in failure.votes:
            _withhold(vote, failure)
    dropped = {vote for each in facts.failures if each.doubt == "vote" for vote in each.votes}
    facts.votes = [vote for vote in facts.votes if vote not in dropped]
    return facts


def _withhold(vote: Vote, failure: Failure) -> None:
    if failure.doubt == "result":
        vote.result = None
    if failure.doubt in ("result", "count"):
        vote.support, vote.tally, vote.ballots = None, None, {}
    if failure.doubt in ("roll", "stances"):
        vote.roll_is_sure = False
    if failure.doubt == "stances":
        vote.withheld = {**dict.fromkeys(failure.members or [None], failure), **vote.withheld}
        vote.away = {m: why for m, why in vote.away.items() if m not in failure.members}
    vote.failures += (failure,)

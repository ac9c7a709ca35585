"""Run every check on a session's facts, and withhold what depends on a failure."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from pledgetool.assembly.checks import (
    agenda,
    announced,
    correction,
    decided_once,
    names,
    order,
    question,
    roll,
    subject,
    tally,
    unanimity,
)
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Facts, Failure, Vote
from pledgetool.assembly.parsing.session import parse_session
from pledgetool.assembly.records.inputs import Roster, Session

Check = Callable[[Facts, Pack], Iterable[Failure]]

#: By id. Each sees the facts as parsed, and the failures of those before it.
CHECKS: Mapping[str, Check] = {
    order.ID: order.failures,
    names.ID: names.failures,
    roll.ID: roll.failures,
    subject.ID: subject.failures,
    correction.ID: correction.failures,
    question.ID: question.failures,
    decided_once.ID: decided_once.failures,
    tally.ID: tally.failures,
    unanimity.ID: unanimity.failures,
    announced.ID: announced.failures,
    agenda.ID: agenda.failures,
}


def checked_facts(session: Session, pack: Pack, roster: Roster | None = None) -> Facts:
    """The facts of a session, less those that a check puts in doubt."""
    facts = parse_session(session, pack, roster)
    for check in CHECKS.values():
        facts.failures += _distinct(check(facts, pack))
    for failure in facts.failures:
        for vote in failure.votes:
            _withhold(vote, failure)
    dropped = {vote for each in facts.failures if each.doubt == "vote" for vote in each.votes}
    facts.votes = [vote for vote in facts.votes if vote not in dropped]
    return facts


def _distinct(failures: Iterable[Failure]) -> list[Failure]:
    return list({(each.cause, each.span, *each.votes): each for each in failures}.values())


def _withhold(vote: Vote, failure: Failure) -> None:
    if failure.doubt == "result":
        vote.result = None
    if failure.doubt in ("result", "count"):
        vote.support, vote.tally, vote.ballots = None, None, {}
    if failure.doubt in ("roll", "stances"):
        vote.roll_is_sure = False
    if failure.doubt == "stances":
        doubted: Sequence[str | None] = failure.members or [None]
        vote.withheld = {**dict.fromkeys(doubted, failure), **vote.withheld}
        vote.away = {m: why for m, why in vote.away.items() if m not in failure.members}
    vote.failures += (failure,)

"""Run the stages over one session. Only the runner writes; stages yield findings."""

from math import prod
from typing import NamedTuple, get_args

from pledgetool.assembly.cascade.context import Cells, Context
from pledgetool.assembly.cascade.findings import BASES, Decision, Finding, Options
from pledgetool.assembly.cascade.notices import notices
from pledgetool.assembly.cascade.order import Stage, Stages, cascade_order
from pledgetool.assembly.cascade.rows import rows
from pledgetool.assembly.history import History
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Facts, Stance, Vote, Voter, opposite
from pledgetool.core.errors import blame
from pledgetool.core.rows import Row

_STANCES = tuple(stance for stance in get_args(Stance) if stance != "unknown")


class Decided(NamedTuple):
    """The rows of one session, and what its reader should be told about them."""

    rows: list[Row]
    notices: list[str]


def decide(
    facts: Facts,
    pack: Pack,
    stages: Stages,
    *,
    history: History | None = None,
    options: Options | None = None,
) -> Decided:
    """Run the cascade over facts already parsed. It does not change them."""
    options = options or Options()
    cells: Cells = {vote: {} for vote in facts.votes}
    context = Context(facts, pack, history or History((), pack), options, cells)
    turn = 0
    for stage in cascade_order(pack, stages):
        if options.stated_only and not stage.from_speeches:
            continue
        if options.stages is not None and stage.name not in options.stages:
            continue
        with blame(f"stage {stage.name!r} ({getattr(stage.decide, '__module__', 'plugin')})"):
            for finding in stage.decide(context):
                turn += 1
                _write(context, cells, finding, _accept(finding, stage, pack, turn))
    found = list(rows(context))
    return Decided(found, list(notices(context, options, found)))


def _accept(finding: Finding, stage: Stage, pack: Pack, turn: int) -> Decision:
    if not isinstance(finding, Finding) or not isinstance(finding.vote, Vote):
        raise TypeError("a stage must yield Finding(vote, voter, stance, basis, rule, ...)")
    if finding.stance not in _STANCES:
        raise ValueError(f"stance {finding.stance!r} is not one of {', '.join(_STANCES)}")
    if finding.basis not in BASES:
        raise ValueError(f"basis {finding.basis!r} is not one of {', '.join(BASES)}")
    basis, confidence, premises = finding.basis, finding.confidence, tuple(finding.rests_on)
    if basis in ("recorded", "stated") and not any(s.end > s.start for s in finding.evidence):
        raise ValueError(f"a {basis} finding needs evidence to quote")
    if confidence is None:
        confidence = pack.cascade.precision.get(stage.name)
    elif not 0 <= confidence <= 1:
        raise ValueError(f"confidence {confidence!r} is not between 0 and 1")
    if guesses := [each.confidence for each in premises if not each.is_evidence]:
        basis = "predicted"
        factors = [each for each in (confidence, *guesses) if each is not None]
        confidence = prod(factors) if len(factors) > len(guesses) else None
    return Decision(
        finding.stance,
        basis,
        stage.name,
        finding.rule,
        confidence,
        tuple(finding.evidence),
        finding.reason,
        finding.bills,
        premises,
        turn,
        finding.revises,
        finding.statement,
    )


def _write(context: Context, cells: Cells, finding: Finding, decision: Decision) -> None:
    vote = finding.vote
    if vote not in cells:
        raise ValueError("a finding's vote must be one of context.facts.votes")
    if finding.voter is None:
        voters = [*context.members(vote), *context.parties(vote)]
    elif getattr(finding.voter, "kind", None) in ("party", "member"):
        voters = [finding.voter]
    else:
        raise TypeError('a finding\'s voter must be Voter("party", name) or Voter("member", name)')
    if vote.withheld:
        voters = [voter for voter in voters if not _is_withheld(vote, voter)]
    if vote.sitting.presumed and _nobody_took(decision.stance, vote, context.options):
        # Their part is only predicted, and what they said in committee would outrank it.
        voters = [voter for voter in voters if voter.name not in vote.sitting.presumed]
    found = cells[vote]
    for voter in voters:
        if voter in found:
            found[voter].append(decision)
        else:
            found[voter] = [decision]


def _nobody_took(stance: Stance, vote: Vote, options: Options) -> bool:
    if options.stated_only or vote.support not in ("all", "none"):
        return False
    return stance == (opposite(vote.put) if vote.support == "all" else vote.put)


def _is_withheld(vote: Vote, voter: Voter) -> bool:
    return None in vote.withheld or (voter.kind == "member" and voter.name in vote.withheld)

"""What the stages that read signatures share."""

from collections.abc import Iterable, Iterator

from pledgetool.stages import Basis, Context, Finding, Side, Signature, Voter


def signed(context: Context, signatures: Iterable[Signature], side: Side) -> Iterator[Finding]:
    """Signers take `side`, and so do their parties, found from the roster or their speeches.

    A lone proposer may act for themselves, unless the pack says that members speak for parties.
    """
    for_party = context.pack.setting("parties.member_speaks_for_party")
    for signature in signatures:
        votes = context.votes_on(signature.bills, signature.question)
        if signature.question == "amendment" and len(votes) > 1:
            continue  # there is no telling which of several amendments was signed
        for vote in votes:
            members = [Voter("member", name) for name in signature.members]
            parties = filter(None, (context.party_of(vote, member) for member in members))
            alone = len(members) + len(signature.parties) == 1 and side == "for"
            bases: dict[Voter, Basis] = dict.fromkeys(
                () if alone and not for_party else parties, "recorded" if for_party else "inferred"
            )
            for voter in (*members, *(Voter("party", name) for name in signature.parties)):
                bases[voter] = "recorded"
            for voter, basis in bases.items():
                yield Finding(
                    vote,
                    voter,
                    side,
                    basis,
                    signature.rule,
                    [signature.span, *signature.context],
                    bills=signature.bills,
                )

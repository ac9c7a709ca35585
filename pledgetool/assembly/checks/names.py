"""Each name on a roll against what names look like. One that fails is given no rows."""

from collections.abc import Iterator

from pledgetool.assembly.messages import Message
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Facts, Failure
from pledgetool.assembly.records.names import is_name

ID = "names"


def failures(facts: Facts, pack: Pack) -> Iterator[Failure]:
    for sitting in dict.fromkeys(vote.sitting for vote in facts.votes):
        for entry in sitting.roll.entries if sitting.roll else ():
            if not is_name(entry.name, pack):
                votes = [vote for vote in facts.votes if vote.sitting is sitting]
                yield Failure(
                    ID, Message("name.impossible", name=entry.name), entry.span, "roll", votes
                )

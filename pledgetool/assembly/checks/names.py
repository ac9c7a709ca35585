"""Each name on a roll against what names look like. One that fails is given no rows."""

from collections.abc import Iterator

from pledgetool.assembly.messages import Message
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Facts, Failure
from pledgetool.assembly.records.names import is_name, name_key

ID = "names"


def failures(facts: Facts, pack: Pack) -> Iterator[Failure]:
    for sitting in dict.fromkeys(vote.sitting for vote in facts.votes):
        for entry in sitting.roll.entries if sitting.roll else ():
            if not entry.mixed and is_name(entry.name, pack):
                continue
            cause = Message("name.mixed" if entry.mixed else "name.impossible", name=entry.name)
            votes = [vote for vote in facts.votes if vote.sitting is sitting]
            # A roster would make present one whom this entry may list as absent.
            key = name_key(entry.name, pack)
            silent = (member for member in sitting.present if member not in sitting.heard)
            meant = [member for member in silent if name_key(member, pack) in key]
            if sitting.source != "roll" and meant:
                yield Failure(ID, cause, entry.span, "stances", votes, meant)
            else:
                yield Failure(ID, cause, entry.span, "roll", votes)

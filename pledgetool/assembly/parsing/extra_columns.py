"""Keep a roll's other columns, such as sex, party or address, out of its names.

One entry seldom shows where its name ends, but a column shows in all the entries alike.
"""

from collections.abc import Sequence
from functools import lru_cache
from statistics import median_low

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Roll


def without_extra_columns(roll: Roll, pack: Pack) -> Roll:
    """Columns of known values are cut off. A name that may still hold one is marked `mixed`."""
    if not roll.entries:
        return roll
    first = roll.entries[0].span
    above = first.utterance.text[max(first.start - pack.setting("roll.head_reach"), 0) : first.end]
    announced = pack.search("roll-extra-head", above) is not None
    names = _names(tuple(entry.name for entry in roll.entries), announced, pack)
    pairs = zip(roll.entries, names, strict=True)
    return roll._replace(entries=[e._replace(name=name, mixed=mixed) for e, (name, mixed) in pairs])


@lru_cache(maxsize=64)  # most days have the roll of the day before
def _names(printed: Sequence[str], announced: bool, pack: Pack) -> list[tuple[str, bool]]:
    names = _less_known_values(printed, pack)
    hits = [pack.search("overfull-name", name) for name in names]
    if sum(map(bool, hits)) >= max(2, pack.setting("roll.overfull_share") * len(names)):
        return [(name, True) for name in names]
    # A column of remarks is empty in most rows.
    usual = median_low(len(name.split()) for name in names)
    spaced = usual > 2
    return [
        (
            name,
            (announced or hit.rule.value == "surely")
            if hit
            else announced and not spaced and len(name.split()) > usual,
        )
        for name, hit in zip(names, hits, strict=True)
    ]


def _less_known_values(names: Sequence[str], pack: Pack) -> Sequence[str]:
    least = max(2, pack.setting("roll.column_share") * len(names))
    for rule in pack.rules("roll-value"):
        values = [rule.search(name) for name in names]
        if sum(map(bool, values)) >= least:
            rest = [
                name[: value.start()] + name[value.end() :] if value else name
                for name, value in zip(names, values, strict=True)
            ]
            return _less_known_values(rest, pack)
    return names

"""A promise that a manifesto makes twice is one pledge, with both places."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile

from pledgetool.core.rows import Row
from pledgetool.manifesto.pledges.differences import amounts, differences
from pledgetool.manifesto.pledges.matching import Likeness, Matcher, by_language, setting
from pledgetool.manifesto.pledges.statements import Reading, Statement
from pledgetool.manifesto.pledges.wording import vocabulary_of

_PLACE = "pledge_id", "pos", "page", "printed_page", "section", "text"


def once_each(pledges: Sequence[Statement], reading: Reading) -> list[Statement]:
    """Of one manifesto's pledges, the fullest wording of each. Its `places` has them all."""
    same_id: dict[object, list[Statement]] = {}
    for one in pledges:
        same_id.setdefault(one if one.is_listed else one.row["pledge_id"], []).append(one)
    groups = {own[0]: own for own in same_id.values()}
    found = [one for one in groups if not one.is_listed]
    reading.fill_vectors(found)
    for short, full in _repeats(found, reading):
        # What has drawn in others stays: two fuller pledges may share a short one.
        is_alone = short in groups and len({one.row["pledge_id"] for one in groups[short]}) == 1
        if is_alone and full in groups:
            groups[full] += groups.pop(short)
    order = {one: at for at, one in enumerate(pledges)}
    for kept, own in groups.items():
        if not kept.is_listed:
            kept.row["places"] = [_place(one.row) for one in sorted(own, key=order.__getitem__)]
    return list(groups)


def _repeats(pledges: list[Statement], reading: Reading) -> Iterator[tuple[Statement, Statement]]:
    """The shorter and the fuller wording of each repeat, the fullest first."""
    for own in by_language(pledges):
        matcher = Matcher(own, reading)
        yield from _announced(own, matcher)
        fullness = {one: (len(amounts(one)), len(one.text), at) for at, one in enumerate(own)}
        pairs = [
            (short, full)
            for short, full in matcher.nearest(own, own, setting("repeat_nearness"))
            if fullness[short] < fullness[full] and amounts(short).keys() <= amounts(full).keys()
        ]
        pairs.sort(key=lambda pair: fullness[pair[1]], reverse=True)
        repeats = filter(_is_repeat, matcher.likenesses(pairs))
        yield from ((one.first, one.second) for one in repeats)


def _announced(pledges: list[Statement], matcher: Matcher) -> Iterator[tuple[Statement, Statement]]:
    """A heading that reads like a pledge mostly announces one of those under it."""
    pairs = []
    for at, heading in enumerate(pledges):
        if heading.row.get("unit") == "heading":
            under = takewhile(lambda one: one.row.get("unit") != "heading", pledges[at + 1 :])
            pairs += [(heading, one) for one in under if one.row.get("section") == heading.text]
    for pair in sorted(matcher.likenesses(pairs), key=lambda one: -one.first_covered):
        is_covered = pair.first_covered >= setting("heading_cover")
        if is_covered and amounts(pair.first).keys() <= amounts(pair.second).keys():
            yield pair.first, pair.second


def _is_repeat(pair: Likeness) -> bool:
    short, full = pair.first, pair.second
    has_amounts = bool(amounts(short))
    if pair.first_covered < setting("repeat_cover_with_amount" if has_amounts else "repeat_cover"):
        return False
    if _differ_in_lead_in(pair):
        return False
    # One word in common is a topic, not a promise.
    is_thin = pair.shared < setting("topic_weight") and not has_amounts
    if is_thin and pair.second_covered < setting("repeat_cover"):
        return False
    # The fuller one may add an amount or a deadline, but may contradict nothing.
    return all(
        one["old"] is None and one["kind"] in ("amount", "deadline")
        for one in differences(short, full)
    )


def _differ_in_lead_in(pair: Likeness) -> bool:
    """ "Cut its rates" is one pledge under "For farms:" and another under "For shops:"."""
    if pair.shared >= setting("stands_by_itself"):
        return False
    vocabulary = vocabulary_of(pair.first.language)
    one, other = (vocabulary.read(each.lead_in or "").topic for each in (pair.first, pair.second))
    return bool(one.keys() - other.keys() and other.keys() - one.keys())


def _place(row: Row) -> Row:
    return {name: row[name] for name in _PLACE if row.get(name) is not None}

"""What differs between two statements about the same thing."""

from __future__ import annotations

from collections.abc import Iterator

from pledgetool.core.rows import Row
from pledgetool.manifesto.pledges.figures import figures_of
from pledgetool.manifesto.pledges.rules import read_file
from pledgetool.manifesto.pledges.statements import Statement
from pledgetool.manifesto.pledges.wording import END, START, Wording, vocabulary_of

_FEW_WORDS = 3


def differences(old: Statement, new: Statement) -> list[Row]:
    """Each with its `kind`, and its `old` and `new` value: None where one side gives none."""
    return [
        {"kind": kind, "old": before, "new": after}
        for kind, before, after in (*_direction(old, new), *_figures(old, new))
    ]


def _direction(old: Statement, new: Statement) -> Iterator[tuple[str, object, object]]:
    then, now = _wording(old), _wording(new)
    # "End the cap on pay" does not reverse "raise pay": each verb must have the other's object.
    if not (_is_object_in(then, now) and _is_object_in(now, then)):
        return
    before, after = then.direction, now.direction
    if then.topic.keys() == now.topic.keys():
        # Whatever the verb is, one side would do it and the other would not.
        before, after = (
            one or (START if END in (before, after) else None) for one in (before, after)
        )
    for kind, pairs in read_file("common")["opposites"].items():
        if [before, after] in pairs or [after, before] in pairs:
            yield kind, before, after


def _wording(statement: Statement) -> Wording:
    """An item takes its direction from a lead-in such as "We will not:" or "We will scrap:"."""
    read = vocabulary_of(statement.language).read
    last = (statement.lead_in or "").split()[-1:]
    if last and last[0].endswith(":") and read(last[0]).direction:
        return read(f"{last[0][:-1]} {statement.text}")
    return read(statement.text)


def _is_object_in(own: Wording, other: Wording) -> bool:
    found = [stem in other.topic for stem in own.object]
    return all(found[:1]) or 2 * sum(found) > (len(found) if len(other.topic) > _FEW_WORDS else 0)


def _figures(old: Statement, new: Statement) -> Iterator[tuple[str, object, object]]:
    for kind, read in (("amount", amounts), ("duration", durations)):
        before, after = read(old), read(new)
        gone = [text for value, text in before.items() if value not in after]
        come = [text for value, text in after.items() if value not in before]
        # A duration that only one side has is mostly an aside: "by law, for ten years".
        if (gone and come) or (kind == "amount" and bool(before) != bool(after)):
            yield kind, "; ".join(gone) or None, "; ".join(come) or None
    then, now = old.row.get("deadline") or {}, new.row.get("deadline") or {}
    if (then or now) and not _is_same_deadline(old, new):
        yield "deadline", then.get("text"), now.get("text")


def amounts(statement: Statement) -> dict[object, str]:
    """The words for each value."""
    return {one["value"]: str(one.get("text")) for one in statement.row.get("amounts") or []}


def durations(statement: Statement) -> dict[object, str]:
    return dict(figures_of(statement.text, statement.language).measures())


def _is_same_deadline(old: Statement, new: Statement) -> bool:
    """The same words at a later election are a later deadline, if both years are known."""
    deadlines = [one.row.get("deadline") or {} for one in (old, new)]
    if all(one.get("year") for one in deadlines):
        return bool(deadlines[0]["year"] == deadlines[1]["year"])
    then, now = (figures_of(str(one.get("text", "")), old.language).span() for one in deadlines)
    # "In the next parliament" is no news: it goes without saying.
    return then == now and (then is not None or not any(one.get("year") for one in deadlines))

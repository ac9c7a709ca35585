"""The API behind `compare`: what was repeated, changed, dropped and added."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pledgetool.core.errors import InputError
from pledgetool.core.files.sources import Inputs, PathLike, ReadOptions
from pledgetool.core.host import Host
from pledgetool.core.results import Results
from pledgetool.core.rows import Row
from pledgetool.core.workers import Workers
from pledgetool.manifesto.pledges.differences import differences
from pledgetool.manifesto.pledges.pairing import Pair, pair_up
from pledgetool.manifesto.pledges.repeats import once_each
from pledgetool.manifesto.pledges.standing import standing_pledges
from pledgetool.manifesto.pledges.statements import TESTABLE, Reading, Statement
from pledgetool.manifesto.text.units import is_body

CHANGES = "repeated", "changed", "dropped", "new"
_OF_A_PLEDGE = "text", "lead_in", "pledge_id", "page", "section", "pos", "amounts", "deadline"
_OF_A_MANIFESTO = "doc_id", "party", "year"


def compare(
    old: Inputs,
    new: Inputs,
    *,
    old_year: int | None = None,
    new_year: int | None = None,
    model: PathLike | None = None,
    context: bool = True,
    read: ReadOptions = ReadOptions(),
    workers: Workers = Workers(),
    host: Host | None = None,
) -> Results:
    """A row for each old pledge, with what became of it, and then one for each new pledge.

    Either side may be a manifesto, its scores, or its pledges.
    """
    readings = [
        Reading(inputs, model, context, options, workers, host, all_vectors=True)
        for inputs, year in ((old, old_year), (new, new_year))
        for options in [replace(read, year=year, date=None) if year else read]
    ]
    first, second = (one.sentences for one in readings)

    def batches(skip: int) -> Iterator[list[Row]]:
        if not skip:
            yield list(
                _rows(_Side.of(readings[0], "old"), _Side.of(readings[1], "new"), readings[0])
            )

    def settings() -> object:
        return [(one.settings and one.settings(), len(one.sources)) for one in (first, second)]

    is_files = first.settings and second.settings
    sources = [*first.sources, *second.sources]
    return Results(batches, sources, settings if is_files else None, first.host)


@dataclass(frozen=True)
class _Side:
    pledges: list[Statement]
    others: list[Statement]
    """The sentences that promise something, but nothing testable."""
    texts: set[str]
    """Those of `others`. What the old side also said in general words has not become vague."""
    about: Row

    @classmethod
    def of(cls, reading: Reading, name: str) -> _Side:
        manifestos, reported = reading.statements(), set[str]()
        elections = {
            (str(one[0].row.get("party")), str(one[0].row.get("year"))) for one in manifestos
        }
        if len(elections) > 1:
            names = ", ".join(dict.fromkeys(str(one[0].row["doc_id"]) for one in manifestos[:4]))
            raise InputError(
                f"the {name} side has manifestos of several parties or years ({names}). "
                "Give one manifesto on each side"
            )
        statements = [one for manifesto in manifestos for one in manifesto]
        if not statements:
            raise InputError(f"the {name} side has no text")
        pledges = once_each(list(standing_pledges(statements, reported)), reading)
        reading.fill_vectors(pledges)
        others = [
            one
            for one in statements
            if one.p_testable < TESTABLE
            and not one.is_listed
            and is_body(one.row)
            # A fact, or a boast that it was done, is not the pledge in vaguer words.
            and one.row.get("level") != 1
        ]
        return cls(pledges, others, {one.text for one in others}, statements[0].row)

    @property
    def languages(self) -> set[str]:
        return {one.language for one in self.pledges}


def _rows(old: _Side, new: _Side, reading: Reading) -> Iterator[Row]:
    if old.pledges and new.pledges and not old.languages & new.languages:
        raise InputError(
            f"the old pledges are in {', '.join(sorted(old.languages))} and the new ones in "
            f"{', '.join(sorted(new.languages))}. Compare manifestos in one language"
        )
    others = [one for one in new.others if one.text not in old.texts]
    pairs = pair_up(old.pledges, new.pledges, others, reading)
    by_old: defaultdict[Statement, list[Pair | None]] = defaultdict(list)
    for one in pairs:
        by_old[one.old].append(one)
    paired = {one.new for one in pairs}
    made_by = "; ".join(dict.fromkeys(side.about["made_by"] for side in (old, new)))
    entries: list[tuple[Statement | None, Statement | None, Pair | None]] = [
        (one, pair.new if pair else None, pair)
        for one in old.pledges
        for pair in by_old[one] or [None]
    ]
    entries += [(None, one, None) for one in new.pledges if one not in paired]
    for before, after, pair in entries:
        found = _differences(pair) if pair else []
        change = "new" if not before else "dropped" if not after else CHANGES[bool(found)]
        rows = [one.row if one else {} for one in (before, after)]
        row: Row = {"change": change, "subject": (rows[0] or rows[1]).get("subject")}
        for name in _OF_A_PLEDGE:
            row |= {f"old_{name}": rows[0].get(name), f"new_{name}": rows[1].get(name)}
            if name == "text":
                row |= {"differences": found, "confidence": pair and round(pair.confidence, 2)}
        for name in _OF_A_MANIFESTO:
            row[f"old_{name}"] = (rows[0] or old.about).get(name)
            row[f"new_{name}"] = (rows[1] or new.about).get(name)
        yield row | {"made_by": made_by}


def _differences(pair: Pair) -> list[Row]:
    found = differences(pair.old, pair.new)
    if pair.is_vague:
        found.append({"kind": "vague", "old": None, "new": None})
    return found

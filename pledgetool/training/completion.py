"""Gives a level to sentences that are labelled only as pledges or not."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from pledgetool.core.host import Host
from pledgetool.core.rows import Row
from pledgetool.manifesto.scores.api import score
from pledgetool.training.corpora import as_records
from pledgetool.training.examples import Example

log = logging.getLogger("pledgetool")

#: In a language that the shipped model cannot read: the level of a pledge, and of a testable one.
_GENERAL, _ACTION = 3, 6


class Completion:
    """The label says whether a sentence is a pledge, and the shipped model how specific it is."""

    def __init__(self, examples: Sequence[Example], host: Host | None) -> None:
        lacking = [example for example in examples if example.level is None]
        self._completed: dict[Example, Example] = {}
        if lacking:
            log.info("%d sentences have no level: the shipped model rates them", len(lacking))
            for example, row in zip(lacking, score(as_records(lacking), host=host), strict=True):
                self._completed[example] = replace(example, level=_level(example, row))

    def __call__(self, examples: Sequence[Example]) -> list[Example]:
        return [self._completed.get(example, example) for example in examples]


def _level(example: Example, row: Row) -> int:
    if example.pledge is False:
        return 1
    if not (example.pledge or example.testable):
        return int(row["level"] or 1)
    if not row["probs"]:
        return _ACTION if example.testable else _GENERAL
    among_pledges: list[float] = row["probs"][1:]
    return 2 + among_pledges.index(max(among_pledges))

"""Gathers annotated sentences into manifestos."""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from pledgetool.core.errors import InputError
from pledgetool.core.results import made_by
from pledgetool.core.rows import Row
from pledgetool.manifesto.codes import COLUMNS, read_code
from pledgetool.manifesto.identity import MISSING, Identity, identified, read_date
from pledgetool.manifesto.scores.saved import counts, once_each, read_number

MOST_MANIFESTOS = 10_000


@dataclass(eq=False)
class Manifesto(Identity):
    """The sentences that count, in order: no heading, and none without a theme."""

    themes: np.ndarray = field(default_factory=lambda: np.zeros(0, int))
    """Each sentence's column among the themes."""
    specificity: np.ndarray = field(default_factory=lambda: np.zeros(0))
    """NaN where the sentence has no score."""
    predicted: int = 0
    left_out: int = 0
    """Sentences with a missing code, or which the theme model cannot judge."""
    made_by: dict[str, None] = field(default_factory=dict)

    def why_empty(self) -> str:
        if self.left_out:
            return "No model reads the text's language, or it has no words, and it has no cmp_code."
        return "No sentences."


def stamp(manifestos: Iterable[Manifesto], *parts: str) -> str:
    """`made_by`: the stamps that name the sentences' models, then this run's."""
    earlier = {one: None for manifesto in manifestos for one in manifesto.made_by}
    return "; ".join([*(one for one in earlier if one not in ("", made_by())), made_by(*parts)])


def gather(rows: Iterable[Row]) -> list[Manifesto]:
    drafts: dict[Manifesto, _Draft] = {}
    for manifesto, row in identified(once_each(rows), Manifesto):
        if manifesto not in drafts:
            _check(manifesto, row, len(drafts))
            drafts[manifesto] = _Draft(manifesto)
        drafts[manifesto].add(row)
    return [draft.finish() for draft in drafts.values()]


def _check(manifesto: Manifesto, first: Row, earlier: int) -> None:
    if first.get("year") not in MISSING and read_date(first["year"]) is None:
        cause = f"year {first['year']!r} is not a year. Write it with four digits"
        raise InputError(f"{manifesto.doc_id}: {cause}")
    if earlier >= MOST_MANIFESTOS:
        raise InputError(
            f"the input has more than the limit of {MOST_MANIFESTOS:,} manifestos. "
            "Check that doc_id names a manifesto rather than a sentence, or split the run"
        )


class _Draft:
    def __init__(self, manifesto: Manifesto) -> None:
        self.manifesto = manifesto
        self.themes, self.coded, self.uncoded = array("b"), array("b"), array("b")
        self.specificity = array("d")

    def add(self, row: Row) -> None:
        self.manifesto.made_by.update(dict.fromkeys(str(row.get("made_by") or "").split("; ")))
        if not counts(row):
            return
        place = str(row["doc_id"])
        code = read_code(row.get("cmp_code"), place)
        theme = code or read_code(row.get("theme"), place, "theme")
        if theme is None:
            self.manifesto.left_out += bool(row["text"])
            return
        self.themes.append(COLUMNS[theme])
        self.coded.append(code is not None or row.get("theme_source") == "coded")
        self.uncoded.append(code is None and "cmp_code" in row)
        score = row.get("specificity")
        self.specificity.append(math.nan if score is None else read_number(score))

    def finish(self) -> Manifesto:
        manifesto = self.manifesto
        coded, scores = np.array(self.coded, bool), np.array(self.specificity)
        # What coders passed over stays out. Where they coded nothing, predictions stand in.
        kept = ~(np.array(self.uncoded, bool) & coded.any())
        # In a foreign manifesto, a few short lines pass for English. They do not speak for it.
        if manifesto.left_out > len(kept):
            kept &= coded
        if 2 * np.isnan(scores).sum() > len(scores):
            scores[:] = np.nan
        manifesto.themes = np.array(self.themes, int)[kept]
        manifesto.specificity = scores[kept]
        manifesto.predicted = int((kept & ~coded).sum())
        manifesto.left_out += int((~kept).sum())
        return manifesto

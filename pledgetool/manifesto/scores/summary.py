"""Each manifesto's level shares and mean specificity, with a bootstrap interval."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from pledgetool.core.errors import InputError
from pledgetool.core.files.values import plain_value
from pledgetool.core.results import Results
from pledgetool.core.rows import Row
from pledgetool.manifesto.identity import Identity, identified
from pledgetool.manifesto.scores.saved import counts, once_each
from pledgetool.manifesto.text.fields import standard_names

LEVELS = range(1, 8)
RESAMPLES = 1000
_IDENTITY = "doc_id", "party", "year", "country"
_Part = tuple[Identity, tuple[str, ...]]


@dataclass
class _Group:
    fields: Row
    scores: array[float] = field(default_factory=lambda: array("d"))
    levels: Counter[int] = field(default_factory=Counter)
    unscored: int = 0
    made_by: dict[str, None] = field(default_factory=dict)

    def add(self, row: Row) -> None:
        self.made_by[row.get("made_by") or ""] = None
        if not counts(row):
            return
        if row["specificity"] is None:
            self.unscored += 1
        else:
            self.scores.append(row["specificity"])
            self.levels[row["level"]] += 1

    def join(self, other: _Group) -> None:
        self.scores += other.scores
        self.levels += other.levels
        self.unscored += other.unscored
        self.made_by |= other.made_by


def summarize(scored: Iterable[Row], by: Sequence[str] = ("doc_id",)) -> Results:
    """A row for each group of scored sentences that agree on the `by` fields.

    `doc_id` stands for the manifesto, so it comes with its party, year and country.
    """
    by = [name.strip() for name in ([by] if isinstance(by, str) else by)]
    # The input's header `Party` has become `party`.
    renamed = standard_names(by)
    by = [renamed.get(name, name) for name in by]
    origin = scored if isinstance(scored, Results) else Results.of([])
    rows = plain_value(scored.to_dict("records")) if hasattr(scored, "to_dict") else scored

    def batches(skip: int) -> Iterator[list[Row]]:
        parts = _by_manifesto(rows, by)
        if "doc_id" in by:
            parts |= {(Identity(doc_id), ()): _Group({}) for doc_id in origin.empty_documents}
        yield [group.fields | _describe(group) for group in _joined(parts, by)]

    return Results(batches, origin.sources, host=origin.host)


def _by_manifesto(scored: Iterable[Row], by: Sequence[str]) -> dict[_Part, _Group]:
    parts: dict[_Part, _Group] = {}
    others = [name for name in by if name not in _IDENTITY]
    seen: set[str] = set()
    for manifesto, row in identified(once_each(scored), Identity):
        seen.update(row)
        if "specificity" not in row:
            raise InputError("a row has no 'specificity': summarize takes the results of score")
        values = {name: row.get(name) for name in by}
        if any(isinstance(value, list | dict) for value in values.values()):
            raise InputError(f"cannot group by {', '.join(by)}: a value is a list or an object")
        # A CSV's "2019" and a JSONL's 2019 are one value.
        part = manifesto, tuple(str(values[name]) for name in others)
        if part not in parts:
            parts[part] = _Group(values)
        parts[part].add(row)
    seen |= {name for one, _ in parts for name, value in one.identity().items() if value}
    if seen and (missing := [name for name in by if name not in seen]):
        raise InputError(f"no row has a field {missing[0]!r}. Fields: {', '.join(sorted(seen))}")
    return parts


def _joined(parts: dict[_Part, _Group], by: Sequence[str]) -> Iterable[_Group]:
    stated = [name for name in _IDENTITY if any(getattr(one, name) for one, _ in parts)]
    names = dict.fromkeys([*by, *stated] if "doc_id" in by else by)
    groups: dict[object, _Group] = {}
    for (manifesto, _), part in parts.items():
        known = part.fields | manifesto.identity()
        fields = {name: known.get(name) for name in names}
        key = "doc_id" in by and manifesto, *map(str, fields.values())
        groups.setdefault(key, _Group(fields)).join(part)
    return groups.values()


def _describe(group: _Group) -> Row:
    count = len(group.scores)
    low, high = _interval(np.asarray(group.scores)) if count > 1 else (None, None)
    return {
        "sentences": count,
        "unscored": group.unscored,
        "mean": round(sum(group.scores) / count, 4) if count else None,
        "mean_low": low,
        "mean_high": high,
        **{f"share_{n}": round(group.levels[n] / count, 4) if count else None for n in LEVELS},
        "made_by": "; ".join(group.made_by) or None,
    }


def _interval(scores: np.ndarray) -> tuple[float, float]:
    """95%, by circular block bootstrap: pledges come in runs, which single draws would hide."""
    length = round(len(scores) ** (1 / 3))
    totals = np.cumsum(np.concatenate([[0], scores, scores[: length - 1]]))
    block_means = (totals[length:] - totals[:-length]) / length
    random = np.random.default_rng(0)
    blocks = -(-len(scores) // length)
    draws = random.integers(len(block_means), size=(RESAMPLES, blocks), dtype=np.int32)
    low, high = np.quantile(block_means[draws].mean(axis=1), [0.025, 0.975])
    return round(float(low), 4), round(float(high), 4)

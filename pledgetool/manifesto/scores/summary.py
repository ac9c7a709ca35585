"""Each manifesto's level shares and mean specificity, with a bootstrap interval."""

from __future__ import annotations

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from pledgetool.core.errors import InputError
from pledgetool.core.results import Results
from pledgetool.core.rows import Row
from pledgetool.manifesto.text.fields import standard_names

LEVELS = range(1, 8)
RESAMPLES = 1000


@dataclass
class _Group:
    scores: array[float] = field(default_factory=lambda: array("d"))
    levels: Counter[int] = field(default_factory=Counter)
    unscored: int = 0
    made_by: dict[str, None] = field(default_factory=dict)


def summarize(scored: Iterable[Row], by: Sequence[str] = ("doc_id",)) -> Results:
    """A row for each group of scored sentences that agree on the `by` fields."""
    by = [name.strip() for name in ([by] if isinstance(by, str) else by)]
    # The input's header `Party` has become `party`.
    renamed = standard_names(by)
    by = [renamed.get(name, name) for name in by]
    origin = scored if isinstance(scored, Results) else Results.of([])

    def batches(skip: int) -> Iterator[list[Row]]:
        groups = _group(scored, by)
        if "doc_id" in by:
            for doc_id in origin.empty_documents:
                groups.setdefault(tuple(doc_id if n == "doc_id" else None for n in by), _Group())
        yield [dict(zip(by, key, strict=True)) | _describe(g) for key, g in groups.items()]

    return Results(batches, origin.sources, host=origin.host)


def _group(scored: Iterable[Row], by: Sequence[str]) -> dict[tuple[object, ...], _Group]:
    groups: dict[tuple[object, ...], _Group] = defaultdict(_Group)
    # A CSV's "2019" and a JSONL's 2019 are one year.
    keys: dict[tuple[str, ...], tuple[object, ...]] = {}
    seen: set[str] = set()
    for row in scored:
        seen.update(row)
        if "specificity" not in row:
            raise InputError("a row has no 'specificity': summarize takes the results of score")
        values = tuple(row.get(name) for name in by)
        if any(isinstance(value, list | dict) for value in values):
            raise InputError(f"cannot group by {', '.join(by)}: a value is a list or an object")
        group = groups[keys.setdefault(tuple(map(str, values)), values)]
        group.made_by[row.get("made_by", "")] = None
        if row["specificity"] is None:
            group.unscored += 1
        else:
            group.scores.append(row["specificity"])
            group.levels[row["level"]] += 1
    if seen and (missing := [name for name in by if name not in seen]):
        raise InputError(f"no row has a field {missing[0]!r}. Fields: {', '.join(sorted(seen))}")
    return groups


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

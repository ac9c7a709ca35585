"""The figures of an evaluation. Each row names its `section`, and a ratio of nothing is null."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import fmean

from pledgetool.assembly.evaluation.matching import MISSED, Cell
from pledgetool.core.rows import Row

_CONFIDENCE_EDGES = (0.0, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 1.0)


def report(cells: Sequence[Cell], variants: Iterable[Row] = ()) -> Iterator[Row]:
    """Every section. `variants` are the scores of other methods, to go beside the overall ones."""
    yield {"section": "overall", "name": "pledgetool", **scores(cells)}
    always_for = [Cell(cell.gold, {"stance": "for"}) for cell in cells]
    yield {"section": "overall", "name": "always for", **scores(always_for)}
    yield from variants
    sessions = _grouped(cells, lambda cell: cell.gold.session or cell.gold.date or "")
    for session, part in sessions.items() if len(sessions) > 1 else ():
        yield {"section": "session", "name": session, **scores(part)}
    for field in ("basis", "stage", "rule"):
        yield from shares(cells, field)
    yield from calibration(cells)
    yield from errors(cells)


def scores(cells: Sequence[Cell]) -> Row:
    """Accuracy over all cells, so that `unknown` and a missing row both count as wrong."""
    right = sum(cell.is_right for cell in cells)
    answered = sum(cell.is_answered for cell in cells)
    missed = sum(cell.answer == MISSED for cell in cells)
    said = sum(cell.answer == "against" for cell in cells)
    true = sum(cell.gold.stance == "against" for cell in cells)
    both = sum(cell.is_right and cell.answer == "against" for cell in cells)
    return {
        "cells": len(cells),
        "right": right,
        "wrong": answered - right,
        "unknown": len(cells) - answered - missed,
        "missed": missed,
        "accuracy": _ratio(right, len(cells)),
        "against_precision": _ratio(both, said),
        "against_recall": _ratio(both, true),
        "against_f1": _ratio(2 * both, said + true),
    }


def shares(cells: Sequence[Cell], field: str) -> Iterator[Row]:
    """For each value of a row's field: the share of cells that it answered, and how well."""
    answered = [cell for cell in cells if cell.is_answered]
    groups = _grouped(answered, lambda cell: (cell.row or {})[field])
    for name, part in sorted(groups.items(), key=lambda group: -len(group[1])):
        against = [cell for cell in part if cell.answer == "against"]
        yield {
            "section": field,
            "name": name,
            "cells": len(part),
            "right": sum(cell.is_right for cell in part),
            "coverage": _ratio(len(part), len(cells)),
            "precision": _precision(part),
            "against": len(against),
            "against_precision": _precision(against),
        }


def calibration(cells: Sequence[Cell]) -> Iterator[Row]:
    """Predictions by their confidence: how sure they claimed to be, and how often right."""
    bands: dict[int, list[tuple[float, Cell]]] = {}
    for cell in cells:
        if cell.row and cell.row["basis"] == "predicted" and cell.row["confidence"] is not None:
            band = bisect_right(_CONFIDENCE_EDGES[:-1], cell.row["confidence"])
            bands.setdefault(band, []).append((cell.row["confidence"], cell))
    for band, part in sorted(bands.items()):
        yield {
            "section": "calibration",
            "name": f"{_CONFIDENCE_EDGES[band - 1]:g} to {_CONFIDENCE_EDGES[band]:g}",
            "cells": len(part),
            "confidence": round(fmean(confidence for confidence, _ in part), 4),
            "precision": _precision([cell for _, cell in part]),
        }


def errors(cells: Sequence[Cell]) -> Iterator[Row]:
    """Wrong answers, then cells with no row, then `unknown` where the table has no plain `for`."""
    listed = [
        cell
        for cell in cells
        if not cell.is_right and (cell.answer, cell.gold.stance) != ("unknown", "for")
    ]
    for cell in sorted(listed, key=lambda cell: (not cell.is_answered, cell.answer != MISSED)):
        gold, row = cell.gold, cell.row or {}
        yield {
            "section": "error",
            "name": gold.member or gold.party,
            "session": gold.session or gold.date,
            "bill": gold.bill,
            "title": gold.title or row.get("title"),
            "gold": gold.stance,
            "stance": cell.answer,
            **{field: row.get(field) for field in ("basis", "stage", "rule", "confidence")},
            **{field: row[field] for field in ("reason", "evidence") if field in row},
        }


def _grouped(cells: Sequence[Cell], key: Callable[[Cell], str]) -> dict[str, list[Cell]]:
    groups: dict[str, list[Cell]] = {}
    for cell in cells:
        groups.setdefault(key(cell), []).append(cell)
    return groups


def _precision(cells: Sequence[Cell]) -> float | None:
    return _ratio(sum(cell.is_right for cell in cells), len(cells))


def _ratio(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None

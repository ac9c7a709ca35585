"""Learns the leanings of themes from sentences that people have rated."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from pledgetool.core.errors import InputError
from pledgetool.core.rows import Row
from pledgetool.manifesto.codes import COLUMNS, NO_THEME, SIDES, THEMES, read_code
from pledgetool.manifesto.positions.indices import log_ratio, signs
from pledgetool.manifesto.positions.leanings import Leanings
from pledgetool.manifesto.positions.psl.program import DIMENSIONS
from pledgetool.manifesto.scores.saved import read_number

PRIOR_SENTENCES = 200
"""A theme starts with so many ratings: one step to its side in themes.toml, or else neutral."""
SPREAD = 0.65
"""The log-odds of a manifesto one standard deviation from the rated ones' mean: 0.5 to 0.66."""
FEWEST_MANIFESTOS = 3


@dataclass
class _Rated:
    themes: np.ndarray
    manifestos: np.ndarray
    domains: np.ndarray
    positions: np.ndarray


def learn(rows: Iterable[Row]) -> tuple[Leanings, int]:
    """From rows with `theme`, `crowd_domain` and `crowd_position`. Also gives their number."""
    rated = _read(rows)
    themes = []
    for dimension in DIMENSIONS:
        about = rated.domains == dimension
        placed = about & ~np.isnan(rated.positions)
        if len(set(rated.manifestos[placed])) < FEWEST_MANIFESTOS:
            raise InputError(
                f"learning needs at least {FEWEST_MANIFESTOS} manifestos with sentences whose "
                f"crowd_domain is {dimension} and whose crowd_position runs from -2 to 2"
            )
        themes.append(_theme_leans(rated, about, placed, signs(SIDES[dimension])))
    centre, slope = np.transpose(
        [_calibrate(one[rated.themes], rated.manifestos) for one in themes]
    )
    return Leanings(np.transpose(themes), centre, slope), len(rated.themes)


def _read(rows: Iterable[Row]) -> _Rated:
    kept = []
    for row in rows:
        place = f"{row['doc_id']}, pos {row.get('pos')}"
        theme = read_code(row.get("cmp_code"), place) or read_code(row.get("theme"), place, "theme")
        if row.get("crowd_domain") and theme in COLUMNS:
            domain = str(row["crowd_domain"]).strip().lower()
            kept.append((COLUMNS[theme], str(row["doc_id"]), domain, _position(row, place)))
    if not kept:
        raise InputError("no sentence has a crowd_domain: economic, social or neither")
    themes, manifestos, domains, positions = map(np.array, zip(*kept, strict=True))
    return _Rated(themes, np.unique(manifestos, return_inverse=True)[1], domains, positions)


def _position(row: Row, place: str) -> float:
    value = row.get("crowd_position")
    try:
        if value in (None, "NA"):
            return np.nan
        if abs(position := read_number(value)) <= 2:
            return position
    except ValueError:
        pass
    raise InputError(f"{place}: crowd_position {value!r} is not a number from -2 to 2")


def _theme_leans(
    rated: _Rated, about: np.ndarray, placed: np.ndarray, sides: np.ndarray
) -> np.ndarray:
    """Each theme's mean rating, times its chance of being about the dimension."""

    def mean(among: np.ndarray, values: np.ndarray, prior: np.ndarray) -> np.ndarray:
        themes = rated.themes[among]
        total = np.bincount(themes, values[among], len(THEMES)) + PRIOR_SENTENCES * prior
        return np.asarray(total / (np.bincount(themes, None, len(THEMES)) + PRIOR_SENTENCES))

    relevance = mean(np.ones_like(about), about, np.where(sides, 1, about.mean()))
    relevance[COLUMNS[NO_THEME]] = 0
    return np.asarray(relevance * mean(placed, rated.positions, sides))


def _calibrate(leans: np.ndarray, manifestos: np.ndarray) -> list[float]:
    """The centre and slope that put the rated manifestos around the middle of the scale."""
    ratios = log_ratio(*(np.bincount(manifestos, np.maximum(side, 0)) for side in (leans, -leans)))
    if ratios.std() < 0.01:
        raise InputError("the rated manifestos do not differ, so there is nothing to learn")
    return [float(ratios.mean()), SPREAD / float(ratios.std())]

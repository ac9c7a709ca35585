"""Learns the leanings of themes and words from sentences that people have rated."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import lsqr

from pledgetool.errors import InputError
from pledgetool.plugin import Row
from pledgetool.politics.coalitions import PARTIES
from pledgetool.politics.codes import COLUMNS, NO_THEME, SIDES, THEMES, read_code
from pledgetool.politics.indices import log_ratio, signs
from pledgetool.politics.leanings import SCALED, Leanings, wording_leans, words_of
from pledgetool.politics.manifestos import read_number
from pledgetool.politics.psl.program import DIMENSIONS

FEWEST_USES = 5
RIDGE = 2.0
PRIOR_SENTENCES = 200
"""A theme starts with so many ratings: one step to its side in themes.toml, or else neutral."""
SPREAD = 0.65
"""The log-odds of a manifesto one standard deviation from the rated ones' mean: 0.5 to 0.66."""
FEWEST_MANIFESTOS = 3


@dataclass
class _Rated:
    themes: np.ndarray
    words: list[set[str]]
    manifestos: np.ndarray
    domains: np.ndarray
    positions: np.ndarray


def learn(rows: Iterable[Row]) -> tuple[Leanings, int]:
    """From rows with `theme`, `crowd_domain` and `crowd_position`. Also gives their number."""
    rated, parties = _read(rows)
    uses = Counter(word for words in rated.words for word in words)
    vocabulary = sorted(
        {w for w, n in uses.items() if n >= FEWEST_USES} - {*PARTIES["words"], *parties}
    )
    features = _features(rated.words, vocabulary)
    themes, relevances, leans = [], [], []
    for dimension in DIMENSIONS:
        about = rated.domains == dimension
        placed = about & ~np.isnan(rated.positions)
        if len(set(rated.manifestos[placed])) < FEWEST_MANIFESTOS:
            raise InputError(
                f"learning needs at least {FEWEST_MANIFESTOS} manifestos with sentences whose "
                f"crowd_domain is {dimension} and whose crowd_position runs from -2 to 2"
            )
        themes.append(_theme_leans(rated, about, placed, signs(SIDES[dimension])))
        relevances.append(_ridge(features, about.astype(float)))
        leans.append(_ridge(features[placed], rated.positions[placed]))
    by_theme, by_word = np.transpose(themes), np.transpose(relevances + leans)
    by_sentence = by_theme[rated.themes], wording_leans(by_word[0] + features @ by_word[1:])
    leanings = Leanings(
        themes=by_theme,
        words=dict(zip(vocabulary, by_word[1:].tolist(), strict=True)),
        intercept=by_word[0].tolist(),
        scales={
            predicate: [_calibrate(column, rated.manifestos) for column in found.T]
            for predicate, found in zip(SCALED, by_sentence, strict=True)
        },
    )
    return leanings, len(rated.themes)


def _read(rows: Iterable[Row]) -> tuple[_Rated, set[str]]:
    kept, parties = [], set()
    for row in rows:
        place = f"{row['doc_id']}, pos {row.get('pos')}"
        theme = read_code(row.get("cmp_code"), place) or read_code(row.get("theme"), place, "theme")
        if row.get("crowd_domain") and theme in COLUMNS:
            parties |= words_of(str(row.get("party")).lower())
            domain = str(row["crowd_domain"]).strip().lower()
            words = words_of(str(row["text"]))
            kept.append((COLUMNS[theme], words, str(row["doc_id"]), domain, _position(row, place)))
    if not kept:
        raise InputError("no sentence has a crowd_domain: economic, social or neither")
    themes, sets, manifestos, domains, positions = zip(*kept, strict=True)
    numbers = np.unique(manifestos, return_inverse=True)[1]
    return _Rated(
        np.array(themes), [*sets], numbers, np.array(domains), np.array(positions)
    ), parties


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


def _features(sentences: list[set[str]], vocabulary: list[str]) -> csr_array:
    columns = {word: column for column, word in enumerate(vocabulary)}
    known = [sorted(columns[word] for word in words if word in columns) for words in sentences]
    lengths = np.array([len(row) for row in known])
    values = np.repeat(np.maximum(lengths, 1) ** -0.5, lengths)
    indices = np.array([column for row in known for column in row], int)
    return csr_array((values, indices, np.r_[0, lengths.cumsum()]), (len(known), len(columns)))


def _ridge(features: csr_array, targets: np.ndarray) -> np.ndarray:
    """The intercept, then the weights."""
    mean = targets.mean()
    return np.concatenate([[mean], lsqr(features, targets - mean, damp=RIDGE**0.5)[0]])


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

"""How far left or right themes and words lean, as learned from rated sentences."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import orjson
from numpy.typing import ArrayLike

from pledgetool.errors import ModelError
from pledgetool.files.sources import Source
from pledgetool.politics.codes import THEMES
from pledgetool.politics.psl.program import DIMENSIONS

FORMAT = 1
SCALED = ("ThemeLeaning", "WordLeaning")

# Capitalised words are passed over, which keeps names of parties and people out.
_WORD = re.compile(r"\b[a-z]{2,}\b")


def words_of(text: str) -> set[str]:
    return set(_WORD.findall(text))


@dataclass(frozen=True)
class Leanings:
    """A lean is below 0 on the left. Relevance is the chance of being about a dimension."""

    themes: np.ndarray
    """Each theme's lean on each dimension."""
    words: dict[str, list[float]]
    """What a word adds to a sentence's relevance to each dimension, then to its lean on each."""
    intercept: list[float]
    scales: dict[str, list[list[float]]]
    """For a predicate and dimension: the log of right over left at the centre, and a slope."""
    version: str = ""

    def read_wording(self, text: str) -> list[float]:
        known = [self.words[word] for word in sorted(words_of(text) & self.words.keys())]
        if not known:
            return [0.0] * len(self.intercept)
        scale = len(known) ** -0.5
        sums = map(sum, zip(*known, strict=True))
        return [base + scale * total for base, total in zip(self.intercept, sums, strict=True)]

    def to_json(self, about: str) -> bytes:
        """One entry a line, so that the file can be searched and compared."""

        def table(rows: Iterable[tuple[str, ArrayLike]]) -> orjson.Fragment:
            lines = (orjson.dumps({key: _rounded(row)})[1:-1] for key, row in rows)
            return orjson.Fragment(b"{\n" + b",\n".join(lines) + b"\n}")

        content = {
            "format": FORMAT,
            "about": about,
            "dimensions": DIMENSIONS,
            "intercept": _rounded(self.intercept),
            "scales": table(self.scales.items()),
            "themes": table(zip(THEMES, self.themes, strict=True)),
            "words": table(self.words.items()),
        }
        return orjson.dumps(content, option=orjson.OPT_APPEND_NEWLINE)


def _rounded(numbers: ArrayLike) -> object:
    return (np.asarray(numbers).round(3) + 0).tolist()


def wording_leans(wording: np.ndarray) -> np.ndarray:
    """Each sentence's lean on each dimension, from its row of `read_wording`."""
    relevance, lean = np.hsplit(wording, 2)
    return np.asarray(relevance.clip(0, 1) * lean)


def read_leanings(source: Source) -> Leanings:
    def numbers(rows: Iterable[object], *shape: int) -> np.ndarray:
        found = np.array(list(rows), float)
        if found.shape[1:] != shape or not (abs(found) < 1e3).all():
            raise ValueError("an entry has the wrong numbers")
        return found

    text, width = source.text(), len(DIMENSIONS)
    try:
        data = orjson.loads(text)
        if data["format"] != FORMAT:
            raise ModelError(f"{source.name}: this release of pledgetool reads format {FORMAT}")
        intercept, *words = numbers(
            [data["intercept"], *data["words"].values()], 2 * width
        ).tolist()
        scales = numbers((data["scales"][name] for name in SCALED), width, 2).tolist()
        return Leanings(
            themes=numbers((data["themes"][code] for code in THEMES), width),
            words=dict(zip(data["words"], words, strict=True)),
            intercept=intercept,
            scales=dict(zip(SCALED, scales, strict=True)),
            version=hashlib.sha256(orjson.dumps(data)).hexdigest()[:8],
        )
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ModelError(
            f"{source.name}: is not a file of leanings ({error}). "
            "`pledgetool train position` makes one"
        ) from None

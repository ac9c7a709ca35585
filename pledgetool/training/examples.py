"""The sentences that models learn from."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from pledgetool.inference.neighbours import REACH

LEVELS = 7
_PUNCTUATION = re.compile(r"[\W_]+")


@dataclass(frozen=True, slots=True)
class Example:
    """A sentence, its place in its document, and the labels that it has."""

    text: str
    doc_id: str
    pos: int
    level: int | None = None
    theme: str | None = None
    #: For a bullet, the words that introduce its list.
    lead_in: str | None = None

    @property
    def wording(self) -> str:
        """The text without case, spaces and punctuation: equal for repeats of a sentence."""
        return _PUNCTUATION.sub("", self.text.casefold())


def levels_of(examples: Sequence[Example]) -> NDArray[np.int64]:
    """The examples' specificity levels, from 1 to 7."""
    return np.array([example.level for example in examples], dtype=np.int64)


def places_of(examples: Sequence[Example]) -> NDArray[np.int64]:
    """Number the examples for `neighbour_table`. A sentence held out leaves a gap."""
    steps = [
        after.pos - before.pos
        if after.doc_id == before.doc_id and after.pos > before.pos
        else REACH + 1
        for before, after in pairwise(examples)
    ]
    return np.cumsum([0, *steps], dtype=np.int64)[: len(examples)]


def fingerprint(*parts: object) -> str:
    """Names a set of labels, or a step by all that goes into it."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]

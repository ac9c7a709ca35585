"""The sentences that models learn from."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from pledgetool.core.hooks import Sentence
from pledgetool.inference.neighbours import REACH
from pledgetool.inference.words import with_lead_in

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
    testable: bool | None = None
    subject: str | None = None
    #: Whether it is a pledge, where that is labelled and its level is not.
    pledge: bool | None = None
    language: str | None = None

    @property
    def is_pledge(self) -> bool | None:
        """Whether it is a pledge, by either label."""
        return self.pledge if self.level is None else self.level > 1

    @property
    def wording(self) -> str:
        """The text without case, spaces and punctuation: equal for repeats of a sentence."""
        return _PUNCTUATION.sub("", self.text.casefold())


def texts_of(examples: Sequence[Example]) -> list[str]:
    """What a model reads of each example."""
    return [with_lead_in(example.text, example.lead_in) for example in examples]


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


def as_sentences(examples: Sequence[Example], widest_gap: int = 1) -> list[Sentence]:
    """The examples as a model is given them. Gaps up to `widest_gap` are closed."""
    follows = (np.diff(places_of(examples), prepend=0) <= widest_gap).tolist()
    return [
        Sentence(one.text, {}, one.doc_id, "", follow, False, one.lead_in, one.language or "en")
        for one, follow in zip(examples, follows, strict=True)
    ]


def fingerprint(*parts: object) -> str:
    """Names a set of labels, or a step by all that goes into it."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]

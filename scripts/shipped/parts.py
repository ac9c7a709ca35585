"""Divides the labelled sentences into those to learn from, to calibrate on and to test on."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from shipped import material

from pledgetool.training.corpora import read_examples
from pledgetool.training.examples import Example
from pledgetool.training.splits import hold_out_documents, without

UNSEEN_JAPANESE = ("2019-ishin", "2019-cdp")
_RUN = 8
_VALIDATION_SHARE = 0.05


@dataclass(frozen=True)
class Parts:
    """Nothing that is learned from repeats a sentence that is held out."""

    #: Model-labelled real sentences, with all the labels, in every language.
    real: list[Example]
    #: Model-labelled English sentences, with a level and a theme.
    first: list[Example]
    written: list[Example]
    #: Australian sentences with the crowd's levels.
    crowd: list[Example]
    validation: list[Example]
    unseen_australian: list[Example]
    unseen_japanese: list[Example]


def divide() -> Parts:
    """The same parts every time."""
    crowd, australian = hold_out_documents(read_examples([material.DATA / "pledges"], ["level"]), 0)
    unseen = {one.doc_id for one in australian} | set(UNSEEN_JAPANESE)
    references = material.references()
    first, references = _merged(material.first_labels(), references)
    japanese = [one for one in references if one.doc_id in UNSEEN_JAPANESE]
    seen = [one for one in references if one.doc_id not in unseen]
    validation = [one for one in seen if _validates(one)]
    held_out = [*australian, *japanese, *validation]
    crowd = [replace(one, language="en") for one in crowd]
    learned = (without(part, held_out) for part in (seen, first, material.written(), crowd))
    return Parts(*learned, validation, australian, japanese)  # type: ignore[call-arg]


def _merged(
    first: Sequence[Example], references: Sequence[Example]
) -> tuple[list[Example], list[Example]]:
    """A sentence that was labelled twice takes its theme from the first time."""
    by_place = {(one.doc_id, one.pos): one for one in first}
    merged = [
        replace(one, theme=earlier.theme) if earlier else one
        for one in references
        for earlier in [by_place.pop((one.doc_id, one.pos), None)]
    ]
    return list(by_place.values()), merged


def _validates(example: Example) -> bool:
    return random.Random(f"{example.doc_id} {example.pos // _RUN}").random() < _VALIDATION_SHARE

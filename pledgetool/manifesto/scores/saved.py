"""Scores and themes that rows have already: when to reuse them, and which to add up."""

from __future__ import annotations

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from pledgetool.core.errors import InputError
from pledgetool.core.hooks import Sentence
from pledgetool.core.rows import Row
from pledgetool.manifesto.codes import HEADING, read_code
from pledgetool.manifesto.text.units import is_body

log = logging.getLogger("pledgetool")

_MODEL = re.compile(r"\b(specificity|themes)/([^\s;]+)")


def has_specificity(sentence: Sentence) -> bool:
    value = sentence.fields.get("specificity")
    if value is None:
        return "specificity" in sentence.fields and "made_by" in sentence.fields
    try:
        if 1 <= read_number(value) <= 7:
            return True
    except ValueError:
        pass
    raise InputError(
        f"{sentence.place}: specificity {value!r} is not a number from 1 to 7. "
        "To have the sentences scored, rename that field"
    )


def has_level(sentence: Sentence) -> bool:
    """Whether it is a row of `score`, rather than one with a score of the user's own."""
    return "made_by" in sentence.fields and "level" in sentence.fields and has_specificity(sentence)


def has_theme(sentence: Sentence) -> bool:
    fields = sentence.fields
    if read_code(fields.get("cmp_code"), sentence.place):
        return True
    theme = fields.get("theme")
    if theme is None:
        return "theme" in fields and "made_by" in fields
    # A column of the user's own topics, such as "Health", is not an earlier result.
    return str(theme)[:1].isdigit() and bool(read_code(theme, sentence.place, "theme"))


def read_number(value: object) -> float:
    return float(value.replace(",", ".") if isinstance(value, str) else str(value))


def counts(row: Row) -> bool:
    """Whether a row is a sentence of its manifesto. A coder's word stands above the layout's."""
    place = str(row.get("doc_id"))
    code = read_code(row.get("cmp_code"), place)
    return code != HEADING if code else is_body(row) and row.get("theme") != HEADING


def once_each(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows to add up: none twice, and all from the same models."""
    seen: set[int] = set()
    repeats: Counter[object] = Counter()
    stamps: set[object] = set()
    models: dict[str, tuple[str, object]] = {}
    for row in rows:
        doc_id, stamp = row.get("doc_id"), str(row.get("made_by"))
        if stamp not in stamps:
            stamps.add(stamp)
            _refuse_other_models(dict(_MODEL.findall(stamp)), doc_id, models)
        if type(row.get("pos")) is int and "text" in row:
            key = hash(str([row.get(name) for name in ("doc_id", "party", "year", "pos", "text")]))
            if key in seen:
                repeats[doc_id] += 1
                continue
            seen.add(key)
        yield row
    for doc_id, count in repeats.items():
        log.warning("%s: %d sentences are given twice, and count once", doc_id, count)


def _refuse_other_models(
    used: Mapping[str, str], doc_id: object, models: dict[str, tuple[str, object]]
) -> None:
    for task, version in used.items():
        first, first_id = models.setdefault(task, (version, doc_id))
        if version != first:
            raise InputError(
                f"{first_id} and {doc_id} have results of different {task} models ({first} and "
                f"{version}), which cannot be compared. Give the manifestos themselves, or run "
                f"`pledgetool {'score' if task == 'specificity' else task}` on all of them again"
            )

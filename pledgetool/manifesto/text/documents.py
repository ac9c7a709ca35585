"""Gives each record the language of its document, by reading a little ahead."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby

from pledgetool.core.errors import InputError, UsageError
from pledgetool.core.files.blocks import Block
from pledgetool.core.files.sources import Source
from pledgetool.core.rows import Row
from pledgetool.manifesto.text.languages import (
    DEFAULT,
    SAMPLE_CHARACTERS,
    Language,
    language_code,
)
from pledgetool.manifesto.text.units import ASIDES

Record = tuple[str, Row]
LanguageOf = Callable[[str], str]

SAMPLE_RECORDS = 200
BULK_LINES = 10
"""A pipe that starts with fewer lines may be waiting for our answer, so we do not read ahead."""
SHORT_DOCUMENT = 300
"""Fewer characters say less of a language than the file around them does."""


def with_languages(
    records: Iterable[Record], source: Source
) -> Iterator[tuple[str, Row, LanguageOf]]:
    """Each record, and what tells the language of its text or of any part of it."""
    chosen = language_code(source.options.language)
    if source.options.language and not chosen:
        raise UsageError(f"{source.options.language!r} is no language. Give a code such as ja")
    patient = not source.is_pipe or source.head.count(b"\n") >= BULK_LINES
    language: Language | None = None
    for _, group in groupby(records, lambda record: record[1]["doc_id"]):
        sample: list[str] = []
        is_new = True
        for place, row in _sampled(group, sample) if patient else group:
            if named := chosen or language_code(row.get("language")):
                yield place, row, _always(named)
                continue
            if not patient and sum(map(len, sample)) < SHORT_DOCUMENT:
                sample.append(_text(row))
                is_new = True
            if language is None or (is_new and not _is_like(sample, language)):
                language = Language(sample, language.code if language else DEFAULT)
            is_new = False
            yield place, row, language.of


def _is_like(sample: list[str], language: Language) -> bool:
    short = sum(map(len, sample)) < SHORT_DOCUMENT
    return short and all(language.of(text) == language.code for text in sample)


def _sampled(records: Iterator[Record], sample: list[str]) -> Iterator[Record]:
    """The same records, after the first have lent their text to the sample."""
    held, size = [], 0
    try:
        for record in records:
            held.append(record)
            if getattr(record[1]["text"], "unit", None) not in ASIDES:
                sample.append(_text(record[1]))
                size += len(sample[-1])
            if size >= SAMPLE_CHARACTERS or len(held) >= SAMPLE_RECORDS:
                break
    except InputError:
        yield from held  # What came before a broken record still gets its rows.
        raise
    yield from chain(held, records)


def _always(code: str) -> LanguageOf:
    return lambda _: code


def _text(row: Row) -> str:
    text = row["text"]
    return text.text if isinstance(text, Block) else text if isinstance(text, str) else ""

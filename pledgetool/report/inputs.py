"""Tells earlier results, minutes and manifestos apart."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Literal
from unicodedata import east_asian_width

from pledgetool.errors import InputError
from pledgetool.files.sources import Source
from pledgetool.files.tables import read_records
from pledgetool.host import Host
from pledgetool.minutes.sittings import SittingReader, Turns
from pledgetool.plugin import Row
from pledgetool.text.blocks import Block
from pledgetool.text.fields import is_text_name, plain_name

Subject = Literal["manifestos", "minutes"]
Kind = Literal["results", "manifestos", "minutes"]

_RECORDS_SAMPLED = 50


def sort_sources(
    sources: Sequence[Source], subject: Subject | None, host: Host
) -> dict[Kind, list[Source]]:
    """`subject` says what all the inputs are that are not results."""
    with _silenced():
        kinds = {source: _kind_of_source(source, subject, host) for source in sources}
    if "minutes" in kinds.values():
        # A folder of minutes also has tables of contents and rosters, which `stance` leaves out.
        kinds |= {s: "minutes" for s, kind in kinds.items() if s.in_folder and kind != "results"}
    names: tuple[Kind, ...] = "results", "manifestos", "minutes"
    return {name: [source for source in sources if kinds[source] == name] for name in names}


def kind_of_rows(rows: Sequence[Row], subject: Subject | None) -> Kind | None:
    """None for records that only a reader of minutes could make sense of."""
    sample = rows[:_RECORDS_SAMPLED]
    names = {plain_name(name) for row in sample for name in row}
    has_text = any(map(is_text_name, names))
    if "made_by" in names or (names & {"stance", "rile", "share"} and not has_text):
        return "results"
    if subject or not has_text:
        return subject
    if not _has_japanese(sample):
        return "manifestos"
    if any(isinstance(row.get("text"), Block) for row in sample):
        return None
    return "minutes" if "speaker" in names else "manifestos"


def _kind_of_source(source: Source, subject: Subject | None, host: Host) -> Kind:
    if source.is_pipe:
        source.spool()
    rows: list[Row] = []
    # A damaged file is reported by the real reading, once it is known which reader that is.
    with suppress(InputError):
        for _, row in islice(read_records(source, host), _RECORDS_SAMPLED):
            rows.append(row)
    kind = kind_of_rows(rows, subject) or _kind_by_speakers(source, rows, host)
    source.report_skipped()
    return kind


def _kind_by_speakers(source: Source, rows: Sequence[Row], host: Host) -> Kind:
    is_document = any(isinstance(row.get("text"), Block) for row in rows)
    contents = SittingReader(host).stream(source)
    with suppress(InputError):
        if any(any(Turns.unpacked(packed).speakers) for _, packed in contents.sittings):
            return "minutes"
    # Such as a saved search with no hits.
    is_saved_reply = contents.recognised and not is_document and source.head.strip()
    return "minutes" if is_saved_reply else "manifestos"


def _has_japanese(rows: Sequence[Row]) -> bool:
    texts = (
        value.text if isinstance(value, Block) else str(value)
        for row in rows
        for name, value in row.items()
        if is_text_name(name)
    )
    return any(east_asian_width(letter) == "W" for text in texts for letter in text[:200])


@contextmanager
def _silenced() -> Iterator[None]:
    """The real reading repeats whatever a first look would warn of."""

    def drop(record: logging.LogRecord) -> bool:
        return False

    log = logging.getLogger("pledgetool")
    log.addFilter(drop)
    try:
        yield
    finally:
        log.removeFilter(drop)

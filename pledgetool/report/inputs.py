"""Tells earlier results, votes tables, minutes and manifestos apart."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Literal, get_args
from unicodedata import east_asian_width

from pledgetool.assembly.minutes.sittings import SittingReader, Turns
from pledgetool.assembly.packs import load_pack
from pledgetool.assembly.tables.cells import column, meaning
from pledgetool.assembly.tables.votes import NoTable, read_published
from pledgetool.core.errors import InputError
from pledgetool.core.files.blocks import Block
from pledgetool.core.files.guard import forget_input
from pledgetool.core.files.pdf import pdf_pages
from pledgetool.core.files.sources import ReadOptions, Source
from pledgetool.core.host import Host
from pledgetool.core.reading import read_records
from pledgetool.core.rows import Row
from pledgetool.manifesto.scores.api import score
from pledgetool.manifesto.scores.saved import counts
from pledgetool.manifesto.text.fields import is_text_name, plain_name
from pledgetool.manifesto.text.origins import is_earlier_report

Subject = Literal["manifestos", "minutes"]
Kind = Literal["results", "votes", "manifestos", "minutes"]

_RECORDS_SAMPLED = 50
_WORDS_SAMPLED = 2000
_SHARE_OF_MARKS = 0.05
_SENTENCES_SAMPLED = 300
_SHARE_OF_PLEDGES = 0.15
# These mark results whose `made_by` was dropped.
_RESULT_FIELDS = {"basis", "old_text", "rile", "specificity_weight", "share_1"}


def sort_sources(
    sources: Sequence[Source], subject: Subject | None, host: Host
) -> dict[Kind, list[Source]]:
    """`subject` says what all the inputs are that are not results."""
    earlier = list(filter(is_earlier_report, sources))
    for source in earlier:
        forget_input(source.path)
    sources = [source for source in sources if source not in earlier]
    with silenced():
        kinds = {source: _kind_of_source(source, subject, host) for source in sources}
    minutes = [source for source, kind in kinds.items() if kind == "minutes"]
    folders = {folder for one in minutes if one.path for folder in one.path.resolve().parents}
    found: dict[Kind, list[Source]] = {kind: [] for kind in get_args(Kind)}
    for source, kind in kinds.items():
        # Minutes come with tables of contents, rosters and notes, which `stance` leaves out.
        is_beside = source.in_folder and source.path and source.path.resolve().parent in folders
        if is_beside and kind != "results":
            kind = "minutes"
        elif minutes and kind is None:
            kind = "manifestos" if _makes_pledges(source, host) else "minutes"
        found[kind or "manifestos"].append(source)
    return found


def _makes_pledges(source: Source, host: Host) -> bool:
    levels: list[int] = []
    with silenced(), suppress(InputError):
        scored = islice(score([source], read=source.options, host=host), _SENTENCES_SAMPLED)
        levels = [row["level"] or 1 for row in scored if counts(row)]
    return sum(level > 1 for level in levels) > _SHARE_OF_PLEDGES * len(levels)


def kind_of_rows(rows: Sequence[Row], subject: Subject | None, read: ReadOptions) -> Kind | None:
    """None where the fields and the language do not tell."""
    sample = rows[:_RECORDS_SAMPLED]
    names = {plain_name(name) for row in sample for name in row}
    has_text = any(map(is_text_name, names)) or plain_name(read.text_column or "text") in names
    if (
        "made_by" in names
        or names >= {"pledge_id", "stance"}
        or (names & _RESULT_FIELDS and not has_text)
    ):
        return "results"
    if "stance" in names and not has_text:
        return "votes"
    if subject or not has_text:
        return subject
    if not _has_japanese(sample):
        return "manifestos"
    return "minutes" if "speaker" in names else None


def _kind_of_source(source: Source, subject: Subject | None, host: Host) -> Kind | None:
    if source.is_pipe:
        source.spool()
    rows: list[Row] = []
    # A damaged file is reported by the real reading, once it is known which reader that is.
    with suppress(InputError):
        for row in islice(_first_look(source, host), _RECORDS_SAMPLED):
            rows.append(row)
    kind = kind_of_rows(rows, subject, source.options) or _kind_by_trying(source, rows, host)
    source.report_skipped()
    return kind


def _first_look(source: Source, host: Host) -> Iterator[Row]:
    if source.head.startswith(b"%PDF-"):
        # Its language shows without the slow work on its layout.
        return ({"text": Block(page)} for page in pdf_pages(source))
    return (row for _, row in read_records(source, host))


def _kind_by_trying(source: Source, rows: Sequence[Row], host: Host) -> Kind | None:
    # First, since a table's ○ at the start of a line can pass for a speaker's mark.
    if _is_document(rows) and _is_full_of_marks(rows) and _has_votes(source, host):
        return "votes"
    contents = SittingReader(host).stream(source)
    with suppress(InputError):
        if any(any(Turns.unpacked(packed).speakers) for _, packed in contents.sittings):
            return "minutes"
    if _is_document(rows) or not source.head.strip():
        return None
    if contents.recognised:  # Such as a saved search with no hits, of which `stance` will tell.
        return "minutes"
    if any(column(name, load_pack()) == "bill" for row in rows[:1] for name in row):
        return "votes"
    return "votes" if _has_votes(source, host) else None


def _has_votes(source: Source, host: Host) -> bool:
    try:
        read_published([source], host, load_pack())
    except InputError as error:
        # A table that cannot be read is still one, and the real reading says why.
        return not isinstance(error, NoTable) and source.head.startswith(b"%PDF-")
    return True


def _is_full_of_marks(rows: Sequence[Row]) -> bool:
    """Looking for a document's tables is slow, and a manifesto has no reason to go through it."""
    blocks = [row["text"].text for row in rows if isinstance(row.get("text"), Block)]
    words = " ".join(blocks).split()[:_WORDS_SAMPLED]
    kinds, pack = ("cell-stance", "cell-result"), load_pack()
    marks = sum(any(meaning(kind, word, pack) for kind in kinds) for word in words)
    return marks > _SHARE_OF_MARKS * len(words)


def _is_document(rows: Sequence[Row]) -> bool:
    return any(isinstance(row.get("text"), Block) for row in rows)


def _has_japanese(rows: Sequence[Row]) -> bool:
    texts = (
        value.text if isinstance(value, Block) else str(value)
        for row in rows
        for name, value in row.items()
        if is_text_name(name)
    )
    return any(east_asian_width(letter) == "W" for text in texts for letter in text[:200])


@contextmanager
def silenced() -> Iterator[None]:
    """For going over input whose warnings another pass gives."""

    def drop(record: logging.LogRecord) -> bool:
        return False

    log = logging.getLogger("pledgetool")
    log.addFilter(drop)
    try:
        yield
    finally:
        log.removeFilter(drop)

"""The API behind `pledges`."""

from __future__ import annotations

import logging
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pledgetool.core.errors import UsageError
from pledgetool.core.files.sources import Inputs, PathLike, ReadOptions
from pledgetool.core.host import Host
from pledgetool.core.results import Results
from pledgetool.core.rows import Row
from pledgetool.core.workers import Workers
from pledgetool.manifesto.pledges.repeats import once_each
from pledgetool.manifesto.pledges.standing import standing_pledges
from pledgetool.manifesto.pledges.statements import Reading
from pledgetool.manifesto.scores.subjects import SUBJECTS
from pledgetool.manifesto.scores.summary import LEVELS

log = logging.getLogger("pledgetool")


def pledges(
    inputs: Inputs,
    *,
    subjects: Sequence[str] | str = (),
    min_level: int = 1,
    search: str | None = None,
    model: PathLike | None = None,
    context: bool = True,
    read: ReadOptions = ReadOptions(),
    workers: Workers = Workers(),
    host: Host | None = None,
) -> Results:
    """A row for each testable pledge, with its amounts and deadline.

    Rows that have scores keep them, and a row that has a `pledge_id` is a pledge as it is.
    """
    subjects = (subjects,) if isinstance(subjects, str) else tuple(subjects)
    wanted = _Filter(subjects, min_level, _folded(search or "").split())
    reading = Reading(inputs, model, context, read, workers, host)

    def batches(skip: int) -> Iterator[list[Row]]:
        reported: set[str] = set()
        for manifestos in reading.batches(skip):
            rows: list[Row] = []
            for statements in manifestos:
                found = once_each(list(standing_pledges(statements, reported)), reading)
                if not found and not all(one.is_unreadable for one in statements):
                    log.warning("%s has no testable pledge", statements[0].row["doc_id"])
                rows += (one.row for one in found if wanted(one.row))
            yield rows

    scoring = reading.sentences.settings
    settings = (lambda: (scoring(), wanted)) if scoring else None
    return replace(reading.sentences, batches=batches, settings=settings, index=None)


@dataclass(frozen=True)
class _Filter:
    subjects: tuple[str, ...]
    min_level: int
    words: list[str]

    def __post_init__(self) -> None:
        if unknown := [one for one in self.subjects if one not in SUBJECTS]:
            raise UsageError(f"{unknown[0]!r} is not a subject. Use {', '.join(SUBJECTS)}")
        if self.min_level not in LEVELS:
            raise UsageError(f"the least level must be from 1 to 7, not {self.min_level!r}")

    def __call__(self, row: Row) -> bool:
        if self.subjects and row["subject"] not in self.subjects:
            return False
        if self.min_level > 1 and int(row.get("level") or 1) < self.min_level:
            return False
        quotes = [row["lead_in"], row["text"], *(one["text"] for one in row.get("places") or [])]
        text = _folded(" ".join(map(str, filter(None, quotes)))) if self.words else ""
        return all(word in text for word in self.words)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")

"""The published tables of a run, and the rows of those that no minutes go with."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from pledgetool.assembly.job import SessionJob
from pledgetool.assembly.messages import Message
from pledgetool.assembly.notices import some
from pledgetool.assembly.packs import Pack, pack_for
from pledgetool.assembly.published.alone import table_rows
from pledgetool.assembly.tables.cells import meaning
from pledgetool.assembly.tables.printed import PublishedVote
from pledgetool.core.rows import Row

log = logging.getLogger("pledgetool")


def name_assemblies(votes: Sequence[PublishedVote], given: str | None, pack: Pack) -> None:
    """The two houses of the Diet share their sessions, so only a file's name tells them apart."""
    for vote in votes:
        if given or not vote.assembly:
            named = f"{vote.session}/{Path(vote.file).name}"
            vote.assembly = given or meaning("table-house", named, pack)


def table_batches(
    sessions: Sequence[Sequence[PublishedVote]], job: SessionJob, *, beside_minutes: bool
) -> Iterator[list[Row]]:
    """A batch for each session."""
    votes = [vote for each in sessions for vote in each]
    marked = {vote.file for vote in votes if vote.marks}
    undated = [vote.file for vote in votes if not (vote.session or vote.date)]
    unmarked = [vote.file for vote in votes if vote.file not in marked]
    notices = [Message("table.undated", file=file) for file in dict.fromkeys(undated)]
    notices += [Message("table.no-voters", file=file) for file in dict.fromkeys(unmarked)]
    if beside_minutes and sessions:
        names = [each[0].session or each[0].date or each[0].file for each in sessions]
        notices.append(Message("table.no-minutes", sessions=some(names)))
    for notice in notices:
        log.warning("%s", notice.worded(job.options.lang))
    for session in sessions:
        pack = job.rules or pack_for(session[0].assembly)
        roster, stamp = job.roster and job.roster.under(pack), job.stamp(pack)
        rows = list(table_rows(session, roster, job.options, pack))
        for row in rows:
            row["made_by"] = stamp
        yield rows

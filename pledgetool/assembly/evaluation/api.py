"""`eval stance`: a run over minutes, or the prediction stages alone, against a votes table."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Literal

from pledgetool.assembly.api import stance
from pledgetool.assembly.evaluation.held_out import Experiment
from pledgetool.assembly.evaluation.matching import Cell, by_party, match
from pledgetool.assembly.evaluation.metrics import report, scores
from pledgetool.assembly.evaluation.tuning import tune
from pledgetool.assembly.history import History
from pledgetool.assembly.history.votes import is_by_member
from pledgetool.assembly.job import made_with
from pledgetool.assembly.notices import some
from pledgetool.assembly.packs import Pack, load_pack, pack_for
from pledgetool.assembly.records.inputs import VoteRecord
from pledgetool.assembly.tables.cells import table_sources
from pledgetool.assembly.tables.votes import read_votes
from pledgetool.core.errors import InputError, UsageError
from pledgetool.core.files.sources import Inputs, PathLike, ReadOptions
from pledgetool.core.host import Host
from pledgetool.core.results import Results, made_by
from pledgetool.core.rows import Row

log = logging.getLogger("pledgetool")

By = Literal["party", "member"]

#: The paper's Table 2. Each line adds its stages to those above it.
ABLATION = {
    "utterances": ("plenary_parse",),
    "+ committee utterances": ("committee_parse",),
    "+ bill names": ("bill_names",),
    "+ other clues (the paper's cascade)": (
        "unanimous_vote",
        "minority_report",
        "joint_submission",
        "party_propagation",
        "vote_result",
    ),
}


def evaluate_stance(
    inputs: Inputs,
    gold: PathLike,
    *,
    by: By | None = None,
    since: str | None = None,
    until: str | None = None,
    ablation: bool = False,
    read: ReadOptions = ReadOptions(),
    host: Host | None = None,
    **settings: Any,
) -> Results:
    """Run `stance` with `settings`, and compare its rows with the table `gold`.

    `since` and `until` are ISO dates that limit the cells compared. `by` follows the table.
    """
    host = host or Host()
    records, by, pack = _cells_of(gold, by, host, read, settings.get("rules"))
    records = _between(records, since, until, gold)
    settings |= {"by": by, "read": read, "host": host}
    run = stance(inputs, **settings)
    if ablation and (not run.sources or any(source.is_pipe for source in run.sources)):
        raise UsageError("--ablation reads the minutes several times: give files, not a pipe")
    if ablation and settings.get("stated_only"):
        raise UsageError("--ablation compares stages that --stated-only leaves out: choose one")
    cells = match(records, run, by, pack)
    _report_missed(cells)
    variants = list(_ablation(inputs, records, settings, pack)) if ablation else []
    stamp = next((cell.row["made_by"] for cell in cells if cell.row), made_by())
    rows = [row | {"made_by": stamp} for row in report(cells, variants)]
    return Results.of(rows, [*run.sources, *table_sources(gold)], host)


def evaluate_predictions(
    votes: PathLike,
    *,
    hide: Sequence[str] = (),
    one_at_a_time: bool = False,
    by: By | None = None,
    guess: bool = False,
    rules: PathLike | Pack | None = None,
    read: ReadOptions = ReadOptions(),
    host: Host | None = None,
) -> Results:
    """Leave out each session of a table in turn, and predict some voters' stances in it.

    `hide` has names, or patterns with `*`. Their stances are hidden together unless
    `one_at_a_time`. With no names, everyone is hidden, one at a time.
    """
    host = host or Host()
    records, by, pack = _cells_of(votes, by, host, read, rules)
    experiment = Experiment(_sessions(records, votes, pack), records, by, pack, host.stages())
    hidden = experiment.hidden(hide or ["*"], one_at_a_time or not hide)
    paper = experiment.cells(hidden, guess=guess, with_precedent=False)
    variant = {"section": "overall", "name": "the paper's rules", **scores(paper)}
    rows = report(experiment.cells(hidden, guess=guess, with_precedent=True), [variant])
    return Results.of([row | _stamp(pack) for row in rows], table_sources(votes), host)


def tune_bill_names(
    votes: PathLike,
    *,
    by: By | None = None,
    rules: PathLike | Pack | None = None,
    read: ReadOptions = ReadOptions(),
    host: Host | None = None,
) -> Results:
    """Choose the thresholds of the stage `bill_names` by leaving out each session in turn."""
    records, by, pack = _cells_of(votes, by, host, read, rules)
    if not any(record.title for record in records):
        raise InputError(f"{votes}: has no titles to learn from")
    rows = tune(_sessions(records, votes, pack), by, pack)
    return Results.of([row | _stamp(pack) for row in rows], table_sources(votes), host)


def _cells_of(
    table: PathLike,
    by: By | None,
    host: Host | None,
    read: ReadOptions,
    rules: PathLike | Pack | None,
) -> tuple[list[VoteRecord], By, Pack]:
    # The format that the user names is that of the minutes.
    records = read_votes(table, host, replace(read, input_format=None), rules)
    by = by or ("member" if is_by_member(records) else "party")
    records = by_party(records) if by == "party" else [each for each in records if each.member]
    if not records:
        raise InputError(f"{table}: gives no {by}'s stance. Leave out --by")
    return records, by, load_pack(rules) if rules else pack_for(records[0].assembly)


def _between(
    records: list[VoteRecord], since: str | None, until: str | None, table: PathLike
) -> list[VoteRecord]:
    if not (since or until):
        return records
    if not all(record.date for record in records):
        raise InputError(f"{table}: --since and --until need a date in every row")
    kept = [r for r in records if r.date and (since or r.date) <= r.date <= (until or r.date)]
    if not kept:
        raise InputError(f"{table}: has no vote between those dates")
    return kept


def _sessions(records: Sequence[VoteRecord], table: PathLike, pack: Pack) -> History:
    history = History(records, pack)
    if len(history.sessions()) < 2:
        raise InputError(f"{table}: leaving a session out needs the votes of two or more")
    return history


def _stamp(pack: Pack) -> Row:
    return {"made_by": made_with(pack)}


def _report_missed(cells: Sequence[Cell]) -> None:
    sessions = dict.fromkeys(cell.gold.session or cell.gold.date or "" for cell in cells)
    found = {cell.gold.session or cell.gold.date for cell in cells if cell.row}
    if lacking := [session for session in sessions if session not in found]:
        log.warning(
            "No row matches any cell of %s, so all count as missed. "
            "To compare only some sessions, use --since and --until",
            some(lacking),
        )


def _ablation(
    inputs: Inputs, gold: Sequence[VoteRecord], settings: Row, pack: Pack
) -> Iterator[Row]:
    """As in the paper, every cell is answered: one that no stage decides is `for`."""
    stages: list[str] = []
    lines: dict[str, Sequence[str] | None] = {}
    for name, added in ABLATION.items():
        lines[name] = stages = [*stages, *added]
    lines["+ the stages beyond the paper"] = None
    for name, subset in lines.items():
        varied: Row = {**settings, "stages": subset, "guess": True}
        with _quiet():
            cells = match(gold, stance(inputs, **varied), settings["by"], pack)
        filled = [
            cell._replace(row={"stance": "for"}) if cell.answer == "unknown" else cell
            for cell in cells
        ]
        yield {"section": "ablation", "name": name, **scores(filled)}


@contextmanager
def _quiet() -> Iterator[None]:
    """The first run has given the notices about these minutes."""
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        yield
    finally:
        log.setLevel(level)

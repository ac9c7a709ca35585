"""Test a stage or a text processor with cases written as data.

    @pytest.mark.parametrize("case", read_cases("cases.toml"), ids=str)
    def test_stage(case):
        check_stage(my_stage, case)

Each case runs through the real readers, parser and cascade.
"""

from __future__ import annotations

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pledgetool.assembly.api import stance
from pledgetool.assembly.cascade.order import Stage
from pledgetool.assembly.records.inputs import Roster, RosterEntry
from pledgetool.core.files.sources import PathLike
from pledgetool.core.hooks import TextProcessor
from pledgetool.core.host import Host, Registered
from pledgetool.core.rows import Row
from pledgetool.core.workers import Workers
from pledgetool.manifesto.scores.api import process


@dataclass(frozen=True)
class Case:
    name: str
    text: str | Sequence[str]
    """For a stage, the minutes as printed, or several files' worth. For a processor, prose."""
    expect: Sequence[Row]
    """Some fields of each row, in any order. An empty list says that there must be no row."""
    members: Mapping[str, str] = field(default_factory=dict)
    """A roster: each member's party."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """Keywords for `pledgetool.stance` or `pledgetool.process`."""

    def __str__(self) -> str:
        return self.name


def read_cases(path: PathLike) -> list[Case]:
    """The `[[case]]` tables of a TOML file."""
    cases = tomllib.loads(Path(path).read_text(encoding="utf-8-sig"))["case"]
    return [Case(**case) for case in cases]


def check_stage(stage: Stage, case: Case) -> None:
    """Assert that the rows which `stage` decides are the expected ones, and no others.

    It runs among the installed stages. Its predictions are kept, however unsure.
    """
    __tracebackhide__ = True
    options: dict[str, Any] = {"guess": not case.options.get("stated_only"), **case.options}
    if case.members:
        options["members"] = Roster(RosterEntry(*entry) for entry in case.members.items())
    with TemporaryDirectory() as folder:
        host = _HostWith("stages", stage)
        rows = list(stance(_saved(case, folder), workers=Workers(jobs=1), host=host, **options))
    _compare([row for row in rows if row["stage"] == stage.name], case)


def check_processor(processor: TextProcessor, case: Case) -> None:
    """Assert that the text's sentences get the expected fields: one row for each."""
    __tracebackhide__ = True
    with TemporaryDirectory() as folder:
        host = _HostWith("processors", processor)
        rows = list(process(_saved(case, folder), [processor.name], host=host, **case.options))
    _compare(rows, case)


def _saved(case: Case, folder: str) -> str:
    for number, text in enumerate([case.text] if isinstance(case.text, str) else case.text, 1):
        Path(folder, f"case-{number}.txt").write_text(text, encoding="utf-8")
    return folder


def _compare(rows: Sequence[Row], case: Case) -> None:
    __tracebackhide__ = True
    left, problems = list(rows), []
    # The most particular first, so that a looser one does not take its row.
    for wanted in sorted(case.expect, key=len, reverse=True):
        fitting = (row for row in left if all(k in row and row[k] == wanted[k] for k in wanted))
        if found := next(fitting, None):
            left.remove(found)
        else:
            problems.append(f"missing:    {dict(wanted)}")
    shown = [name for wanted in case.expect for name in wanted]
    shown = shown or ["text", "bill", "party", "member", "stance"]
    problems += [f"unexpected: { {k: row[k] for k in shown if k in row} }" for row in left]
    if problems:
        raise AssertionError("\n".join([f"case {case.name!r}", *problems]))


class _HostWith(Host):
    """The installed plugins, and the object under test in place of any with its name."""

    def __init__(self, kind: str, item: Stage | TextProcessor) -> None:
        super().__init__()
        self._under_test = {kind: {item.name: Registered(item, "under test")}}

    def registered(self, kind: str) -> dict[str, Registered]:
        return {**super().registered(kind), **self._under_test.get(kind, {})}

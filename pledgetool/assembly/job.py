"""Decides sessions, in this process or in a worker."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pledgetool.assembly.cascade import Decided, Options, decide
from pledgetool.assembly.checks import checked_facts
from pledgetool.assembly.history import History
from pledgetool.assembly.messages import DEFAULT_LANGUAGE
from pledgetool.assembly.messages.fields import STAMP
from pledgetool.assembly.minutes.index import Index
from pledgetool.assembly.minutes.versions import PackedSession
from pledgetool.assembly.packs import Pack, pack_for
from pledgetool.assembly.parsing.facts import Facts
from pledgetool.assembly.records.inputs import Roster, Session, VoteRecord
from pledgetool.core.errors import RuleError
from pledgetool.core.host import Host
from pledgetool.core.results import made_by
from pledgetool.core.rows import Row

_DIGEST_SHOWN = 8


def made_with(pack: Pack) -> str:
    """The `made_by` of rows that a pack decided."""
    return made_by(f"rules/{pack.name}-{pack.digest[:_DIGEST_SHOWN]}")


class Task(NamedTuple):
    session: PackedSession
    digest: str
    """Of the rule pack, which a cluster's worker must have too."""


class Done(NamedTuple):
    session: str
    files: list[str]
    rows: list[Row]
    notices: list[str]


@dataclass(frozen=True)
class SessionJob:
    """All that a session's rows depend on, but for its text."""

    host: Host
    rules: Pack | None
    options: Options
    roster: Roster | None
    past_votes: Sequence[VoteRecord]
    learn_from_later: bool
    _histories: dict[str, History] = field(default_factory=dict, init=False, repr=False)

    def tasks(self, sessions: Iterable[PackedSession]) -> Iterator[Task]:
        return (Task(each, self._pack_for(each).digest) for each in sessions)

    def sessions(self, index: Index, skip: int) -> Iterable[PackedSession]:
        return index.sessions(skip)

    def __call__(self, task: Task) -> Done:
        packed, pack = task.session, self._pack_for(task.session)
        if pack.digest != task.digest:
            raise RuleError(f"a worker has another version of the rule pack {pack.name}")
        rows, notices = self.answer(packed, pack)
        stamp = self.stamp(pack)
        for row in rows:
            row["assembly"] = packed.assembly or None
            row["made_by"] = stamp
        return Done(packed.label, [sitting.file for sitting, _ in packed.sittings], rows, notices)

    def stamp(self, pack: Pack) -> str:
        lang = self.options.lang
        return made_with(pack) + f" {STAMP}{lang}" * (lang != DEFAULT_LANGUAGE)

    def answer(self, packed: PackedSession, pack: Pack) -> Decided:
        session = packed.load(pack)
        return self.decide(checked_facts(session, pack, self.roster), session, pack, self.options)

    def decide(self, facts: Facts, session: Session, pack: Pack, options: Options) -> Decided:
        if pack.digest not in self._histories:
            self._histories[pack.digest] = History(self.past_votes, pack)
        history = self._histories[pack.digest]
        known = history.without(session) if self.learn_from_later else history.before(session)
        return decide(facts, pack, self.host.stages(), history=known, options=options)

    def _pack_for(self, session: PackedSession) -> Pack:
        return self.rules or pack_for(session.assembly)

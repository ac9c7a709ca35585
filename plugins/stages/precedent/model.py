"""Who follows whom: the chance that a voter takes the losing side, learned from past votes.

A voter's dissent is regressed on the result and on the dissent of those whose side is known in
the vote at hand. So each set of known voters has its own fit, and nobody's side is imputed.
What that fit gets wrong on bills with like titles then corrects its answer.
"""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date as Date
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pledgetool.plugin import logistic
from pledgetool.stages import History, Outcomes, Pack, Record, Voter, plain_title, voter_key

from .estimates import Estimate, Situation
from .likeness import TitleIndex
from .regression import Fit, Floats, fit

#: Features that name nobody: a constant, the result, any dissent, and how much.
_GENERAL = 4


class _Learned(NamedTuple):
    fit: Fit
    blocs: list[list[int]]  # known voters who have always dissented together, as columns
    presence: Floats  # how much each voter's record weighs
    surprise: Floats  # vote x voter: the weighted residuals
    room: Floats  # vote x voter: the variance that those were expected to have


class Precedents:
    """The model of a history's parties, or of its members."""

    def __init__(self, history: History, kind: str, pack: Pack) -> None:
        self._pack = pack
        self._settings = pack.setting("habits.precedent")
        votes = [vote for vote in history.votes if any(v.kind == kind for v in vote.opposed)]
        voters = dict.fromkeys(v for vote in votes for v in vote.opposed if v.kind == kind)
        self._columns = {voter: column for column, voter in enumerate(voters)}
        self._voted, self._dissent = np.zeros((2, len(votes), len(voters)))
        outcomes = Outcomes(history)
        for row, vote in enumerate(votes):
            sides = {self._columns[v]: d for v, d in outcomes.dissents(vote) if v.kind == kind}
            self._voted[row, list(sides)] = 1
            self._dissent[row, list(sides)] = list(sides.values())
        self._divided = self._dissent.any(axis=1)
        self._rejected = np.array([outcomes.was_rejected(vote) for vote in votes], float)
        self._questions = np.array([vote.question for vote in votes])
        self._days = np.array([_day(vote.date) for vote in votes])
        self._titles = TitleIndex([plain_title(vote.title or "", pack) for vote in votes])
        self._learned: dict[tuple[object, ...], _Learned] = {}

    def knows(self, voter: Voter) -> bool:
        return voter_key(voter, self._pack) in self._columns

    def estimates(self, situation: Situation, voters: Sequence[Voter]) -> dict[Voter, Estimate]:
        """For voters whose side is not known. None are given without a divided vote to go by."""
        known = {
            self._columns[key]: dissented
            for voter, dissented in situation.dissented.items()
            if (key := voter_key(voter, self._pack)) in self._columns
        }
        dissenters = sum(situation.dissented.values())
        # A dissent that nobody known accounts for must be someone else's.
        unexplained = situation.divided and not dissenters
        if (situation.divided or dissenters) and not self._divided.any():
            return {}
        case = (tuple(sorted(known)), unexplained, situation.date)
        if case not in self._learned:
            self._learned[case] = self._learn(*case)
        learned = self._learned[case]
        blocs = [np.mean([known[column] for column in bloc]) for bloc in learned.blocs]
        (features,) = _features([situation.rejected], [dissenters], np.array([blocs]))
        chances = logistic(self._log_odds(learned, features, situation.titles))
        # A newcomer, in the last place, is like the others whose side is not known.
        chances = np.append(
            chances, (chances @ learned.presence + 0.5) / (learned.presence.sum() + 1)
        )
        relevant = (self._rejected == situation.rejected) & (self._questions == situation.question)
        relevant &= self._divided | (not situation.divided)
        like = relevant & (self._dissent[:, list(known)] == list(known.values())).all(axis=1)
        dissents, votes = self._counts(relevant)
        # Neither side is surer than the times that the voter took it allow (Laplace's rule),
        # nor need it be less sure than a guess with no record at all.
        unrecorded = situation.usual if situation.divided else min(situation.usual, chances[-1])
        least = np.minimum(1 / (votes - dissents + 2), unrecorded)
        most = 1 - np.minimum(1 / (dissents + 2), situation.usual)
        chances = np.clip(chances, least, most)
        dissented, voted = self._counts(like)
        columns = {voter: self._columns.get(voter_key(voter, self._pack), -1) for voter in voters}
        return {
            voter: Estimate(float(chances[at]), Record(int(dissented[at]), int(voted[at])))
            for voter, at in columns.items()
        }

    def _counts(self, votes: NDArray[np.bool]) -> Floats:
        """Each voter's dissents and votes among these, and lastly a newcomer's none."""
        return np.pad([votes @ self._dissent, votes @ self._voted], [(0, 0), (0, 1)])

    def _learn(self, known: Sequence[int], unexplained: bool, date: str | None) -> _Learned:
        settings = self._settings
        blocs = self._blocs(known)
        leaders = self._dissent[:, [bloc[0] for bloc in blocs]]
        features = _features(self._rejected, self._dissent[:, known].sum(axis=1), leaders)
        years = np.nan_to_num(np.abs(self._days - _day(date))) / 365
        recency = 0.5 ** ((years - years.min()) / settings["half_life_years"])
        weights = self._voted * (recency * (self._divided | (not unexplained)))[:, None]
        weights[:, known] = 0
        shared_spread, own_spread = (
            np.repeat([spread["general"], spread["leader"]], [_GENERAL, len(blocs)])
            for spread in (settings["shared_spread"], settings["own_spread"])
        )
        found = fit(features, self._dissent, weights, shared_spread, own_spread)
        surprise = weights * (self._dissent - found.fitted)
        room = weights * found.fitted * (1 - found.fitted)
        return _Learned(found, blocs, weights.sum(axis=0), surprise, room)

    def _blocs(self, known: Sequence[int]) -> list[list[int]]:
        """The known voters who ever dissented, grouped by their record, keenest first."""
        blocs: dict[bytes, list[int]] = {}
        counts = self._dissent.sum(axis=0)
        for column in sorted(known, key=lambda column: -counts[column]):
            if counts[column]:
                blocs.setdefault(self._dissent[:, column].tobytes(), []).append(column)
        return list(blocs.values())[: self._settings["most_leaders"]]

    def _log_odds(self, learned: _Learned, features: Floats, titles: Sequence[str]) -> Floats:
        """For each voter of the history."""
        found, settings = learned.fit, self._settings
        plain = [plain_title(title, self._pack) for title in titles or [""]]
        likeness = np.max([self._titles.likeness(title) for title in plain], axis=0)
        surprise, room = likeness @ learned.surprise, likeness @ learned.room
        # One Newton step for an effect of this title on everyone, then on each voter.
        on_all = surprise.sum() / (room.sum() + settings["shared_spread"]["title"] ** -2)
        on_each = (surprise - room * on_all) / (room + settings["own_spread"]["title"] ** -2)
        own: Floats = found.own @ features + on_each
        return own + float(features @ found.shared + on_all)


def _features(
    rejected: Sequence[float] | Floats, dissenters: Sequence[int] | Floats, leaders: Floats
) -> Floats:
    count = np.asarray(dissenters)
    general = [np.ones(len(count)), rejected, count > 0, np.log2(np.maximum(count, 1))]
    return np.column_stack([*general, leaders]).astype(float)


def _day(date: str | None) -> float:
    return Date.fromisoformat(date).toordinal() if date else np.nan

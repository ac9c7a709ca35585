"""The truth of each predicate, from the manifestos."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise, product

import numpy as np

from pledgetool.core.odds import logistic
from pledgetool.manifesto.codes import THEMES
from pledgetool.manifesto.positions.coalitions import Seat, past_coalitions
from pledgetool.manifesto.positions.indices import RILE, log_ratio, logit_rile, rile, signs
from pledgetool.manifesto.positions.leanings import Leanings
from pledgetool.manifesto.positions.manifestos import Manifesto
from pledgetool.manifesto.positions.psl.grounding import Atoms
from pledgetool.manifesto.positions.psl.program import DIMENSIONS, Program
from pledgetool.manifesto.positions.psl.solver import CENTRE
from pledgetool.manifesto.positions.totals import ThemeTotals

FAINTEST_LEAN = 0.1
"""A manifesto whose sentences lean less than this in all says nothing on the dimension."""


class Evidence(Atoms):
    """The facts, and the measures that come with them."""

    def __init__(
        self,
        manifestos: Sequence[Manifesto],
        program: Program,
        leanings: Leanings,
        cabinets: Sequence[Seat] | None = None,
        draws: int = 0,
    ) -> None:
        super().__init__(len(manifestos), draws)
        self.manifestos, self.program, self.leanings = manifestos, program, leanings
        self.versions = f"ideology/{program.version}", f"leanings/{leanings.version}"
        self.parts: dict[int, np.ndarray] = {}
        """What each theme adds to an observation's distance from the centre."""
        self.shares: list[np.ndarray] = []
        self.rile: list[np.ndarray] = []
        self.logit_rile: list[np.ndarray] = []
        self._used = {a.predicate for rule in program.rules for a in (*rule.body, rule.head)}
        for code in THEMES:
            self.add("Policy", (code,))
        for side, codes in program.sides.items():
            for code in codes:
                self.add("IdeologyMap", (code, side))
        elections: dict[object, dict[int, np.ndarray]] = defaultdict(dict)
        for number, manifesto in enumerate(manifestos):
            tally = ThemeTotals(manifesto, draws)
            self._add_content(number, tally)
            if manifesto.party_names:
                self.add("Party", (number, manifesto.party_names[0]))
            if manifesto.election:
                self.add("Election", (number, manifesto.election))
                if not np.isnan(manifesto.specificity).all():
                    elections[manifesto.election][number] = tally.specificity
        for rivals in elections.values():
            self._add_relative_specificity(rivals)
        self._add_previous_manifestos()
        if cabinets is not None:
            for pair, count in past_coalitions(cabinets, manifestos).items():
                self.add("Coalition", pair, logistic(np.array(count)))

    def _add_content(self, number: int, tally: ThemeTotals) -> None:
        self.add("Manifesto", (number,))
        self.shares.append(tally.shares[0].copy())
        self.rile.append(rile(tally.shares))
        self.logit_rile.append(logit_rile(tally.counts))
        self._add_by_theme("Share", number, tally.shares)
        self._add_by_theme("Specw", number, (tally.specificity - 1) / 6)
        self._add_balance("Rile", (number, "overall"), tally.counts * RILE)
        for column, dimension in enumerate(DIMENSIONS):
            sides = signs(self.program.side_signs(dimension))
            self._add_balance("Rile", (number, dimension), tally.counts * sides)
            self._add_balance(
                "ThemeLeaning",
                (number, dimension),
                tally.counts * self.leanings.themes[:, column],
                self.leanings.centre[column],
                self.leanings.slope[column],
            )

    def _add_by_theme(self, predicate: str, number: int, truths: np.ndarray) -> None:
        if predicate not in self._used:
            return
        for column, code in enumerate(THEMES):
            if not np.isnan(truths[0, column]):
                observation = self.add(predicate, (number, code), truths[:, column])
                self.parts[observation] = np.zeros(len(THEMES), np.float32)
                self.parts[observation][column] = truths[0, column] - CENTRE

    def _add_balance(
        self,
        predicate: str,
        arguments: tuple[int, str],
        leans: np.ndarray,
        centre: float = 0,
        slope: float = 1,
    ) -> None:
        """How far the themes that lean right outweigh those that lean left."""
        if abs(leans[0]).sum() < FAINTEST_LEAN:
            return
        right = np.maximum(leans, 0) * np.exp(-centre / 2)
        left = np.maximum(-leans, 0) * np.exp(centre / 2)
        truth = logistic(slope * log_ratio(right.sum(axis=1), left.sum(axis=1)))
        net = right[0] - left[0]
        if abs(net.sum()) > 1e-6:
            per_sentence = (truth[0] - CENTRE) / net.sum()
        else:
            per_sentence = slope / (4 * left[0].sum() + 2)  # The limit at the centre.
        self.parts[self.add(predicate, arguments, truth)] = net * per_sentence

    def _add_relative_specificity(self, rivals: dict[int, np.ndarray]) -> None:
        # Alone in its election, a manifesto would be the most specific on every theme.
        if len(rivals) > 1:
            highest = np.fmax.reduce(list(rivals.values()))
            for number, weights in rivals.items():
                self._add_by_theme("SpecScale", number, weights / highest)

    def _add_previous_manifestos(self) -> None:
        parties: dict[object, dict[tuple[str, int, int], list[int]]] = defaultdict(dict)
        for number, one in enumerate(self.manifestos):
            if one.election and one.party_names:
                parties[one.nation, one.party_names[0]].setdefault(one.election, []).append(number)
        for elections in parties.values():
            for earlier, later in pairwise(sorted(elections)):
                for pair in product(elections[later], elections[earlier]):
                    self.add("PreviousManifesto", pair)

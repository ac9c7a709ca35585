"""The paper's habits by bill name: the words in titles that a voter always backs, or opposes."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import Literal, NamedTuple

from pledgetool.assembly.history.outcomes import Record
from pledgetool.assembly.history.titles import is_budget, ngrams, plain_title
from pledgetool.assembly.history.votes import History, voter_key
from pledgetool.assembly.parsing.facts import Side, Voter

Family = Literal["ngram", "budget"]


class Clue(NamedTuple):
    """How often a voter took one side on the past bills that share some words with a title."""

    title: str
    family: Family
    words: str
    stance: Side
    record: Record

    def holds(self, thresholds: Mapping[str, float]) -> bool:
        times, of = self.record
        if self.stance == "for":
            return times == of >= thresholds["min_for"]
        return times >= thresholds["min_against"] and times / of >= thresholds["against_share"]


class NameHabits:
    """Counts over a history. Sets of votes are the bits of an integer, which count quickly."""

    def __init__(self, history: History) -> None:
        self._pack = history.pack
        self._settings = self._pack.setting("habits.names")
        self._with_words: dict[tuple[Family, str], int] = defaultdict(int)
        self._on_side: dict[tuple[Voter, bool], int] = defaultdict(int)
        self._like: dict[str, tuple[Family, dict[int, str]]] = {}
        by_title: dict[str, int] = defaultdict(int)
        for row, vote in enumerate(history.votes):
            if vote.title and vote.question == "bill":
                by_title[vote.title] |= 1 << row
                for side in vote.opposed.items():
                    self._on_side[side] |= 1 << row
        for title, votes in by_title.items():
            family, features = self._features(title)
            for words in features:
                self._with_words[family, words] |= votes

    def verdict(self, titles: Iterable[str], voters: Iterable[Voter]) -> Clue | None:
        """A clue for the side that most titles and voters point to. `for` wins a tie."""
        cases = product(titles, voters)
        found = [clue for case in cases if (clue := self._best(self.clues(*case)))]
        sides = Counter(clue.stance for clue in found)
        return max(found, key=lambda each: (sides[each.stance], each.stance == "for"), default=None)

    def clues(self, title: str, voter: Voter) -> Iterator[Clue]:
        family, like = self._bills_like(title)
        key = voter_key(voter, self._pack)
        backed, opposed = self._on_side[key, False], self._on_side[key, True]
        for votes, words in like.items():
            ayes, noes = (votes & backed).bit_count(), (votes & opposed).bit_count()
            if noes:
                yield Clue(title, family, words, "against", Record(noes, ayes + noes))
            elif ayes:
                yield Clue(title, family, words, "for", Record(ayes, ayes))

    def family(self, title: str) -> Family:
        return self._bills_like(title)[0]

    def _best(self, clues: Iterable[Clue]) -> Clue | None:
        """The longest clue that passes the thresholds. Where clues point both ways, `for` wins."""
        return max(
            (clue for clue in clues if clue.holds(self._settings[clue.family])),
            key=lambda clue: (clue.stance == "for", len(clue.words)),
            default=None,
        )

    def _bills_like(self, title: str) -> tuple[Family, dict[int, str]]:
        """Each set of past bills that shares words with the title, and its longest such words."""
        if title not in self._like:
            family, features = self._features(title)
            in_order = sorted(features, key=lambda words: (len(words), words))
            self._like[title] = family, {self._with_words[family, w]: w for w in in_order}
        return self._like[title]

    def _features(self, title: str) -> tuple[Family, Iterable[str]]:
        plain = plain_title(title, self._pack)
        if is_budget(plain, self._pack):
            return "budget", [plain]
        return "ngram", ngrams(plain, self._pack)

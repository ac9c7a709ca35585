"""What one model folder makes of sentences."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pledgetool.core.hooks import Sentence
from pledgetool.inference.folder import ModelFolder
from pledgetool.inference.neighbours import NO_NEIGHBOUR, neighbour_table, places_in_stream
from pledgetool.inference.network import ExportedNetwork, Floats
from pledgetool.inference.words import MAX_TOKENS, with_lead_in

#: The output that is a sentence's vector for matching. A model without it gives its encoder's.
MEANING = "meaning"
_STRETCH_WORDS = 48


@dataclass(frozen=True)
class Judgement:
    """One folder's outputs for the sentences that are in its languages."""

    judge: "Judge"
    #: Which of the sentences those are. The rest have a row for each of them.
    rows: list[int]
    outputs: Mapping[str, Floats]
    sums: Floats
    sizes: Floats
    neighbours: NDArray[np.int64]

    @property
    def folder(self) -> ModelFolder:
        return self.judge.folder

    @cached_property
    def meanings(self) -> Floats:
        """Vectors of length 1, whose products say how alike two sentences' meanings are."""
        vectors = self.outputs.get(MEANING, self.sums)
        units: Floats = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        return units

    def without_each(
        self, row: int, sentence: Sentence, words: Sequence[tuple[int, int]]
    ) -> dict[str, Floats]:
        """The outputs that a judged sentence would get without each span of its text in turn."""
        # In long text only a stretch around the word is read again, so it costs no more a word.
        step = len(words) if self.sizes[row] <= MAX_TOKENS else _STRETCH_WORDS
        texts: list[str] = []
        homes, shortened = [], []
        for first in range(0, len(words), step):
            stretch = words[first : first + step]
            start = stretch[0][0] if first else 0
            stop = stretch[-1][1] if first + step < len(words) else None
            lead_in = sentence.lead_in if self.folder.lead_ins and not first else None
            for cut, resume in stretch:
                rest = sentence.text[start:cut] + sentence.text[resume:stop]
                shortened.append(with_lead_in(rest, lead_in))
                homes.append(len(texts))
            texts.append(with_lead_in(sentence.text[start:stop], lead_in))
        sums, sizes = self.judge.network.encode(texts + shortened)
        changed = (self.sums[row] - sums[homes] + sums[len(texts) :]) / (
            self.sizes[row] - sizes[homes] + sizes[len(texts) :]
        )
        around = self.neighbours[row]
        moved = np.where(around == NO_NEIGHBOUR, NO_NEIGHBOUR, len(words) + np.arange(len(around)))
        vectors = np.concatenate([changed, self.sums[around] / self.sizes[around]])
        outputs = self.judge.outputs(vectors, np.tile(moved, (len(vectors), 1)))
        return {name: output[: len(words)] for name, output in outputs.items()}


class Judge:
    """Runs one folder, which is loaded when its first sentence comes."""

    def __init__(self, folder: ModelFolder, threads: int = 1) -> None:
        self.folder, self._threads = folder, threads
        self._network: ExportedNetwork | None = None
        self._loading = threading.Lock()
        self._latest = threading.local()

    @property
    def network(self) -> ExportedNetwork:
        with self._loading:
            self._network = self._network or self._load()
            return self._network

    def judge(self, sentences: Sequence[Sentence], rows: list[int]) -> Judgement:
        """Judge those `rows` of the sentences. The others are nobody's context."""
        places = places_in_stream(sentences)
        texts = [
            with_lead_in(one.text, one.lead_in) if self.folder.lead_ins else one.text
            for one in map(sentences.__getitem__, rows)
        ]
        # The processors of a run ask about the same sentences in turn, and so share one pass.
        question = texts, places[rows].tobytes()
        if getattr(self._latest, "question", None) != question:
            sums, sizes = self.network.encode(texts)
            neighbours = neighbour_table(places[rows])
            self._latest.answer = self.outputs(sums / sizes, neighbours), sums, sizes, neighbours
            self._latest.question = question
        return Judgement(self, rows, *self._latest.answer)

    def outputs(self, vectors: Floats, neighbours: NDArray[np.int64]) -> dict[str, Floats]:
        """The head's outputs, by name."""
        return dict(zip(self.folder.outputs, self.network.head(vectors, neighbours), strict=True))

    def _load(self) -> ExportedNetwork:
        parts = self.folder.read_parts()
        try:
            network = ExportedNetwork(parts, self._threads)
        except Exception as error:  # Both libraries raise plain exceptions.
            raise self.folder.damaged(f"it cannot be loaded ({str(error)[:200]})") from error
        if len(network.sizes) != len(self.folder.outputs):
            raise self.folder.damaged("its settings do not fit its head")
        return network

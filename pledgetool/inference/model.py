"""Runs an exported encoder and head over sentences."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from pledgetool.core.hooks import Sentence
from pledgetool.inference.english import are_english, has_words
from pledgetool.inference.folder import ENCODER, HEAD, TOKENIZER, ModelFolder, damaged, read_folder
from pledgetool.inference.neighbours import NO_NEIGHBOUR, REACH, neighbour_table
from pledgetool.inference.words import MAX_TOKENS, Reading, Vocabulary, with_lead_in

Floats = NDArray[np.float32]

#: How many neighbours on each side can change a sentence's result: those that the head reads,
#: and those that settle whether they are English.
CONTEXT = 2 * REACH
EMPTY, NOT_ENGLISH = "empty", "not English"
# A batch this small keeps its activations in the processor's cache.
_BATCH_TOKENS = 512
_PIECE_TOKENS = MAX_TOKENS - 2


@dataclass(frozen=True)
class Judgement:
    """What a model made of some sentences."""

    #: For each sentence, why it could not be judged, or None.
    reasons: list[str | None]
    #: The rest have a row for each sentence that was judged.
    logits: Floats
    readings: list[Reading]
    vectors: Floats
    neighbours: NDArray[np.int64]


class Model:
    """Encodes each sentence once, and lets a small head mix in its neighbours.

    Activations have fixed scales and a batch has no padding, so no sentence affects another's
    vector. It may be called from several threads.
    """

    task: ClassVar[str]

    def __init__(self, folder: ModelFolder, threads: int = 1) -> None:
        options = onnxruntime.SessionOptions()
        # A batch to each thread scales better than a part of each matrix to each.
        options.intra_op_num_threads = 1
        # The graphs are written fused, so there is nothing to gain from a slower start.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False
        options.log_severity_level = 4
        try:
            self._vocabulary = Vocabulary(folder.parts[TOKENIZER].decode())
            self._encoder, self._head = (
                onnxruntime.InferenceSession(folder.parts[name], options, ["CPUExecutionProvider"])
                for name in (ENCODER, HEAD)
            )
        except Exception as error:  # Both libraries raise plain exceptions.
            raise damaged(folder.path, f"it cannot be loaded ({str(error)[:200]})") from error
        self._width: int = self._head.get_inputs()[0].shape[1]
        self.classes: int = self._head.get_outputs()[0].shape[1]
        self._map = ThreadPoolExecutor(threads).map if threads > 1 else map
        self.version = folder.version

    @classmethod
    def load(cls, path: Path | None = None, threads: int = 1) -> Self:
        """The model in a folder, or the one that ships with pledgetool."""
        folder = read_folder(path, cls.task)
        model = cls(folder, threads)
        try:
            model.configure(folder.settings)
        except (KeyError, TypeError, ValueError) as error:
            raise damaged(folder.path, "its settings cannot be understood") from error
        return model

    def configure(self, settings: Mapping[str, Any]) -> None:
        """Take in the settings that turn logits into results."""

    def judge(self, sentences: Sequence[Sentence], *, lead_ins: bool) -> Judgement:
        """Judge the sentences that can be judged. The others are nobody's context."""
        places = np.cumsum([1 if one.follows else REACH + 1 for one in sentences], dtype=np.int64)
        readings = self._vocabulary.read([sentence.text for sentence in sentences])
        english = are_english(np.array([one.evidence for one in readings]), neighbour_table(places))
        reasons = [
            EMPTY if not has_words(sentence.text) else None if is_english else NOT_ENGLISH
            for sentence, is_english in zip(sentences, english.tolist(), strict=True)
        ]
        rows = [row for row, reason in enumerate(reasons) if reason is None]
        if lead_ins:
            bullets = [row for row in rows if sentences[row].lead_in]
            texts = [with_lead_in(sentences[row].text, sentences[row].lead_in) for row in bullets]
            for row, reading in zip(bullets, self._vocabulary.read(texts), strict=True):
                readings[row] = reading
        readings = [readings[row] for row in rows]
        vectors = self._vectors([reading.tokens for reading in readings])
        neighbours = neighbour_table(places[rows])
        return Judgement(reasons, self._logits(vectors, neighbours), readings, vectors, neighbours)

    def without_each_word(self, judgement: Judgement, row: int) -> Floats:
        """The logits that a judged sentence would get without each of its words in turn."""
        words = judgement.readings[row].words
        pieces = list(_pieces(judgement.readings[row].tokens))
        edges = list(accumulate(map(len, pieces), initial=0))
        # Only the piece that a word starts in is read again, so long text costs no more a word.
        homes, shortened = [], []
        for start, stop in pairwise(accumulate(map(len, words), initial=0)):
            home = min(int(np.searchsorted(edges, start, "right")), len(pieces)) - 1
            piece = pieces[home]
            homes.append(home)
            shortened.append(piece[: start - edges[home]] + piece[stop - edges[home] :])
        sums, sizes = self._sums(pieces + shortened), _sizes(pieces + shortened)
        whole = len(pieces)
        vectors = (sums[:whole].sum(0) - sums[homes] + sums[whole:]) / (
            sizes[:whole].sum() - sizes[homes] + sizes[whole:]
        )
        around = judgement.neighbours[row]
        moved = np.where(around == NO_NEIGHBOUR, NO_NEIGHBOUR, len(words) + np.arange(len(around)))
        vectors = np.concatenate([vectors, judgement.vectors[around]])
        return self._logits(vectors, np.tile(moved, (len(vectors), 1)))[: len(words)]

    def _vectors(self, sentences: list[list[int]]) -> Floats:
        """The mean over all of each sentence's tokens, however many pieces they take."""
        if all(len(tokens) <= _PIECE_TOKENS for tokens in sentences):
            return self._sums(sentences) / _sizes(sentences)
        cut = [list(_pieces(tokens)) for tokens in sentences]
        pieces = [piece for sentence in cut for piece in sentence]
        starts = list(accumulate(map(len, cut[:-1]), initial=0))
        means: Floats = np.add.reduceat(self._sums(pieces), starts)
        means /= np.add.reduceat(_sizes(pieces), starts)
        return means

    def _sums(self, pieces: list[list[int]]) -> Floats:
        by_length = defaultdict(list)
        for row, piece in enumerate(pieces):
            by_length[len(piece)].append(row)
        first, last = self._vocabulary.first, self._vocabulary.last
        sums = np.empty((len(pieces), self._width), dtype=np.float32)

        def encode(rows: list[int]) -> None:
            ids = np.array([[first, *pieces[row], last] for row in rows], dtype=np.int32)
            sums[rows] = self._encoder.run(None, {"ids": ids})[0]

        batches = [
            rows[start : start + step]
            for length, rows in by_length.items()
            for step in [_BATCH_TOKENS // (length + 2)]
            for start in range(0, len(rows), step)
        ]
        list(self._map(encode, batches))
        return sums

    def _logits(self, vectors: Floats, neighbours: NDArray[np.int64]) -> Floats:
        if not len(vectors):
            return np.empty((0, self.classes), dtype=np.float32)
        logits: Floats = self._head.run(None, {"vectors": vectors, "neighbours": neighbours})[0]
        return logits


def softmax(logits: NDArray[np.floating]) -> NDArray[np.float64]:
    """Each row as chances. SciPy has this, but takes longer to import than a run may."""
    weights = np.exp(logits - logits.max(-1, keepdims=True), dtype=np.float64)
    chances: NDArray[np.float64] = weights / weights.sum(-1, keepdims=True)
    return chances


def _pieces(tokens: list[int]) -> Iterator[list[int]]:
    """Pieces of nearly equal length, each short enough for the encoder."""
    count = max(1, math.ceil(len(tokens) / _PIECE_TOKENS))
    for piece in range(count):
        yield tokens[piece * len(tokens) // count : (piece + 1) * len(tokens) // count]


def _sizes(pieces: list[list[int]]) -> Floats:
    """A column of token counts, with the two that mark each piece's ends."""
    return np.array([len(piece) + 2 for piece in pieces], dtype=np.float32)[:, None]

"""Runs one exported encoder and its head."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from pledgetool.inference.folder import ENCODER, HEAD, TOKENIZER, Parts
from pledgetool.inference.words import MAX_TOKENS, Vocabulary

Floats = NDArray[np.float32]

PIECE_TOKENS = MAX_TOKENS - 2
# A batch this small keeps its activations in the processor's cache.
_BATCH_TOKENS = 512


class ExportedNetwork:
    """Encodes each sentence once, and lets a small head mix in its neighbours.

    Activations have fixed scales and a batch has no padding, so no sentence affects another's
    vector. It may be called from several threads.
    """

    def __init__(self, parts: Parts, threads: int = 1) -> None:
        options = onnxruntime.SessionOptions()
        # A batch to each thread scales better than a part of each matrix to each.
        options.intra_op_num_threads = 1
        # The graphs are written fused, so there is nothing to gain from a slower start.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False
        options.log_severity_level = 4
        self._vocabulary = Vocabulary(parts[TOKENIZER].decode())
        self._encoder, self._head = (
            onnxruntime.InferenceSession(parts[name], options, ["CPUExecutionProvider"])
            for name in (ENCODER, HEAD)
        )
        self._width: int = self._head.get_inputs()[0].shape[1]
        #: The width of each of the head's outputs.
        self.sizes: list[int] = [output.shape[1] for output in self._head.get_outputs()]
        self._map = ThreadPoolExecutor(threads).map if threads > 1 else map

    def encode(self, texts: Sequence[str]) -> tuple[Floats, Floats]:
        """Each text's states summed over all its tokens, and a column of their number."""
        sentences = self._vocabulary.read(texts)
        if all(len(tokens) <= PIECE_TOKENS for tokens in sentences):
            return self._sums(sentences), _sizes(sentences)
        cut = [list(_pieces(tokens)) for tokens in sentences]
        pieces = [piece for sentence in cut for piece in sentence]
        starts = list(accumulate(map(len, cut[:-1]), initial=0))
        return np.add.reduceat(self._sums(pieces), starts), np.add.reduceat(_sizes(pieces), starts)

    def head(self, vectors: Floats, neighbours: NDArray[np.int64]) -> list[Floats]:
        """The outputs for one or more sentence vectors, among their neighbours."""
        return list(self._head.run(None, {"vectors": vectors, "neighbours": neighbours}))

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


def softmax(logits: NDArray[np.floating]) -> NDArray[np.float64]:
    """Each row as chances. SciPy has this, but takes longer to import than a run may."""
    weights = np.exp(logits - logits.max(-1, keepdims=True), dtype=np.float64)
    chances: NDArray[np.float64] = weights / weights.sum(-1, keepdims=True)
    return chances


def _pieces(tokens: list[int]) -> Iterator[list[int]]:
    """Pieces of nearly equal length, each short enough for the encoder."""
    count = max(1, math.ceil(len(tokens) / PIECE_TOKENS))
    for piece in range(count):
        yield tokens[piece * len(tokens) // count : (piece + 1) * len(tokens) // count]


def _sizes(pieces: list[list[int]]) -> Floats:
    """A column of token counts, with the two that mark each piece's ends."""
    return np.array([len(piece) + 2 for piece in pieces], dtype=np.float32)[:, None]

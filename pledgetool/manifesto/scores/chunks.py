"""Cuts a stream of sentences into chunks that can be processed apart."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from queue import Empty, Queue

from pledgetool.core.hooks import Sentence

CHUNK_SENTENCES = 2048
PAUSE_SECONDS = 0.2


@dataclass(frozen=True)
class Chunk:
    sentences: list[Sentence]
    own: slice
    """The sentences that get rows. Those around them are there as context."""


def chunks(sentences: Iterable[Sentence | None], context: int) -> Iterator[Chunk]:
    """A `None` marks a pause in the input: what no later sentence can change is let out."""
    held: list[Sentence] = []
    start = 0
    for sentence in sentences:
        if sentence is None:
            stop = len(held) - _awaiting_neighbours(held, context)
        else:
            held.append(sentence)
            if len(held) < start + CHUNK_SENTENCES + context:
                continue
            stop = start + CHUNK_SENTENCES
        if stop > start:
            yield Chunk(held, slice(start, stop))
            start = min(stop, context)
            held = held[stop - start :]
    if len(held) > start:
        yield Chunk(held, slice(start, len(held)))


def _awaiting_neighbours(held: list[Sentence], context: int) -> int:
    if not (context and held and held[-1].open_ended):
        return 0
    count = 1
    while count < min(context, len(held)) and held[-count].follows:
        count += 1
    return count


def with_pauses(sentences: Iterable[Sentence]) -> Iterator[Sentence | None]:
    """Reads ahead in a thread, and gives `None` whenever a pipe has kept us waiting."""
    from time import monotonic

    queue: Queue[Sentence | BaseException] = Queue(2 * CHUNK_SENTENCES)

    def read() -> None:
        try:
            for sentence in sentences:
                queue.put(sentence)
            queue.put(StopIteration())
        except BaseException as error:
            queue.put(error)

    threading.Thread(target=read, daemon=True).start()
    # Waits add up, so that a steady trickle is let out too.
    patience = PAUSE_SECONDS
    while True:
        began = monotonic()
        try:
            item = queue.get(timeout=max(patience, 0))
        except Empty:
            yield None
            patience = PAUSE_SECONDS
            continue
        patience -= monotonic() - began
        if isinstance(item, StopIteration):
            return
        if isinstance(item, BaseException):
            raise item
        yield item

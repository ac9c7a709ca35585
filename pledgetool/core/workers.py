"""Runs a pure function over pieces of work, here or on a Dask cluster, keeping their order."""

from __future__ import annotations

import logging
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from pledgetool.core.errors import PledgetoolError, needs_extra
from pledgetool.core.garbage import collect_rarely

Item = TypeVar("Item")
Result = TypeVar("Result")
Submit = Callable[[Any], Any]

log = logging.getLogger("pledgetool")

# Beyond this, reading and writing set the pace and more workers only take memory.
MOST_DEFAULT_JOBS = 8
CONNECT_SECONDS = 10
WAIT_FOR_WORKER_SECONDS = 20


@dataclass(frozen=True)
class Workers:
    jobs: int | None = None
    """Local cores to use. The default is all that are available, up to eight."""
    scheduler: str | None = None
    """The address of a Dask scheduler."""

    @property
    def cores(self) -> int:
        if self.jobs:
            return self.jobs
        usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else None
        return min(usable or os.cpu_count() or 1, MOST_DEFAULT_JOBS)


def ordered_map(
    work: Callable[[Item], Result], items: Iterable[Item], workers: Workers
) -> Iterator[Result]:
    """Like `map`. `work` and the items must pickle; `work` is unpickled once a process.

    Only a few items are in flight at a time, so memory does not grow with the input.
    What `work` logs is logged again here, in the items' order.
    """
    items = iter(items)
    if workers.scheduler:
        pool = _cluster(work, workers.scheduler)
    else:
        first = list(islice(items, workers.cores if workers.cores > 1 else 0))
        items = chain(first, items)
        if len(first) < 2:
            yield from map(work, items)
            return
        pool = _processes(work, len(first))
    with pool as (submit, slots):
        for result, messages in _in_order(submit, items, 2 * slots):
            for level, message in messages:
                log.log(level, "%s", message)
            yield result


def overlapped_map(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Like `map`, two items at a time in threads, for work that mostly runs outside the GIL."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(2) as pool:
        yield from _in_order(lambda item: pool.submit(work, item), iter(items), 2)


def _in_order(submit: Submit, items: Iterator[Any], in_flight: int) -> Iterator[Any]:
    pending = deque(map(submit, islice(items, in_flight)))
    while pending:
        result = pending.popleft().result()
        pending.extend(map(submit, islice(items, 1)))
        yield result


@contextmanager
def _processes(work: Callable[[Any], Any], count: int) -> Iterator[tuple[Submit, int]]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    pool = ProcessPoolExecutor(count, initializer=_start_process, initargs=(work,))
    try:
        yield lambda item: pool.submit(_run_in_process, item), count
    except BrokenExecutor as error:
        raise PledgetoolError(
            "a worker process died, perhaps for lack of memory. Try --jobs 1"
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(work: Callable[[Any], Any], address: str) -> Iterator[tuple[Submit, int]]:
    with needs_extra("cluster"):
        from distributed import Client
        from distributed.comm.addressing import resolve_address

    try:
        resolve_address(address)  # A client that is given a bad one hangs as it closes.
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PledgetoolError(f"no Dask scheduler answers at {address}: {error}") from error
    with client:
        _await_worker(client, address)
        # A task, not scattered data, so that it outlives the worker that holds it.
        packed = client.submit(bytes, pickle.dumps(work))

        def submit(item: Any) -> _OnCluster:
            with _naming_failures(client, address):
                future = client.submit(_run_on_cluster, packed, pickle.dumps(item), pure=False)
            return _OnCluster(future, address)

        yield submit, sum(client.nthreads().values())


class _OnCluster(NamedTuple):
    future: Any
    address: str

    def result(self) -> Any:
        """Dask itself would wait for ever, once the last worker has gone."""
        client = self.future.client
        with _naming_failures(client, self.address):
            while True:
                try:
                    return self.future.result(CONNECT_SECONDS)
                except TimeoutError:
                    if self.future.status == "error":
                        raise
                    _await_worker(client, self.address)


def _await_worker(client: Any, address: str) -> None:
    if client.nthreads():
        return
    cause = f"the Dask scheduler at {address} has no workers"
    log.warning("%s: waiting %d seconds for one", cause, WAIT_FOR_WORKER_SECONDS)
    try:
        client.wait_for_workers(1, timeout=WAIT_FOR_WORKER_SECONDS)
    except TimeoutError as error:
        raise PledgetoolError(f"{cause}. Start one with: dask worker {address}") from error


@contextmanager
def _naming_failures(client: Any, address: str) -> Iterator[None]:
    from concurrent.futures import CancelledError

    from distributed import KilledWorker
    from distributed.comm.core import CommClosedError

    try:
        yield
    except KilledWorker as error:
        raise PledgetoolError(f"the cluster's workers keep dying: {error}") from error
    except Exception as error:
        if client.status == "running" and not isinstance(error, CancelledError | CommClosedError):
            raise
        raise PledgetoolError(
            f"the connection to the Dask scheduler at {address} was lost"
        ) from error


_process_work: Callable[[Any], Any]


def _start_process(work: Callable[[Any], Any]) -> None:
    from multiprocessing import parent_process

    global _process_work
    _process_work = work
    collect_rarely()
    # The parent alone answers Ctrl-C and prints messages.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    log.handlers.clear()
    log.propagate = False

    def exit_with_parent() -> None:
        parent = parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()


def _run_in_process(item: Any) -> tuple[Any, list[tuple[int, str]]]:
    return _run_logged(_process_work, item)


def _run_on_cluster(work: bytes, item: bytes) -> tuple[Any, list[tuple[int, str]]]:
    return _run_logged(_unpickle_once(work), pickle.loads(item))


_unpickle_once = lru_cache(maxsize=2)(pickle.loads)


class _ThreadMessages(logging.Handler):
    """Keeps what the current thread logs. A Dask worker runs several tasks at once."""

    def __init__(self) -> None:
        super().__init__()
        self.thread = threading.get_ident()
        self.messages: list[tuple[int, str]] = []

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self.thread:
            self.messages.append((record.levelno, record.getMessage()))


def _run_logged(work: Callable[[Any], Any], item: Any) -> tuple[Any, list[tuple[int, str]]]:
    handler = _ThreadMessages()
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        return work(item), handler.messages
    finally:
        log.removeHandler(handler)

import json
import logging
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from itertools import count, islice

import pytest

from pledgetool import PledgetoolError, Workers
from pledgetool.core.workers import ordered_map


def test_local_workers_keep_the_order_and_read_lazily():
    assert list(islice(ordered_map(str, count(), Workers(jobs=2)), 50)) == [*map(str, range(50))]


def test_workers_messages_reach_this_process(caplog):
    warn = partial(logging.getLogger("pledgetool").warning, "item %s")
    list(ordered_map(warn, "abc", Workers(jobs=2)))
    assert caplog.messages == ["item a", "item b", "item c"]


def test_a_dead_worker_is_a_clear_error():
    with pytest.raises(PledgetoolError, match="worker process died"):
        list(ordered_map(os._exit, [1, 1], Workers(jobs=2)))


def test_a_malformed_scheduler_address_is_named():
    with pytest.raises(PledgetoolError, match="no Dask scheduler answers at tpc://"):
        list(ordered_map(str, "ab", Workers(scheduler="tpc://127.0.0.1:1")))


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A scheduler and two worker processes on loopback: the address and the workers."""
    from distributed import Client

    folder = tmp_path_factory.mktemp("cluster")
    contact = folder / "scheduler.json"
    with ExitStack() as stack:

        def start(role, *options):
            module = f"distributed.cli.dask_{role}"
            common = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
            command = [sys.executable, "-m", module, f"--scheduler-file={contact}"]
            process = stack.enter_context(
                subprocess.Popen(
                    [*command, *common, *options], cwd=folder, stderr=subprocess.DEVNULL
                )
            )
            stack.callback(process.kill)
            return process

        start("scheduler", "--port=0")
        workers = [start("worker", "--nthreads=1", "--no-nanny") for _ in range(2)]
        with Client(scheduler_file=str(contact), timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
        yield json.loads(contact.read_text())["address"], workers


@pytest.mark.parametrize(("command", "path"), [("score", "manifesto.jsonl"), ("stance", "minutes")])
def test_a_cluster_gives_the_local_output(run, cluster, examples, monkeypatch, command, path):
    # The workers run in another folder, so a relative path means nothing to them.
    monkeypatch.chdir(examples)
    local = run(command, path, "--explain").rows
    assert local
    assert run(command, path, "--explain", "--scheduler", cluster[0]).rows == local


@pytest.mark.slow
def test_killing_a_worker_mid_run_changes_nothing(run, cluster, neighbours, manifesto):
    address, workers = cluster
    path = manifesto(40_000)
    command = [sys.executable, "-m", "pledgetool", *neighbours, path, "--scheduler", address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        first = process.stdout.readline()
        # The unread pipe holds the run at its first batch, with others on the workers.
        time.sleep(0.2)
        workers[0].kill()
        output = first + process.stdout.read()
    assert process.returncode == 0
    assert output == run(*neighbours, path).stdout

import os
import signal
import subprocess
import sys
from itertools import count, islice

import pytest

from naturalint.errors import NaturalintError
from naturalint.workers import ordered_map
from tests.checking.samples import CRYPTIC_PUMP


@pytest.mark.parametrize("workers", [1, 3])
def test_results_come_in_order_from_an_endless_input(workers):
    assert list(islice(ordered_map(str, count(), workers), 30)) == list(map(str, range(30)))


def test_a_single_item_needs_no_process():
    assert list(ordered_map(lambda _: os.getpid(), [0], 4)) == [os.getpid()]


def test_an_error_reaches_the_caller():
    with pytest.raises(ValueError, match="'x'"):
        list(ordered_map(int, ["1", "x", "2"], 2))


def test_a_dead_worker():
    with pytest.raises(NaturalintError, match="worker process died"):
        list(ordered_map(os._exit, [1, 1], 2))


SPAWNING = """
import multiprocessing, sys
from naturalint.checking import pipeline
from naturalint.commands.main import main
multiprocessing.set_start_method("spawn")
pipeline.BATCH_BYTES = 1
sys.exit(main())
"""


@pytest.mark.usefixtures("command")
def test_spawned_workers_as_on_windows_and_macos(repo, cli):
    repo.write({"A.java": CRYPTIC_PUMP, "B.java": CRYPTIC_PUMP, "C.java": CRYPTIC_PUMP})
    repo.write({"naturalint.toml": "[[overrides]]\npaths = ['B.java']\nlevel = 'warning'"})
    args = ["check", ".", "--format", "json", "--jobs", "2"]
    done = subprocess.run([sys.executable, "-c", SPAWNING, *args], capture_output=True, text=True)
    forked = cli(*args)
    assert (done.returncode, done.stdout, done.stderr) == (1, forked.out, forked.err)


SLEEPING = """
import sys, time
from naturalint.commands import main
from naturalint.workers import ordered_map
def run(_):
    for _ in ordered_map(time.sleep, [0.2, 0.2, 600, 600], 2):
        print(flush=True)
main._run = run
sys.exit(main.main())
"""


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
@pytest.mark.usefixtures("command")
@pytest.mark.parametrize(
    ("send", "number", "status"),
    [("killpg", signal.SIGINT, 130), ("kill", signal.SIGINT, 130), ("kill", signal.SIGTERM, -15)],
    ids=["ctrl-c", "parent interrupted", "parent killed"],
)
def test_no_worker_outlives_the_run(send, number, status):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "start_new_session": True}
    with subprocess.Popen([sys.executable, "-c", SLEEPING], **pipes) as process:
        try:
            process.stdout.read(2)
            getattr(os, send)(process.pid, number)
            # The pipes close only when every worker has gone.
            _, errors = process.communicate(timeout=30)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert process.returncode == status
    assert b"Traceback" not in errors

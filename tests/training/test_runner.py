"""Training on a real Dask cluster, on loopback."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack, suppress

import pytest

from tests.java_samples import java_project, write_files

#: Loaded by a worker, which then dies in its first tokenizing task.
FATAL = """
import os
from naturalint.training import workspace

def write_parts(path, parts, usual=workspace.write_parts):
    if path.parent.name == "tokens":
        os._exit(9)
    return usual(path, parts)

workspace.write_parts = write_parts
"""
DASK = (sys.executable, "-m", "dask")
LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
PATIENCE_SECONDS = 300


@pytest.fixture
def start(command, tmp_path):
    """Starts a process that lasts until the end of the test at most."""
    with ExitStack() as running:

        def run(*arguments):
            process = running.enter_context(subprocess.Popen(arguments, cwd=tmp_path))
            running.callback(process.kill)
            return process

        yield run


@pytest.fixture
def address(start, tmp_path):
    """Of a scheduler without workers."""
    card = tmp_path / "scheduler.json"
    scheduler = start(*DASK, "scheduler", *LOCAL, "--port", "0", "--scheduler-file", card)
    while scheduler.poll() is None:
        with suppress(OSError, ValueError):  # It is not there yet, or not all of it.
            return json.loads(card.read_text())["address"]
        time.sleep(0.05)
    pytest.fail("the scheduler did not start")


def test_a_cluster_gives_the_same_bytes_though_a_worker_dies(
    cli, command, start, address, tmp_path
):
    def worker(*options):
        plain = ("--no-nanny", "--nthreads", "1", "--local-directory", ".")
        return start(*DASK, "worker", address, *LOCAL, *plain, *options)

    # As the only worker, it cannot miss its fatal task, and the training cannot end before it.
    (tmp_path / "fatal.py").write_text(FATAL)
    victim = worker("--preload", "fatal.py")
    projects = [write_files(tmp_path / f"p{n}", java_project(n, files=20)) for n in range(6)]
    arguments = ["train", *map(str, projects), "--standalone", "-q"]
    assert cli(*arguments, "-j1", "-o", tmp_path / "local.nlm").status == 0

    training = start(*command, *arguments, "-o", "cluster.nlm", "--scheduler", address)
    assert victim.wait(PATIENCE_SECONDS) == 9
    assert not (tmp_path / "cluster.nlm").exists()
    worker()
    worker()
    assert training.wait(PATIENCE_SECONDS) == 0
    assert (tmp_path / "cluster.nlm").read_bytes() == (tmp_path / "local.nlm").read_bytes()


@pytest.mark.parametrize("malformed", ["nonsense://x", "tcp://127.0.0.1:port"])
def test_a_malformed_address_gives_one_line(command, tmp_path, malformed):
    write_files(tmp_path, java_project(0, files=1))
    # In a process of its own, because Dask leaves threads behind and later tests fork.
    arguments = [*command, "train", ".", "--scheduler", malformed]
    done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "cannot reach the Dask scheduler" in done.stderr

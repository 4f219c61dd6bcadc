"""Training on a real Dask cluster, on loopback."""

import subprocess
import time

import psutil
import pytest
from distributed import LocalCluster

from tests.java_samples import java_project, write_files


def test_a_cluster_gives_the_same_bytes_though_a_worker_is_killed(cli, command, tmp_path):
    projects = [write_files(tmp_path / f"p{n}", java_project(n, files=20)) for n in range(6)]
    arguments = ["train", *map(str, projects), "--standalone", "-q"]
    assert cli(*arguments, "-j1", "-o", tmp_path / "local.nlm").status == 0

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, local_directory=str(tmp_path), **options) as cluster:
        victim = psutil.Process(next(iter(cluster.workers.values())).pid)
        arguments += ["-o", "cluster.nlm", "--scheduler", cluster.scheduler_address]
        with subprocess.Popen([*command, *arguments], cwd=tmp_path) as training:
            while not any(tmp_path.glob(".cluster.nlm.work/tokens/*")):
                assert training.poll() is None
                time.sleep(0.005)
            victim.kill()
            assert not (tmp_path / "cluster.nlm").exists()
        assert training.returncode == 0
    assert (tmp_path / "cluster.nlm").read_bytes() == (tmp_path / "local.nlm").read_bytes()


@pytest.mark.parametrize("address", ["nonsense://x", "tcp://127.0.0.1:port"])
def test_a_malformed_address_gives_one_line(cli, tmp_path, address):
    write_files(tmp_path, java_project(0, files=1))
    done = cli("train", ".", "--scheduler", address, cwd=tmp_path)
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert "cannot reach the Dask scheduler" in done.err

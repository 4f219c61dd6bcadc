"""How `train` grows with its input, and that a Dask cluster which loses a worker gives the same.

    python benchmarks/training.py [--clones FOLDER]

Trains whole models, without slips, on the first 3 and the first 24 training projects of the
corpus, in one process. Needs Linux or macOS.
"""

import argparse
import sys
import tempfile
import threading
import time
from pathlib import Path

import psutil
from commands import CHECKOUT, Job
from distributed import LocalCluster

from naturalint.corpus.manifest import read_manifest
from naturalint.model.model import load_model

PROJECT_TOKENS = 500_000


def job(folder, projects, output, *flags):
    sources = [f"{project.location}@{project.commit}" for project in projects]
    command = [sys.executable, "-m", "naturalint", "train", *sources, "--standalone", "-q"]
    command += [f"--project-tokens={PROJECT_TOKENS}", "-o", output, *flags]
    return Job(folder, command, "Wrote", {"PYTHONPATH": CHECKOUT})


def kill_midway(process, work):
    while len(list(work.glob("tokens/*"))) < 30:
        time.sleep(0.1)
    process.kill()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clones", type=Path)
    args = parser.parse_args()
    entries = read_manifest(CHECKOUT / "models" / "corpus.toml").with_role("train")
    projects = [entry.open(args.clones) for entry in entries[:24]]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print("| Projects | Method tokens | CPU seconds | Peak MB |\n|--:|--:|--:|--:|")
        for count in (3, 24):
            _, seconds, megabytes = job(folder, projects[:count], "local.nlm", "-j1").run()
            tokens = load_model(folder / "local.nlm").provenance["method_tokens"]
            print(f"| {count} | {tokens:,} | {seconds:.1f} | {megabytes:.0f} |", flush=True)

        options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
        with LocalCluster(n_workers=2, local_directory=name, **options) as cluster:
            victim = psutil.Process(next(iter(cluster.workers.values())).pid)
            work = folder / ".cluster.nlm.work"
            threading.Thread(target=kill_midway, args=(victim, work), daemon=True).start()
            job(folder, projects, "cluster.nlm", "--scheduler", cluster.scheduler_address).run()
            print(f"\nA worker was killed: {not victim.is_running()}")
        same = (folder / "cluster.nlm").read_bytes() == (folder / "local.nlm").read_bytes()
        print(f"The cluster's model is byte-identical: {same}")


if __name__ == "__main__":
    main()

"""The commands against Checkstyle, PMD and lizard, as ratios within one run. Needs Linux or macOS.

    python benchmarks/commands.py ZOOKEEPER --checkstyle LAUNCHER --pmd LAUNCHER

ZOOKEEPER is a clone of apache/zookeeper. Run this with the `dev` extra's Python: it installs the
checkout afresh, as a user would. Times are medians of interleaved rounds after an untimed one.
Memory is the peak of the largest process, and never reads below this script's own, about 25 MB.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

import commands_inputs as inputs
from commands_inputs import THREE_FILES

CHECKOUT = Path(__file__).parent.parent
ONE_RULE = """<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <property name="severity" value="warning"/>
  <module name="TreeWalker">
    <!-- One of the files is a template that is not valid Java. -->
    <property name="skipFileOnJavaParseException" value="true"/>
    <property name="javaParseExceptionSeverity" value="warning"/>
    <module name="CyclomaticComplexity"/>
  </module>
</module>
"""
API = (
    "import sys, pathlib, naturalint\n"
    "found = [naturalint.check_source(pathlib.Path(p).read_bytes(), p) for p in sys.argv[1:]]\n"
    "print('Checked', len(found))"
)

# The slower job, the faster job, and the target for their ratio.
RATIOS = [
    ("Checkstyle, three files", "hook, three files", "at least 6"),
    ("PMD, three files", "hook, three files", "at least 12"),
    ("Checkstyle, three files", "hook, three new files", ""),
    ("hook, no Java", "bare interpreter", "under 3"),
    ("hook, 10,000-line file", "hook, three files", "at most 1.5"),
    ("hook, 20,000-file repository", "hook, three files", "at most 1.5"),
    ("Checkstyle, 193,000 lines", "check, 193,000 lines", "at least 3"),
    ("PMD, 193,000 lines", "check, 193,000 lines", ""),
    ("lizard, 193,000 lines", "score, 193,000 lines", "at least 2"),
    ("evaluate, 193,000 lines", "lizard, 193,000 lines", "at most 2"),
    ("check, ten times that", "check, 193,000 lines", "at most 10"),
]


@dataclass
class Job:
    folder: Path
    command: list
    #: A pattern in the output that shows that the work was done.
    proof: str
    variables: dict = field(default_factory=dict)
    #: Timed runs in each round. Short jobs need more for a steady median.
    repeats: int = 1
    samples: list = field(default_factory=list)

    def run(self):
        """Wall seconds, CPU seconds and megabytes."""
        variables = os.environ | {name: str(value) for name, value in self.variables.items()}
        with tempfile.TemporaryFile() as log:
            start = time.perf_counter()
            process = subprocess.Popen(
                self.command, cwd=self.folder, env=variables, stdout=log, stderr=log
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            log.seek(max(0, log.tell() - 100_000))
            output = log.read().decode(errors="replace")
        if process.returncode not in (0, 1) or not re.search(self.proof, output):
            sys.exit(f"{self.command} did not do its work:\n{output[-2000:]}")
        unit = 1 if sys.platform == "darwin" else 1024
        return seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6

    def median(self, column):
        return statistics.median(sample[column] for sample in self.samples)


def install(scratch):
    """A repository of the checkout as it is now, its commit, and where pip put its programs."""
    package = scratch / "package"
    for name in ("naturalint", "models"):
        shutil.copytree(CHECKOUT / name, package / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", ".pre-commit-hooks.yaml"):
        shutil.copy(CHECKOUT / name, package)
    commit = inputs.commit_all(package)
    subprocess.check_call([sys.executable, "-m", "venv", scratch / "venv"])
    subprocess.check_call([scratch / "venv/bin/pip", "install", "--quiet", package])
    return package, commit, scratch / "venv/bin"


def peer_variables(launcher):
    """conda-forge's launchers find their jars and Java through these."""
    prefix = launcher.parent.parent
    java = prefix / "lib/jvm"
    return {"CONDA_PREFIX": prefix, "JAVA_HOME": java} if java.exists() else {}


def peer_jobs(args, scratch, tree, programs):
    (scratch / "one-rule.xml").write_text(ONE_RULE)
    # conda-forge's launcher of PMD has no `#!` line.
    checkstyle = ["bash", args.checkstyle, "-c", scratch / "one-rule.xml"]
    pmd = ["bash", args.pmd, "check", "-R", "rulesets/java/quickstart.xml", "--threads=2"]
    pmd += ["--no-cache", "--no-progress", "--no-fail-on-violation", "--no-fail-on-error"]
    jobs = {}
    for name, paths in (("three files", THREE_FILES), ("193,000 lines", ["."])):
        jobs[f"Checkstyle, {name}"] = Job(
            tree, checkstyle + paths, "Audit done", peer_variables(args.checkstyle)
        )
        jobs[f"PMD, {name}"] = Job(tree, pmd + paths, r"\.java:\d+:", peer_variables(args.pmd))
    lizard = [programs / "lizard", "--languages=java", "--working_threads=2", "."]
    jobs["lizard, 193,000 lines"] = Job(tree, lizard, "Total nloc", repeats=3)
    jobs["bare interpreter"] = Job(tree, [programs / "python", "-c", "pass"], "", repeats=25)
    return jobs


def hook_jobs(scratch, tree, programs):
    def job(folder, proof=r"Checked [1-9]\d* changed method", repeats=7):
        return Job(folder, [programs / "naturalint", "hook"], proof, repeats=repeats)

    new, no_java, long = (inputs.copies(tree, scratch / n, 1) for n in ("new", "no-java", "long"))
    inputs.stage_new_files(new, THREE_FILES)
    (no_java / "notes.txt").write_text("No Java here.\n")
    inputs.stage_new_files(no_java, ["notes.txt"])
    inputs.stage_edits(long, [inputs.long_file(tree, long)], 1)
    large = inputs.copies(tree, scratch / "large", 22)
    inputs.stage_edits(large, THREE_FILES, 3)
    return {
        "hook, three new files": job(new),
        "hook, no Java": job(no_java, "No changed Java", repeats=25),
        "hook, 10,000-line file": job(long),
        "hook, 20,000-file repository": job(large),
    }


def interface_jobs(scratch, tree, package, commit, programs):
    """One commit that edits three methods in each of three files, through each way in."""
    folder = inputs.copies(tree, scratch / "three", 1)
    hooks = [{"repo": str(package), "rev": commit, "hooks": [{"id": "naturalint"}]}]
    (folder / ".pre-commit-config.yaml").write_text(json.dumps({"repos": hooks}))
    base, head = inputs.stage_edits(folder, THREE_FILES, 3)
    event = {"ref": "refs/heads/main", "before": base, "repository": {"default_branch": "main"}}
    (scratch / "event.json").write_text(json.dumps(event))
    github = {
        "GITHUB_EVENT_NAME": "push",
        "GITHUB_EVENT_PATH": scratch / "event.json",
        "GITHUB_SHA": head,
        "GITHUB_SERVER_URL": "https://example.com",
        "GITHUB_REPOSITORY": "apache/zookeeper",
        "GITHUB_OUTPUT": os.devnull,
        "GITHUB_STEP_SUMMARY": os.devnull,
    }
    proof, python = r"changed methods in 3 files", programs / "python"
    pre_commit = [sys.executable, "-m", "pre_commit", "run"]
    return {
        "hook, three files": Job(folder, [programs / "naturalint", "hook"], proof, repeats=7),
        "through pre-commit": Job(folder, pre_commit, proof, {"PRE_COMMIT_HOME": scratch / "home"}),
        "the Action's check": Job(folder, [python, "-m", "naturalint", "action"], proof, github),
        "Python API, three whole files": Job(
            folder, [python, "-c", API, *THREE_FILES], "Checked 3"
        ),
    }


def tree_jobs(scratch, tree, programs):
    check, score = ([programs / "naturalint", name, "--jobs=2", "."] for name in ("check", "score"))
    return {
        "check, 193,000 lines": Job(tree, check, r"Checked \d\d?,\d{3} methods"),
        "score, 193,000 lines": Job(tree, score, r"Scored \d\d?,\d{3} methods", repeats=3),
        "evaluate, 193,000 lines": Job(
            tree, [programs / "naturalint", "evaluate"], "Cross-entropy"
        ),
        "check, ten times that": Job(
            inputs.copies(tree, scratch / "ten", 10), check, r"Checked \d{2,3},\d{3} methods"
        ),
    }


def print_tables(jobs):
    print("| Work | Seconds | CPU seconds | Peak MB |\n|---|--:|--:|--:|")
    for name, job in jobs.items():
        peak = max(sample[2] for sample in job.samples)
        print(f"| {name} | {job.median(0):.3f} | {job.median(1):.3f} | {peak:.0f} |")
    print("\n| Time of | Over time of | Ratio | Target |\n|---|---|--:|---|")
    for slower, faster, target in RATIOS:
        ratio = jobs[slower].median(0) / jobs[faster].median(0)
        print(f"| {slower} | {faster} | {ratio:.2f} | {target} |")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("zookeeper", type=Path)
    for peer in ("--checkstyle", "--pmd"):
        parser.add_argument(peer, type=lambda path: Path(path).absolute(), required=True)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        package, commit, programs = install(scratch)
        tree = inputs.sources(args.zookeeper, scratch / "tree")
        jobs = interface_jobs(scratch, tree, package, commit, programs)
        jobs |= hook_jobs(scratch, tree, programs) | tree_jobs(scratch, tree, programs)
        jobs |= peer_jobs(args, scratch, tree, programs)
        for job in jobs.values():
            job.run()
        for number in range(args.rounds):
            print(f"Round {number + 1} of {args.rounds}", file=sys.stderr)
            for job in jobs.values():
                job.samples += [job.run() for _ in range(job.repeats)]
        print_tables(jobs)


if __name__ == "__main__":
    main()

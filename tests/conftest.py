"""Real temporary repositories, and two ways to run the command."""

import contextlib
import io
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from naturalint.commands.main import main

# As the command does. Tests that run side by side would otherwise fight over the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

CHECKOUT = Path(__file__).parent.parent


@pytest.fixture(autouse=True)
def _clean_environment(monkeypatch):
    """Tests see neither the developer's git settings nor the hook or CI job that runs them."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHUB_", "PRE_COMMIT")) or name.endswith("_COLOR"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
    monkeypatch.setenv("NATURALINT_DEBUG", "1")


@dataclass
class Repo:
    path: Path

    def run(self, *args):
        """Runs git, which may fail, and returns the finished process."""
        command = ["git", *map(str, args)]
        return subprocess.run(
            command, cwd=self.path, capture_output=True, encoding="utf-8", errors="replace"
        )

    def git(self, *args):
        """Runs git, which must succeed, and returns its output."""
        done = self.run(*args)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def write(self, files):
        """Writes {name: text or bytes} exactly as given. None deletes the file."""
        for name, content in files.items():
            file = self.path / name
            if content is None:
                file.unlink()
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content.encode() if isinstance(content, str) else content)

    def stage(self, files):
        self.write(files)
        self.git("add", "--all")

    def commit(self, files=None, message="Change"):
        """Commits `files` and all else in the work tree, past any hook. Returns the commit's id."""
        self.stage(files or {})
        self.git("commit", "--quiet", "--no-verify", "--allow-empty", "--message", message)
        return self.git("rev-parse", "HEAD")

    def clone(self, path, *options):
        self.git("clone", "--quiet", *options, self.path.as_uri(), path)
        return Repo(path)


@pytest.fixture
def make_repo(tmp_path):
    """`make_repo(name, *options of git init)` gives an empty repository on branch `main`."""

    def make(name="repo", *options):
        made = Repo(tmp_path / name)
        made.path.mkdir(parents=True)
        made.git("init", "--quiet", "--initial-branch=main", *options)
        return made

    return make


@pytest.fixture
def repo(make_repo, monkeypatch):
    """An empty repository, which is also the current folder."""
    made = make_repo()
    monkeypatch.chdir(made.path)
    return made


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.out, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capfd, monkeypatch):
    """`cli("check", "--staged", cwd=..., stdin=...)` runs the command in this process."""

    def run(*args, cwd=".", stdin=b""):
        raw = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(raw), encoding="utf-8"))
        capfd.readouterr()
        with contextlib.chdir(cwd):
            try:
                status = main([str(arg) for arg in args])
            except SystemExit as stop:
                status = stop.code
        return Run(status, *capfd.readouterr())

    return run


@pytest.fixture
def command(monkeypatch):
    """The arguments that start this checkout's naturalint as a process of its own."""
    monkeypatch.setenv("PYTHONPATH", str(CHECKOUT))
    return [sys.executable, "-m", "naturalint"]

"""Failures end in one line and exit status 2, never in a traceback."""

import os
import subprocess

import pytest

from naturalint import __version__, load_model
from naturalint.commands import check
from naturalint.commands.main import COMMANDS
from tests.checking.samples import CRYPTIC_PUMP, PUMP


def test_version(cli):
    assert cli("--version").out == f"naturalint {__version__} (model {load_model().id})\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(cli, name):
    run = cli(name, "--help")
    assert (run.status, run.out.split()[:3]) == (0, ["usage:", "naturalint", name])


@pytest.mark.parametrize("args", [[], ["chek"], ["check", "--stage"]])
def test_bad_usage(cli, args):
    run = cli(*args)
    assert (run.status, run.out) == (2, "")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--diff", "nowhere"], "unknown revision `nowhere`"),
        (["--diff", "main..nowhere"], "unknown revision `nowhere`"),
        (["--diff=--output=x"], "unknown revision"),
        (["--diff", ""], "unknown revision"),
        (["--diff", "HEAD:Pump.java"], "unknown revision"),
        (["Gone\x1b[2J.java"], "no such file or folder: Gone\\u001b[2J.java"),
        (["--staged", "gone"], "no such file or folder: gone"),
        (["--staged", "../elsewhere"], "outside the repository"),
        (["-", "Pump.java"], "standard input"),
        (["--model", "Pump.java"], "Pump.java"),
        (["--config", "gone.toml"], "gone.toml"),
        (["--select", "slip"], "--select: `slip` is unknown"),
        (["--warning-percentile", "high-entropy=often"], "expected a percentile"),
    ],
)
def test_bad_input(repo, cli, args, message):
    repo.commit({"Pump.java": PUMP})
    run = cli("check", *args)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert message in run.err


@pytest.mark.parametrize("args", [["check"], ["score", "--staged"], ["hook"]])
def test_no_repository(tmp_path, cli, args):
    run = cli(*args, cwd=tmp_path)
    assert (run.status, run.err.count("\n")) == (2, 1)
    assert "not in a git repository" in run.err


def test_no_git(repo, cli, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert cli("check").err == "naturalint: error: git is not installed, or not on the PATH\n"


def test_a_broken_repository_does_not_pass(repo, cli):
    repo.commit({"Pump.java": PUMP})
    repo.write({".git/index": "damaged"})
    run = cli("hook")
    assert (run.status, run.err.count("\n")) == (2, 1)


def test_a_bug_is_not_mistaken_for_a_finding(cli, monkeypatch):
    monkeypatch.delenv("NATURALINT_DEBUG")
    monkeypatch.setattr(check, "run", lambda args: 1 / 0)
    run = cli("check")
    assert (run.status, run.err.count("\n")) == (2, 1)


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe otherwise")
@pytest.mark.parametrize("format", ["rich", "json"])
def test_a_closed_pipe(repo, command, format):
    repo.write({"Pump.java": PUMP})
    reader, writer = os.pipe()
    os.close(reader)
    args = [*command, "score", "--format", format]
    done = subprocess.run(args, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk(repo, command, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    repo.write({"Pump.java": CRYPTIC_PUMP})
    with open("/dev/full", "wb") as full:
        done = subprocess.run([*command, "score"], stdout=full, stderr=subprocess.PIPE)
        assert (done.returncode, done.stderr) == (
            2,
            b"naturalint: error: No space left on device\n",
        )
        assert subprocess.run([*command, "score"], stdout=full, stderr=full).returncode == 2


@pytest.mark.skipif(os.name == "nt", reason="needs sh")
def test_closed_streams(repo, command):
    repo.write({"Pump.java": PUMP})
    assert (
        subprocess.run(["sh", "-c", '"$@" <&- >&- 2>&-', "sh", *command, "check"]).returncode == 0
    )


def test_a_cp1252_console(repo, command, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    repo.write({"泵é.java": CRYPTIC_PUMP.replace("open", "开")})
    done = subprocess.run([*command, "check"], capture_output=True)
    assert done.returncode == 1
    assert "\\u6cf5é.java" in done.stdout.decode("cp1252")
    done = subprocess.run([*command, "score", "--format", "csv"], capture_output=True)
    assert "泵é.java,Pump,开" in done.stdout.decode("utf-8")

import os

import pytest

from naturalint.report import CHECK_FORMATS, CI_FORMATS
from tests.checking.samples import CRYPTIC_PUMP, PUMP, edit_open, found, scored


@pytest.mark.parametrize("format", CHECK_FORMATS)
def test_every_format_fails_and_names_paths_its_way(repo, cli, format):
    repo.write({"app/src/Pump.java": CRYPTIC_PUMP})
    run = cli("check", "--format", format, cwd=repo.path / "app")
    assert run.status == 1
    assert "src/Pump.java" in run.out
    assert ("app/src/Pump.java" in run.out) == (format in CI_FORMATS)


@pytest.mark.parametrize(
    ("args", "status"),
    [
        ("--fail-on never", 0),
        ("--level warning", 0),
        ("--level warning --fail-on warning", 1),
        ("--level high-entropy=warning --level unnatural-ngrams=warning", 0),
        ("--select likely-slip", 0),
        ("--ignore high-entropy,unnatural-ngrams", 0),
        ("--ignore likely-slip", 1),
        ("--exclude Pump.java", 0),
    ],
)
def test_exit_status(repo, cli, args, status):
    repo.write({"Pump.java": CRYPTIC_PUMP})
    assert cli("check", *args.split()).status == status


@pytest.mark.parametrize("limit", ["--max-entropy=0", "--max-unnatural=0 --ngram-threshold=0"])
def test_absolute_limits_are_errors(repo, cli, limit):
    run = cli("check", "-", "--format", "json", *limit.split(), stdin=PUMP)
    assert [level for _, _, level in found(run)] == ["error", "error"]


def test_flags_win_over_the_file(repo, cli):
    repo.write({"Pump.java": CRYPTIC_PUMP, "naturalint.toml": "fail-on = 'never'"})
    assert (cli("check").status, cli("check", "--fail-on", "error").status) == (0, 1)


def test_paths_need_no_repository_and_no_git(tmp_path, cli, monkeypatch):
    monkeypatch.setenv("PATH", "")
    (tmp_path / "src").mkdir()
    (tmp_path / "src" / "Pump.java").write_text(CRYPTIC_PUMP)
    run = cli("check", "src", os.path.join("src", "Pump.java"), "--format", "json", cwd=tmp_path)
    assert found(run) == [("src/Pump.java", "Pump.open", "error")]


def test_paths_narrow_a_diff(repo, cli):
    repo.commit({"a/Pump.java": PUMP, "ab/Pump.java": PUMP})
    repo.stage({"a/Pump.java": edit_open(), "ab/Pump.java": edit_open()})
    for folder, path, expected in [("", "a", 1), ("", "a/", 1), ("a", ".", 1), ("a", "..", 2)]:
        run = cli("score", "--staged", path, "--format", "json", cwd=repo.path / folder)
        assert scored(run) == ["open"] * expected


def test_paths_may_stand_on_both_sides_of_a_flag(repo, cli):
    repo.write({"A.java": PUMP, "B.java": PUMP})
    assert len(scored(cli("score", "A.java", "--format", "json", "B.java"))) == 4


def test_what_follows_two_dashes_is_a_path(repo, cli):
    repo.write({"-old/A.java": PUMP, "--staged/B.java": PUMP})
    assert len(scored(cli("score", "--format", "json", "--", "-old/A.java", "--staged"))) == 4


def test_the_report_shows_the_staged_text(repo, cli):
    repo.stage({"Pump.java": CRYPTIC_PUMP})
    repo.write({"Pump.java": PUMP})
    run = cli("check", "--staged")
    assert run.status == 1
    assert ">>>" in run.out


def test_only_the_layout_view_sees_formatting(repo, cli):
    def bits(source, *args):
        run = cli("score", "-", "--format", "json", *args, stdin=source)
        return run.json["methods"][0]["naturalness"]

    messy = PUMP.replace("a = 1;", "a=1 ;")
    assert bits(messy) == bits(PUMP)
    assert bits(messy, "--view", "layout") < bits(PUMP, "--view", "layout")

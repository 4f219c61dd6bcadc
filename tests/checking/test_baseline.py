import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from naturalint import NaturalintError, check_source
from naturalint.checking.baseline import Accepted, read_baseline, write_baseline
from tests.checking.samples import CRYPTIC, CRYPTIC_PUMP, SHUT, found, java

NAME = "naturalint-baseline.json"


@pytest.fixture
def accepted(repo, cli):
    repo.write({"a/Pump.java": CRYPTIC_PUMP, "b/Pump.java": CRYPTIC_PUMP})
    assert cli("baseline", cwd=repo.path / "a").status == 0
    repo.commit()
    return repo


def paths_in(repo):
    return [entry["path"] for entry in json.loads((repo.path / NAME).read_text())["findings"]]


def test_it_is_found_from_any_folder_of_any_checkout(accepted, cli, tmp_path):
    clone = accepted.clone(tmp_path / "elsewhere", "--config", "core.autocrlf=true")
    run = cli("check", "..", "--format", "json", cwd=clone.path / "b")
    assert (run.status, found(run), run.json["summary"]["baselined"]) == (0, [], 2)
    assert cli("check", ".", "--no-baseline").status == 1


def test_entries_survive_moves_reformatting_and_other_thresholds(accepted, cli):
    accepted.write({"a/Pump.java": java("// Why", SHUT, CRYPTIC.replace(" ^", "\n\t^"))})
    for rule, limit in [
        ("high-entropy", "--max-entropy=3"),
        ("unnatural-ngrams", "--max-unnatural=1"),
    ]:
        run = cli("check", "a", "--format", "json", "--select", rule, limit)
        assert (found(run), run.json["summary"]["baselined"]) == ([], 1)


def test_it_hides_no_new_finding(accepted, cli):
    worse = CRYPTIC_PUMP.replace("~0", "~-~0 >>> -1")
    accepted.write({"a/Pump.java": worse, "c/Pump.java": CRYPTIC_PUMP})
    run = cli("check", ".", "--format", "json")
    assert [path for path, _, _ in found(run)] == ["a/Pump.java", "c/Pump.java"]


@pytest.mark.usefixtures("marked_slips")
def test_a_slips_fingerprint_is_its_own():
    def fingerprints(*members):
        return [
            finding.fingerprint for finding in check_source(java(*members), select="likely-slip")
        ]

    (first,) = fingerprints("void f() { g(wrongA); }")
    assert fingerprints(SHUT, "void f(int n) {\n  h();\n  g(\n wrongA);\n}") == [first]
    many = fingerprints(
        "void f() { g(wrongA); g(wrongA); g(wrongB, wrongB); }",
        "void f(int n) { g(wrongA); }",
        "void h() { g(wrongA); }",
    )
    assert (many[0], len(set(many))) == (first, 6)


def test_renewing_a_part_keeps_the_rest(accepted, cli):
    accepted.write({"a/Pump.java": java(SHUT), "b/Pump.java": java(SHUT)})
    cli("baseline", "--select", "likely-slip")
    assert paths_in(accepted) == ["a/Pump.java", "b/Pump.java"]
    cli("baseline", "a")
    assert paths_in(accepted) == ["b/Pump.java"]
    accepted.write({"b/Pump.java": b"\0"})
    assert (cli("baseline").status, paths_in(accepted)) == (2, ["b/Pump.java"])
    accepted.write({"b/Pump.java": None})
    assert (cli("baseline").status, paths_in(accepted)) == (0, [])


@pytest.mark.parametrize("flag", ["--include=a/", "--exclude=b/"])
def test_entries_of_files_that_were_left_out_stay(accepted, cli, flag):
    accepted.write({"a/Pump.java": java(SHUT)})
    assert (cli("baseline", flag).status, paths_in(accepted)) == (0, ["b/Pump.java"])


def test_a_conflicted_baseline_is_named_and_can_be_written_afresh(accepted, cli):
    clean = (accepted.path / NAME).read_text()
    accepted.write({NAME: f"<<<<<<< ours\n{clean}=======\n{clean}>>>>>>> theirs\n"})
    run = cli("check", ".")
    assert run.status == 2
    assert "merge conflict" in run.err
    assert (cli("baseline", "a").status, cli("baseline").status) == (2, 0)
    assert (accepted.path / NAME).read_text() == clean


@pytest.mark.parametrize("text", ['{"version": 2, "findings": []}', '{"name": "x"}', "<project/>"])
def test_another_file_is_never_written_over(repo, cli, text):
    repo.write({"other": text})
    assert cli("baseline", "--baseline", "other").status == 2
    assert (repo.path / "other").read_text() == text


def test_a_baseline_that_is_named_must_exist(accepted, cli):
    run = cli("check", ".", "--baseline", "gone.json")
    assert run.status == 2
    assert "gone.json" in run.err


@settings(
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(st.builds(Accepted), max_size=3), st.integers(0, 200), st.binary(max_size=3))
def test_any_damage_is_survived(tmp_path, entries, at, noise):
    file = tmp_path / NAME
    write_baseline(file, entries)
    assert read_baseline(file) == sorted(set(entries))
    content = file.read_bytes()
    file.write_bytes(content[:at] + noise + content[at + 1 :])
    with suppress(NaturalintError):
        assert all(isinstance(entry.fingerprint, str) for entry in read_baseline(file))

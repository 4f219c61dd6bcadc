"""Every form of repository, and every setting of git, gives the same answer."""

import pytest

from tests.checking.samples import PUMP, edit_open, edit_shut, scored

FILES = {"src/Pump.java": PUMP, "other/Pump.java": PUMP}


@pytest.fixture
def assert_works(cli):
    def check(repo):
        repo.stage({"src/Pump.java": edit_open()})
        repo.write({"src/Pump.java": edit_shut(edit_open())})
        for folder, path in [(repo.path, "src/Pump.java"), (repo.path / "src", "Pump.java")]:
            run = cli("score", "--format", "json", "--staged", cwd=folder)
            assert (scored(run), run.json["methods"][0]["path"], run.err) == (["open"], path, "")
            assert scored(cli("score", "--format", "json", cwd=folder)) == ["open", "shut"]

    return check


@pytest.mark.parametrize("option", ["--object-format=sha256", "--ref-format=reftable"])
def test_storage_formats(make_repo, assert_works, cli, option):
    if make_repo("probe").run("init", option, "inner").returncode:
        pytest.skip(f"this git has no {option}")
    repo = make_repo("repo", option)
    repo.stage({"src/Pump.java": PUMP})
    assert scored(cli("score", "--format", "json", "--staged", cwd=repo.path)) == ["open", "shut"]
    repo.commit()
    assert_works(repo)


@pytest.mark.parametrize(
    "command",
    [
        "update-index --split-index",
        "update-index --index-version 4",
        "sparse-checkout set --cone --sparse-index src",
        "checkout --detach",
        "config diff.relative true",
        "config diff.renames copies",
        "config diff.external false",
        "config color.ui always",
    ],
)
def test_index_forms_and_settings(repo, assert_works, command):
    repo.commit({**FILES, ".gitattributes": "*.java -diff\n"})
    repo.git(*command.split())
    assert_works(repo)


def test_a_blobless_clone(repo, assert_works, cli, tmp_path):
    repo.commit({"src/Pump.java": edit_shut()})
    repo.commit(FILES)
    repo.git("config", "uploadpack.allowFilter", "true")
    clone = repo.clone(tmp_path / "clone", "--filter=blob:none")
    assert "?" in clone.git("rev-list", "--objects", "--missing=print", "HEAD")
    run = cli("score", "--format", "json", "--diff", "HEAD^..HEAD", "src", cwd=clone.path)
    assert scored(run) == ["shut"]
    assert_works(clone)


def test_a_linked_worktree_in_a_hook(repo, assert_works, tmp_path, monkeypatch):
    repo.commit(FILES)
    repo.git("worktree", "add", tmp_path / "linked")
    monkeypatch.setenv("GIT_DIR", str(repo.path / ".git/worktrees/linked"))
    assert_works(type(repo)(tmp_path / "linked"))


@pytest.mark.parametrize(
    ("name", "value"),
    [("GIT_LITERAL_PATHSPECS", "1"), ("GIT_GLOB_PATHSPECS", "1"), ("GIT_INDEX_FILE", ".git/index")],
)
def test_what_git_clients_export(repo, assert_works, monkeypatch, name, value):
    repo.commit(FILES)
    monkeypatch.setenv(name, value)
    assert_works(repo)


def test_a_work_tree_apart_from_its_repository(repo, assert_works, tmp_path, monkeypatch):
    repo.commit(FILES)
    monkeypatch.setenv("GIT_DIR", str((repo.path / ".git").rename(tmp_path / "apart")))
    monkeypatch.setenv("GIT_WORK_TREE", str(repo.path))
    assert_works(repo)


def test_autocrlf(repo, assert_works, cli, tmp_path):
    repo.commit(FILES)
    clone = repo.clone(tmp_path / "clone", "--config", "core.autocrlf=true")
    assert b"\r\n" in (clone.path / "src/Pump.java").read_bytes()
    (clone.path / "src/Pump.java").touch()
    assert cli("check", "--format", "json", cwd=clone.path).json["summary"]["files"] == 0
    clone.stage({"src/Pump.java": edit_open().replace("\n", "\r\n")})
    runs = [cli("score", "--format", "csv", *args, cwd=clone.path) for args in ([], ["--staged"])]
    assert runs[0].out == runs[1].out
    assert len(runs[0].out.splitlines()) == 2


def test_a_filter_that_scrambles_what_is_stored(repo, assert_works):
    for direction in ("clean", "smudge"):
        repo.git("config", f"filter.secret.{direction}", "tr a-z n-za-m")
    repo.commit({**FILES, ".gitattributes": "*.java filter=secret\n"})
    assert "class" not in repo.git("show", "HEAD:src/Pump.java")
    assert_works(repo)


def test_an_encoding_that_only_the_work_tree_has(repo, cli):
    repo.commit(
        {
            ".gitattributes": "*.java working-tree-encoding=UTF-16LE\n",
            "naturalint.toml": 'encoding = "utf-16-le"',
            "Pump.java": PUMP.encode("utf-16-le"),
        }
    )
    repo.stage({"Pump.java": edit_open().encode("utf-16-le")})
    for selection in ([], ["--staged"]):
        assert scored(cli("score", "--format", "json", *selection)) == ["open"]

import re

import pytest

from naturalint.corpus.manifest import Entry, read_manifest
from naturalint.errors import NaturalintError

PROJECT = '[[project]]\nrepo = "a/b"\ncommit = "main"\n'


def read(tmp_path, text):
    (tmp_path / "corpus.toml").write_text(text, encoding="utf-8")
    return read_manifest(tmp_path / "corpus.toml")


def test_projects_roles_and_floors(tmp_path):
    held_out = (
        PROJECT.replace("a/b", "c/d") + 'role = "calibrate"\nlicence = "MIT"\ndomain = "games"'
    )
    manifest = read(tmp_path, f"\ufeffversion = 1\nmin_name_projects = 10\n{PROJECT}{held_out}")
    assert (manifest.min_ngram_projects, manifest.min_name_projects) == (1, 10)
    assert manifest.with_role("train") == [Entry("a/b", "main")]
    assert manifest.with_role("calibrate") == [Entry("c/d", "main", "MIT", "games", "calibrate")]


def test_a_path_starts_at_the_manifest(repo, tmp_path):
    commit = repo.commit({"A.java": "a"})
    (entry,) = read(tmp_path, "version = 1\n" + PROJECT.replace("a/b", "./repo")).entries
    assert entry.open().commit == commit


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"version = 2\n{PROJECT}", "`version = 1`"),
        ("version = 1", "no [[project]]"),
        ("version = 1\nproject = [1]", "no [[project]]"),
        ("version = ", "Invalid value"),
        (f"version = 1\n{PROJECT}license = 'MIT'", "did you mean `licence`?"),
        (f"version = 1\n{PROJECT}role = 'test'", "must be train or calibrate"),
        (f"version = 1\n{PROJECT}domain = 3", "project 1 needs `domain`, as text"),
        ("version = 1\n[[project]]\nrepo = 'a/b'", "project 1 needs `commit`"),
        (f"version = 1\n{PROJECT}{PROJECT}", "a/b is listed 2 times"),
        (f"version = 1\nmin_name_projects = 0\n{PROJECT}", "1 or more"),
    ],
)
def test_mistakes_are_named(tmp_path, text, message):
    with pytest.raises(NaturalintError, match=re.escape(message)):
        read(tmp_path, text)

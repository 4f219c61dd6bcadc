import pytest

from naturalint.corpus.clones import find_project, is_remote
from naturalint.errors import NaturalintError


@pytest.mark.parametrize(
    ("folder", "options"), [("b", []), ("b", ["--bare"]), ("b.git", ["--bare"])]
)
def test_an_existing_clone_is_found(repo, tmp_path, folder, options):
    commit = repo.commit({"A.java": "a"})
    repo.commit({"A.java": "later"})
    repo.clone(tmp_path / "clones" / "a" / folder, *options)
    project = find_project("a/b", commit, tmp_path / "clones")
    assert (project.name, project.commit) == ("a/b", commit)


def test_a_url_is_cloned_once(make_repo, tmp_path):
    origin = make_repo("team/app")
    first = origin.commit({"A.java": "a"})
    project = find_project(origin.path.as_uri(), clones=tmp_path / "clones")
    assert (project.name, project.location) == ("team/app", tmp_path / "clones/team/app")
    later = origin.commit({"A.java": "later"})
    assert find_project(origin.path.as_uri(), clones=tmp_path / "clones").commit == first
    with pytest.raises(NaturalintError, match=r"has no commit .* update it or remove it"):
        find_project(origin.path.as_uri(), later, tmp_path / "clones")


def test_a_failed_clone_leaves_nothing_behind(tmp_path):
    with pytest.raises(NaturalintError, match="cannot clone file:"):
        find_project((tmp_path / "team/absent").as_uri(), clones=tmp_path / "clones")
    assert not list((tmp_path / "clones/team").iterdir())


def test_a_path_is_read_in_place(repo, tmp_path):
    repo.commit({"A.java": "a"})
    assert find_project(str(repo.path), clones=tmp_path / "clones").location == repo.path
    assert not (tmp_path / "clones").exists()


def test_names_and_urls_are_told_from_paths():
    assert all(map(is_remote, ["a/b.c", "https://example.com/a/b.git", "git@example.com:a/b"]))
    assert not any(map(is_remote, ["./a/b", "../b", "a/..", "/a/b", "a", "a/b/c", "C:\\a", "-x/y"]))

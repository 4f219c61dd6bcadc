from naturalint.corpus.history import java_commits
from naturalint.corpus.project import open_project


def test_commits_that_touch_java_come_newest_first_with_both_versions(repo):
    repo.commit({"ä b/A.java": "one", "B.java": "b"}, "Start")
    repo.commit({"notes.txt": ""}, "Note")
    last = repo.commit({"ä b/A.java": "two", "B.java": None}, "Edit\n\n:100644 is in the body")
    project = open_project(repo.path)
    edit, start = java_commits(project)
    assert (edit.id, edit.subject, start.subject) == (last, "Edit", "Start")
    deleted, changed = edit.changes
    assert (deleted.old.path, deleted.new, changed.new.path) == ("B.java", None, "ä b/A.java")
    assert (project.read(changed.old), project.read(changed.new)) == (b"one", b"two")
    assert [change.old for change in start.changes] == [None, None]


def test_the_limit_counts_only_java_commits_and_wording_selects(repo):
    for number in range(3):
        repo.commit({"A.java": str(number)}, f"Step {number}")
        repo.commit({"notes.txt": str(number)}, f"Note {number}")
    project = open_project(repo.path)
    assert [commit.subject for commit in java_commits(project, 2)] == ["Step 2", "Step 1"]
    assert [commit.subject for commit in java_commits(project, wording="step 0|x")] == ["Step 0"]
    assert java_commits(project, wording="absent") == []


def test_a_branch_counts_and_its_merge_does_not(repo):
    repo.commit({"A.java": "a"}, "Start")
    repo.git("switch", "--create", "side")
    repo.commit({"B.java": "b"}, "Side")
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "side")
    assert {commit.subject for commit in java_commits(open_project(repo.path))} == {"Start", "Side"}


def test_settings_for_log_and_diff_change_nothing(repo):
    repo.commit({"A.java": "a"})
    repo.commit({"A.java": None, "B.java": "a"}, "Déplacer")
    before = java_commits(open_project(repo.path))
    for setting in ("diff.renames=copies", "color.ui=always", "i18n.logOutputEncoding=latin1"):
        repo.git("config", *setting.split("="))
    assert java_commits(open_project(repo.path)) == before


def test_renames_are_followed_on_request(repo):
    repo.commit({"A.java": "class A {}"})
    repo.commit({"A.java": None, "b/A.java": "class A {}"})
    (change,) = java_commits(open_project(repo.path), 1, renames=True)[0].changes
    assert (change.old.path, change.new.path) == ("A.java", "b/A.java")


def test_the_edge_of_a_shallow_clone_is_no_commit(repo, tmp_path):
    commits = [repo.commit({"A.java": str(number)}) for number in range(3)]
    shallow = repo.clone(tmp_path / "shallow", "--depth=2")
    assert [commit.id for commit in java_commits(open_project(shallow.path))] == commits[2:]

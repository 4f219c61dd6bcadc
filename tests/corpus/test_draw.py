from naturalint.corpus.draw import draw_files
from naturalint.corpus.project import open_project


def test_a_draw_is_seeded_and_takes_distinct_files_from_small_commits(repo):
    repo.commit({f"Imported{n}.java": "" for n in range(21)})
    commits = [repo.commit({f"A{n}.java": str(n), "Hot.java": str(n)}) for n in range(6)]
    project = open_project(repo.path)
    drawn = draw_files(project, 100)
    paths = sorted(file.path for _, file in drawn)
    assert paths == [*(f"A{n}.java" for n in range(6)), "Hot.java"]
    assert all(int(project.read(file)) == commits.index(commit) for commit, file in drawn)
    assert draw_files(project, 3) == drawn[:3]
    assert draw_files(project, 100, seed=1) != drawn

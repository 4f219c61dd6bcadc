"""Files as a commit hook meets them.

Files drawn evenly from a tree are mostly small and rarely edited, and findings on them read up to
three times too low. So files are drawn from recent commits, tests included.
"""

import random
from typing import NamedTuple

from naturalint.corpus.history import java_commits
from naturalint.corpus.project import Project, StoredFile

RECENT_COMMITS = 2000
# Larger commits are imports, moves and reformattings.
MAX_FILES_PER_COMMIT = 20


class DrawnFile(NamedTuple):
    commit: str
    file: StoredFile


def draw_files(project: Project, count: int, seed: int = 0) -> list[DrawnFile]:
    """Up to `count` files of distinct paths, each as one of the recent commits left it.

    A smaller draw is the start of a larger one. The project must be a repository; if it has few
    commits, fewer files come back.
    """
    touched = [
        DrawnFile(commit.id, change.new)
        for commit in java_commits(project, RECENT_COMMITS)
        if len(commit.changes) <= MAX_FILES_PER_COMMIT
        for change in commit.changes
        if change.new
    ]
    random.Random(seed).shuffle(touched)
    by_path: dict[str, DrawnFile] = {}
    for drawn in touched:
        by_path.setdefault(drawn.file.path, drawn)
    return list(by_path.values())[:count]

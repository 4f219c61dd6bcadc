"""What the second stage takes from a project's history."""

from dataclasses import astuple
from typing import NamedTuple

from naturalint.corpus.draw import draw_files
from naturalint.corpus.mining.fixes import mine_fixes
from naturalint.corpus.pointers import Fix
from naturalint.corpus.project import StoredFile
from naturalint.model.container import Part
from naturalint.training.sources import Source
from naturalint.training.workspace import Workspace

_MOST_COMMITS = 5000
_ORDINARY_FILES = 40


class History(NamedTuple):
    fixes: list[Fix]
    #: Files as recent commits left them.
    ordinary: list[StoredFile]


def read_history(workspace: Workspace, source: Source) -> History:
    project = source.project
    if project.commit is None:
        return History([], [])

    def mine() -> dict[str, Part]:
        return {
            "rows": Part({}, list(map(astuple, mine_fixes(project, max_commits=_MOST_COMMITS))))
        }

    def draw() -> dict[str, Part]:
        return {"rows": Part({}, [drawn.file for drawn in draw_files(project, _ORDINARY_FILES)])}

    fixes = workspace.result("fixes", (project.name, project.commit, _MOST_COMMITS), mine)
    ordinary = workspace.result("draws", (project.commit, _ORDINARY_FILES), draw)
    return History(
        [Fix(*row) for row in fixes["rows"].data],
        [StoredFile(*row) for row in ordinary["rows"].data],
    )

"""Where the repository is."""

import os


def find_root(folder: str) -> str | None:
    """The top of the work tree that holds `folder`, which is absolute.

    Asking git would cost a process, and in a linked worktree's hook it names the current folder.
    """
    named = os.path.realpath(tree) if (tree := os.environ.get("GIT_WORK_TREE")) else None
    while folder != named and not os.path.exists(os.path.join(folder, ".git")):
        folder, name = os.path.split(folder)
        if not name:
            return None
    return folder

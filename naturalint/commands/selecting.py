"""How `check` and `score` select code."""

import argparse
import os
import sys

from naturalint.checking.project import Project
from naturalint.checking.selection import Selection, changed_files, is_under, one_text, whole_files
from naturalint.errors import NaturalintError
from naturalint.git import diff
from naturalint.git.process import Git


def add_selection_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "selection", "With none of these: methods changed since HEAD, untracked files included."
    )
    group.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="files and folders to check whole, or to narrow a diff to; - is standard input",
    )
    source = group.add_mutually_exclusive_group()
    source.add_argument("--staged", action="store_true", help="methods changed in the index")
    source.add_argument("--diff", metavar="RANGE", help="methods changed: REV, A..B or A...B")
    source.add_argument("--stdin-filename", metavar="NAME", help="the path of standard input")


def select(args: argparse.Namespace, project: Project) -> Selection:
    is_diff = args.staged or args.diff is not None
    if "-" in args.paths or args.stdin_filename is not None:
        if args.paths not in ([], ["-"]) or is_diff:
            raise NaturalintError("standard input goes with no other path, --staged or --diff")
        return one_text(project, args.stdin_filename or "Stdin.java", sys.stdin.buffer.read())
    if args.paths and not is_diff:
        return whole_files(project, args.paths)
    git = Git.here()
    if args.staged:
        entries, name = diff.staged(git), "staged changes"
    elif is_diff:
        entries = diff.in_range(git, args.diff)
        name = args.diff if ".." in args.diff or "^!" in args.diff else f"since {args.diff}"
    else:
        entries, name = diff.uncommitted(git), "uncommitted changes"
    for path in args.paths:
        _require_path(project, path, entries)
    return changed_files(project, git, entries, name, args.paths, staged=args.staged)


def _require_path(project: Project, path: str, entries: list[diff.Entry]) -> None:
    """A mistyped path would narrow the diff to nothing, and pass."""
    inside = project.path_of(path)
    if inside.startswith("../") and inside.strip("./"):
        raise NaturalintError(f"{path} is outside the repository")
    if not os.path.lexists(path) and not any(is_under(entry.path, {inside}) for entry in entries):
        raise NaturalintError(f"no such file or folder: {path}")

"""From the files and folders that a user names to the Java files in them."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from naturalint.checking.project import Project
from naturalint.checking.results import Skipped
from naturalint.errors import NaturalintError
from naturalint.git.marks import attributed, ignored
from naturalint.git.process import Git
from naturalint.git.root import find_root

EXCLUDED = "excluded by the settings"
MARKED_GENERATED = "generated (linguist-generated)"
IGNORED = "ignored by git"


def java_files(paths: Sequence[str], project: Project) -> tuple[list[str], list[Skipped]]:
    """The files to check, sorted and named from the project's root, and those left out."""
    found: dict[str, Skipped | None] = {}
    for given in paths:
        if os.path.isdir(given):
            found = dict(_walk(os.path.realpath(given), project)) | found
        elif os.path.lexists(given):
            path = project.path_of(given)
            found[path] = None if path.endswith(".java") else Skipped(path, "not a .java file")
        else:
            raise NaturalintError(f"no such file or folder: {given}")
    for path, reason in _reasons_to_skip(list(found), project).items():
        # A link or a closed folder that is left out anyway is not worth a word.
        if path.endswith(".java"):
            found[path] = Skipped(path, reason)
        else:
            del found[path]
    kept = sorted(path for path, skipped in found.items() if skipped is None)
    return kept, [skipped for skipped in found.values() if skipped]


def _walk(top: str, project: Project) -> Iterator[tuple[str, Skipped | None]]:
    folders = [(top, project.path_of(top))]
    while folders:
        folder, path = folders.pop()
        try:
            entries = list(os.scandir(folder))
        except OSError as error:
            yield path, Skipped(path, error.strerror or str(error), unreadable=True)
            continue
        for entry in entries:
            inner = entry.name if path == "." else f"{path}/{entry.name}"
            if entry.is_dir(follow_symlinks=False):
                if entry.name != ".git":
                    # From above the root, the way leads back into it.
                    is_outside = inner.startswith("..")
                    folders.append((entry.path, project.path_of(entry) if is_outside else inner))
            elif entry.is_symlink():
                if entry.name.endswith(".java") or os.path.isdir(entry):
                    yield inner, Skipped(inner, "a symbolic link; name it to have it checked")
            elif entry.name.endswith(".java"):
                yield inner, None


def _reasons_to_skip(paths: list[str], project: Project) -> dict[str, str]:
    settings = project.settings
    reasons = {path: EXCLUDED for path in paths if settings.excludes(path)}
    root_of = cache(find_root)
    # By repository: for each name to ask it about, the paths that the answer holds for.
    questions: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for path in paths:
        if path in reasons or settings.for_path(path).check_generated:
            continue
        file = os.path.normpath(os.path.join(project.root, path))
        # A clone inside the project, as under target/, is itself a path that may be ignored.
        while root := root_of(os.path.dirname(file)):
            questions[root][file[len(root) :].lstrip(os.sep).replace(os.sep, "/")].append(path)
            if root == str(project.root) or not root.startswith(f"{project.root}{os.sep}"):
                break
            file = root
    for root, asked in questions.items():
        git, names = Git(root), list(asked)
        generated, _ = attributed(git, names)
        answers = dict.fromkeys(generated, MARKED_GENERATED)
        answers |= dict.fromkeys(ignored(git, names), IGNORED)
        reasons |= {path: reason for name, reason in answers.items() for path in asked[name]}
    return reasons

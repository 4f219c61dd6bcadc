"""Finding a repository in a folder of clones, or cloning it there."""

import os
import re
import tempfile
from pathlib import Path

from naturalint.corpus.project import Project, open_project
from naturalint.corpus.repository import is_repository
from naturalint.errors import NaturalintError
from naturalint.git.process import Git

_GITHUB_NAME = re.compile(r"\w[\w-]*/(?!\.\.?$)[\w.-]+")
_URL = re.compile(r"\w+://|[\w.-]+@[\w.-]+:")


def default_clones() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "naturalint", "clones")


def is_remote(repo: str) -> bool:
    """Whether `repo` is owner/name on GitHub or a URL, and not a path."""
    return bool(_GITHUB_NAME.fullmatch(repo) or _URL.match(repo))


def find_project(repo: str, revision: str = "HEAD", clones: Path | None = None) -> Project:
    """`repo` is owner/name, a URL or a path. A clone that already exists is only read."""
    if not is_remote(repo):
        return open_project(Path(repo), revision)
    parts = [part for part in re.split(r"[/:\\]", repo.removesuffix(".git")) if part.strip(".")]
    name = "/".join(parts[-2:])
    folder = (clones or default_clones()) / name
    for location in (folder, folder.with_name(f"{folder.name}.git")):
        if is_repository(location):
            try:
                return open_project(location, revision, name)
            except NaturalintError as error:
                raise NaturalintError(
                    f"{error}; an existing clone is never fetched, so update it or remove it"
                ) from None
    _clone(repo if _URL.match(repo) else f"https://github.com/{repo}.git", folder)
    return open_project(folder, revision, name)


def _clone(url: str, folder: Path) -> None:
    """Bare, and moved into place once whole, so that an interrupted run leaves no broken clone."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".cloning-") as scratch:
            Git(scratch).run("clone", "--quiet", "--bare", "--", url, "clone")
            Path(scratch, "clone").rename(folder)
    except NaturalintError as error:
        raise NaturalintError(f"cannot clone {url}: {error}") from None
    except OSError as error:
        raise NaturalintError(f"cannot clone {url} into {folder}: {error.strerror}") from None

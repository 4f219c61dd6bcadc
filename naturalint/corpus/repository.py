"""Commits, trees and blobs of a git repository, read in process."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from naturalint.errors import NaturalintError


@contextmanager
def _no_certificates() -> Iterator[None]:
    """Importing pygit2 fails where no CA certificates load, and it never uses the network here."""
    saved = dict(os.environ)
    os.environ.update(SSL_CERT_FILE=os.devnull, SSL_CERT_DIR=os.path.dirname(__file__))
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(saved)


with _no_certificates():
    import pygit2

# A submodule or a symbolic link can be named x.java too.
_FILE_MODES = (0o100644, 0o100755)

# Checking each object's hash again would take a third of the time spent reading.
pygit2.settings.enable_strict_hash_verification(False)


@lru_cache(maxsize=4)
def _open(location: Path) -> pygit2.Repository:
    if not is_repository(location):
        raise NaturalintError(
            f"cannot read {location} as a git repository: it is not the top of one"
        )
    try:
        return pygit2.Repository(str(location), pygit2.enums.RepositoryOpenFlag.NO_SEARCH)
    except (pygit2.GitError, OSError, ValueError) as error:
        raise NaturalintError(f"cannot read {location} as a git repository: {error}") from None


def _commit(location: Path, revision: str) -> pygit2.Commit:
    try:
        return _open(location).revparse_single(revision).peel(pygit2.Commit)
    except (KeyError, ValueError, pygit2.GitError):
        raise NaturalintError(f"{location} has no commit {revision!r}") from None


def is_repository(folder: Path) -> bool:
    """Whether the folder is the top of a work tree, or a bare repository."""
    return (folder / ".git").exists() or is_bare(folder)


def is_bare(folder: Path) -> bool:
    return (folder / "HEAD").is_file() and (folder / "objects").is_dir()


def commit_id(location: Path, revision: str) -> str:
    return str(_commit(location, revision).id)


def java_blobs(location: Path, revision: str) -> list[tuple[str, str]]:
    """The (path, blob id) of every Java file at a revision."""
    found = []
    pending = [("", _commit(location, revision).tree)]
    while pending:
        folder, tree = pending.pop()
        for entry in tree:
            name = (entry.raw_name or b"").decode(errors="surrogateescape")
            if isinstance(entry, pygit2.Tree):
                pending.append((f"{folder}{name}/", entry))
            elif name.endswith(".java") and entry.filemode in _FILE_MODES:
                found.append((folder + name, str(entry.id)))
    return found


def blob_at(location: Path, revision: str, path: str) -> str:
    try:
        return str(_commit(location, revision).tree[path].id)
    except KeyError:
        raise NaturalintError(f"{location} has no {path} at {revision}") from None


def read_blob(location: Path, blob: str) -> bytes | None:
    """None where a partial clone lacks the blob."""
    try:
        return _open(location).odb.read(blob)[1]
    except KeyError:
        return None
    except (pygit2.GitError, OSError) as error:
        raise NaturalintError(f"cannot read {blob} in {location}: {error}") from None


def changed_lines(old: bytes, new: bytes) -> list[tuple[list[bytes], list[bytes]]]:
    """The lines removed and the lines added, for each stretch in which two texts differ."""
    flags = pygit2.enums.DiffOption.FORCE_TEXT | pygit2.enums.DiffOption.IGNORE_WHITESPACE_EOL
    patch = pygit2.Patch.create_from(old, new, flag=flags, context_lines=0)
    hunks = [hunk.lines for hunk in patch.hunks]
    return [
        (
            [line.raw_content for line in lines if line.origin == "-"],
            [line.raw_content for line in lines if line.origin == "+"],
        )
        for lines in hunks
    ]

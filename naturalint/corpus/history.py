"""The commits of a project that touch Java, newest first, merges left out."""

import subprocess
from collections.abc import Iterator
from dataclasses import dataclass

from naturalint.corpus.project import Project, StoredFile
from naturalint.corpus.repository import FILE_MODES, commit_id
from naturalint.errors import NaturalintError


@dataclass(frozen=True)
class FileChange:
    """`old` is None for an added file, and `new` for a deleted one."""

    path: str
    old: StoredFile | None
    new: StoredFile | None


@dataclass(frozen=True)
class Commit:
    id: str
    time: int
    """When it was committed, in seconds since 1970."""
    message: str
    changes: tuple[FileChange, ...]
    """Java files only. A renamed file is one deleted and one added."""

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]


def java_commits(project: Project, limit: int | None = None, wording: str = "") -> list[Commit]:
    """The last `limit` of them; with `wording`, those whose message matches that POSIX pattern."""
    # git skips unchanged subtrees and libgit2 does not, which makes git 15 times faster here.
    # The plumbing reads none of the user's settings for log and diff.
    options = ["--no-merges", commit_id(project.location, project.commit or "HEAD")]
    if wording:
        options += ["--regexp-ignore-case", "--extended-regexp", f"--grep={wording}"]
    if limit is not None:
        options += [f"--max-count={limit}", "--full-history", "--", "*.java"]
    ids = _git(project, "rev-list", *options)
    listing = _git(
        project,
        *("diff-tree", "--stdin", "--root", "-r", "-z", "--raw", "--no-abbrev", "--no-renames"),
        *("--encoding=UTF-8", "--format=%H %ct %B", "--", "*.java"),
        stdin=ids,
    )
    return [commit for commit in _commits(listing) if commit.changes]


def _git(project: Project, *arguments: str, stdin: bytes = b"") -> bytes:
    done = subprocess.run(
        ["git", "-C", str(project.location), *arguments], input=stdin, capture_output=True
    )
    if done.returncode:
        raise NaturalintError(done.stderr.decode(errors="replace").strip().partition("\n")[0])
    return done.stdout


def _commits(listing: bytes) -> Iterator[Commit]:
    """Fields end in NUL: a commit's header, then a status and a path for each of its files."""
    fields = listing.decode(errors="surrogateescape").split("\0")
    at = 0
    while fields[at].strip():
        commit, time, message = fields[at].lstrip().split(" ", 2)
        at += 1
        changes = []
        while fields[at].lstrip().startswith(":"):
            old_mode, new_mode, old_blob, new_blob, _ = fields[at].lstrip("\n:").split()
            old = _version(fields[at + 1], old_mode, old_blob)
            new = _version(fields[at + 1], new_mode, new_blob)
            if old != new:
                changes.append(FileChange(fields[at + 1], old, new))
            at += 2
        yield Commit(commit, int(time), message.strip(), tuple(changes))


def _version(path: str, mode: str, blob: str) -> StoredFile | None:
    return StoredFile(path, blob) if int(mode, 8) in FILE_MODES else None

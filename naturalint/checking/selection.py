"""Turns what a user asked for into the changes to check."""

import stat
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from naturalint.checking.discovery import EXCLUDED, MARKED_GENERATED, java_files
from naturalint.checking.project import Project
from naturalint.checking.results import Skipped
from naturalint.git.blobs import as_checked_out, read_blobs
from naturalint.git.change import Change, Version
from naturalint.git.diff import NOT_BLOBS, ON_DISK, UNMERGED, UNTRACKED, Entry
from naturalint.git.marks import attributed
from naturalint.git.process import Git


class Selection(NamedTuple):
    changes: Iterable[Change | Skipped]
    #: For the summary.
    name: str = ""
    changed_only: bool = False


def whole_files(project: Project, paths: Sequence[str], name: str = "") -> Selection:
    files, skipped = java_files(paths, project)
    contents = ((path, _read(project.root, path)) for path in files)
    changes = (Change(path, read) if isinstance(read, bytes) else read for path, read in contents)
    return Selection(chain(skipped, changes), name)


def one_text(project: Project, filename: str, content: bytes) -> Selection:
    path = project.path_of(filename)
    excluded = project.settings.excludes(path)
    return Selection([Skipped(path, EXCLUDED) if excluded else Change(path, content)])


def changed_files(
    project: Project,
    git: Git,
    entries: list[Entry],
    name: str,
    paths: Sequence[str] = (),
    *,
    staged: bool = False,
) -> Selection:
    """`paths`, if any, narrow the selection. The other entries still show what moved."""
    wanted = {project.path_of(path) for path in paths}
    selected = {
        entry.path for entry in entries if entry.new and (not paths or is_under(entry.path, wanted))
    }
    if not selected:
        return Selection([], name, changed_only=True)
    settings = project.settings
    marked, converted = attributed(git, [entry.path for entry in entries], staged=staged)
    marked &= selected
    reasons = {p: MARKED_GENERATED for p in marked if not settings.for_path(p).check_generated}
    reasons |= {path: EXCLUDED for path in selected if settings.excludes(path)}
    selected -= reasons.keys()
    useful = [entry for entry in entries if entry.path in selected or (selected and entry.old)]
    skipped = [Skipped(path, reason) for path, reason in reasons.items()]
    return Selection([*skipped, *_load(git, useful, selected, converted)], name, changed_only=True)


def is_under(path: str, folders: set[str]) -> bool:
    """Whether `path` is one of `folders` or lies in one. All are named from the root."""
    while path not in folders and path:
        path = path.rpartition("/")[0]
    return bool(path) or any(not folder.strip("./") for folder in folders)


def _load(
    git: Git, entries: list[Entry], selected: set[str], converted: set[str]
) -> Iterator[Change | Skipped]:
    ids = [blob for entry in entries for _, blob in entry.old]
    ids += [entry.new for entry in entries if entry.new and entry.new not in NOT_BLOBS]
    stored = read_blobs(git, ids)
    for entry in entries:
        blobs = stored
        if entry.path in converted:
            own = stored.keys() & {entry.new, *(blob for _, blob in entry.old)}
            blobs = {blob: as_checked_out(git, entry.path, blob) for blob in own}
        new: bytes | Skipped | None = None
        if entry.new == UNMERGED:
            new = Skipped(entry.path, "its conflict is not resolved yet", unreadable=True)
        elif entry.new == UNTRACKED:
            new = Skipped(entry.path, "untracked, so not in git's diff")
        elif entry.new == ON_DISK:
            new = _read(Path(git.root), entry.path)
        elif entry.new:
            new = _oversized(entry.path, len(blobs[entry.new])) or blobs[entry.new]
        old = tuple(
            Version(path, blobs[blob])
            for path, blob in entry.old
            if not _oversized(path, len(blobs[blob]))
        )
        if isinstance(new, Skipped):
            if entry.path in selected:
                yield new
        # git lists a file that was merely touched, as we do not let it refresh the index.
        elif entry.new != ON_DISK or not any(_is_same(entry.path, new, was) for was in old):
            yield Change(entry.path, new, old, entry.path in selected)


def _is_same(path: str, content: bytes | None, old: Version) -> bool:
    return content is not None and old in ((path, content), (path, content.replace(b"\r\n", b"\n")))


def _read(root: Path, path: str) -> bytes | Skipped:
    file = root / path
    try:
        status = file.stat()
        if not stat.S_ISREG(status.st_mode):
            return Skipped(path, "not a regular file", unreadable=True)
        return _oversized(path, status.st_size) or file.read_bytes()
    except OSError as error:
        return Skipped(path, error.strerror or str(error), unreadable=True)


def _oversized(path: str, size: int) -> Skipped | None:
    """The parser would refuse it too, but only after it had been decoded."""
    from naturalint.java.parsing import MAX_FILE_BYTES

    return Skipped(path, f"larger than {MAX_FILE_BYTES:,} bytes") if size > MAX_FILE_BYTES else None

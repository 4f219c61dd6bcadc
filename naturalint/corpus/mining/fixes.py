"""The one-token fixes in a project's history.

A fix is a line in a method that a commit worded as a fix changed by one small edit, any new name
being in the file already. It is strict, as in the benchmark, when it is the commit's only change to
code outside tests. The other fixes come from small commits and serve for training.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from naturalint.arrays import Ints
from naturalint.corpus.history import Commit, java_commits
from naturalint.corpus.mining.kinds import slip_kind
from naturalint.corpus.mining.lines import Difference, EditedLine, compare
from naturalint.corpus.mining.screen import MAX_LINES, Glance, glance
from naturalint.corpus.pointers import Fix
from naturalint.corpus.project import Project
from naturalint.java.batch import Batch
from naturalint.java.markers import is_test_code
from naturalint.java.parsing import parse
from naturalint.java.roles import Role, name_roles
from naturalint.java.source import SourceFile, decode

FIX_WORDING = "fix|bug|typo|wrong|correct|oops|mistake|broken|off.by.one|copy.{1,5}paste|npe|修复"
MAX_FILES = 4
#: A name replaced more often than this in one commit was renamed.
MAX_REPEATS = 3
#: Comments and imports may change beside the one line of a strict fix.
_MAX_STRICT_LINES = 10


class _File(NamedTuple):
    """A missing version has no text and no blob."""

    old: SourceFile
    new: SourceFile
    old_blob: str
    new_blob: str
    glance: Glance
    is_test: bool


def mine_fixes(project: Project, strict: bool = False, max_commits: int | None = None) -> list[Fix]:
    """Newest first, from the last `max_commits` small commits that are worded as fixes."""
    commits = [
        commit
        for commit in java_commits(project, wording=FIX_WORDING)
        if len(commit.changes) <= MAX_FILES and not commit.subject.lower().startswith("revert")
    ]
    # A fix that was cherry-picked, or applied to several branches, counts once.
    distinct: dict[object, Fix] = {}
    for commit in commits[:max_commits]:
        for key, fix in _fixes(project, commit, strict):
            if key not in distinct or fix.strict > distinct[key].strict:
                distinct[key] = fix
    return list(distinct.values())


def _fixes(project: Project, commit: Commit, only_strict: bool) -> Iterator[tuple[object, Fix]]:
    files = _read(project, commit)
    main = [file for file in files if not file.is_test]
    alone = main[0] if len(main) == 1 and main[0].glance.lines <= _MAX_STRICT_LINES else None
    if only_strict or sum(file.glance.lines for file in files) > MAX_LINES:
        files = [alone] if alone else []
    suspects = {name for file in files for name in file.glance.suspects}
    if not suspects:
        return
    files = [file for file in files if file.glance.bears_on(suspects)]
    batch = parse(version for file in files for version in (file.old, file.new))
    roles = name_roles(batch)
    differences = [compare(batch, *batch.files[2 * i : 2 * i + 2]) for i in range(len(files))]
    renamed = _renamed(roles, differences)
    for file, (removed, added, edited) in zip(files, differences, strict=True):
        code = [line for line in removed + added if line.tokens[0] != "import"]
        strict = file is alone and len(code) == 2
        for line in edited:
            kind = slip_kind(batch, roles, line)
            if not kind or (only_strict and not strict):
                continue
            method = batch.token_methods[line.written.start]
            if not batch.is_written[method]:
                continue
            is_name = kind in ("variable", "member")
            if is_name and not strict and batch.spelling(line.written.start) in renamed:
                continue
            buggy_line, buggy_column, written = _place(batch, line.written)
            fixed_line, fixed_column, meant = _place(batch, line.meant)
            fix = Fix(
                *(project.name, commit.id, file.new.path, buggy_line, fixed_line, kind, strict),
                *(file.old_blob, file.new_blob, buggy_column, written, fixed_column, meant),
            )
            yield (batch.methods[method].qualified_name, line.old.tokens, line.new.tokens), fix


def _read(project: Project, commit: Commit) -> list[_File]:
    if not any(change.old and change.new for change in commit.changes):
        return []
    files = []
    for change in commit.changes:
        versions = (change.old, change.new)
        old, new = (decode(change.path, (v and project.read(v)) or b"") for v in versions)
        old_blob, new_blob = (version.blob if version else "" for version in versions)
        is_test = is_test_code(change.path, new.text or old.text)
        files.append(_File(old, new, old_blob, new_blob, glance(old.text, new.text), is_test))
    return files


def _renamed(roles: Ints, differences: list[Difference]) -> set[str]:
    """Names whose declaration changed, or that were replaced again and again."""
    declared = {
        token
        for difference in differences
        for line in difference.removed
        for index, token in enumerate(line.tokens, line.first)
        if roles[index] in (Role.DECLARED, Role.METHOD)
    }
    replacements = Counter(
        _replacement(line)
        for difference in differences
        for line in difference.edited
        if line.edit.shape == "replacement" and roles[line.written.start]
    )
    return declared | {old for (old, _), count in replacements.items() if count > MAX_REPEATS}


def _replacement(line: EditedLine) -> tuple[str, str]:
    return line.old.tokens[line.edit.written.start], line.new.tokens[line.edit.meant.start]


def _place(batch: Batch, tokens: range) -> tuple[int, int, str]:
    """Line, column and text."""
    line, column = batch.file_of(tokens.start).position(int(batch.starts[tokens.start]))
    return line, column, batch.text(tokens.start, tokens.stop) if tokens else ""

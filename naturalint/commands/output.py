"""Results to standard output, and notices to standard error."""

import io
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

from naturalint.checking.project import Project
from naturalint.checking.results import Result, Skipped
from naturalint.report import CI_FORMATS
from naturalint.report.text import count, printable

TERMINAL_FORMATS = ("rich", "concise")
_NAMES_SHOWN = 5


def prepared(result: Result, project: Project, format: str) -> Result:
    """Prints the notices, readies standard output, and names files as the format does."""
    at_root = project.root == Path.cwd()
    local = result if at_root else result.with_paths(cache(project.from_current_folder))
    print_notices(local)
    if format not in TERMINAL_FORMATS and isinstance(sys.stdout, io.TextIOWrapper):
        # What a program reads must not depend on the console's code page.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    return result if format in CI_FORMATS else local


def print_notices(result: Result) -> None:
    for notice in result.notices:
        say(f"{notice.path}:{notice.line}: {notice.message}")
    by_reason: dict[str, list[Skipped]] = defaultdict(list)
    for file in result.summary.skipped:
        if file.unreadable:
            say(f"error: cannot check {file.path}: {file.reason}")
        else:
            by_reason[file.reason].append(file)
    for reason, files in by_reason.items():
        names = ", ".join(file.path for file in files[:_NAMES_SHOWN])
        if more := len(files[_NAMES_SHOWN:]):
            names += f" and {count(more, 'other file')} (--format json lists all)"
        say(f"skipped {names}: {reason}")


def say(message: str) -> None:
    print(printable(f"naturalint: {message}"), file=sys.stderr)

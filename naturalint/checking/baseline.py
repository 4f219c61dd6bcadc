"""The findings that a team has accepted: a sorted file with one of them to a line."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from naturalint.checking.project import Project
from naturalint.errors import NaturalintError
from naturalint.files import write_atomically

FORMAT_VERSION = 1
DEFAULT_NAME = "naturalint-baseline.json"


class DamagedBaseline(NaturalintError):
    """A baseline that is no longer JSON, as after a merge conflict. It may be written over."""


class Accepted(NamedTuple):
    """Only the fingerprint is matched. The rest is for whoever reviews the file."""

    path: str
    method: str
    rule: str
    fingerprint: str


def baseline_file(project: Project) -> Path:
    return project.settings.baseline or project.root / DEFAULT_NAME


def accepted_fingerprints(project: Project) -> frozenset[str]:
    file = baseline_file(project)
    if project.settings.baseline is None and not file.exists():
        return frozenset()
    return frozenset(entry.fingerprint for entry in read_baseline(file))


def read_baseline(file: Path) -> list[Accepted]:
    content = file.read_bytes()
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        cause = "it holds a merge conflict" if b"\n=======" in content else f"not JSON: {error}"
        if content.strip() and b'"fingerprint"' not in content:
            raise NaturalintError(f"{file}: not a naturalint baseline") from None
        raise DamagedBaseline(f"{file}: {cause}; mend it, or write the baseline afresh") from None
    match document:
        case {"version": int(version)} if version > FORMAT_VERSION:
            raise NaturalintError(f"{file}: written by a newer naturalint; upgrade to read it")
        case {"version": 1, "findings": list(rows)} if all(map(_is_entry, rows)):
            return [Accepted(*(row[field] for field in Accepted._fields)) for row in rows]
    raise NaturalintError(f"{file}: not a naturalint baseline")


def write_baseline(file: Path, entries: Iterable[Accepted]) -> None:
    rows = ",".join(f"\n    {json.dumps(entry._asdict())}" for entry in sorted(set(entries)))
    text = f'{{\n  "version": {FORMAT_VERSION},\n  "findings": [{rows}\n  ]\n}}\n'
    write_atomically(file, text.encode())


def _is_entry(row: object) -> bool:
    return isinstance(row, dict) and all(isinstance(row.get(key), str) for key in Accepted._fields)

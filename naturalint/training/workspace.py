"""The work folder: each finished task's result, under a name that its inputs decide.

A result is written atomically, so a run that was killed resumes by finding it there.
"""

import gc
import hashlib
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from naturalint import __version__
from naturalint.errors import NaturalintError
from naturalint.model.container import Container, Part, write_parts

_WORTH_RESUMING_BYTES = 5_000_000


def digest(*inputs: object) -> str:
    """A name for plain values whose `repr` says all about them."""
    return hashlib.sha256(ascii(inputs).encode()).hexdigest()[:24]


@contextmanager
def open_workspace(folder: Path | None, output: Path) -> Iterator["Workspace"]:
    """A folder that the user named is kept. The default one goes once the model is written."""
    workspace = Workspace((folder or output.with_name(f".{output.name}.work")).resolve())
    if not workspace.folder.exists():
        workspace.folder.mkdir(parents=True)
        (workspace.folder / ".gitignore").write_text("*\n")
    try:
        yield workspace
    except NaturalintError:
        size = sum(file.stat().st_size for file in workspace.folder.glob("*/[!.]*"))
        if folder is None and size < _WORTH_RESUMING_BYTES:
            _remove(workspace.folder)
        raise
    if folder is None:
        _remove(workspace.folder)


def _remove(folder: Path) -> None:
    gc.collect()  # Windows cannot delete a file that is still mapped.
    shutil.rmtree(folder, ignore_errors=True)


@dataclass(frozen=True)
class Workspace:
    folder: Path

    def result(
        self, stage: str, inputs: object, compute: Callable[[], Mapping[str, Part]]
    ) -> Container:
        path = self.folder / stage / digest(__version__, inputs)
        with suppress(NaturalintError):  # Missing or damaged: either way it is computed.
            return Container(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_parts(path, compute())
        return Container(path)

    def store(self, stage: str, parts: Mapping[str, Part]) -> Path:
        """Keep parts under a name that their content decides."""
        folder = self.folder / stage
        folder.mkdir(parents=True, exist_ok=True)
        file_id = write_parts(folder / "newest", parts)
        return (folder / "newest").replace(folder / file_id)

"""The work folder: each finished task's result, under a name that its inputs decide.

A result is written atomically, so a run that was killed resumes by finding it there.
"""

import hashlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from naturalint import __version__
from naturalint.errors import NaturalintError
from naturalint.model.container import Container, Part, write_parts


def digest(*inputs: object) -> str:
    """A name for plain values whose `repr` says all about them."""
    return hashlib.sha256(ascii(inputs).encode()).hexdigest()[:24]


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

"""What to train on: projects, and which of their files."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from naturalint.corpus.project import Project, StoredFile
from naturalint.java.source import SourceFile, decode
from naturalint.settings import Settings


@dataclass(frozen=True)
class Source:
    project: Project
    #: They give the encoding, and the files to leave out.
    settings: Settings = field(default_factory=Settings)
    #: None is all of the project's Java files.
    files: tuple[StoredFile, ...] | None = None

    def java_files(self) -> list[StoredFile]:
        files = self.project.java_files() if self.files is None else self.files
        return [file for file in files if not self.settings.excludes(file.path)]

    def encoding_of(self, file: StoredFile) -> str:
        return self.settings.for_path(file.path).encoding

    def read(self, files: Iterable[StoredFile]) -> Iterator[SourceFile]:
        """One for each file. A file that a partial clone lacks is empty."""
        for file in files:
            yield decode(file.path, self.project.read(file) or b"", self.encoding_of(file))

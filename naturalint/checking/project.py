"""The folder that paths are relative to, and the settings that hold there."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from naturalint.git.root import find_root
from naturalint.settings import Settings
from naturalint.settings.keys import Origin
from naturalint.settings.reading import find_settings_file, read_settings, with_flags


@dataclass(frozen=True)
class Project:
    #: The repository's root; without one, the settings file's folder or the current folder.
    root: Path
    settings: Settings

    def path_of(self, file: str | os.PathLike[str]) -> str:
        """The pipeline's name for a file named from the current folder."""
        # A link to a file keeps its own name, and links to folders are resolved.
        folder, name = (file, "") if os.path.isdir(file) else os.path.split(file)
        return _relative(os.path.join(os.path.realpath(folder), name), self.root)

    def from_current_folder(self, path: str) -> str:
        return _relative(self.root / path, Path.cwd().resolve())


def open_project(
    folder: Path, flags: Mapping[str, object] | None = None, settings_file: Path | None = None
) -> Project:
    """The project around `folder`. `flags` holds values by settings key."""
    folder = folder.resolve()
    repository = Path(found) if (found := find_root(str(folder))) else None
    file: Path | None
    if settings_file:
        root, file = repository or folder, settings_file.resolve()
    else:
        nearest = find_settings_file(folder, repository)
        root, file = repository or (nearest.parent if nearest else folder), nearest
    settings = read_settings(file, root) if file else Settings()
    prefix = "" if folder == root else f"{_relative(folder, root)}/"
    return Project(root, with_flags(settings, flags or {}, Origin("--", folder, prefix)))


def _relative(file: str | Path, folder: Path) -> str:
    same_drive = Path(file).drive.lower() == folder.drive.lower()
    return Path(os.path.relpath(file, folder) if same_drive else file).as_posix()

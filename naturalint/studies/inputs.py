"""What the studies read: inputs pinned in `pinned.csv`, the corpus, or the user's projects."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from naturalint.checking import project as checked
from naturalint.checking.discovery import java_files
from naturalint.corpus.clones import find_project
from naturalint.corpus.manifest import read_manifest
from naturalint.corpus.pointers import FilePointer, read_pointers
from naturalint.corpus.project import Project, StoredFile, open_project
from naturalint.corpus.repository import is_bare
from naturalint.errors import NaturalintError
from naturalint.model.model import shipped_model_path
from naturalint.studies.setup import Setup, notify, notify_left_out, track
from naturalint.training.corpus_model import require_methods
from naturalint.training.selection import Selection, select_files
from naturalint.training.sources import Source

PINNED = Path(__file__).with_name("pinned.csv")


@dataclass(frozen=True)
class Pin(FilePointer):
    """`path` is the file or folder that holds the data; empty for a whole Java project."""

    study: str
    name: str
    note: str

    def open(self, setup: Setup) -> Project:
        return find_project(self.repo, self.commit, setup.clones)

    def read(self, setup: Setup, path: str) -> bytes:
        project = self.open(setup)
        content = project.read(project.file_at(self.commit, path))
        if content is None:
            raise NaturalintError(f"the clone {project.location} is partial, and lacks {path}")
        return content


def pins(study: str) -> dict[str, Pin]:
    everything = read_pointers(PINNED, Pin)
    return {pin.name: pin for pin in everything if pin.study == study}


def pinned(setup: Setup, study: str) -> dict[str, Project]:
    """A publication's projects by their published names, cloned if need be."""
    return {name: pin.open(setup) for name, pin in pins(study).items()}


def subjects(setup: Setup, study: str) -> dict[str, Source]:
    """The projects to analyse: the user's, or else the publication's."""
    if setup.paths:
        return {source.project.name: source for source in own_sources(setup)}
    return {name: Source(project) for name, project in pinned(setup, study).items()}


@lru_cache(maxsize=1)
def corpus(setup: Setup) -> list[tuple[Selection, str]]:
    """The files that `train` would choose from each project, with the project's domain.

    The domain of a PATH is the name of its parent folder.
    """
    if has_manifest(setup):
        manifest = read_manifest(setup.corpus or shipped_model_path().with_name("corpus.toml"))
        entries = track(manifest.entries, "Finding the corpus", len(manifest.entries))
        sources = [Source(entry.open(setup.clones)) for entry in entries]
        domains = [entry.domain for entry in manifest.entries]
    else:
        sources = own_sources(setup)
        domains = [path.resolve().parent.name for path in setup.paths]
    selections = select_files(sources, setup.workspace, setup.runner)
    require_methods(selections)
    for selection in selections:
        if not selection.method_tokens:
            notify(f"left out {selection.project.name}: it has no Java methods of its own")
    return [pair for pair in zip(selections, domains, strict=True) if pair[0].method_tokens]


def has_manifest(setup: Setup) -> bool:
    """Naming a PATH never starts cloning the whole corpus, unless `--corpus` asks for one."""
    return bool(setup.corpus or not setup.paths)


@lru_cache(maxsize=1)
def own_sources(setup: Setup) -> list[Source]:
    """One for each PATH, with the files that `check` would read. The default is this repository."""
    paths = setup.paths or (checked.open_project(Path.cwd()).root,)
    if len({path.resolve() for path in paths}) < len(paths):
        raise NaturalintError("the same project is named twice")
    names = [path.resolve().name for path in paths]
    return [
        _own_source(setup, path, name if names.count(name) == 1 else path.as_posix())
        for path, name in zip(paths, names, strict=True)
    ]


def _own_source(setup: Setup, path: Path, name: str) -> Source:
    around = checked.open_project(path if path.is_dir() else path.parent, setup.flags)
    if is_bare(path):
        return Source(open_project(path, name=name), around.settings)
    files, skipped = java_files([str(path)], around)
    notify_left_out(name, [(file.path, file.reason) for file in skipped])
    if not files:
        raise NaturalintError(f"found no Java files in {path}")
    return Source(Project(name, around.root), around.settings, tuple(map(StoredFile, files)))

"""The published studies' inputs, pinned by commit in `pinned.csv`."""

from dataclasses import dataclass
from pathlib import Path

from naturalint.corpus.clones import find_project
from naturalint.corpus.pointers import FilePointer, read_pointers
from naturalint.corpus.project import Project
from naturalint.studies.setup import Setup


@dataclass(frozen=True)
class Pin(FilePointer):
    """`path` is the file or folder that holds the data; empty for a whole Java project."""

    study: str
    name: str
    note: str

    def open(self, setup: Setup) -> Project:
        return find_project(self.repo, self.commit, setup.clones)


def pins(study: str) -> dict[str, Pin]:
    everything = read_pointers(Path(__file__).with_name("pinned.csv"), Pin)
    return {pin.name: pin for pin in everything if pin.study == study}


def pinned(setup: Setup, study: str) -> dict[str, Project]:
    """A publication's projects by their published names, cloned if need be."""
    return {name: pin.open(setup) for name, pin in pins(study).items()}

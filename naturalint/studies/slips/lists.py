"""Where the study's pointers come from: lists, or the histories of repositories."""

import os
from pathlib import Path

from naturalint.corpus.draw import draw_files
from naturalint.corpus.mining.fixes import mine_fixes
from naturalint.corpus.pointers import FilePointer, SlipPointer, read_pointers
from naturalint.corpus.project import open_project
from naturalint.errors import NaturalintError
from naturalint.studies.setup import Setup, track
from naturalint.workers import ordered_map

FILES_PER_PROJECT = 60

Lists = tuple[list[SlipPointer], list[FilePointer]]


def gather(setup: Setup) -> Lists:
    slips_file, ordinary_file = setup.options.slips, setup.options.ordinary
    if not (slips_file or ordinary_file or setup.paths):
        slips_file, ordinary_file = (
            Path(__file__).with_name(n) for n in ("slips.csv", "ordinary.csv")
        )
    slips = read_pointers(slips_file, SlipPointer) if slips_file else []
    ordinary = read_pointers(ordinary_file, FilePointer) if ordinary_file else []
    tasks = [(_repo(path, setup.clones), path, setup.seed) for path in setup.paths]
    for mined, drawn in track(ordered_map(_mine, tasks, setup.jobs), "Mining", len(tasks)):
        slips += mined
        ordinary += drawn
    if not (slips or ordinary):
        raise NaturalintError("there is no fix and no Java file to evaluate")
    return slips, ordinary


def _repo(path: Path, clones: Path) -> str:
    """How a list names a repository, so that the list can be run again."""
    path = Path(os.path.abspath(path))
    is_clone = path.parent.parent == Path(os.path.abspath(clones))
    return f"{path.parent.name}/{path.name.removesuffix('.git')}" if is_clone else str(path)


def _mine(task: tuple[str, Path, int]) -> Lists:
    repo, path, seed = task
    project = open_project(path, "HEAD", repo)
    drawn = draw_files(project, FILES_PER_PROJECT, seed)
    return (
        list(mine_fixes(project, strict=True)),
        [FilePointer(repo, commit, file.path) for commit, file in drawn],
    )

"""Replays a repository's last commits through the hook: what would have been warned or blocked."""

import os
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path

from naturalint.checking import project as checked
from naturalint.corpus.history import java_commits
from naturalint.corpus.project import open_project
from naturalint.corpus.repository import is_bare
from naturalint.errors import NaturalintError
from naturalint.git.root import find_root
from naturalint.model.model import load_model
from naturalint.studies.history import summary
from naturalint.studies.history.replay import Replay, replay
from naturalint.studies.results import Result
from naturalint.studies.setup import Setup


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = (
        "Each PATH is a repository (default: the current one). Its settings apply as they are"
        " today; its baseline does not. Merges are left out."
    )
    add = parser.add_argument
    add("--commits", type=int, default=300, metavar="N", help="that touch Java (default: 300)")
    add("--revision", default="HEAD", metavar="REV", help="the last commit (default: HEAD)")
    add("--against", type=Path, metavar="FILE", help="a second model: show what would differ")
    add("--config", type=Path, metavar="FILE", help="settings file (default: the repository's)")


def run(setup: Setup) -> Result:
    if setup.options.commits < 1:
        raise NaturalintError("--commits must be 1 or more")
    repositories = [_repository(path) for path in setup.paths or [Path()]]
    replays = [_replays(setup, repository) for repository in repositories]
    return Result("The hook on past commits", summary.parts(replays))


def _repository(path: Path) -> Path:
    if is_bare(path):
        return path
    if root := find_root(os.path.abspath(path)):
        return Path(root)
    raise NaturalintError(f"{os.path.abspath(path)} is not in a git repository")


def _replays(setup: Setup, repository: Path) -> list[Replay]:
    """One for each model."""
    options = setup.options
    history = open_project(repository, options.revision)
    project = checked.open_project(repository, {**setup.flags, "jobs": 1}, options.config)
    project = replace(project, root=history.location)
    models = [load_model(setup.model or project.settings.model)]
    if options.against:
        models.append(load_model(options.against))
    commits = java_commits(history, options.commits, renames=True)
    if not commits:
        raise NaturalintError(f"no commit of {repository} touches Java")
    return replay(history.name, project, commits, models, setup.jobs)

"""What every study is given."""

import sys
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.markup import escape

from naturalint.report.text import printable
from naturalint.training.runner import Runner
from naturalint.training.workspace import Workspace
from naturalint.workers import ordered_map

Item = TypeVar("Item")


@dataclass(frozen=True, eq=False)
class Setup:
    #: Holds repositories as OWNER/NAME. Those that are missing are cloned into it.
    clones: Path
    #: Holds finished steps, so that an interrupted run resumes.
    cache: Path
    #: The user's own projects. Without any, a study takes its published inputs.
    paths: tuple[Path, ...] = ()
    #: Settings for those projects by key, as flags give them.
    flags: Mapping[str, object] = field(default_factory=dict)
    #: A manifest of projects to train the studies' own models on.
    corpus: Path | None = None
    #: None is the shipped model.
    model: Path | None = None
    seed: int = 0
    jobs: int = 1
    #: The options that the study itself added.
    options: Namespace = field(default_factory=Namespace)

    @property
    def workspace(self) -> Workspace:
        return Workspace(self.cache / "work")

    @property
    def runner(self) -> Runner:
        return Runner(partial(ordered_map, workers=self.jobs), Console(stderr=True))


def track(items: Iterable[Item], description: str, total: int) -> Iterator[Item]:
    """Show progress on standard error."""
    return Runner(console=Console(stderr=True)).track(escape(description), items, total)


def notify(message: str) -> None:
    print(printable(f"naturalint: {message}"), file=sys.stderr)


def notify_left_out(project: str, files: Iterable[tuple[str, str]]) -> None:
    """`files` holds paths with reasons. A line per reason counts them and names the first."""
    by_reason = defaultdict(list)
    for path, reason in files:
        by_reason[reason].append(path)
    for reason, (first, *others) in by_reason.items():
        more = f" and {len(others):,} more" if others else ""
        notify(f"{project}: left out {first}{more}: {reason}")

"""What every study is given."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.markup import escape
from rich.progress import MofNCompleteColumn, Progress

Item = TypeVar("Item")


@dataclass(frozen=True)
class Setup:
    #: Holds repositories as OWNER/NAME. Those that are missing are cloned into it.
    clones: Path
    #: Holds finished steps, so that an interrupted run resumes.
    cache: Path
    #: The user's own projects. Without any, a study takes its published inputs.
    paths: tuple[Path, ...] = ()
    #: None is the shipped model.
    model: Path | None = None
    seed: int = 0
    jobs: int = 1
    #: The options that the study itself added.
    options: Namespace = field(default_factory=Namespace)


def track(items: Iterable[Item], description: str, total: int) -> Iterator[Item]:
    """Show progress on standard error: a bar in a terminal, a line per tenth in a log."""
    console = Console(stderr=True)
    if console.is_terminal:
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=console, transient=True) as progress:
            yield from progress.track(items, total, description=escape(description))
        return
    for done, item in enumerate(items, 1):
        yield item
        if done * 10 // total > (done - 1) * 10 // total:
            console.out(f"{description}: {done}/{total}", highlight=False)

"""Where training tasks run: on this machine's cores, or on a Dask cluster."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

from naturalint.errors import NaturalintError
from naturalint.workers import ordered_map, results_in_order

Item = TypeVar("Item")
Result = TypeVar("Result")
Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]

_TASKS_IN_FLIGHT = 1024
_CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Runner:
    mapper: Mapper = ordered_map
    #: Where progress is shown, if anywhere.
    console: Console | None = None

    def map(
        self, stage: str, task: Callable[[Item], Result], items: Sequence[Item]
    ) -> Iterator[Result]:
        """Results in order. A task may run twice, so it must give the same result each time."""
        return self.track(stage, self.mapper(task, items), len(items))

    def track(self, stage: str, steps: Iterable[Item], total: int) -> Iterator[Item]:
        if self.console is None or not total:
            yield from steps
            return
        text, bar, *_ = Progress.get_default_columns()
        columns = (text, bar, MofNCompleteColumn(), TimeElapsedColumn())
        with Progress(*columns, console=self.console, refresh_per_second=2) as progress:
            yield from progress.track(steps, total, description=f"{stage:<22}")


@contextmanager
def open_runner(
    work: Path, jobs: int | None, scheduler: str | None, console: Console | None
) -> Iterator[Runner]:
    with ExitStack() as stack:
        if scheduler is None:
            yield Runner(partial(ordered_map, workers=jobs), console)
        else:
            client = stack.enter_context(_connect(scheduler))
            _check_workers(client, work)
            yield Runner(partial(_map_on_cluster, client), console)


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise NaturalintError("--scheduler needs Dask: install naturalint[cluster]") from None
    # Dask logs a traceback for each failure that it also raises.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    connect: Any = Client
    try:
        return connect(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise NaturalintError(f"cannot reach the Dask scheduler at {scheduler}: {error}") from None


def _check_workers(client: Any, work: Path) -> None:
    """Tasks hand their results over as files."""
    try:
        client.wait_for_workers(1, timeout=6 * _CONNECT_SECONDS)
    except TimeoutError:
        raise NaturalintError("the Dask scheduler has no workers") from None
    for worker, sees_folder in client.run(work.is_dir).items():
        if not sees_folder:
            raise NaturalintError(
                f"the worker {worker} cannot see {work}; give --work a folder that all share"
            )


def _map_on_cluster(
    client: Any, task: Callable[[Item], Result], items: Iterable[Item]
) -> Iterator[Result]:
    from concurrent.futures import CancelledError

    from distributed import KilledWorker
    from distributed.client import ClosedClientError
    from distributed.comm.core import CommClosedError

    futures = (client.submit(task, item, pure=False) for item in items)
    try:
        yield from results_in_order(futures, _TASKS_IN_FLIGHT)
    except KilledWorker:
        raise NaturalintError(
            "one task killed several Dask workers in turn, perhaps for lack of memory"
        ) from None
    except (CancelledError, ClosedClientError, CommClosedError):
        raise NaturalintError("lost the Dask scheduler; run again to resume") from None

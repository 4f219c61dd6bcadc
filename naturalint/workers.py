"""The one way to spread work over processes."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

from naturalint.errors import NaturalintError

Item = TypeVar("Item")
Result = TypeVar("Result")

_TASKS_AHEAD_PER_WORKER = 3


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # Windows cannot wait on more processes.


def ordered_map(
    function: Callable[[Item], Result], items: Iterable[Item], workers: int | None = None
) -> Iterator[Result]:
    """`map` over up to `workers` processes (default: all cores), with results in order.

    Items are drawn lazily, so memory stays bounded. One worker or one item runs in this process.
    Workers may be spawned: `function` (a module's function, or a `partial` of one) and the items
    must pickle, and what is costly to load belongs behind `functools.cache`.
    """
    items = iter(items)
    first = list(islice(items, workers or available_cores()))
    if len(first) <= 1:
        return map(function, chain(first, items))
    return _map_in_pool(function, chain(first, items), len(first))


def results_in_order(futures: Iterator[Any], ahead: int) -> Iterator[Any]:
    """Draws futures lazily, and keeps so many of them running."""
    running = deque(islice(futures, ahead))
    while running:
        result = running.popleft().result()
        running.extend(islice(futures, 1))
        yield result


def _map_in_pool(
    function: Callable[[Item], Result], items: Iterator[Item], workers: int
) -> Iterator[Result]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_start_worker)
    interrupted = False
    try:
        tasks = (pool.submit(function, item) for item in items)
        yield from results_in_order(tasks, workers * _TASKS_AHEAD_PER_WORKER)
    except BrokenProcessPool:
        raise NaturalintError(
            "a worker process died, perhaps for lack of memory; try fewer with --jobs"
        ) from None
    except KeyboardInterrupt:
        interrupted = True
        raise
    finally:
        pool.shutdown(wait=not interrupted, cancel_futures=True)


def _start_worker() -> None:
    import gc
    import threading

    gc.freeze()  # Collecting would visit, and so copy, all that the parent imported.
    # Ctrl-C reaches the whole process group: workers die quietly and the parent reports.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A pool's workers would wait forever for a parent that was killed."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

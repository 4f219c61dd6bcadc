"""The one way to spread work over processes."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from operator import methodcaller
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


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
    Leaving the results early, for whatever reason, interrupts the tasks that are still running.
    """
    items = iter(items)
    first = list(islice(items, workers or available_cores()))
    if len(first) <= 1:
        return map(function, chain(first, items))
    from naturalint.workers.pool import map_in_pool

    return map_in_pool(function, chain(first, items), len(first))


def results_in_order(
    futures: Iterator[Any], ahead: int, result_of: Callable[[Any], Any] = methodcaller("result")
) -> Iterator[Any]:
    """Draws futures lazily, and keeps so many of them running."""
    running = deque(islice(futures, ahead))
    while running:
        result = result_of(running.popleft())
        running.extend(islice(futures, 1))
        yield result

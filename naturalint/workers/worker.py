"""A worker's side of a pool: it gives up its task when told to, and dies with its parent.

A task is interrupted and not killed, so that it removes its unfinished files. Between tasks a
worker ignores interrupts, because half a result in the pipe would hang the pool.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from multiprocessing.connection import wait
from typing import Any

from naturalint.workers import Item, Result

HEARTBEAT_SECONDS = 0.1


def start(stop_heard: Any) -> None:
    _ignore_interrupts()
    gc.freeze()  # Collecting would visit, and so copy, all that the parent imported.
    threading.Thread(target=_watch_parent, args=(stop_heard,), daemon=True).start()


def run_task(function: Callable[[Item], Result], item: Item) -> Result:
    signal.signal(signal.SIGINT, _give_up)
    try:
        return function(item)
    finally:
        _ignore_interrupts()


def _give_up(*_: object) -> None:
    _ignore_interrupts()
    raise KeyboardInterrupt


def _ignore_interrupts() -> None:
    # With SIG_IGN, Python would complain of a signal that was already on its way.
    signal.signal(signal.SIGINT, lambda *_: None)


def _watch_parent(stop_heard: Any) -> None:
    parent = multiprocessing.parent_process()
    assert parent
    wait([stop_heard, parent.sentinel])
    while parent.is_alive():
        _interrupt_task()  # Again and again, since more tasks may be queued for this worker.
        parent.join(HEARTBEAT_SECONDS)
    os._exit(1)


def _interrupt_task() -> None:
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)

"""Sharing long work among the processor's cores."""

import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, TypeVar

Answer = TypeVar("Answer")

EVERY_CORE = 64

_BATCHES_WORTH_A_PROCESS = 4
_work: Callable[[int], Any]


@contextmanager
def in_order(
    work: Callable[[int], Answer], count: int, batch: int = 250, most_processes: int = 4
) -> Iterator[Iterator[Answer]]:
    """`map(work, range(count))`. Answers are pickled, so keep them small."""
    # A fork inherits all that the work needs. Only Linux forks safely, and not from a server's thread.
    can_fork = sys.platform == "linux" and threading.current_thread() is threading.main_thread()
    cores = len(os.sched_getaffinity(0)) if can_fork else 1
    processes = min(cores, count // (batch * _BATCHES_WORTH_A_PROCESS), most_processes)
    if processes < 2:
        yield map(work, range(count))
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(processes, get_context("fork"), _take_on, (work, os.getpid()))
    try:
        batches = (range(start, min(start + batch, count)) for start in range(0, count, batch))
        yield chain.from_iterable(pool.map(_do, batches))
    finally:
        pool.shutdown(cancel_futures=True)


def _take_on(work: Callable[[int], Any], parent: int) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C.
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    gc.freeze()  # The collector would touch, and so copy, all that was inherited.


def _end_with(parent: int) -> None:
    """However the parent is killed, no worker outlives it."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


def _do(batch: range) -> list[Any]:
    return list(map(_work, batch))

"""What the benchmarks share. Run one from the checkout, as `python -m benchmarks.check`."""

import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

DECKCHECK = str(Path(sys.executable).with_name("deckcheck"))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def deal() -> None:
    """The deal baseline: a plain loop that deals 100,000 hands and judges nothing."""
    for _ in range(100_000):
        random.sample(range(40), 5)


def ratio(work: Callable[[], object], baseline: Callable[[], object], rounds: int) -> float:
    """The median over rounds that time one and then the other, since a machine's speed drifts."""
    return statistics.median(seconds(work) / seconds(baseline) for _ in range(rounds))


def run(*command: str) -> float:
    """Run a process with its output dropped, and return its peak memory in MB."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1, 3):
        sys.exit(f"{' '.join(command)} failed with {process.returncode}")
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def report(work: str, figure: float, target: float, unit: str = "×") -> None:
    print(f"{work}: {figure:.3g} {unit} (target {target:g} {unit}){'' if figure <= target else '  MISSED'}")

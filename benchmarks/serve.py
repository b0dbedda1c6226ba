"""A search, an edit and a check in `serve`, with 1,000 saved decks and the catalog in DECKCHECK_HOME.

Each is timed alone; then eight clients ask at once, and the time is that of one answer among theirs.
"""

import os
import shutil
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import requests

from benchmarks.timing import DECKCHECK, deal, ratio, report
from deckcheck.app.home import Home
from deckcheck.app.library.changes import changing
from deckcheck.app.library.transfer import import_samples
from deckcheck.app.workspace import Workspace
from deckcheck.core import files

DECKS, CLIENTS, REQUESTS = 1000, 8, 10
YDK = (files.shipped("sample_decks") / "swordsoul.ydk").read_bytes()
WORDS = [
    "a",
    "ash",
    "ash blosom",
    "dragon",
    "blue eyes",
    "ryzeal ice",
    "pot of",
    "magicien",
    "hero",
    "nibiru",
]


def fill(home: Path) -> None:
    for each in files.home().glob("*.sqlite"):
        if each.name != "library.sqlite":
            shutil.copy2(each, home)
    workspace = Workspace(home=Home(home))
    original = import_samples(workspace)[0].revision
    with changing(workspace) as library:
        for number in range(DECKS):
            library.copy(original, f"deck{number}")


def client(address: str, number: int) -> dict[str, Callable[[], object]]:
    session, words, steps = requests.Session(), cycle(WORDS), cycle(["add", "remove"])
    session.trust_env = False
    session.hooks["response"].append(lambda answer, **_: answer.raise_for_status())
    deck = f"{address}decks/deck{number}"
    return {
        "A search": lambda: session.get(f"{deck}/search", params={"q": next(words)}),
        "An edit, with its verdict and odds": lambda: session.post(
            f"{deck}/{next(steps)}", {"card": "Raigeki"}
        ),
        "A check": lambda: session.post(f"{address}api/v1/check", YDK),
    }


def measure(address: str) -> None:
    clients = [client(address, number) for number in range(CLIENTS)]
    for work, target in zip(clients[0], (0.15, 0.3, 0.1), strict=True):

        def ask(each: dict[str, Callable[[], object]], work: str = work) -> None:
            for _ in range(REQUESTS):
                each[work]()

        ask(clients[0])
        report(work, ratio(lambda: ask(clients[0]), deal, 5) / REQUESTS, target)
        with ThreadPoolExecutor(CLIENTS) as threads:
            together = ratio(lambda: list(threads.map(ask, clients)), deal, 3)
        report(f"{work}, among {CLIENTS} clients", together / REQUESTS / CLIENTS, target)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        fill(Path(folder))
        command, settings = (
            [DECKCHECK, "serve", "--port", "0", "--no-browser"],
            os.environ | {"DECKCHECK_HOME": folder},
        )
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=settings) as server:
            try:
                measure(server.stdout.readline().strip())
            finally:
                server.kill()

"""What a digest keeps of each text. Reading is most of its work, so a second core shares it."""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from deckcheck import cardtext
from deckcheck.core.card import Card

_WORTH_SHARING = 2_000
_OWN_SHARE = 0.44
"""Less than half, since this process has the rest of the digest to make."""
_HELPER = f"from {__name__} import serve; serve()"

_Texts = Sequence[tuple[Card, str]]


class Summary(NamedTuple):
    is_understood: bool
    roles: Mapping[cardtext.Role, cardtext.Span]
    searches: Sequence[cardtext.Search]


@contextmanager
def summarising(texts: Mapping[Card, str]) -> Iterator[Callable[[], dict[Card, Summary]]]:
    """Begin to read. Call what it yields for the summaries, once any other work is done."""
    every = sorted(texts.items(), key=lambda pair: pair[0].name)  # Old and new cards, evenly mixed.
    is_shared = len(every) >= _WORTH_SHARING and (os.cpu_count() or 1) > 1
    cut = round(len(every) * _OWN_SHARE) if is_shared else len(every)
    own, theirs = every[:cut], every[cut:]
    with ThreadPoolExecutor(1) as waiter:
        helped = waiter.submit(_in_another_process, theirs)
        yield lambda: _summaries(own) | (helped.result() or _summaries(theirs))


def serve() -> None:
    gc.disable()
    pickle.dump(_summaries(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)


def _in_another_process(texts: _Texts) -> dict[Card, Summary]:
    """Empty on failure. A fork is unsafe in a server, and `multiprocessing` reruns a user's script."""
    if not texts or not sys.executable:
        return {}
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-c", _HELPER],
            input=pickle.dumps(texts),
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            capture_output=True,
            check=True,
        )
        return dict(pickle.loads(done.stdout))
    except (OSError, subprocess.SubprocessError, pickle.UnpicklingError, EOFError):
        return {}


def _summaries(texts: _Texts) -> dict[Card, Summary]:
    readings = (cardtext.read(card, text) for card, text in texts)
    return {
        each.card: Summary(not each.unread, cardtext.roles(each), cardtext.searches(each))
        for each in readings
    }

"""Trials in a process of their own. A server cannot fork safely, and that process can: it uses every core."""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from deckcheck.app.playing.trials import Progress
from deckcheck.core.errors import DeckcheckError, InputError
from deckcheck.core.message import Message

Answer = TypeVar("Answer")

_PROGRAM = f"from {__name__} import serve; serve()"


def apart(work: Callable[[Progress], Answer], progress: Progress) -> Answer:
    """`work(progress)`. It and its answer are pickled. Whatever `progress` raises ends the process."""
    command, settings = [sys.executable, "-P", "-c", _PROGRAM], {"PYTHONPATH": os.pathsep.join(sys.path)}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=os.environ | settings) as process:
        try:
            return _followed(process, work, progress)
        finally:
            process.kill()


def _followed(
    process: "subprocess.Popen[bytes]", work: Callable[[Progress], Answer], progress: Progress
) -> Answer:
    assert process.stdin
    assert process.stdout
    pickle.dump(work, process.stdin)
    process.stdin.flush()
    with ExitStack() as task:
        while True:
            match pickle.load(process.stdout):
                case "task", name:
                    task.close()
                    advance = task.enter_context(progress(name))
                case "advance", done, total:
                    advance(done, total)
                case "refused", problem, fix:
                    raise InputError(problem, fix)
                case "answer", answer:
                    found: Answer = answer
                    return found


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server answers Ctrl-C.
    work = pickle.load(sys.stdin.buffer)

    @contextmanager
    def progress(name: Message) -> Iterator[Callable[[int, int], None]]:
        _tell("task", name)
        yield lambda done, total: _tell("advance", done, total)

    try:
        _tell("answer", work(progress))
    except DeckcheckError as error:
        _tell("refused", error.problem, error.fix)


def _tell(*news: object) -> None:
    try:
        sys.stdout.buffer.write(pickle.dumps(news))
        sys.stdout.buffer.flush()
    except BrokenPipeError:  # The server has stopped.
        os._exit(1)

"""Loading ahead what a server's first request would wait for."""

from contextlib import suppress
from threading import Thread

from deckcheck.app.home import Home
from deckcheck.app.workspace import Workspace
from deckcheck.core.errors import InputError


def warm_up(home: Home) -> None:
    with suppress(InputError):  # The request that needs it will tell.
        workspace = Workspace(home=home)
        workspace.regulation()
        workspace.catalog.fit("a")
        if workspace.catalog.must_read_texts:
            workspace.catalog.digest.open()


def has_read_texts(workspace: Workspace, patience: float) -> bool:
    """If they are not all read within that many seconds, the reading goes on."""
    if not workspace.catalog.must_read_texts:
        return True
    reading = Thread(target=warm_up, args=[workspace.home], daemon=True)
    reading.start()
    reading.join(patience)
    return not reading.is_alive()

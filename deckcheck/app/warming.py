"""Loading ahead what a server's first request would wait for."""

from contextlib import suppress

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

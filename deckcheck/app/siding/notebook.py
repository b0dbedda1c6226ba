"""Opening what the library keeps beside a deck."""

from collections.abc import Iterator
from contextlib import contextmanager

from deckcheck.app.sources import Saved
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.library.database import reading, writing
from deckcheck.library.notebook import Notebook


@contextmanager
def notebook_of(workspace: Workspace, opened: OpenDeck, *, writes: bool = False) -> Iterator[Notebook]:
    origin = opened.origin
    with (writing if writes else reading)(workspace.home.folder) as database:
        if isinstance(origin, Saved):
            yield Notebook(database, origin.name, is_saved=True)
        else:
            yield Notebook(database, opened.deck.name, is_saved=False)

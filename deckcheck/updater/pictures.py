"""Getting the pictures of cards, each once: from YGOPRODeck, or from an EDOPro folder."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from deckcheck.catalog import open_catalog
from deckcheck.catalog.database import FILE_NAME
from deckcheck.catalog.download import PICTURE, Downloader, NotFoundError, UnavailableError
from deckcheck.catalog.pictures import Pictures, redrawn
from deckcheck.catalog.sources import YGOPRODECK
from deckcheck.catalog.writing import store
from deckcheck.core import files, limits
from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Plural, Prose
from deckcheck.core.phrases import listed
from deckcheck.updater.bulletin import Bulletin
from deckcheck.updater.cards import ProgressBar

PAUSE = 0.2
"""Seconds between two requests. YGOPRODeck blocks whoever asks too fast."""
_PATIENCE = 3
"""After so many requests in a row that the host has not served, it is left alone."""
_SUBJECT = Message("Pictures")


def files_in(folder: Path) -> list[Path]:
    """Those of a `pics` folder. Its `field` and `cover` folders hold no cards."""
    found = folder.glob("*" if folder.name == "pics" else "**/pics/*")
    return sorted(
        file for file in found if file.suffix.lower() in (".jpg", ".jpeg", ".png") and _is_passcode(file.stem)
    )


class PictureUpdate:
    def __init__(self, home: Path, progress: ProgressBar) -> None:
        self._home = home
        self._pictures = Pictures(home)
        self._progress = progress
        self._added = 0

    def read(self, paths: Sequence[Path], only: Collection[Card] | None = None) -> Iterator[Bulletin]:
        """A card's own artwork is preferred to its others."""
        main = open_catalog(self._home).main_passcodes(int(path.stem) for path in paths)
        wanted = None if only is None else {card.passcode for card in only}
        printed = set(main.values())
        with self._progress(_SUBJECT) as advance:
            for done, path in enumerate(sorted(paths, key=lambda each: int(each.stem) not in printed)):
                advance(done, len(paths))
                passcode = main.get(int(path.stem), int(path.stem))
                if (wanted is None or passcode in wanted) and not self._pictures.path(passcode).exists():
                    yield from self._add(passcode, str(path), partial(files.read_bytes, path, limits.PICTURE))
        yield from self._outcome(only or ())

    def download(self, downloader: Downloader, cards: Collection[Card]) -> Iterator[Bulletin]:
        with self._progress(_SUBJECT) as advance:
            wanted = self._served_as([card for card in cards if card.is_known and card not in self._pictures])
            unserved = 0
            for done, (card, passcode, served) in enumerate(wanted):
                time.sleep(PAUSE if done else 0)
                advance(done, len(wanted))
                url = downloader.url(PICTURE, id=str(served))
                fetch = partial(downloader.read, url, limits.PICTURE)
                try:
                    yield from self._add(passcode, str(card), fetch)
                    unserved = 0
                except UnavailableError as error:
                    unserved += 1
                    if unserved == _PATIENCE or done == len(wanted) - 1:
                        yield Bulletin(_SUBJECT, error.message, is_failure=True)
                        return
        yield from self._outcome(cards)

    def _served_as(self, cards: Sequence[Card]) -> list[tuple[Card, int, int]]:
        """Each with its passcode, and its id at YGOPRODeck, which is not always the printed one."""
        records = store.records_of(self._home / FILE_NAME, YGOPRODECK) if cards else []
        ids = {each: record.passcode for record in records for each in record.passcodes}
        catalog, found = open_catalog(self._home), []
        for card in cards:
            known = (ids.get(each) for each in (card.passcode or 0, *catalog.details(card).artworks))
            served = next(filter(None, known), None) if ids else card.passcode
            if card.passcode and served:
                found.append((card, card.passcode, served))
        return found

    def _add(self, passcode: int, subject: Prose, fetch: Callable[[], bytes]) -> Iterator[Bulletin]:
        try:
            data = redrawn(fetch())
        except UnavailableError:
            raise
        except NotFoundError:
            return
        except InputError as error:
            yield Bulletin(subject, error.message, is_warning=True)
        else:
            self._pictures.add(passcode, data)
            self._added += 1

    def _outcome(self, cards: Iterable[Card]) -> Iterator[Bulletin]:
        yield Bulletin(_SUBJECT, Plural("{count:,} new picture", "{count:,} new pictures", self._added))
        if missing := [card for card in cards if card not in self._pictures]:
            message = Message("there is none for {cards}.", cards=listed(missing))
            yield Bulletin(_SUBJECT, message, is_warning=True)


def _is_passcode(text: str) -> bool:
    return text.isdecimal() and len(text) < 11

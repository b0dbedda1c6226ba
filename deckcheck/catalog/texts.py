"""The part of a `Catalog` that knows what the cards do. `check` asks none of this, and so pays for none."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from deckcheck.catalog.connection import Connection
from deckcheck.core.card import Card
from deckcheck.core.language import ENGLISH
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import sentences
from deckcheck.core.text import fold

if TYPE_CHECKING:
    from deckcheck.cardtext import Start
    from deckcheck.catalog.digest.answers import Digest

NO_TEXTS = Message("The text of the cards is not installed.")
GET_TEXTS = Advice("get-texts", "Run `deckcheck update` to get it.")


class Found(NamedTuple):
    """A card that one search can add from the Deck."""

    target: Card
    start: "Start | None"
    """How the searcher alone sets it off from an opening hand, if it can."""
    chains: bool
    """Other searches, and a Normal Summon, can come before and after it."""
    is_sure: bool
    """The target fits whatever else is in play."""


class Texts(ABC):
    """The first question to a catalog that another deckcheck stored takes some seconds: see `digest`."""

    language: str
    _connection: Connection

    @abstractmethod
    def row_of(self, card: Card) -> int | None: ...

    @abstractmethod
    def card_at(self, row: int) -> Card: ...

    @cached_property
    def digest(self) -> "Digest":
        from deckcheck.catalog.digest.answers import Digest

        return self._connection.shared(Digest)

    @cached_property
    def has_texts(self) -> bool:
        return bool(
            self._connection.rows("SELECT 1 FROM details WHERE json_extract(texts, '$.en') != '' LIMIT 1")
        )

    @property
    def must_read_texts(self) -> bool:
        """Whether the next question will be the slow one."""
        return self.has_texts and not self.digest.is_ready()

    def text_notes(self) -> list[Message]:
        """What only an update can add."""
        return self.digest.gaps() if self.has_texts else [sentences(NO_TEXTS, GET_TEXTS)]

    def knows_text(self, card: Card) -> bool:
        """If not, it has no role and finds nothing only for want of its text."""
        return self.has_texts and self.digest.reading(self.row_of(card)).is_whole

    def understands(self, card: Card) -> bool:
        """Whether every word of its text was understood."""
        return self.has_texts and self.digest.reading(self.row_of(card)).is_understood

    def text(self, card: Card, language: str | None = None) -> str:
        """In the catalog's language if it can be, with the Pendulum Effect."""
        from deckcheck.cardtext import with_pendulum_effect

        if not self.has_texts:
            return ""
        row = self.row_of(card)
        stored = self._connection.rows("SELECT texts FROM details WHERE card = ?", row)
        texts = json.loads(stored[0][0]) if stored else {}
        text = texts.get(language or self.language) or texts.get(ENGLISH, "")
        return with_pendulum_effect(text, self.digest.reading(row).pendulum_effect)

    def roles(self, card: Card) -> frozenset[str]:
        """Keys of `roles.ROLES`."""
        return frozenset(self.digest.roles(self.row_of(card)) if self.has_texts else ())

    def role_sentences(self, card: Card) -> dict[str, str]:
        """By role, the sentence of the English text that gives it."""
        text = self.text(card, ENGLISH)
        return {role: text[at] for role, at in self.digest.roles(self.row_of(card)).items()} if text else {}

    def archetypes(self, card: Card) -> tuple[str, ...]:
        """Those of which it is a member, then any other under which a source files it."""
        return self.digest.archetypes(self.row_of(card)) if self.has_texts else ()

    def memberships(self, card: Card) -> tuple[str, ...]:
        """Those of its archetypes that a text which names them reaches: a source files its support too."""
        is_filed = self._connection.has_table("filings")
        rows = (
            self._connection.rows("SELECT series FROM filings WHERE card = ?", self.row_of(card))
            if is_filed
            else []
        )
        filed = {fold(name) for (series,) in rows for name in json.loads(series)}
        return tuple(
            name for name in self.archetypes(card) if fold(name) not in filed or fold(name) in fold(card.name)
        )

    def scale(self, card: Card) -> int | None:
        """Its Pendulum Scale. A catalog that an older deckcheck stored has none."""
        if not self._connection.has_table("scales"):
            return None
        rows = self._connection.rows("SELECT scale FROM scales WHERE card = ?", self.row_of(card))
        return next((scale for (scale,) in rows), None)

    def finds(self, card: Card, among: Iterable[Card]) -> list[Found]:
        """One for each of its searches and each card that this may add."""
        searches = self.digest.searches(self.row_of(card)) if self.has_texts else ()
        if not searches:
            return []
        from deckcheck.cardtext import Start

        rows = {each: self.row_of(each) for each in among}
        return [
            Found(target, Start(search.start) if search.start else None, search.chains, row in search.sure)
            for search in searches
            for target, row in rows.items()
            if row in search.possible
        ]

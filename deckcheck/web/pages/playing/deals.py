"""The deal that an address describes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from flask import request, url_for

from deckcheck.app.playing.dealing import new_seed, set_up
from deckcheck.app.playing.game import Setup
from deckcheck.app.playing.typed import whole_number
from deckcheck.app.sources import Saved
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.captions.playing import deal_heading
from deckcheck.core.deck import Going
from deckcheck.core.message import Message
from deckcheck.web import asking
from deckcheck.web.asking import workspace

_MOST_EFFORT = 100


class Deal(NamedTuple):
    opened: OpenDeck
    setup: Setup
    seed: int
    set_up_again: Callable[[], Setup]
    """Unlike `setup`, it can be sent to another process."""

    @property
    def heading(self) -> Message:
        return deal_heading(self.setup, self.seed)

    @property
    def fields(self) -> dict[str, Any]:
        """What brings it back, even once the deck has been edited."""
        fields = {
            "going": self.setup.going.value,
            "vs": self.setup.matchup,
            "seed": self.seed,
            "revision": self.opened.revision,
            "log": 1 if self.setup.ground.as_released else None,
            "date": request.args.get("date"),
        }
        return {name: value for name, value in fields.items() if value is not None}

    def address(self, endpoint: str, **others: Any) -> str:
        return url_for(f"playing.{endpoint}", name=self.opened.deck.name, **self.fields | others)


def effort() -> int:
    return min(asking.number("effort") or 1, _MOST_EFFORT)


def deal_of(name: str, turns: int | None = None) -> Deal:
    revision, seed = asking.number("revision"), asking.text("seed")
    source = Saved(f"{name}@{revision}" if revision else name)
    going = asking.one_of(Going, asking.text("going") or Going.FIRST)
    options = going, asking.text("vs") or None, turns, asking.text("log") == "1"
    setup, opened = _set_up(workspace(), source, *options), workspace().open(source)
    again = partial(_set_up, replace(workspace()), Saved(f"{opened.deck.name}@{opened.revision}"), *options)
    return Deal(opened, setup, whole_number(seed) if seed else new_seed(), again)


def _set_up(
    asked: Workspace, source: Saved, going: Going, matchup: str | None, turns: int | None, as_released: bool
) -> Setup:
    setup = set_up(asked, source, going, matchup, turns=turns)
    return setup._replace(ground=setup.ground._replace(as_released=as_released))

"""Finding the script of a card: the user's, the shipped one, or the general rules alone."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from deckcheck.core.card import Card, Kind
from deckcheck.core.errors import InputError
from deckcheck.core.files import home
from deckcheck.core.message import Message
from deckcheck.core.phrases import quoted
from deckcheck.core.schema import read_json
from deckcheck.core.text import fold
from deckcheck.duel.scripts.parsing import parse_script
from deckcheck.duel.state.effects import Coverage, Effect, EffectType, Script, Selector
from deckcheck.duel.state.traits import FaceUp
from deckcheck.duel.steps.choosing import ByHand
from deckcheck.duel.terms import FIELD, Place

SHIPPED_SCRIPTS = Path(__file__).with_name("cards")

_BY_HAND = (ByHand(),)
_ANY_MONSTER = Selector(places=(Place.MONSTER_ZONE,), traits=(FaceUp(),))
_IN_REACH = (*FIELD, Place.HAND, Place.GRAVEYARD, Place.BANISHED)
_NO_EFFECT = Script()
_UNSCRIPTED_MONSTER = Script(
    (Effect(EffectType.IGNITION, places=_IN_REACH, steps=_BY_HAND),), coverage=Coverage.NONE
)
_UNSCRIPTED_EQUIP = Script(
    (Effect(EffectType.ACTIVATION, targets=(_ANY_MONSTER,), steps=_BY_HAND),), coverage=Coverage.NONE
)
_UNSCRIPTED_SPELL_OR_TRAP = Script((Effect(EffectType.ACTIVATION, steps=_BY_HAND),), coverage=Coverage.NONE)


class Scripts:
    """Scripts by English name, folded, and by passcode."""

    def __init__(self, scripts: Mapping[str | int, Script]) -> None:
        self._scripts = scripts

    def find(self, card: Card) -> Script | None:
        """The script that someone wrote for the card."""
        return self._scripts.get(fold(card.name)) or self._scripts.get(card.passcode or "")

    def script_of(self, card: Card) -> Script:
        """The card's script, or else one that leaves its effect to the player."""
        if script := self.find(card):
            return script
        if card.kind in (Kind.SPELL, Kind.TRAP):
            return _UNSCRIPTED_EQUIP if "equip" in card.types else _UNSCRIPTED_SPELL_OR_TRAP
        has_effect = card.kind is Kind.MONSTER and not card.types.isdisjoint(("effect", "flip", "pendulum"))
        return _UNSCRIPTED_MONSTER if has_effect else _NO_EFFECT

    def unscripted(self, cards: Iterable[Card]) -> list[Card]:
        """Those of the cards whose effects are left to the player, each once."""
        distinct = dict.fromkeys(map(self.completed, cards))
        return [card for card in distinct if not card.is_known or self.script_of(card).is_by_hand]

    def completed(self, card: Card) -> Card:
        """The card, with the type and figures from its script if the catalog does not know it."""
        script = None if card.is_known else self.find(card)
        if not script or not script.printed:
            return card
        printed = script.printed
        return replace(
            card,
            kind=Kind(printed["kind"]),
            types=frozenset(printed.get("types", ())),
            monster_type=printed.get("monster_type", ""),
            attribute=printed.get("attribute", ""),
            level=printed.get("level"),
            atk=printed.get("atk"),
            defense=printed.get("def"),
            arrows=frozenset(printed.get("arrows", ())),
        )


def load_scripts(paths: Iterable[Path] = (), folder: Path | None = None, day: date = date.max) -> Scripts:
    """The shipped scripts, then those in the home's `effects` folder, then `paths`. The last one wins.

    `folder` is the home, if not the usual one. Cards are played as they were worded on `day`.
    """
    scripts = dict(_shipped(day))
    for path in (*sorted(((folder or home()) / "effects").glob("*.json")), *paths):
        scripts |= _index(read_json(path, "effects"), path, day)
    return Scripts(scripts)


@cache
def _shipped(day: date) -> dict[str | int, Script]:
    scripts: dict[str | int, Script] = {}
    for path in sorted(SHIPPED_SCRIPTS.glob("*.json")):
        scripts |= _index(json.loads(path.read_bytes()), path, day)
    return scripts


def _index(document: Mapping[str, Any], path: Path, day: date) -> dict[str | int, Script]:
    scripts: dict[str | int, Script] = {}
    for number, written in enumerate(document["cards"]):
        if not written.get("since", "") <= day.isoformat() < written.get("before", "never"):
            continue
        name = fold(written["name"])
        try:
            if not name:
                raise InputError(
                    Message("{name} is not a name.", name=quoted(written["name"])),
                    Message("Write it in English."),
                )
            if name in scripts:
                raise InputError(
                    Message("{name} is scripted twice.", name=quoted(written["name"])),
                    Message("Keep one script."),
                )
            scripts[name] = parse_script(written)
        except InputError as error:
            raise error.at(f"$.cards[{number}]").at(path) from error
        if "passcode" in written:
            scripts[written["passcode"]] = scripts[name]
    return scripts

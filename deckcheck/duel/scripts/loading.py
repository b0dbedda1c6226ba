"""Finding the script of a card: the user's, the shipped one, or the general rules alone."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from deckcheck.catalog import Catalog
from deckcheck.core.card import Card, Kind
from deckcheck.core.errors import InputError
from deckcheck.core.files import home
from deckcheck.core.language import ENGLISH
from deckcheck.core.message import Message
from deckcheck.core.phrases import quoted
from deckcheck.core.schema import read_json
from deckcheck.core.text import fold
from deckcheck.duel.scripts.parsing import parse_script
from deckcheck.duel.state.effects import Effect, EffectType, Selector
from deckcheck.duel.state.script import Coverage, Script, Summoning
from deckcheck.duel.state.traits import FaceUp
from deckcheck.duel.steps.choosing import ByHand
from deckcheck.duel.terms import FIELD, Place

SHIPPED_SCRIPTS = Path(__file__).with_name("cards")

_BY_HAND = (ByHand(),)
_ANY_MONSTER = Selector(places=(Place.MONSTER_ZONE,), traits=(FaceUp(),))
_IN_REACH = (*FIELD, Place.HAND, Place.GRAVEYARD, Place.BANISHED)
_PLAYED = (Kind.MONSTER, Kind.SPELL, Kind.TRAP)
_RELEASED = ("draw", "monsters", "spells", "traps")
_NO_EFFECT = Script()
_UNSCRIPTED_MONSTER = Script(
    (Effect(EffectType.IGNITION, places=_IN_REACH, steps=_BY_HAND),),
    coverage=Coverage.NONE,
    is_playable=False,
)
_UNKNOWN_MATERIALS = Script(is_playable=False)
_UNSCRIPTED_EQUIP = Script(
    (Effect(EffectType.ACTIVATION, targets=(_ANY_MONSTER,), steps=_BY_HAND),),
    coverage=Coverage.NONE,
    is_playable=False,
)
_UNSCRIPTED_SPELL_OR_TRAP = Script(
    (Effect(EffectType.ACTIVATION, steps=_BY_HAND),), coverage=Coverage.NONE, is_playable=False
)


class Scripts:
    """Written scripts, by folded English name and by passcode; and those compiled from a catalog's texts."""

    def __init__(self, written: Mapping[str | int, Script], catalog: Catalog | None = None) -> None:
        self._written = written
        self._catalog = catalog
        self._made: dict[Card, Script] = {}

    def find(self, card: Card) -> Script | None:
        """The script that someone wrote for the card."""
        return self._written.get(fold(card.name)) or self._written.get(card.passcode or "")

    def script_of(self, card: Card) -> Script:
        """The written one, or else the compiled one, or else one that leaves the effect to the player."""
        if card not in self._made:
            written, compiled = self.find(card), self._compiled(card)
            if written and compiled:
                materials = written.materials or compiled.materials
                summoning = compiled.summoning._replace(has_method=True) if materials else compiled.summoning
                if written.summoning != Summoning():
                    summoning = written.summoning
                written = replace(
                    written, materials=materials, identity=compiled.identity, summoning=summoning
                )
            self._made[card] = written or compiled or _unscripted(card)
        return self._made[card]

    def _compiled(self, card: Card) -> Script | None:
        catalog = self._catalog
        if not catalog or card.kind not in _PLAYED or not (text := catalog.text(card, ENGLISH)):
            return None
        from deckcheck.duel.compiler import compile_script

        scale = catalog.scale(card) if catalog.knows_text(card) else None
        return compile_script(card, text, catalog.memberships(card), scale)

    def coverage(self, card: Card) -> Coverage:
        card = self.completed(card)
        return self.script_of(card).coverage if card.kind in (*_PLAYED, Kind.TOKEN) else Coverage.NONE

    def unscripted(self, cards: Iterable[Card]) -> list[Card]:
        """Those of the cards whose effects are left to the player, each once."""
        distinct = dict.fromkeys(map(self.completed, cards))
        return [card for card in distinct if not card.is_known or self.script_of(card).is_by_hand]

    def incomplete(self, cards: Iterable[Card]) -> list[Card]:
        """The same in a duel of two players, where more of a card can matter."""
        distinct = dict.fromkeys(map(self.completed, cards))
        return [card for card in distinct if self.unscripted([card]) or self.script_of(card).left_out]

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


def _unscripted(card: Card) -> Script:
    if card.kind in (Kind.SPELL, Kind.TRAP):
        return _UNSCRIPTED_EQUIP if "equip" in card.types else _UNSCRIPTED_SPELL_OR_TRAP
    has_effect = card.kind is Kind.MONSTER and not card.types.isdisjoint(("effect", "flip", "pendulum"))
    if has_effect:
        return _UNSCRIPTED_MONSTER
    return _UNKNOWN_MATERIALS if card.is_extra_deck_monster else _NO_EFFECT


def load_scripts(
    paths: Iterable[Path] = (),
    folder: Path | None = None,
    day: date = date.max,
    catalog: Catalog | None = None,
    *,
    as_released: bool = False,
) -> Scripts:
    """The shipped scripts, then those in the home's `effects` folder, then `paths`. The last one wins.

    `folder` is the home, if not the usual one. Cards are played as they were worded on `day`. Any other card
    of the `catalog` is compiled from its text. `as_released` has only what the first release shipped.
    """
    scripts = dict(_shipped(day, as_released=as_released))
    for path in (*sorted(((folder or home()) / "effects").glob("*.json")), *paths):
        scripts |= _index(read_json(path, "effects"), path, day)
    return Scripts(scripts, None if as_released else catalog)


@cache
def _shipped(day: date, *, as_released: bool) -> dict[str | int, Script]:
    """A later file replaces a released script, as `wordings.json` does on the days of another wording."""
    scripts: dict[str | int, Script] = {}
    first = [SHIPPED_SCRIPTS / f"{name}.json" for name in _RELEASED]
    for path in first if as_released else [*first, *sorted({*SHIPPED_SCRIPTS.glob("*.json")} - {*first})]:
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

"""All that the engine knows of one card."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from deckcheck.core.card import Card
from deckcheck.duel.state.effects import Effect, EffectType, Pick, Referent, Selector, Term, Who
from deckcheck.duel.state.faces import Face, Identity, printed_face
from deckcheck.duel.terms import FIELD, Place

if TYPE_CHECKING:
    from deckcheck.duel.state.lasting import Lasting


class Revival(StrEnum):
    """Whether an effect that names no method can Special Summon a monster."""

    FREELY = "freely"
    AFTER_ITS_OWN = "after-its-own"
    """Once it has been summoned in its own way."""
    NEVER = "never"


class Summoning(NamedTuple):
    """A monster's summoning conditions, beyond the rules for its type."""

    is_normal_summonable: bool = True
    revival: Revival = Revival.FREELY
    by: Selector | None = None
    """The cards whose effects are its own way."""
    has_method: bool = True
    """It can be summoned by the method of its type."""
    times_a_turn: int | None = None
    counted: str = "special"
    """The summons that `times_a_turn` counts."""
    is_unique: bool = False
    """Its player can control only one."""
    using: Selector | None = None
    """What the materials of its own method must be, beyond its line of materials."""
    takes_substitutes: bool = True


class Coverage(StrEnum):
    """How much of what a card can do in its owner's turn, against an empty field, is carried out."""

    FULL = "full"
    PARTIAL = "partial"
    NONE = "none"


class Script(Term):
    effects: tuple[Effect, ...] = ()
    materials: tuple[Selector, ...] = ()
    printed: Mapping[str, Any] | None = None
    """The card's type and figures, for when the catalog does not know it."""
    identity: Identity = Identity()
    summoning: Summoning = Summoning()
    coverage: Coverage = Coverage.FULL
    unread: tuple[str, ...] = ()
    """The text that keeps it from being full."""
    left_out: tuple[str, ...] = ()
    """Text that is not carried out either, but that only an opponent could make matter."""
    is_playable: bool = True
    """False if what is unread may forbid something: a line that plays the card could be false."""
    is_last: bool = False
    """What is unread may forbid something only once the monster is on the field, so a line can end on it."""
    minds_center: bool = False
    """The center Main Monster Zone is not like the others to it."""

    def of_type(self, *types: EffectType) -> tuple[Effect, ...]:
        return tuple(effect for effect in self.effects if effect.type in types)

    def face_of(self, card: Card) -> Face:
        if card.key not in self._faces:
            self._faces[card.key] = printed_face(card, self.identity)
        return self._faces[card.key]

    @cached_property
    def _faces(self) -> dict[int | str, Face]:
        return {}

    @cached_property
    def is_by_hand(self) -> bool:
        return self.coverage is not Coverage.FULL

    @cached_property
    def continuous(self) -> tuple[Effect, ...]:
        return self.of_type(EffectType.CONTINUOUS)

    @cached_property
    def procedures(self) -> tuple[Effect, ...]:
        return self.of_type(EffectType.SUMMON)

    @cached_property
    def activated(self) -> tuple[Effect, ...]:
        """The effects that start a chain link."""
        unchained = (EffectType.CONTINUOUS, EffectType.MAINTENANCE, EffectType.SUMMON, EffectType.RULE)
        return tuple(effect for effect in self.effects if effect.type not in unchained)

    @cached_property
    def at_will(self) -> Mapping[Place, tuple[int, ...]]:
        """For each place, the indexes in `activated` of what a player with priority might use there."""
        places = [
            (Place.HAND, *FIELD) if effect.type is EffectType.ACTIVATION else effect.places
            for effect in self.activated
        ]
        usable = [index for index, effect in enumerate(self.activated) if not effect.is_triggered]
        return {place: tuple(index for index in usable if place in places[index]) for place in Place}

    @cached_property
    def own_triggers(self) -> tuple[Effect, ...]:
        """Those that wait only for what happens to the card itself."""
        return tuple(
            effect
            for effect in self.effects
            if effect.is_triggered
            and Place.MATERIALS not in effect.places
            and all(when.card and when.card.referent == Referent.SELF for when in effect.when)
        )

    @cached_property
    def watching(self) -> tuple[Effect, ...]:
        """The other triggers."""
        return tuple(each for each in self.effects if each.is_triggered and each not in self.own_triggers)

    @cached_property
    def digs_into_their_deck(self) -> bool:
        compiled = (cards for effect in self.effects if effect.text for cards in effect.find(Selector))
        return any(cards.pick is Pick.TOP and cards.whose is not Who.YOU for cards in compiled)

    @cached_property
    def fewest_materials(self) -> int:
        return max(sum(slot.count.least for slot in self.materials), 1)

    @cached_property
    def is_watched(self) -> bool:
        return bool(self.standing or self.promises) or self.identity.scale is not None

    @cached_property
    def promises(self) -> tuple[Effect, ...]:
        return tuple(effect for effect in self.effects if effect.forgo)

    @cached_property
    def standing(self) -> tuple[tuple[object, Effect, Lasting | None], ...]:
        """What the board must find without being told where, each under the key that finds it."""
        lasting: list[tuple[Effect, Any]] = [
            (effect, step)
            for effect in self.of_type(EffectType.CONTINUOUS, EffectType.RULE)
            for step in effect.steps
        ]
        return (
            *(
                (timing, each, None)
                for each in self.watching
                for timing in {when.timing for when in each.when}
            ),
            *((EffectType.QUICK, each, None) for each in self.effects if each.is_forced),
            *((step.family, effect, step) for effect, step in lasting),
        )

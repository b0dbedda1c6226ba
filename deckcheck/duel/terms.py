"""The game's words for where a card is, when it is, and what has just happened."""

from enum import StrEnum

from deckcheck.core.card import Card

BLANK = Card("a blank card")
"""What fills a Deck that does not matter."""


class Place(StrEnum):
    DECK = "deck"
    EXTRA_DECK = "extra-deck"
    HAND = "hand"
    MONSTER_ZONE = "monster-zone"
    SPELL_ZONE = "spell-zone"
    FIELD_ZONE = "field-zone"
    GRAVEYARD = "graveyard"
    BANISHED = "banished"
    MATERIALS = "materials"
    GONE = "gone"
    """Where a Token is before it is summoned, and once it has left the field."""

    @property
    def label(self) -> str:
        return _PLACE_LABELS.get(self) or self.replace("-", " ").title()


_PLACE_LABELS = {
    Place.HAND: "hand",
    Place.SPELL_ZONE: "Spell & Trap Zone",
    Place.BANISHED: "banished cards",
    Place.MATERIALS: "Xyz materials",
}
FIELD = (Place.MONSTER_ZONE, Place.SPELL_ZONE, Place.FIELD_ZONE)


class Position(StrEnum):
    ATTACK = "attack"
    DEFENSE = "defense"
    SET = "set"

    @property
    def label(self) -> str:
        return "face-down Defense Position" if self is Position.SET else f"{self.title()} Position"


class Moment(StrEnum):
    """The six phases, with the Battle Phase in its steps and the Damage Step in its five timings."""

    DRAW_PHASE = "draw-phase"
    STANDBY_PHASE = "standby-phase"
    MAIN_PHASE_1 = "main-phase-1"
    START_STEP = "start-step"
    BATTLE_STEP = "battle-step"
    DAMAGE_STEP_START = "damage-step-start"
    BEFORE_CALCULATION = "before-damage-calculation"
    CALCULATION = "damage-calculation"
    AFTER_CALCULATION = "after-damage-calculation"
    DAMAGE_STEP_END = "damage-step-end"
    END_STEP = "end-step"
    MAIN_PHASE_2 = "main-phase-2"
    END_PHASE = "end-phase"

    @property
    def label(self) -> str:
        return _MOMENT_LABELS[self]


MAIN_PHASES = (Moment.MAIN_PHASE_1, Moment.MAIN_PHASE_2)
DAMAGE_STEP = {
    Moment.DAMAGE_STEP_START: "start",
    Moment.BEFORE_CALCULATION: "before damage calculation",
    Moment.CALCULATION: "damage calculation",
    Moment.AFTER_CALCULATION: "after damage calculation",
    Moment.DAMAGE_STEP_END: "end",
}
_MOMENT_LABELS = {moment: moment.replace("-", " ").title() for moment in Moment} | {
    moment: f"Damage Step, timing {timing} ({name})"
    for timing, (moment, name) in enumerate(DAMAGE_STEP.items(), start=1)
}


class Timing(StrEnum):
    """What an effect can wait for, besides the start of a `Moment`."""

    SUMMONING = "summoning"
    SUMMONED = "summoned"
    ACTIVATED = "activated"
    ATTACK = "attack"
    FLIPPED = "flipped"
    DESTROYED = "destroyed"
    SENT_TO_GRAVEYARD = "sent-to-graveyard"
    BATTLE_DAMAGE = "battle-damage"


class Activity(StrEnum):
    """What an effect can forbid."""

    ACTIVATE = "activate"
    ATTACK = "attack"
    DRAW = "draw"
    SPECIAL_SUMMON = "special-summon"

    @property
    def label(self) -> str:
        return _ACTIVITY_LABELS[self]


_ACTIVITY_LABELS = {
    Activity.ACTIVATE: "activate",
    Activity.ATTACK: "declare an attack",
    Activity.DRAW: "draw by card effects",
    Activity.SPECIAL_SUMMON: "Special Summon",
}

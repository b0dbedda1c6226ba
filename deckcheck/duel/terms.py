"""The game's words for where a card is, when it is, and what has just happened."""

from enum import StrEnum

from deckcheck.core.card import Card
from deckcheck.core.message import Message, Prose, Word

Name = Card | Prose
"""What a message calls a card or a player."""

BLANK_NAME = Message("a blank card")
BLANK = Card(str(BLANK_NAME))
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
    def label(self) -> Message:
        return _PLACE_NAMES[self][0]

    @property
    def the(self) -> Message:
        """`the Graveyard`: in other languages, the article depends on the place."""
        return _PLACE_NAMES[self][1]


_PLACE_NAMES = {
    Place.DECK: (Word("place", "Deck"), Word("place", "the Deck")),
    Place.EXTRA_DECK: (Word("place", "Extra Deck"), Word("place", "the Extra Deck")),
    Place.HAND: (Word("place", "hand"), Word("place", "the hand")),
    Place.MONSTER_ZONE: (Word("place", "Monster Zone"), Word("place", "the Monster Zone")),
    Place.SPELL_ZONE: (Word("place", "Spell & Trap Zone"), Word("place", "the Spell & Trap Zone")),
    Place.FIELD_ZONE: (Word("place", "Field Zone"), Word("place", "the Field Zone")),
    Place.GRAVEYARD: (Word("place", "Graveyard"), Word("place", "the Graveyard")),
    Place.BANISHED: (Word("place", "banished cards"), Word("place", "the banished cards")),
    Place.MATERIALS: (Word("place", "Xyz materials"), Word("place", "the Xyz materials")),
    Place.GONE: (Word("place", "departed Tokens"), Word("place", "the departed Tokens")),
}
FIELD = (Place.MONSTER_ZONE, Place.SPELL_ZONE, Place.FIELD_ZONE)


class Position(StrEnum):
    ATTACK = "attack"
    DEFENSE = "defense"
    SET = "set"

    @property
    def label(self) -> Message:
        return _POSITION_LABELS[self]


_POSITION_LABELS = {
    Position.ATTACK: Message("Attack Position"),
    Position.DEFENSE: Message("Defense Position"),
    Position.SET: Message("face-down Defense Position"),
}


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
    def label(self) -> Message:
        return _MOMENT_LABELS[self]


MAIN_PHASES = (Moment.MAIN_PHASE_1, Moment.MAIN_PHASE_2)
DAMAGE_STEP = frozenset(
    {
        Moment.DAMAGE_STEP_START,
        Moment.BEFORE_CALCULATION,
        Moment.CALCULATION,
        Moment.AFTER_CALCULATION,
        Moment.DAMAGE_STEP_END,
    }
)
_MOMENT_LABELS = {
    Moment.DRAW_PHASE: Message("Draw Phase"),
    Moment.STANDBY_PHASE: Message("Standby Phase"),
    Moment.MAIN_PHASE_1: Message("Main Phase 1"),
    Moment.START_STEP: Message("Start Step"),
    Moment.BATTLE_STEP: Message("Battle Step"),
    Moment.DAMAGE_STEP_START: Message("Damage Step, timing 1 (start)"),
    Moment.BEFORE_CALCULATION: Message("Damage Step, timing 2 (before damage calculation)"),
    Moment.CALCULATION: Message("Damage Step, timing 3 (damage calculation)"),
    Moment.AFTER_CALCULATION: Message("Damage Step, timing 4 (after damage calculation)"),
    Moment.DAMAGE_STEP_END: Message("Damage Step, timing 5 (end)"),
    Moment.END_STEP: Message("End Step"),
    Moment.MAIN_PHASE_2: Message("Main Phase 2"),
    Moment.END_PHASE: Message("End Phase"),
}


class Timing(StrEnum):
    """What an effect can wait for, besides the start of a `Moment`."""

    SUMMONING = "summoning"
    SUMMONED = "summoned"
    ACTIVATED = "activated"
    ATTACK = "attack"
    ATTACKED = "attacked"
    BATTLED = "battled"
    """It went through damage calculation."""
    DAMAGE = "damage"
    GAINED_LIFE = "gained-life"
    FLIPPED = "flipped"
    BATTLE_DAMAGE = "battle-damage"
    REVEALED = "revealed"
    MOVED = "moved"
    """Every move of a card is this, and whichever of the following it also is."""
    DESTROYED = "destroyed"
    SENT_TO_GRAVEYARD = "sent-to-graveyard"
    BANISHED = "banished"
    DISCARDED = "discarded"
    TRIBUTED = "tributed"
    USED_AS_MATERIAL = "used-as-material"
    DETACHED = "detached"
    LEFT_FIELD = "left-field"
    DRAWN = "drawn"
    ADDED_TO_HAND = "added-to-hand"
    RETURNED_TO_DECK = "returned-to-deck"
    SET = "set"
    PLACED = "placed"
    EQUIPPED = "equipped"

    @property
    def label(self) -> Message:
        return _TIMING_LABELS[self]


_TIMING_LABELS = {
    Timing.SUMMONING: Word("timing", "summoning"),
    Timing.SUMMONED: Word("timing", "summoned"),
    Timing.ACTIVATED: Word("timing", "activated"),
    Timing.ATTACK: Word("timing", "attack"),
    Timing.ATTACKED: Word("timing", "attacked"),
    Timing.BATTLED: Word("timing", "battled"),
    Timing.DAMAGE: Word("timing", "damage"),
    Timing.GAINED_LIFE: Word("timing", "gained LP"),
    Timing.FLIPPED: Word("timing", "flipped"),
    Timing.DESTROYED: Word("timing", "destroyed"),
    Timing.SENT_TO_GRAVEYARD: Word("timing", "sent-to-graveyard"),
    Timing.BATTLE_DAMAGE: Word("timing", "battle-damage"),
    Timing.REVEALED: Word("timing", "revealed"),
    Timing.MOVED: Word("timing", "moved"),
    Timing.BANISHED: Word("timing", "banished"),
    Timing.DISCARDED: Word("timing", "discarded"),
    Timing.TRIBUTED: Word("timing", "tributed"),
    Timing.USED_AS_MATERIAL: Word("timing", "used-as-material"),
    Timing.DETACHED: Word("timing", "detached"),
    Timing.LEFT_FIELD: Word("timing", "left-field"),
    Timing.DRAWN: Word("timing", "drawn"),
    Timing.ADDED_TO_HAND: Word("timing", "added-to-hand"),
    Timing.RETURNED_TO_DECK: Word("timing", "returned-to-deck"),
    Timing.SET: Word("timing", "set"),
    Timing.PLACED: Word("timing", "placed"),
    Timing.EQUIPPED: Word("timing", "equipped"),
}


class Activity(StrEnum):
    """What an effect can forbid."""

    ACTIVATE = "activate"
    ATTACK = "attack"
    CHOOSE_TO_ATTACK = "choose-to-attack"
    DRAW = "draw"
    SPECIAL_SUMMON = "special-summon"
    NORMAL_SUMMON = "normal-summon"
    SET = "set"
    ADD_TO_HAND = "add-to-hand"
    BANISH = "banish"
    DESTROY = "destroy"
    TRIBUTE = "tribute"
    TARGET = "target"
    AFFECT = "affect"
    USE_AS_MATERIAL = "use-as-material"
    CHANGE_POSITION = "change-position"
    BATTLE = "battle"

    @property
    def label(self) -> Message:
        return _ACTIVITY_LABELS[self]


_ACTIVITY_LABELS = {
    Activity.ACTIVATE: Word("to do", "activate"),
    Activity.ATTACK: Word("to do", "declare an attack"),
    Activity.CHOOSE_TO_ATTACK: Word("to do", "choose an attack target"),
    Activity.DRAW: Word("to do", "draw by card effects"),
    Activity.SPECIAL_SUMMON: Word("to do", "Special Summon"),
    Activity.NORMAL_SUMMON: Word("to do", "Normal Summon"),
    Activity.SET: Word("to do", "set"),
    Activity.ADD_TO_HAND: Word("to do", "add to hand"),
    Activity.BANISH: Word("to do", "banish"),
    Activity.DESTROY: Word("to do", "destroy"),
    Activity.TRIBUTE: Word("to do", "tribute"),
    Activity.TARGET: Word("to do", "target"),
    Activity.AFFECT: Word("to do", "affect"),
    Activity.USE_AS_MATERIAL: Word("to do", "use as material"),
    Activity.CHANGE_POSITION: Word("to do", "change position"),
    Activity.BATTLE: Word("to do", "enter the Battle Phase"),
}

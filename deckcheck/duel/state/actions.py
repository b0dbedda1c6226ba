"""What a player can do. Cards are given by number, so that a list of actions can be replayed."""

from enum import StrEnum
from typing import NamedTuple


class Verb(StrEnum):
    SUMMON = "summon"
    SET = "set"
    FLIP_SUMMON = "flip-summon"
    SPECIAL_SUMMON = "special-summon"
    CHANGE_POSITION = "change-position"
    ACTIVATE = "activate"
    BATTLE = "battle"
    ATTACK = "attack"
    PASS = "pass"
    CHOOSE = "choose"
    FREE_MOVE = "free-move"
    SURRENDER = "surrender"


class FreeMove(StrEnum):
    """The moves with which a player carries out an effect that has no script."""

    DRAW = "draw"
    MILL = "mill"
    SEARCH = "search"
    SEND = "send"
    DESTROY = "destroy"
    BANISH = "banish"
    RETURN = "return"
    SUMMON = "summon"
    PLACE = "place"
    ATTACH = "attach"
    TOKEN = "token"
    TUNER_TOKEN = "tuner-token"
    LIFE = "life"
    DAMAGE = "damage"
    NEGATE = "negate"


PRIORITY_ONLY = "priority"
"""The option of a pass that lets the opponent act, though the turn player cannot move on yet."""


class Action(NamedTuple):
    verb: Verb
    player: int
    card: int | None = None
    target: int | None = None
    """The monster to attack, or to attach a material to."""
    effect: int = 0
    """Which of the card's activated effects."""
    chosen: tuple[int, ...] = ()
    option: str = ""
    """The option chosen, or the `FreeMove`."""
    amount: int = 0
    """A free move's cards or Life Points, or its Token's Level."""

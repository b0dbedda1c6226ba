"""The rules for which an action can be refused. A rule's code is stable."""

from enum import Enum, unique
from typing import NamedTuple

from deckcheck.core.errors import RuleError
from deckcheck.core.message import Message
from deckcheck.core.phrases import sentences


@unique
class Rule(Enum):
    DUEL_OVER = Message("Nothing can be done once the duel has ended.")
    PRIORITY = Message(
        "Only the player with priority may act. The turn player has it first, and a pass gives it up."
    )
    CHOICE_PENDING = Message("A choice must be made before anything else happens.")
    INVALID_CHOICE = Message("A choice is made among the cards or options offered, in the number asked for.")
    WRONG_PLACE = Message("A card is used by its controller, from the place that the action calls for.")
    WRONG_CARD_TYPE = Message("Each kind of card is played in its own way.")
    UNKNOWN_CARD = Message("A card that the catalog does not know can only be played with free moves.")
    MAIN_PHASE_ONLY = Message(
        "Summons, Sets, position changes, Ignition effects and Spells other than Quick-Play are for "
        "your own Main Phase."
    )
    RESPONSE_WINDOW = Message(
        "While a chain is built or the players may respond, only fast effects can be used."
    )
    NO_ZONE = Message("A card needs a free zone.")
    LINK_ZONE = Message(
        "A Link Monster from the Extra Deck goes to an Extra Monster Zone, or to a zone that a Link arrow "
        "points to."
    )
    ONE_NORMAL_SUMMON = Message("A player has one Normal Summon or Set a turn.")
    TRIBUTES = Message("Level 5 and 6 monsters need one Tribute, and Level 7 or higher need two.")
    MATERIALS = Message("A Fusion, Ritual, Synchro, Xyz or Link Summon needs the right materials.")
    POSITION_CHANGE = Message(
        "A monster changes position by hand once a turn, and not on a turn in which it arrived, was Set "
        "or attacked. A Link Monster never does."
    )
    TRAP_NOT_SET = Message("A Trap must be Set before it is activated.")
    SET_THIS_TURN = Message("Traps and Quick-Play Spells cannot be activated on the turn they were Set.")
    QUICK_PLAY_FROM_HAND = Message("A Quick-Play Spell is played from the hand only on your own turn.")
    SPELL_SPEED = Message("A response needs Spell Speed 2 or more, and at least the speed of the last link.")
    SUMMON_WINDOW = Message("Until a summon succeeds, the only response is to negate it.")
    TRIGGERS_FIRST = Message("Triggers that were met go on the chain before any fast effect.")
    MANDATORY = Message("A mandatory effect cannot be declined.")
    NOT_TRIGGERED = Message(
        "An effect that waits for an event can only be activated in response to that event."
    )
    MISSED_TIMING = Message(
        'An optional "when" effect misses its timing unless its event was the last thing to happen.'
    )
    ATTACK_RESPONSE_OVER = Message(
        "Only the first chain after an attack is declared responds to it, even an empty one."
    )
    CONDITION = Message("An effect can only be activated while its condition is met.")
    ONCE_PER_TURN = Message("An effect with a limit on its uses cannot be used again within that limit.")
    COST = Message("A cost is paid in full on activation.")
    TARGET = Message("An effect that targets needs valid targets.")
    NO_EFFECT = Message("An effect cannot be activated if it could not be carried out.")
    FORBIDDEN_BY_EFFECT = Message("What a card's effect forbids cannot be done.")
    FIRST_TURN_BATTLE = Message("The first player has no Battle Phase on the first turn.")
    ONE_BATTLE_PHASE = Message("The turn player enters the Battle Phase from Main Phase 1, once a turn.")
    BATTLE_STEP_ONLY = Message("The turn player declares attacks in the Battle Step, one at a time.")
    ATTACK_POSITION = Message("Only a face-up Attack Position monster can attack.")
    ONE_ATTACK = Message("Each monster attacks once a turn. After a replay its attack is spent either way.")
    ATTACK_TARGET = Message(
        "A monster attacks an opponent's monster, and attacks directly only if there is none."
    )
    MUST_ATTACK = Message(
        "While a monster that must attack can do so, its player enters the Battle Phase and does not end it."
    )
    DAMAGE_STEP = Message(
        "The Damage Step allows only Counter Traps, mandatory and Trigger effects, effects that negate an "
        "activation, effects that directly change ATK or DEF, and cards that say they can be used there."
    )
    ATK_DEF_TOO_LATE = Message(
        "Fast effects that change ATK or DEF are allowed at timings 1 and 2 of the Damage Step only."
    )
    FLIP_EFFECT_WAITS = Message(
        "The Flip effect of an attacked monster waits until after damage calculation."
    )
    MARKED_DESTROYED = Message(
        "A monster marked as destroyed by battle cannot be targeted or used as an optional cost, and its "
        "Continuous and Quick effects stop."
    )
    HAND_LIMIT = Message(
        "Discarding down to six cards is the last thing in the turn, and nothing follows it."
    )

    @property
    def code(self) -> str:
        return self.name.lower().replace("_", "-")

    @property
    def text(self) -> Message:
        return self.value


class Refusal(NamedTuple):
    rule: Rule
    reason: Message
    """How the rule applies here."""


class IllegalActionError(RuleError):
    """The action was refused, and the duel is as it was."""

    def __init__(self, refusal: Refusal) -> None:
        rule = Message("Rule ({code}): {rule}", code=refusal.rule.code, rule=refusal.rule.text)
        super().__init__(sentences(refusal.reason, rule))
        self.refusal = refusal

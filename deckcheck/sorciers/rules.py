"""What a player may do, and the rule that forbids the rest."""

from collections.abc import Iterator
from enum import Enum, StrEnum, unique
from typing import NamedTuple

from deckcheck.core.errors import RuleError
from deckcheck.core.message import Message, Word
from deckcheck.core.phrases import Capitalized, Joined, sentences
from deckcheck.sorciers.board import Board, Cast, Phase, Piece, Wizard
from deckcheck.sorciers.spells import Ability, Does, SpellType, Timing


@unique
class Rule(Enum):
    DUEL_OVER = Message("Nothing can be done once the duel has ended.")
    PRIORITY = Message("The attacker casts first, then the defender, and then everything resolves.")
    CHOICE_PENDING = Message("A discard or an upkeep must be settled before anything else happens.")
    INVALID_CHOICE = Message("A discard or an upkeep is settled when the rules ask for it.")
    WRONG_PLACE = Message(
        "A spell is cast or discarded from its owner's hand, and an ability is used from play."
    )
    NOT_ENOUGH_MANA = Message("A cost is paid in full, with mana that is ready.")
    ATTACK_IN_DEFENCE = Message("The defender may play anything but attacks.")
    ONCE_PER_TURN = Message("An active ability is used once a turn.")
    TARGET = Message("A spell or an ability needs a target of the kind that it acts on.")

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
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(sentences(refusal.reason, refusal.rule.text))
        self.refusal = refusal


class Verb(StrEnum):
    CAST = "cast"
    USE = "use"
    DISCARD = "discard"
    PAY = "pay"
    ABANDON = "abandon"
    PASS = "pass"
    SURRENDER = "surrender"

    @property
    def label(self) -> Message:
        """As it follows "to"."""
        return _VERB_LABELS[self]


_VERB_LABELS = {
    Verb.CAST: Word("to do, for a wizard", "cast"),
    Verb.USE: Word("to do, for a wizard", "use"),
    Verb.DISCARD: Word("to do, for a wizard", "discard"),
    Verb.PAY: Word("to do, for a wizard", "pay"),
    Verb.ABANDON: Word("to do, for a wizard", "abandon"),
    Verb.PASS: Word("to do, for a wizard", "pass"),
    Verb.SURRENDER: Word("to do, for a wizard", "surrender"),
}


class Action(NamedTuple):
    """Cards are given by their number, so that the same actions replay on a new deal of the same seed."""

    player: int
    verb: Verb
    card: int | None = None
    target: int | None = None
    """A card in play, or one whose spell or ability is waiting. None aims at a wizard."""
    ability: int = 0


class Decision(NamedTuple):
    """What the duel is waiting for."""

    player: Wizard
    verbs: tuple[Verb, ...]
    subject: Piece | None = None
    """The permanent whose upkeep is due."""


CASTING = (Verb.CAST, Verb.USE, Verb.PASS)


def legal_actions(board: Board, decision: Decision) -> list[Action]:
    """Surrender is always legal too."""
    return [action for action in _candidates(board, decision) if refusal(board, decision, action) is None]


def refusal(board: Board, decision: Decision, action: Action) -> Refusal | None:
    wizard = decision.player
    if action.player != wizard.number or action.verb not in decision.verbs:
        return _out_of_turn(board, decision, action)
    if decision.subject and action.card != decision.subject.number:
        return _out_of_turn(board, decision, action)
    if action.verb is Verb.PAY and decision.subject:
        return _unless_affordable(wizard, decision.subject, decision.subject.spell.upkeep)
    if action.verb in (Verb.PASS, Verb.ABANDON):
        return None
    pile = wizard.in_play if action.verb is Verb.USE else wizard.hand
    piece = next((piece for piece in pile if piece.number == action.card), None)
    if piece is None:
        return Refusal(
            Rule.WRONG_PLACE,
            Message("{wizard} has no such card in play.", wizard=wizard.name)
            if action.verb is Verb.USE
            else Message("{wizard} has no such card in hand.", wizard=wizard.name),
        )
    if action.verb is Verb.DISCARD:
        return None
    if action.verb is Verb.USE and (piece, action.ability) not in _active_abilities(wizard):
        return Refusal(Rule.WRONG_PLACE, Message("{card} has no such active ability.", card=piece.name))
    return _of_play(board, piece, action)


def ability_of(piece: Piece, action: Action) -> Ability:
    return piece.spell.abilities[action.ability] if action.verb is Verb.USE else piece.spell.when_cast


def price(board: Board, action: Action) -> int:
    """The mana that an action spends."""
    if action.card is None or action.verb not in (Verb.CAST, Verb.USE, Verb.PAY):
        return 0
    piece = board.pieces[action.card]
    if action.verb is Verb.PAY:
        return piece.spell.upkeep
    return ability_of(piece, action).number if action.verb is Verb.USE else piece.owner.cost_of(piece.spell)


def describe(board: Board, action: Action) -> Message:
    """`Cast Spark on Lantern`. The action need not be legal."""
    play: Message = Capitalized(action.verb.label)
    if action.card is None:
        return play
    card = board.pieces[action.card].name
    if action.verb is Verb.PAY:
        play = Message("Pay the upkeep of {card}", card=card)
    elif action.verb is Verb.USE:
        play = Message("Use an ability of {card}", card=card)
    else:
        play = Joined(" ", [play, card])
    return (
        play
        if action.target is None
        else Message("{play} on {target}", play=play, target=board.pieces[action.target].name)
    )


def targets(board: Board, piece: Piece, ability: Ability) -> dict[int | None, Piece | Cast | None]:
    """What the ability may be aimed at, by number. None is the wizard that its effects concern."""
    does = {effect.does for effect in ability.effects}
    permanents = [each for each in board.in_play() if each.spell.is_permanent]
    if (
        ability.timing is Timing.CAST and piece.spell.type is SpellType.ENCHANTMENT
    ) or Does.DESTROY_PERMANENT in does:
        return {each.number: each for each in permanents}
    if Does.COUNTER in does:
        return {
            cast.piece.number: cast
            for cast in board.casts
            if cast.is_spell and cast.piece.owner is not piece.owner
        }
    if Does.DESTROY_ENCHANTMENT in does:
        return {each.number: each for each in board.in_play() if each.host}
    harms, helps = bool(does & {Does.DAMAGE, Does.DESTROY_LIFE}), bool(does & {Does.HEAL, Does.GAIN_LIFE})
    return {None: None} | {
        each.number: each for each in permanents if (helps if each.owner is piece.owner else harms)
    }


def _of_play(board: Board, piece: Piece, action: Action) -> Refusal | None:
    ability = ability_of(piece, action)
    if action.verb is Verb.USE and action.ability in piece.used:
        return Refusal(Rule.ONCE_PER_TURN, Message("{card} has used this ability.", card=piece.name))
    is_attack = ability.is_hostile if action.verb is Verb.USE else piece.spell.type is SpellType.ATTACK
    if is_attack and board.phase is Phase.DEFENCE:
        return Refusal(
            Rule.ATTACK_IN_DEFENCE, Message("{card} would attack in the defence phase.", card=piece.name)
        )
    if action.target not in targets(board, piece, ability):
        return Refusal(
            Rule.TARGET,
            Message("{card} needs a target.", card=piece.name)
            if action.target is None
            else Message("{card} cannot target that.", card=piece.name),
        )
    return _unless_affordable(piece.owner, piece, price(board, action))


def _unless_affordable(wizard: Wizard, piece: Piece, cost: int) -> Refusal | None:
    if cost > wizard.ready:
        return Refusal(
            Rule.NOT_ENOUGH_MANA,
            Message(
                "{card} asks for {cost} mana, and {wizard} has {ready} ready.",
                card=piece.name,
                cost=cost,
                wizard=wizard.name,
                ready=wizard.ready,
            ),
        )
    return None


def _out_of_turn(board: Board, decision: Decision, action: Action) -> Refusal:
    if decision.subject:
        return Refusal(
            Rule.CHOICE_PENDING,
            Message(
                "{player} must settle the upkeep of {card}.",
                player=decision.player.name,
                card=decision.subject.name,
            ),
        )
    if decision.verbs != CASTING:
        return Refusal(Rule.CHOICE_PENDING, Message("{player} must discard.", player=decision.player.name))
    if action.player != decision.player.number:
        return Refusal(
            Rule.PRIORITY,
            Message("It is the {phase} of {player}.", phase=board.phase.label, player=decision.player.name),
        )
    return Refusal(
        Rule.INVALID_CHOICE,
        Message("{player} has nothing to {do}.", player=decision.player.name, do=action.verb.label),
    )


def _active_abilities(wizard: Wizard) -> list[tuple[Piece, int]]:
    return [(piece, index) for piece, index, _ in wizard.abilities(Timing.ACTIVE)]


def _candidates(board: Board, decision: Decision) -> Iterator[Action]:
    wizard = decision.player
    # Two copies in hand are one choice.
    hand = list({piece.spell.card: piece for piece in wizard.hand}.values())
    for verb in decision.verbs:
        if verb in (Verb.CAST, Verb.USE):
            for piece, index in (
                _active_abilities(wizard) if verb is Verb.USE else [(piece, 0) for piece in hand]
            ):
                action = Action(wizard.number, verb, piece.number, ability=index)
                yield from (
                    action._replace(target=each) for each in targets(board, piece, ability_of(piece, action))
                )
        elif verb is Verb.DISCARD:
            yield from (Action(wizard.number, verb, piece.number) for piece in hand)
        else:
            yield Action(wizard.number, verb, decision.subject.number if decision.subject else None)

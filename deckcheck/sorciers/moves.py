"""The changes that spells and turns make to life, mana and cards."""

from collections.abc import Generator

from deckcheck.core.message import Message, Plural
from deckcheck.sorciers.board import Board, Ending, Piece, Wizard
from deckcheck.sorciers.rules import Action, Decision, Verb

Flow = Generator[Decision, Action, None]
"""A part of the duel, which stops whenever a player must choose."""

HAND_LIMIT = 6
RECALL_COST = 5
"""In life, and in mana."""


class DuelEnded(Exception):  # noqa: N818 (it is how a duel ends, not an error)
    def __init__(self, ending: Ending) -> None:
        self.ending = ending


def damage(board: Board, victim: Wizard | Piece, amount: int) -> None:
    if isinstance(victim, Wizard) and (blocked := min(victim.shield, amount)):
        victim.shield -= blocked
        amount -= blocked
        board.tell(
            Plural(
                "The shield of {name} blocks {count} damage.",
                "The shield of {name} blocks {count} damage.",
                blocked,
                name=victim.name,
            )
        )
    victim.life -= amount
    victim.wounds += amount
    board.tell(
        Plural("{name} takes {count} damage.", "{name} takes {count} damage.", amount, name=victim.name)
    )


def heal(board: Board, patient: Wizard | Piece, amount: int) -> None:
    healed = _within_cap(board, patient, min(amount, patient.wounds))
    patient.life += healed
    patient.wounds -= healed
    if healed == amount:
        board.tell(Message("{name} heals {life} life.", name=patient.name, life=healed))
    else:
        board.tell(
            Message(
                "{name} heals {life} life of {amount}: no more can be healed.",
                name=patient.name,
                life=healed,
                amount=amount,
            )
        )


def gain_life(board: Board, patient: Wizard | Piece, amount: int) -> None:
    gained = _within_cap(board, patient, amount)
    patient.life += gained
    board.tell(Message("{name} gains {life} life.", name=patient.name, life=gained))


def lose_life(board: Board, victim: Wizard | Piece, amount: int) -> None:
    """Destroyed or sacrificed life goes back to the stock, so it leaves no wound to heal."""
    victim.life -= amount
    board.tell(Message("{name} loses {life} life to the stock.", name=victim.name, life=amount))


def gain_mana(board: Board, wizard: Wizard, amount: int) -> None:
    gained = max(min(amount, board.variant.max_mana - wizard.mana), 0)
    wizard.mana += gained
    wizard.ready += gained


def lose_mana(board: Board, wizard: Wizard, amount: int, *, is_sacrifice: bool) -> None:
    """Whoever causes the loss picks: a wizard gives up spent mana first, and an opponent takes ready mana."""
    lost = min(amount, wizard.mana)
    wizard.mana -= lost
    wizard.ready = min(wizard.ready, wizard.mana) if is_sacrifice else max(wizard.ready - lost, 0)
    board.tell(Message("{wizard} loses {mana} mana to the stock.", wizard=wizard.name, mana=lost))


def draw(board: Board, wizard: Wizard, count: int) -> Flow:
    for _ in range(0 if wizard.is_passive else count):
        if not wizard.deck and not wizard.has_recalled:
            _recall(board, wizard)
        if not wizard.deck:
            wizard.is_out_of_cards = True
            check_defeat(board, wizard)
        wizard.hand.append(wizard.deck.pop())
        board.tell(Message("{player} draws {cards}.", player=wizard.name, cards=wizard.hand[-1].name))
    yield from discard(board, wizard, len(wizard.hand) - HAND_LIMIT)


def discard(board: Board, wizard: Wizard, count: int) -> Flow:
    for _ in range(min(count, len(wizard.hand))):
        action = yield Decision(wizard, (Verb.DISCARD,))
        piece = board.pieces[action.card or 0]
        wizard.hand.remove(piece)
        wizard.graveyard.append(piece)
        board.tell(Message("{wizard} discards {card}.", wizard=wizard.name, card=piece.name))


def destroy(board: Board, piece: Piece) -> None:
    """An enchantment goes with its permanent."""
    if piece in piece.owner.in_play:
        piece.owner.in_play.remove(piece)
        piece.owner.graveyard.append(piece)
        piece.host = None
        board.tell(Message("{card} is destroyed.", card=piece.name))
        for enchantment in [each for each in board.in_play() if each.host is piece]:
            destroy(board, enchantment)


def check_defeat(board: Board, *wizards: Wizard) -> None:
    """End the duel if any of these wizards has lost."""
    losers = [wizard for wizard in wizards if wizard.life <= 0 or wizard.is_out_of_cards]
    if len(losers) > 1:
        raise DuelEnded(
            Ending(None, "life-points", Message("Both wizards fall together: the duel is a draw."))
        )
    for loser in losers:
        winner = board.opponent(loser)
        if loser.is_out_of_cards:
            reason, text = (
                "deck-out",
                Message(
                    "{player} has no card left to draw: {winner} wins.", player=loser.name, winner=winner.name
                ),
            )
        else:
            reason, text = (
                "life-points",
                Message("{player} has no life left: {winner} wins.", player=loser.name, winner=winner.name),
            )
        raise DuelEnded(Ending(winner.number, reason, text))


def _recall(board: Board, wizard: Wizard) -> None:
    board.tell(
        Message("The deck of {wizard} is empty: the graveyard is recalled, once a duel.", wizard=wizard.name)
    )
    wizard.has_recalled = True
    lose_life(board, wizard, RECALL_COST)
    lose_mana(board, wizard, RECALL_COST, is_sacrifice=True)
    wizard.deck, wizard.graveyard = wizard.graveyard, []
    board.random.shuffle(wizard.deck)


def _within_cap(board: Board, living: Wizard | Piece, amount: int) -> int:
    cap = board.variant.max_life if isinstance(living, Wizard) else None
    return amount if cap is None else max(min(amount, cap - living.life), 0)

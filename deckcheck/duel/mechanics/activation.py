"""Activating a card or an effect: what it requires, then its costs and targets."""

from itertools import takewhile

from deckcheck.core.card import Kind
from deckcheck.core.message import Message, Plural
from deckcheck.duel.mechanics import moves
from deckcheck.duel.mechanics.negation import locks_of, use_of
from deckcheck.duel.mechanics.steps import SUMMON_METHODS, can_act_on, is_feasible, pay_costs
from deckcheck.duel.mechanics.summons import lock_refusal
from deckcheck.duel.mechanics.timing import activation_of, set_card_refusal, timing_refusal
from deckcheck.duel.scripts.effects import Do, EffectType, Joint, Once, Referent, Selector, Step
from deckcheck.duel.state.board import Board, Link, Piece, Tracked, names_of
from deckcheck.duel.state.decisions import CardChoice, Flow, Purpose, how_many
from deckcheck.duel.state.rules import Refusal, Rule
from deckcheck.duel.state.selection import condition_holds, players_on, select
from deckcheck.duel.state.zones import spell_zone
from deckcheck.duel.terms import Activity, Place

_ACTIVITIES = {Do.DRAW: Activity.DRAW} | dict.fromkeys(
    (Do.SPECIAL_SUMMON, *SUMMON_METHODS), Activity.SPECIAL_SUMMON
)


def activation_refusal(board: Board, link: Link) -> Refusal | None:
    """Why the player with priority cannot activate this effect of their card, if they cannot."""
    if link.effect.is_triggered:
        return timing_refusal(board, link)
    return _place_refusal(board, link) or timing_refusal(board, link) or use_refusal(board, link)


def _place_refusal(board: Board, link: Link) -> Refusal | None:
    piece = link.piece
    if link.effect.type is not EffectType.ACTIVATION:
        if piece.place not in link.effect.places:
            return Refusal(
                Rule.WRONG_PLACE,
                Message(
                    "{card} cannot use this effect from {place}.", card=piece.name, place=piece.place.the
                ),
            )
        if piece.is_pending or not (piece.face_up or piece.place is Place.HAND):
            return Refusal(
                Rule.WRONG_PLACE,
                Message("{card} is face-down, or its summon or activation is not over.", card=piece.name),
            )
        return (
            Refusal(Rule.MARKED_DESTROYED, Message("{card} is marked as destroyed.", card=piece.name))
            if piece.is_marked
            else None
        )
    if piece.card.kind not in (Kind.SPELL, Kind.TRAP):
        return Refusal(
            Rule.WRONG_CARD_TYPE, Message("{card} is not known as a Spell or a Trap.", card=piece.name)
        )
    if piece.place not in (Place.HAND, Place.SPELL_ZONE, Place.FIELD_ZONE) or piece.face_up:
        return Refusal(Rule.WRONG_PLACE, Message("{card} is neither in the hand nor Set.", card=piece.name))
    if (
        piece.place is Place.HAND
        and piece.card.kind is Kind.SPELL
        and spell_zone(board, link.player, piece.card) is None
    ):
        return Refusal(
            Rule.NO_ZONE, Message("{player} has no free Spell & Trap Zone.", player=link.player.name)
        )
    return set_card_refusal(board, link)


def use_refusal(board: Board, link: Link) -> Refusal | None:
    """What stops an effect whose moment has come."""
    piece, effect = link.piece, link.effect
    if refusal := _lock_refusal(board, link):
        return refusal
    if effect.once and _is_spent(board, link):
        return Refusal(
            Rule.ONCE_PER_TURN,
            Message("{card} was already used ({limit}).", card=piece.name, limit=effect.once.label),
        )
    if not condition_holds(board, link):
        if effect.condition.first_action and board.has_acted:
            return Refusal(
                Rule.CONDITION, Message("{card} must be the first action of the phase.", card=piece.name)
            )
        return Refusal(Rule.CONDITION, Message("{card} has a condition that is not met.", card=piece.name))
    if not all(is_feasible(board, link, step, Purpose.COST) for step in effect.cost):
        return Refusal(
            Rule.COST,
            Message("{player} cannot pay the cost of {card}.", player=link.player.name, card=piece.name),
        )
    # A mandatory effect is activated even when it can do nothing.
    return None if effect.is_triggered and not effect.optional else _effect_refusal(board, link)


def _lock_refusal(board: Board, link: Link) -> Refusal | None:
    for activity in link.effect.forgo:
        if (link.player, activity) in board.this_turn.activities:
            reason = Message(
                "{card} forbids {player} to {do} this turn, which they already did.",
                card=link.piece.name,
                player=link.player.name,
                do=activity.label,
            )
            return Refusal(Rule.FORBIDDEN_BY_EFFECT, reason)
    is_activated = link.effect.type is not EffectType.SUMMON
    return lock_refusal(board, link.player, Activity.ACTIVATE, link.piece) if is_activated else None


def _is_spent(board: Board, link: Link) -> bool:
    if link.effect.once is Once.PER_CHAIN:
        return any(other.piece is link.piece and other.effect is link.effect for other in board.chain)
    return use_of(link) in board.this_turn.uses


def _effect_refusal(board: Board, link: Link) -> Refusal | None:
    effect = link.effect
    required = [step for step in effect.steps if not step.optional]
    for step in required:
        is_own = step.do in _ACTIVITIES and link.player in players_on(step.player, link.player)
        if is_own and (refusal := lock_refusal(board, link.player, _ACTIVITIES[step.do])):
            return refusal
        if step.do is Do.EXCAVATE and len(link.player.deck) < step.count:
            return Refusal(
                Rule.NO_EFFECT,
                Plural(
                    "The Deck holds fewer than {count} card.",
                    "The Deck holds fewer than {count} cards.",
                    step.count,
                ),
            )
    if effect.target and len(_targetable(board, link, effect.target)) < effect.target.count.least:
        return Refusal(Rule.TARGET, Message("{card} has no valid target.", card=link.piece.name))
    opening = required[:1] + list(takewhile(lambda step: step.joined is Joint.ALSO, required[1:]))
    if opening and not any(_looks_feasible(board, link, step) for step in opening):
        rule = Rule.MATERIALS if opening[0].do in SUMMON_METHODS else Rule.NO_EFFECT
        return Refusal(
            rule, Message("{card} has no card to {do}.", card=link.piece.name, do=opening[0].do.label)
        )
    return None


def _looks_feasible(board: Board, link: Link, step: Step) -> bool:
    is_settled_later = step.cards is not None and step.cards.referent in (Referent.TARGETS, Referent.PREVIOUS)
    return is_settled_later or is_feasible(board, link, step)


def _targetable(board: Board, link: Link, cards: Selector) -> list[Piece]:
    first = [step for step in link.effect.steps[:1] if step.cards and step.cards.referent is Referent.TARGETS]
    return [
        piece
        for piece in select(board, link, cards)
        if not piece.is_marked and all(can_act_on(board, link, step, piece) for step in first)
    ]


def spend(board: Board, link: Link) -> None:
    if link.effect.once:
        board.this_turn.uses.append(use_of(link))
    board.this_turn.locks += locks_of(link)


def activate(board: Board, link: Link) -> Flow[None]:
    """Put the effect on the chain, pay its costs and choose its targets."""
    piece, effect = link.piece, link.effect
    moves.move_on(board)
    board.has_acted = True
    board.chain.append(link)
    what = (
        piece.name
        if effect.type is EffectType.ACTIVATION
        else Message("the effect of {card}", card=piece.name)
    )
    board.tell(
        "activate",
        Message(
            "Chain Link {number}: {player} activates {card}.",
            number=len(board.chain),
            player=link.player.name,
            card=what,
        ),
    )
    if effect.type is EffectType.ACTIVATION:
        if piece.place is Place.HAND:
            moves.put_spell(board, piece, link.player, face_up=True)
        piece.face_up = piece.is_pending = True
        link.source = Tracked.of(piece)
    link.was_muted = piece.negated_on == board.turn
    spend(board, link)
    board.this_turn.activities.append((link.player, Activity.ACTIVATE))
    yield from pay_costs(board, link)
    if effect.target:
        candidates = _targetable(board, link, effect.target)
        prompt = Message(
            "choose {cards} for {card} to target",
            cards=how_many(effect.target.count, len(candidates)),
            card=piece.name,
        )
        choice = CardChoice(board, link.player, prompt, Purpose.TARGETS, candidates, effect.target.count)
        if targets := (yield from choice.ask()):
            link.targets = tuple(map(Tracked.of, targets))
            board.tell(
                "target",
                Message("{card} targets {targets}.", card=piece.name, targets=names_of(targets)),
                targets,
            )
    moves.happen(board, activation_of(link))

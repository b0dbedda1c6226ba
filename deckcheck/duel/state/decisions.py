"""Where a duel stops for a player. The rules are generators that yield a `Decision` and get an `Action`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice
from typing import TypeVar

from deckcheck.core.message import Message
from deckcheck.core.phrases import card_count, either, quoted
from deckcheck.duel.state.actions import Action, Verb
from deckcheck.duel.state.board import Asked, Board, Piece, Player
from deckcheck.duel.state.effects import Range
from deckcheck.duel.state.rules import Refusal, Rule
from deckcheck.duel.terms import Place

_Result = TypeVar("_Result")
Flow = Generator["Decision", Action, _Result]

_ALIKE_IN = (Place.DECK, Place.HAND, Place.EXTRA_DECK)


@dataclass
class Decision(ABC):
    board: Board
    player: Player
    prompt: Message
    """What the player is to do, as it follows "must"."""

    @abstractmethod
    def actions(self) -> Iterator[Action]:
        """The legal actions, but for surrender and free moves. Copies of a card in a pile count once."""

    @abstractmethod
    def refusal(self, action: Action) -> Refusal | None:
        """Why this player cannot take the action, if they cannot."""

    @property
    def is_forced(self) -> bool:
        return len(list(islice(self.actions(), 2))) == 1

    def pending(self) -> Refusal:
        return Refusal(
            Rule.CHOICE_PENDING,
            Message("{player} must first decide: {choice}.", player=self.player.name, choice=self.prompt),
        )


def decide(decision: Decision) -> Flow[Action]:
    """Ask, unless the answer goes without saying."""
    asked = decision.player.asked
    if asked is Asked.NEVER or (asked is not Asked.ALWAYS and decision.is_forced):
        return next(decision.actions())
    return (yield decision)


class Purpose(StrEnum):
    COST = "cost"
    TARGETS = "targets"
    MATERIALS = "materials"
    EFFECT = "effect"
    HAND_LIMIT = "hand-limit"
    POSITION = "position"
    ZONE = "zone"
    INSTEAD = "instead"


_RULES = {
    Purpose.COST: Rule.COST,
    Purpose.TARGETS: Rule.TARGET,
    Purpose.MATERIALS: Rule.MATERIALS,
}


@dataclass
class CardChoice(Decision):
    purpose: Purpose
    candidates: list[Piece]
    count: Range
    objection: Callable[[Sequence[Piece]], Refusal | None] | None = None
    """Judges the cards together, and their number."""

    def __post_init__(self) -> None:
        # Cards were numbered before the shuffle, so this order tells nothing of the Deck's.
        self.candidates = sorted(self.candidates, key=lambda piece: piece.number)
        self.count = Range(
            min(self.count.least, len(self.candidates)), min(self.count.most, len(self.candidates))
        )

    def selections(self) -> Iterator[tuple[Piece, ...]]:
        groups = alike(self.candidates)
        for size in range(self.count.least, self.count.most + 1):
            for pieces in _combinations(groups, size, len(self.candidates)):
                if not self.objection or not self.objection(pieces):
                    yield pieces

    def actions(self) -> Iterator[Action]:
        return map(self.choosing, self.selections())

    def choosing(self, pieces: Sequence[Piece]) -> Action:
        return Action(Verb.CHOOSE, self.player.number, chosen=tuple(piece.number for piece in pieces))

    def refusal(self, action: Action) -> Refusal | None:
        if action.verb is not Verb.CHOOSE or action.option:
            return self.pending()
        pieces = [self.board.pieces[number] for number in action.chosen]
        rule = _RULES.get(self.purpose, Rule.INVALID_CHOICE)
        if len(set(pieces)) < len(pieces):
            return Refusal(Rule.INVALID_CHOICE, Message("The same copy of a card was chosen twice."))
        for piece in pieces:
            if piece not in self.candidates:
                if piece.is_marked:
                    return Refusal(
                        Rule.MARKED_DESTROYED,
                        Message("{card} is marked as destroyed by battle.", card=piece.name),
                    )
                offered = either({each.card: each.name for each in self.candidates}.values())
                return Refusal(
                    rule,
                    Message(
                        "{card} cannot be chosen here, only {offered}.", card=piece.name, offered=offered
                    ),
                )
        if self.objection and (refusal := self.objection(pieces)):
            return refusal
        if not self.count.holds(len(pieces)):
            return Refusal(
                rule,
                Message(
                    "{cards} must be chosen, not {count}.",
                    cards=how_many(self.count, len(self.candidates)),
                    count=len(pieces),
                ),
            )
        return None

    def pending(self) -> Refusal:
        if self.purpose is Purpose.HAND_LIMIT:
            return Refusal(
                Rule.HAND_LIMIT,
                Message("Both players have passed, and {player} must now discard.", player=self.player.name),
            )
        return super().pending()

    def ask(self) -> Flow[list[Piece]]:
        if not self.candidates:
            return []
        action = yield from decide(self)
        return [self.board.pieces[number] for number in action.chosen]


@dataclass
class OptionChoice(Decision):
    purpose: Purpose
    options: Mapping[str, Message]
    """What each option does, by its name. The first is the usual one."""
    excluded: Mapping[str, Refusal] = field(default_factory=dict)

    def actions(self) -> Iterator[Action]:
        return (Action(Verb.CHOOSE, self.player.number, option=option) for option in self.options)

    def refusal(self, action: Action) -> Refusal | None:
        if action.verb is not Verb.CHOOSE or not action.option:
            return self.pending()
        if action.option in self.options:
            return None
        reason = Message(
            "{option} is not an option here, only {offered}.",
            option=quoted(action.option),
            offered=either(map(quoted, self.options)),
        )
        return self.excluded.get(action.option, Refusal(Rule.INVALID_CHOICE, reason))

    def ask(self) -> Flow[str]:
        return (yield from decide(self)).option


def how_many(count: Range, available: int) -> Message:
    least, most = min(count.least, available), min(count.most, available)
    return Message("{least} to {most} cards", least=least, most=most) if least < most else card_count(least)


def alike(pieces: Sequence[Piece]) -> list[list[Piece]]:
    """The pieces, with the copies that nothing tells apart in one group."""
    groups: dict[object, list[Piece]] = {}
    for piece in pieces:
        key = (piece.card.key, piece.place, piece.owner, piece.face_up) if piece.place in _ALIKE_IN else piece
        groups.setdefault(key, []).append(piece)
    return list(groups.values())


def _combinations(groups: list[list[Piece]], size: int, available: int) -> Iterator[tuple[Piece, ...]]:
    if not size:
        yield ()
        return
    for index, group in enumerate(groups):
        available -= len(group)
        for taken in range(min(size, len(group)), max(size - available, 1) - 1, -1):
            for rest in _combinations(groups[index + 1 :], size - taken, available):
                yield (*group[:taken], *rest)

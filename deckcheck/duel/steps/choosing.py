"""Steps that leave something to a player, or to chance."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from deckcheck.core.message import Message, Word
from deckcheck.core.phrases import Capitalized, Joined, verbatim
from deckcheck.duel.mechanics.free_moves import resolve_by_hand
from deckcheck.duel.mechanics.resolution import chooser, is_feasible, resolve_steps
from deckcheck.duel.state.board import Asked, Board, Link, Piece, Tracked
from deckcheck.duel.state.decisions import CardChoice, Flow, OptionChoice, Purpose
from deckcheck.duel.state.effects import ONE, Does, Effect, EffectType, Selector, Step, Who
from deckcheck.duel.state.faces import Stat
from deckcheck.duel.state.selection import fits, hold
from deckcheck.duel.terms import Place

ANOTHER_CARD = "another-card"
"""The option that declares a name that is not in the duel."""


class OneOf(Step):
    """Its player takes one of the options that can be taken."""

    label = Word("to do", "apply its effect")
    moves_cards = True

    options: tuple[tuple[Step, ...], ...] = ()

    def may_leave_field(self, effect: Effect) -> bool:
        return any(
            step.moves_cards and step.may_leave_field(effect) for each in self.options for step in each
        )

    def _open(self, board: Board, link: Link) -> list[int]:
        return [number for number, steps in enumerate(self.options) if _can_take(board, link, steps)]

    def is_possible(self, board: Board, link: Link) -> bool:
        return any(_can_take(board, link, steps) for steps in self.options)

    def carry_out(self, board: Board, link: Link, pieces: Sequence[Piece]) -> Flow[bool]:
        options = {str(number + 1): self._labels[number] for number in self._open(board, link)}
        if not options:
            return False
        prompt = Message("choose what {card} does", card=link.piece.name)
        chosen = yield from OptionChoice(board, chooser(link, self), prompt, Purpose.EFFECT, options).ask()
        return (yield from resolve_steps(board, link, self.options[int(chosen) - 1]))

    @cached_property
    def _labels(self) -> list[Message]:
        return [Capitalized(Joined(", ", [step.label for step in steps])) for steps in self.options]


def _can_take(board: Board, link: Link, steps: Sequence[Step]) -> bool:
    first = steps[0]
    is_unknown = first.cards.referent not in ("", "self", "event", *link.kept)
    if not hold(board, link, first.only_if) or first.refusal(board, link):
        return False
    return is_unknown or is_feasible(board, link, first)


class Borrow(Step):
    """What a Spell or Trap does when it is activated, with none of its costs and limits."""

    label = Word("to do", "apply its effect")

    @staticmethod
    def effects_of(piece: Piece) -> list[Effect]:
        """Those that need nothing to be chosen as they are activated."""
        return [
            effect
            for effect in piece.script.of_type(EffectType.ACTIVATION)
            if effect.steps
            and not (effect.targets or effect.when or effect.early or effect.does(Does.BY_HAND))
            and not any(step.cards.named in effect.referents for step in effect.cost if step.cards.named)
        ]

    def _options(self, board: Board, link: Link, piece: Piece) -> OneOf:
        effects = (each for each in self.effects_of(piece) if hold(board, link, each.conditions))
        return OneOf(options=tuple(effect.steps for effect in effects))

    def can_act_on(self, board: Board, link: Link, piece: Piece) -> bool:
        return self._options(board, link, piece).is_possible(board, link)

    def carry_out(self, board: Board, link: Link, pieces: Sequence[Piece]) -> Flow[bool]:
        return bool(pieces) and (yield from self._options(board, link, pieces[0]).carry_out(board, link, ()))


class TheyChoose(Step):
    """The opponent picks one of the cards. Among copies of one card, that takes no luck."""

    label = Word("to do", "choose")

    at_random: bool = False
    named: str = ""

    def carry_out(self, board: Board, link: Link, pieces: Sequence[Piece]) -> Flow[bool]:
        opponent = link.player.opponent
        if len({piece.card for piece in pieces}) < 2:
            chosen = list(pieces[:1])
        elif self.at_random or opponent.asked is Asked.NEVER:
            chosen = [board.random.choice(pieces)]
        else:
            prompt = Message("choose the card to keep with {card}", card=link.piece.name)
            chosen = yield from CardChoice(board, opponent, prompt, Purpose.EFFECT, list(pieces), ONE).ask()
        link.kept[self.named] = tuple(map(Tracked.of, chosen))
        return link.acted_on(chosen)


class Declare(Step):
    """A Level, a Type, an Attribute or the name of one of its player's cards."""

    label = Word("to do", "declare")

    stat: Stat = Stat.NAME
    among: Selector = Selector()
    values: tuple[str | int, ...] = ()
    """If not those that its player's cards have."""

    def carry_out(self, board: Board, link: Link, pieces: Sequence[Piece]) -> Flow[bool]:
        own = (
            piece
            for piece in board.pieces
            if piece.owner in link.players(self.player)
            and fits(board, link, self.among, piece, revealed=True)
        )
        named = {getattr(each.printed, self.stat): getattr(each.card, self.stat, "") for each in own}
        values = {each: each for each in self.values} or {
            key: each or key for key, each in named.items() if key
        }
        options = {str(key): verbatim(str(each)) for key, each in values.items()}
        if self.player is not Who.YOU:
            values[ANOTHER_CARD], options[ANOTHER_CARD] = ANOTHER_CARD, Message("another card")
        if not options:
            return False
        prompt = Message("choose what to declare for {card}", card=link.piece.name)
        chosen = yield from OptionChoice(board, link.player, prompt, Purpose.EFFECT, options).ask()
        link.declared = next(key for key in values if str(key) == chosen)
        board.tell(
            "effect", Message("{player} declares {value}.", player=link.player.name, value=options[chosen])
        )
        return True


class TossCoin(Step):
    """It succeeds half of the time, whatever is called."""

    label = Word("to do", "toss a coin")

    def apply(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        is_right = board.random.choice((True, False))
        board.tell(
            "effect",
            Message("{player} calls the coin right.", player=link.player.name)
            if is_right
            else Message("{player} calls the coin wrong.", player=link.player.name),
        )
        return is_right


class Impossible(Step):
    """What stands for a clause that is not carried out, and that only an opponent could make possible."""

    label = Word("to do", "apply its effect")

    def is_possible(self, board: Board, link: Link) -> bool:
        return False

    def apply(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        return False


class ByHand(Step):
    label = Word("to do", "by hand")

    is_avoidable: bool = False
    """It is a part of its effect, and a line can use the rest without coming to it."""

    def includes(self, places: Sequence[Place]) -> Iterator[Does]:
        yield from [Does.BY_HAND] * (not self.is_avoidable)

    def carry_out(self, board: Board, link: Link, pieces: Sequence[Piece]) -> Flow[bool]:
        yield from resolve_by_hand(board, link)
        return True

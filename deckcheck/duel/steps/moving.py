"""Steps that move cards."""

from collections.abc import Iterator, Sequence

from deckcheck.core.card import Kind
from deckcheck.core.message import Message, Plural, Word
from deckcheck.duel.mechanics import moves
from deckcheck.duel.mechanics.limits import did
from deckcheck.duel.mechanics.moves import Sent
from deckcheck.duel.mechanics.replacing import is_replacing, replace_destruction
from deckcheck.duel.mechanics.summons import lock_refusal
from deckcheck.duel.mechanics.triggers import happen
from deckcheck.duel.state.board import Board, Link, Piece, Tracked, Trigger, names_of
from deckcheck.duel.state.decisions import CardChoice, Flow, Purpose
from deckcheck.duel.state.effects import ONE, Amount, Does, Selector, Step, value_of
from deckcheck.duel.state.rules import Refusal, Rule
from deckcheck.duel.state.selection import fits, forbidder
from deckcheck.duel.terms import Activity, Place, Timing

TARGETED = "targeted"
"""The way in which an effect destroys its own target, as a protection names it."""


class Move(Step):
    moves_cards = True

    def why(self, link: Link) -> str:
        if link.effect.type == "summon":
            return "procedure" if link.effect.text else "cost"
        return "cost" if link.is_paying else "effect"

    def ends_in(self, board: Board, link: Link, piece: Piece, place: Place) -> bool:
        """A cost is paid only if the card gets there."""
        return piece.place is not place and (
            not link.is_paying or moves.destination(board, piece, place) is place
        )


class Draw(Step):
    label = Word("to do", "draw")

    count: Amount = 1
    named: str = ""

    def includes(self, places: Sequence[Place]) -> Iterator[Does]:
        yield from (Does.DRAW, Does.ADD_FROM_DECK)

    def refusal(self, board: Board, link: Link) -> Refusal | None:
        is_own = link.player in link.players(self.player)
        return lock_refusal(board, link.player, Activity.DRAW) if is_own else None

    def is_possible(self, board: Board, link: Link) -> bool:
        """A written script may draw too many, and lose the duel."""
        count = value_of(board, link, self.count) if link.effect.text else 0
        players = link.players(self.player)
        return all(len(each.deck) >= count and not forbidder(board, each, Activity.DRAW) for each in players)

    def apply(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        count = value_of(board, link, self.count)
        players = [each for each in link.players(self.player) if not forbidder(board, each, Activity.DRAW)]
        for player in players if count > 0 else ():
            did(board, player, Activity.DRAW)
            drawn = moves.draw(board, player, count, "effect")
            if self.named:
                link.kept[self.named] = tuple(map(Tracked.of, drawn))
        return bool(players) and count > 0


class Excavate(Step):
    """Keep one of the top cards."""

    label = Word("to do", "excavate")

    count: int = 1
    to: str = "shuffle"
    """Where the others go: `top`, `bottom` or `shuffle`."""

    def includes(self, places: Sequence[Place]) -> Iterator[Does]:
        yield Does.ADD_FROM_DECK

    def refusal(self, board: Board, link: Link) -> Refusal | None:
        if len(link.player.deck) >= self.count:
            return lock_refusal(board, link.player, Activity.ADD_TO_HAND, link.player.deck[-1])
        reason = Plural(
            "The Deck holds fewer than {count} card.", "The Deck holds fewer than {count} cards.", self.count
        )
        return Refusal(Rule.NO_EFFECT, reason)

    def carry_out(self, board: Board, link: Link, pieces: Sequence[Piece]) -> Flow[bool]:
        player = link.player
        if self.refusal(board, link):
            return False
        top = moves.top_of_deck(player, self.count)
        board.tell(
            "excavate", Message("{player} excavates {cards}.", player=player.name, cards=names_of(top)), top
        )
        prompt = Message("choose the card to keep with {card}", card=link.piece.name)
        [kept] = yield from CardChoice(board, player, prompt, Purpose.EFFECT, top, ONE).ask()
        moves.add_to_hand(board, kept, "effect")
        if self.to == "shuffle":
            moves.shuffle(board, player)
        elif self.to == "bottom":
            moves.put_at_bottom(player, [piece for piece in top if piece is not kept])
        return link.acted_on([kept])


class ExcavateUntil(Step):
    """Until a card fits. Later steps call it `found`, and the others `passed`."""

    label = Word("to do", "excavate")

    finding: Selector = Selector()

    def is_possible(self, board: Board, link: Link) -> bool:
        return any(fits(board, link, self.finding, piece) for piece in link.player.deck)

    def apply(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        player = link.player
        for depth, piece in enumerate(reversed(player.deck), start=1):
            if fits(board, link, self.finding, piece):
                top = moves.top_of_deck(player, depth)
                link.kept |= {"found": (Tracked.of(piece),), "passed": tuple(map(Tracked.of, top[:-1]))}
                text = Message("{player} excavates {cards}.", player=player.name, cards=names_of(top))
                board.tell("excavate", text, top)
                return True
        return False


class AddToHand(Move):
    label = Word("to do", "add to hand")
    takes_all_or_none = True

    def includes(self, places: Sequence[Place]) -> Iterator[Does]:
        yield from [Does.ADD_FROM_DECK] * (Place.DECK in places)
        yield from [Does.RETURN_FROM_GRAVEYARD] * (Place.GRAVEYARD in places)

    def can_act_on(self, board: Board, link: Link, piece: Piece) -> bool:
        if piece.card.is_extra_deck_monster and (link.is_paying or piece.place is Place.EXTRA_DECK):
            return False
        return self.ends_in(board, link, piece, Place.HAND) and not forbidder(
            board, link.player, Activity.ADD_TO_HAND, piece
        )

    def apply_to(self, board: Board, link: Link, piece: Piece) -> bool:
        did(board, link.player, Activity.ADD_TO_HAND, piece)
        is_moved = moves.add_to_hand(board, piece, self.why(link))
        return is_moved and (piece.place is Place.HAND or not link.effect.text)


class ReturnToDeck(Move):
    label = Word("to do", "return to deck")

    to: str = "shuffle"
    """`top`, `bottom`, `shuffle`, or face-up to the `extra-deck`."""

    @property
    def shuffles(self) -> bool:
        return False

    def includes(self, places: Sequence[Place]) -> Iterator[Does]:
        yield from [Does.RETURN_FROM_GRAVEYARD] * (Place.GRAVEYARD in places)

    def can_act_on(self, board: Board, link: Link, piece: Piece) -> bool:
        return not link.is_paying or moves.destination(board, piece, Place.DECK) is Place.DECK

    def apply(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        if not self.cards.referent and any(piece.place is Place.DECK for piece in pieces):
            moves.shuffle(board, link.player)
        return super().apply(board, link, pieces)

    def apply_to(self, board: Board, link: Link, piece: Piece) -> bool:
        is_moved = moves.return_to_deck(board, piece, self.to, self.why(link))
        return is_moved and (piece.place in (Place.DECK, Place.EXTRA_DECK) or not link.effect.text)


class SendToGraveyard(Move):
    label = Word("to do", "send to graveyard")

    def includes(self, places: Sequence[Place]) -> Iterator[Does]:
        yield from [Does.SEND_FROM_DECK] * (Place.DECK in places)

    def can_act_on(self, board: Board, link: Link, piece: Piece) -> bool:
        return self.ends_in(board, link, piece, Place.GRAVEYARD)

    def apply_to(self, board: Board, link: Link, piece: Piece) -> bool:
        is_moved = moves.send(board, piece, self.why(link))
        return is_moved and (piece.place is Place.GRAVEYARD or not link.effect.text)


class Discard(Move):
    label = Word("to do", "discard")

    to_graveyard: bool = False

    def can_act_on(self, board: Board, link: Link, piece: Piece) -> bool:
        return not self.to_graveyard or self.ends_in(board, link, piece, Place.GRAVEYARD)

    def apply_to(self, board: Board, link: Link, piece: Piece) -> bool:
        return moves.send(board, piece, self.why(link), way=Sent.DISCARDED)


class Tribute(Move):
    label = Word("to do", "tribute")

    def can_act_on(self, board: Board, link: Link, piece: Piece) -> bool:
        return not forbidder(board, link.player, Activity.TRIBUTE, piece, (self.why(link),))

    def apply_to(self, board: Board, link: Link, piece: Piece) -> bool:
        return moves.send(board, piece, self.why(link), way=Sent.TRIBUTED)


class Destroy(Move):
    label = Word("to do", "destroy")

    def includes(self, places: Sequence[Place]) -> Iterator[Does]:
        yield Does.DESTROY

    def carry_out(self, board: Board, link: Link, pieces: Sequence[Piece]) -> Flow[bool]:
        gone = []
        for piece in pieces:
            how = ("effect", *[TARGETED] * any(seen.piece is piece for seen in link.targets))
            if forbidder(board, link.player, Activity.DESTROY, piece, how, link.piece):
                continue
            if not is_replacing(link) and (yield from replace_destruction(board, piece, pieces)):
                gone += [piece] * (piece.place is not Place.MONSTER_ZONE)
            elif moves.destroy(board, piece, self.why(link)):
                gone.append(piece)
        return link.acted_on(gone)


class Banish(Move):
    label = Word("to do", "banish")

    face_down: bool = False

    def includes(self, places: Sequence[Place]) -> Iterator[Does]:
        yield Does.BANISH
        yield from [Does.BANISH_FROM_GRAVEYARD] * (Place.GRAVEYARD in places)

    def can_act_on(self, board: Board, link: Link, piece: Piece) -> bool:
        is_barred = self.face_down and piece.card.kind is Kind.TOKEN
        return not is_barred and not forbidder(board, link.player, Activity.BANISH, piece)

    def apply_to(self, board: Board, link: Link, piece: Piece) -> bool:
        return moves.banish(board, piece, self.why(link), face_down=self.face_down)


class Reveal(Step):
    """Or excavate, or look at. The cards stay where they are."""

    label = Word("to do", "reveal")

    def apply(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        if pieces:
            text = Message("{player} reveals {cards}.", player=link.player.name, cards=names_of(pieces))
            board.tell("excavate" if self.cards.pick == "top" else "reveal", text, pieces)
        for piece in pieces if self.cards.pick != "top" else ():
            how = ("cost" if link.is_paying else "effect",)
            place, player = piece.place, link.player
            happen(
                board,
                Trigger((Timing.REVEALED,), player, Tracked.of(piece), how, place, piece.controller, by=link),
            )
        return link.acted_on(pieces)


class Choose(Step):
    """It only picks cards, for later steps."""

    label = Word("to do", "choose")

    def apply_to(self, board: Board, link: Link, piece: Piece) -> bool:
        return True


class ShuffleDeck(Step):
    label = Word("to do", "shuffle the Deck")

    def apply(self, board: Board, link: Link, pieces: Sequence[Piece]) -> bool:
        moves.shuffle(board, link.player)
        return True

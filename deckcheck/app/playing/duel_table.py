"""A Yu-Gi-Oh! goldfish played by hand: where it stops, and what it offers there."""

from collections.abc import Callable, Sequence
from itertools import islice

from deckcheck.app.playing.duel_commands import CommandReader, exactly, places_named, refuse_argument
from deckcheck.app.playing.game import Option, Question, numbered
from deckcheck.catalog import Catalog
from deckcheck.core.card import Kind
from deckcheck.core.errors import RuleError
from deckcheck.core.message import Advice, Message, Word
from deckcheck.core.phrases import Capitalized, Joined
from deckcheck.duel.flow.engine import Duel
from deckcheck.duel.flow.priority import Priority, Replay, TriggerChoice
from deckcheck.duel.flow.turns import FREE_TO_ACT
from deckcheck.duel.goldfish import Goldfish
from deckcheck.duel.mechanics.free_moves import ByHand
from deckcheck.duel.state.actions import Action, FreeMove, Verb
from deckcheck.duel.state.board import Board, Piece, Window
from deckcheck.duel.state.decisions import CardChoice, OptionChoice, alike
from deckcheck.duel.state.effects import Does
from deckcheck.duel.state.zones import zone_label
from deckcheck.duel.terms import BLANK, MAIN_PHASES, Moment, Place
from deckcheck.duel.wording import PASS, describe, marked, tallied

_MOST_SELECTIONS = 12
_UNTOLD = ("moment", "window")
_ON_A_PASS = {Moment.BATTLE_STEP: Message("End the Battle Phase")} | dict.fromkeys(
    MAIN_PHASES, Message("End the turn")
)
_FREE_MOVES = {
    FreeMove.SEARCH: Word("free move", "Add to the hand"),
    FreeMove.SEND: Word("free move", "Send to the Graveyard"),
    FreeMove.DESTROY: Word("free move", "Destroy"),
    FreeMove.BANISH: Word("free move", "Banish"),
    FreeMove.RETURN: Word("free move", "Return to the Deck"),
    FreeMove.SUMMON: Word("free move", "Special Summon"),
    FreeMove.PLACE: Word("free move", "Place in a Spell & Trap Zone"),
}


class DuelTable:
    def __init__(self, goldfish: Goldfish, duel: Duel, catalog: Catalog) -> None:
        self.duel = duel
        self._goldfish = goldfish
        self._reader = CommandReader(duel, catalog)
        self._player = duel.board.players[0]
        self._stops_everywhere = False
        self._skip_idle_windows()

    def log(self) -> list[Message]:
        return events_of(self.duel.board)

    def bookmark(self) -> Callable[[], None]:
        snapshot, stops, log = self.duel.snapshot(), self._stops_everywhere, list(self.duel.board.log)

        def go_back() -> None:
            self.duel.restore(snapshot)
            self.duel.board.log, self._stops_everywhere = list(log), stops

        return go_back

    def pile(self, *places: Place) -> list[Piece]:
        """The player's cards there, by name: the Deck's order is not theirs to see."""
        pieces = (piece for place in places for piece in self._player.piles[place])
        return sorted(pieces, key=lambda piece: (str(piece.name), piece.number))

    def question(self) -> Question | None:
        if (decision := self.duel.decision) is None:
            return None
        if choice := self._picks_one_by_one():
            prompt = Advice("pick-several", "{task} (pick each card):", task=Capitalized(choice.prompt))
            cards = numbered((_located(piece), (piece.number,)) for piece in choice.candidates)
            return Question(prompt, cards, takes_several=True)
        options = numbered(
            (self._label(each), each.chosen if each.card is None else (each.card,)) for each in self._menu()
        )
        if isinstance(decision, ByHand):
            return Question(Advice("by-hand", "Now {task}.", task=decision.prompt), options)
        if isinstance(decision, Priority) and decision.is_open:
            return Question(Advice("your-move", "Your move:"), options)
        return Question(Word("a question", "{task}:", task=Capitalized(decision.prompt)), options)

    def plays_of(self, card: int) -> list[Option]:
        """A menu has one of the copies in a pile, and it stands for the others."""
        piece, question = self._own(card), self.question()
        if piece is None or question is None:
            return []
        group = next(group for group in alike(self._player.piles[piece.place]) if piece in group)
        copies = {card} if question.takes_several else {each.number for each in group}
        guesses = [
            Option(self._label(action), f"activate {exactly(piece)}", (card,))
            for action in self.duel.legal_actions()
            if action.card in copies and self._is_guess(action)
        ]
        return [option for option in question.options if copies.intersection(option.cards)] + guesses

    def free_moves_of(self, card: int) -> list[Option]:
        if (piece := self._own(card)) is None:
            return []
        move = Action(Verb.FREE_MOVE, 0, card)
        moves = {
            move._replace(option=each): Option(label, f"{each} {exactly(piece)}", (card,))
            for each, label in _FREE_MOVES.items()
        } | {
            move._replace(option=FreeMove.ATTACH, target=host.number): Option(
                Word("free move", "Attach to {monster}", monster=_located(host)),
                f"{FreeMove.ATTACH} {exactly(piece)}; {exactly(host)}",
                (card,),
            )
            for host in self._player.monsters
        }
        return [option for action, option in moves.items() if not self.duel.refusal(action)]

    def choose(self, indexes: Sequence[int]) -> None:
        if choice := self._picks_one_by_one():
            self._play(choice.choosing([choice.candidates[index] for index in indexes]))
        elif len(indexes) == 1:
            self._play(self._menu()[indexes[0]])
        else:
            raise RuleError(Message("Type one number."))

    def command(self, word: str, argument: str) -> Message | None:
        if word == "look":
            return tallied(self.pile(*places_named(argument))) or Message("Nothing is there.")
        if word == "stops":
            refuse_argument(word, argument)
            self._switch_stops()
        elif word == "end":
            refuse_argument(word, argument)
            self._end_turn()
        else:
            self._play(self._reader.action(word, argument))
        return None

    def take(self, action: Action) -> str:
        """Play a legal action. Returns the plainest command that would have played it."""
        if spelled := self._reader.spelled(action):
            command, action = spelled
        elif choice := self._picks_one_by_one():
            numbers = [piece.number for piece in choice.candidates]
            command = " ".join(str(numbers.index(number) + 1) for number in action.chosen)
        else:
            command = str(self._menu().index(action) + 1)
        self._play(action)
        return command

    def _own(self, card: int) -> Piece | None:
        pieces = self.duel.board.pieces
        return pieces[card] if 0 <= card < len(pieces) and pieces[card].controller is self._player else None

    def _switch_stops(self) -> None:
        self._stops_everywhere = not self._stops_everywhere
        self.duel.board.tell(
            "stops",
            Message("The duel now stops in every window where you can act.")
            if self._stops_everywhere
            else Message("The duel now stops in the usual windows."),
        )

    def _play(self, action: Action) -> None:
        self.duel.play(action)
        self._skip_idle_windows()

    def _skip_idle_windows(self) -> None:
        while isinstance(decision := self.duel.decision, Priority) and not self._is_a_stop(decision):
            self.duel.play(Action(Verb.PASS, 0))

    def _is_a_stop(self, decision: Priority) -> bool:
        """A Quick-Play Spell could be used in a dozen windows a turn, and few of them matter."""
        board = decision.board
        if self._stops_everywhere or board.chain or board.window is Window.ATTACK:
            return True
        if decision.is_open and board.moment in FREE_TO_ACT:
            return True
        if board.turn_player is not self._player and board.moment is Moment.END_PHASE:
            return True
        activations = (action for action in decision.actions() if action.card is not None)
        effects = (board.pieces[each.card or 0].script.activated[each.effect] for each in activations)
        return any(effect.is_timed for effect in effects)

    def _end_turn(self) -> None:
        turn = self._goldfish.own_turn(self.duel)
        self.duel.play(Action(Verb.PASS, 0))
        while self._goldfish.own_turn(self.duel) == turn and isinstance(
            self.duel.decision, Priority | Replay
        ):
            self.duel.play(Action(Verb.PASS, 0))
        self._skip_idle_windows()

    def _menu(self) -> list[Action]:
        return [action for action in self.duel.legal_actions() if not self._is_guess(action)]

    def _is_guess(self, action: Action) -> bool:
        """A monster's unread effect might work off the field, and a full card's needs an opponent."""
        if action.verb is not Verb.ACTIVATE or action.card is None:
            return False
        piece = self.duel.board.pieces[action.card]
        if not piece.script.activated[action.effect].does(Does.BY_HAND):
            return False
        return not piece.is_by_hand or (piece.card.kind is Kind.MONSTER and not piece.is_on_field)

    def _picks_one_by_one(self) -> CardChoice | None:
        """A choice of several cards, with too many combinations to list."""
        choice = self.duel.decision
        if not isinstance(choice, CardChoice) or choice.count.most < 2:
            return None
        return choice if next(islice(choice.selections(), _MOST_SELECTIONS, None), None) else None

    def _label(self, action: Action) -> Message:
        board, decision = self.duel.board, self.duel.decision
        if isinstance(decision, OptionChoice):
            return decision.options[action.option]
        if action.verb is Verb.CHOOSE:
            return Joined(" + ", [_located(board.pieces[number]) for number in action.chosen]) or Message(
                "No card"
            )
        if action.verb is Verb.PASS:
            if isinstance(decision, Priority):
                return _ON_A_PASS.get(board.moment, PASS) if decision.is_open else PASS
            return (
                Word("action", "Decline") if isinstance(decision, TriggerChoice) else Word("action", "Done")
            )
        if action.card is None:
            return describe(board, action)
        return describe(board, action, _located(board.pieces[action.card], Place.HAND, Place.EXTRA_DECK))


def events_of(board: Board) -> list[Message]:
    """The opponent's cards are blanks, and not worth a line."""
    return [
        event.text
        for event in board.log
        if event.kind not in _UNTOLD and not any(piece.card is BLANK for piece in event.pieces)
    ]


def _located(piece: Piece, *obvious: Place) -> Message:
    if piece.place in (Place.MONSTER_ZONE, Place.SPELL_ZONE):
        return Message("{card} [zone {zone}]", card=marked(piece), zone=zone_label(piece.zone))
    return (
        marked(piece) if piece.place in obvious else Joined("", [marked(piece), " [", piece.place.label, "]"])
    )

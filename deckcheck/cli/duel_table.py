"""A Yu-Gi-Oh! goldfish played by hand: its menus, its commands and its free moves."""

import re
from collections.abc import Sequence
from itertools import islice

from deckcheck.app.naming import card_among
from deckcheck.catalog import Catalog
from deckcheck.cli.views.board import board_json, drawn_board, marked, names
from deckcheck.core.card import Kind
from deckcheck.core.errors import InputError, RuleError
from deckcheck.core.text import printable, quoted
from deckcheck.duel.flow.engine import Duel
from deckcheck.duel.flow.priority import Priority, Replay, TriggerChoice
from deckcheck.duel.flow.turns import FREE_TO_ACT
from deckcheck.duel.goldfish import Goldfish
from deckcheck.duel.mechanics.free_moves import DESTINATIONS, ByHand
from deckcheck.duel.state.actions import Action, FreeMove, Verb
from deckcheck.duel.state.board import Piece, Window
from deckcheck.duel.state.decisions import CardChoice, OptionChoice
from deckcheck.duel.state.zones import ZONE_NAMES
from deckcheck.duel.terms import BLANK, FIELD, MAIN_PHASES, Moment, Place
from deckcheck.duel.wording import describe

COMMANDS = {
    "normal CARD": "Normal or Tribute Summon it.",
    "special CARD": "Synchro, Xyz or Link Summon it, or summon it by its own script.",
    "set CARD": "Set it.",
    "activate CARD": "Activate it, or its effect. Also for a monster with no script that is off the field.",
    "flip CARD": "Flip Summon it.",
    "position CARD": "Change its position.",
    "battle": "Enter the Battle Phase.",
    "attack CARD": "Attack directly with it.",
    "choose CARD; CARD": "Answer a choice by name.",
    "pass": "Pass, or move on to the next phase.",
    "done": "Finish an effect that you carry out by hand.",
    "end": "Pass until your next turn.",
    "surrender": "Give up the duel.",
    "look PLACE": "List your deck (never in order), extra, graveyard, banished or materials.",
    "stops": "Switch between stopping in the usual windows and in every one where you can act.",
    "draw [N]": "Free move: draw.",
    "mill [N]": "Free move: send the top of the Deck to the Graveyard.",
    "search CARD": "Free move: add it to the hand. Any free move on a card can end with `from PLACE`.",
    "send CARD": "Free move: send it to the Graveyard.",
    "destroy CARD": "Free move: destroy it.",
    "banish CARD": "Free move: banish it.",
    "return CARD": "Free move: shuffle it into the Deck, or return it to the Extra Deck.",
    "summon CARD": "Free move: Special Summon it, with no materials.",
    "place CARD": "Free move: put it face-up in a Spell & Trap Zone.",
    "attach CARD; MONSTER": "Free move: put it beneath a monster.",
    "token LEVEL": "Free move: Special Summon a Token with 0 ATK and DEF.",
    "tuner-token LEVEL": "Free move: the same, as a Tuner.",
    "life N": "Free move: gain LP, or lose them with -N.",
    "damage N": "Free move: inflict damage on the opponent.",
}
_PLAYS = {
    "normal": Verb.SUMMON,
    "special": Verb.SPECIAL_SUMMON,
    "set": Verb.SET,
    "activate": Verb.ACTIVATE,
    "flip": Verb.FLIP_SUMMON,
    "position": Verb.CHANGE_POSITION,
    "attack": Verb.ATTACK,
}
_BARE = {"battle": Verb.BATTLE, "pass": Verb.PASS, "done": Verb.PASS, "surrender": Verb.SURRENDER}
_PLACES: dict[str, tuple[Place, ...]] = {place: (place,) for place in Place if place is not Place.GONE} | {
    "field": FIELD,
    "extra": (Place.EXTRA_DECK,),
    "extra deck": (Place.EXTRA_DECK,),
    "gy": (Place.GRAVEYARD,),
}
# Where a free move looks first for its card.
_USUAL_PLACES = {
    FreeMove.SEARCH: (Place.DECK, Place.GRAVEYARD),
    FreeMove.DESTROY: FIELD,
    FreeMove.BANISH: (Place.GRAVEYARD, Place.HAND, *FIELD),
    FreeMove.SUMMON: (Place.HAND, Place.GRAVEYARD),
}
_FROM = re.compile(rf"(.*\S)\s+from\s+(?:the\s+)?({'|'.join(_PLACES)})", re.IGNORECASE)
_AMOUNT = re.compile(r"[+-]?[0-9]{1,7}")
_MOST_SELECTIONS = 12
_UNTOLD = ("moment", "window")
_ON_A_PASS = {Moment.BATTLE_STEP: "End the Battle Phase"} | dict.fromkeys(MAIN_PHASES, "End the turn")


class DuelTable:
    def __init__(self, goldfish: Goldfish, duel: Duel, catalog: Catalog) -> None:
        self._goldfish = goldfish
        self._duel = duel
        self._catalog = catalog
        self._player = duel.board.players[0]
        self._stops_everywhere = False
        self._skip_idle_windows()

    def log(self) -> list[str]:
        events = self._duel.board.log
        return [event.text for event in events if event.kind not in _UNTOLD and BLANK.name not in event.text]

    def view(self) -> str:
        return drawn_board(self._duel.board)

    def position(self) -> dict[str, object]:
        return board_json(self._duel)

    def prompt(self) -> str:
        decision = self._duel.decision
        if isinstance(decision, ByHand):
            return f"Now {decision.prompt}: draw, search, send, banish, summon (see `help`)."
        if isinstance(decision, Priority) and decision.is_open:
            return "Your move (or `help`):"
        several = " (type a number for each)" if self._picks_one_by_one() else ""
        return f"{decision.prompt[0].upper()}{decision.prompt[1:]}{several}:" if decision else ""

    def options(self) -> list[str]:
        if choice := self._picks_one_by_one():
            return [self._located(piece) for piece in choice.candidates]
        return [self._label(action) for action in self._menu()]

    def choose(self, indexes: Sequence[int]) -> None:
        if choice := self._picks_one_by_one():
            self._play(choice.choosing([choice.candidates[index] for index in indexes]))
        elif len(indexes) == 1:
            self._play(self._menu()[indexes[0]])
        else:
            raise RuleError("Type one number.")

    def command(self, word: str, argument: str) -> str | None:
        if word == "look":
            return self._look(argument)
        if word in _PLAYS:
            self._play_card(_PLAYS[word], argument)
        elif word in tuple(FreeMove):
            self._play(self._free_move(FreeMove(word), argument))
        elif word == "choose":
            self._play(self._choice(argument))
        elif argument:
            raise InputError(f"`{word}` takes nothing after it.")
        elif word == "stops":
            self._stops_everywhere = not self._stops_everywhere
            where = "in every window where you can act" if self._stops_everywhere else "in the usual windows"
            self._duel.board.tell("stops", f"The duel now stops {where}.")
        elif word == "end":
            self._end_turn()
        else:
            self._play(Action(_BARE[word], 0))
        return None

    def _play(self, action: Action) -> None:
        self._duel.play(action)
        self._skip_idle_windows()

    def _skip_idle_windows(self) -> None:
        while isinstance(decision := self._duel.decision, Priority) and not self._is_a_stop(decision):
            self._duel.play(Action(Verb.PASS, 0))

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
        return any(effect.when or effect.condition.moments for effect in effects)

    def _end_turn(self) -> None:
        turn = self._goldfish.own_turn(self._duel)
        self._duel.play(Action(Verb.PASS, 0))
        while self._goldfish.own_turn(self._duel) == turn and isinstance(
            self._duel.decision, Priority | Replay
        ):
            self._duel.play(Action(Verb.PASS, 0))
        self._skip_idle_windows()

    def _menu(self) -> list[Action]:
        """Any monster with no script might have an effect off the field: those are left to `activate`."""

        def is_guess(action: Action) -> bool:
            piece = self._duel.board.pieces[action.card or 0]
            return piece.is_by_hand and piece.card.kind is Kind.MONSTER and not piece.is_on_field

        return [
            each
            for each in self._duel.legal_actions()
            if each.verb is not Verb.ACTIVATE or not is_guess(each)
        ]

    def _picks_one_by_one(self) -> CardChoice | None:
        """A choice of several cards, with too many combinations to list."""
        choice = self._duel.decision
        if not isinstance(choice, CardChoice) or choice.count.most < 2:
            return None
        return choice if next(islice(choice.selections(), _MOST_SELECTIONS, None), None) else None

    def _label(self, action: Action) -> str:
        board, decision = self._duel.board, self._duel.decision
        if isinstance(decision, OptionChoice):
            return decision.options[action.option]
        if action.verb is Verb.CHOOSE:
            return " + ".join(self._located(board.pieces[number]) for number in action.chosen) or "No card"
        if action.verb is Verb.PASS:
            if isinstance(decision, Priority):
                return _ON_A_PASS.get(board.moment, "Pass") if decision.is_open else "Pass"
            return "Decline" if isinstance(decision, TriggerChoice) else "Done"
        if action.card is None:
            return describe(board, action)
        piece = board.pieces[action.card]
        return describe(board, action).replace(
            str(piece), self._located(piece, Place.HAND, Place.EXTRA_DECK), 1
        )

    def _located(self, piece: Piece, *obvious: Place) -> str:
        if piece.place in (Place.MONSTER_ZONE, Place.SPELL_ZONE):
            return f"{marked(piece)} [zone {ZONE_NAMES[piece.zone]}]"
        return marked(piece) if piece.place in obvious else f"{marked(piece)} [{piece.place.label}]"

    def _copies(self, text: str, usual: Sequence[Place] = (Place.HAND, *FIELD)) -> list[Piece]:
        """The player's copies of the card named, in the place named or else in the usual places first."""
        found = _FROM.fullmatch(text.strip())
        name, places = (found[1], _PLACES.get(found[2].lower(), ())) if found else (text, (*usual, *Place))
        own = [piece for piece in self._duel.board.pieces if piece.owner is self._player]
        card = card_among((piece.card for piece in own), name.strip(), self._catalog)
        copies = [piece for piece in own if piece.card == card and piece.place in places]
        if not copies:
            raise RuleError(f"{card} is not there.")
        return sorted(copies, key=lambda piece: places.index(piece.place))

    def _play_card(self, verb: Verb, argument: str) -> None:
        actions = [
            Action(verb, 0, piece.number, effect=effect)
            for piece in self._copies(argument)
            for effect in range(len(piece.script.activated) or 1 if verb is Verb.ACTIVATE else 1)
        ]
        self._play(self._duel.likeliest(actions))

    def _choice(self, argument: str) -> Action:
        choice = self._duel.decision
        if not isinstance(choice, CardChoice):
            return Action(Verb.CHOOSE, 0, option=argument.lower())
        chosen: list[Piece] = []
        for name in argument.split(";"):
            copies = self._copies(name)
            chosen.append(min(copies, key=lambda piece: (piece in chosen, piece not in choice.candidates)))
        return choice.choosing(chosen)

    def _free_move(self, move: FreeMove, argument: str) -> Action:
        action = Action(Verb.FREE_MOVE, 0, option=move)
        if move not in DESTINATIONS:
            amount = argument or ("1" if move in (FreeMove.DRAW, FreeMove.MILL, FreeMove.TOKEN) else "")
            if not _AMOUNT.fullmatch(amount):
                raise InputError(f"`{move}` takes a number, not {quoted(argument)}.")
            return action._replace(amount=int(amount))
        if move is FreeMove.ATTACH:
            argument, _, host = argument.partition(";")
            action = action._replace(target=self._copies(host, FIELD)[0].number)
        usual = _USUAL_PLACES.get(move, (Place.HAND, *FIELD))
        return self._duel.likeliest(
            action._replace(card=piece.number) for piece in self._copies(argument, usual)
        )

    def _look(self, argument: str) -> str:
        if argument.lower() not in _PLACES:
            raise InputError("Look at the deck, extra, graveyard, banished or materials.")
        pieces = [piece for place in _PLACES[argument.lower()] for piece in self._player.piles[place]]
        return printable(names(sorted(pieces, key=str)) or "Nothing is there.")

"""The commands of a Yu-Gi-Oh! goldfish, and the actions that they mean."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from deckcheck.app.playing.typed import card_typed
from deckcheck.catalog import Catalog
from deckcheck.core.card import Card
from deckcheck.core.errors import DeckcheckError, InputError, RuleError
from deckcheck.core.language import translated_languages
from deckcheck.core.message import Message
from deckcheck.core.phrases import quoted
from deckcheck.duel.flow.engine import Duel
from deckcheck.duel.mechanics.free_moves import DESTINATIONS
from deckcheck.duel.state.actions import Action, FreeMove, Verb
from deckcheck.duel.state.board import Piece
from deckcheck.duel.state.decisions import CardChoice
from deckcheck.duel.terms import FIELD, Place

COMMANDS = {
    "normal CARD": Message("Normal or Tribute Summon it."),
    "special CARD": Message("Synchro, Xyz or Link Summon it, or summon it by its own script."),
    "set CARD": Message("Set it."),
    "activate CARD": Message(
        "Activate it, or its effect. Also for a monster with no script that is off the field."
    ),
    "activate CARD; N": Message("Activate that one of its effects."),
    "flip CARD": Message("Flip Summon it."),
    "position CARD": Message("Change its position."),
    "battle": Message("Enter the Battle Phase."),
    "attack CARD": Message("Attack directly with it."),
    "choose CARD; CARD": Message("Answer a choice by name."),
    "pass": Message("Pass, or move on to the next phase."),
    "done": Message("Finish an effect that you carry out by hand."),
    "end": Message("Pass until your next turn."),
    "surrender": Message("Give up the duel."),
    "look PLACE": Message("List your deck (never in order), extra, graveyard, banished or materials."),
    "stops": Message("Switch between stopping in the usual windows and in every one where you can act."),
    "draw [N]": Message("Free move: draw."),
    "mill [N]": Message("Free move: send the top of the Deck to the Graveyard."),
    "search CARD": Message(
        "Free move: add it to the hand. Any free move on a card can end with `from PLACE`."
    ),
    "send CARD": Message("Free move: send it to the Graveyard."),
    "destroy CARD": Message("Free move: destroy it."),
    "banish CARD": Message("Free move: banish it."),
    "return CARD": Message("Free move: shuffle it into the Deck, or return it to the Extra Deck."),
    "summon CARD": Message("Free move: Special Summon it, with no materials."),
    "place CARD": Message("Free move: put it face-up in a Spell & Trap Zone."),
    "attach CARD; MONSTER": Message("Free move: put it beneath a monster."),
    "token LEVEL": Message("Free move: Special Summon a Token with 0 ATK and DEF."),
    "tuner-token LEVEL": Message("Free move: the same, as a Tuner."),
    "life N": Message("Free move: gain LP, or lose them with -N."),
    "damage N": Message("Free move: inflict damage on the opponent."),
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
_ONE_EFFECT = re.compile(r"(.*);\s*([0-9]{1,3})\s*")
_ONE_COPY = re.compile(r"@([0-9]{1,7})")


def exactly(piece: Piece) -> str:
    """What names this very copy in a command."""
    return f"@{piece.number}"


def _name(piece: Piece) -> str:
    return piece.card.reference


def _name_and_place(piece: Piece) -> str:
    return f"{piece.card.reference} from {'field' if piece.is_on_field else piece.place}"


def places_named(text: str) -> tuple[Place, ...]:
    if text.lower() not in _PLACES:
        raise InputError(Message("Look at the deck, extra, graveyard, banished or materials."))
    return _PLACES[text.lower()]


def refuse_argument(word: str, argument: str) -> None:
    if argument:
        raise InputError(Message("`{word}` takes nothing after it.", word=word))


class CommandReader:
    """For player 0."""

    def __init__(self, duel: Duel, catalog: Catalog) -> None:
        self._duel = duel
        self._catalog = catalog

    def action(self, word: str, argument: str) -> Action:
        """It may not be legal."""
        if word in _PLAYS:
            return self._play(_PLAYS[word], argument)
        if word in tuple(FreeMove):
            return self._free_move(FreeMove(word), argument)
        if word == "choose":
            return self._choice(argument)
        refuse_argument(word, argument)
        return Action(_BARE[word], 0)

    def spelled(self, action: Action) -> tuple[str, Action] | None:
        """A command that names the action's cards, with what it plays: maybe another copy, just as good."""
        for word, argument in self._spellings(action):
            with suppress(DeckcheckError):
                read = self.action(word, argument)
                if not self._duel.refusal(read) and self._gist(read) == self._gist(action):
                    return f"{word} {argument}".strip(), read
        return None

    def _spellings(self, action: Action) -> Iterator[tuple[str, str]]:
        word = next((word for word, verb in (_PLAYS | _BARE).items() if verb is action.verb), "choose")
        pieces = self._pieces(action)
        if not pieces:
            yield word, action.option
        for name in (_name, _name_and_place, exactly) if pieces else ():
            names = "; ".join(map(name, pieces))
            yield word, names
            if action.verb is Verb.ACTIVATE:
                yield word, f"{names}; {action.effect + 1}"

    def _pieces(self, action: Action) -> list[Piece]:
        numbers = action.chosen if action.card is None else (action.card,)
        return [self._duel.board.pieces[number] for number in numbers]

    def _gist(self, action: Action) -> object:
        cards = [
            piece
            if piece.is_on_field or piece.host
            else (piece.card, piece.place, piece.face_up, piece.was_summoned_properly)
            for piece in self._pieces(action)
        ]
        return action._replace(card=None, chosen=()), cards

    def _copies(self, text: str, usual: Sequence[Place] = (Place.HAND, *FIELD)) -> list[Piece]:
        """The player's copies of the card named, in the place named or else in the usual places first."""
        own = [piece for piece in self._duel.board.pieces if piece.owner.number == 0]
        if (one := _ONE_COPY.fullmatch(text.strip())) and (
            copies := [piece for piece in own if piece.number == int(one[1])]
        ):
            return copies
        found = _FROM.fullmatch(text.strip())
        name, places = (found[1], _PLACES.get(found[2].lower(), ())) if found else (text, (*usual, *Place))
        card = self._card(name.strip(), own)
        copies = [piece for piece in own if piece.card == card and piece.place in places]
        if not copies:
            raise RuleError(Message("{card} is not there.", card=card))
        return sorted(copies, key=lambda piece: places.index(piece.place))

    def _card(self, name: str, pieces: Sequence[Piece]) -> Card:
        """No catalog holds a Token's other names."""
        cards = {piece.card: piece.card for piece in pieces} | {
            Card(piece.token_name.worded(language)): piece.card
            for piece in pieces
            if piece.token_name
            for language in translated_languages()
        }
        return cards[card_typed(cards, name, self._catalog)]

    def _play(self, verb: Verb, argument: str) -> Action:
        if verb is Verb.ACTIVATE and (found := _ONE_EFFECT.fullmatch(argument)):
            copies, effect = self._copies(found[1]), int(found[2]) - 1
            return self._duel.likeliest(Action(verb, 0, piece.number, effect=effect) for piece in copies)
        actions = [
            Action(verb, 0, piece.number, effect=effect)
            for piece in self._copies(argument)
            for effect in range(len(piece.script.activated) or 1 if verb is Verb.ACTIVATE else 1)
        ]
        return self._duel.likeliest(actions)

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
                raise InputError(
                    Message("`{move}` takes a number, not {text}.", move=move, text=quoted(argument))
                )
            return action._replace(amount=int(amount))
        if move is FreeMove.ATTACH:
            argument, _, host = argument.partition(";")
            action = action._replace(target=self._copies(host, FIELD)[0].number)
        usual = _USUAL_PLACES.get(move, (Place.HAND, *FIELD))
        return self._duel.likeliest(
            action._replace(card=piece.number) for piece in self._copies(argument, usual)
        )

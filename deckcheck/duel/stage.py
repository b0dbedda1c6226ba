"""Setting up the board that a scenario describes, and finding the cards that it names."""

from collections.abc import Iterator, Mapping
from typing import Any

from deckcheck.catalog import Catalog
from deckcheck.core import limits
from deckcheck.core.card import Card, Kind
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message
from deckcheck.core.phrases import quoted
from deckcheck.core.text import fold
from deckcheck.duel.scripts import Scripts
from deckcheck.duel.state.board import Asked, Board, Piece, Player
from deckcheck.duel.state.zones import ZONE_NAMES, free_extra_zones, main_zones, place_of_spell
from deckcheck.duel.terms import BLANK, FIELD, Moment, Place, Position
from deckcheck.legality.formats import Play

Written = Mapping[str, Any]

PLAYERS = ("A", "B")
_USUAL_TURN = 3
_USUAL_DECK = 30
_BEFORE_BATTLE = (Moment.DRAW_PHASE, Moment.STANDBY_PHASE, Moment.MAIN_PHASE_1, Moment.END_PHASE)


class Stage:
    """Builds a scenario's first position, as often as it is needed."""

    def __init__(self, scenario: Written, play: Play, catalog: Catalog, scripts: Scripts) -> None:
        self._scenario = scenario
        self._play = play
        self._catalog = catalog
        self._scripts = scripts

    def card(self, name: str | int) -> Card:
        """A card of the catalog, or one that only its script describes."""
        invented = self._scripts.completed(Card(str(name)))
        if invented.is_known and not self._catalog.lookup(str(name)):
            return invented
        return self._catalog.find_exactly(str(name))

    def board(self) -> Board:
        scenario = self._scenario
        one, other = (Player(number, name, Asked.ALWAYS) for number, name in enumerate(PLAYERS))
        first = PLAYERS.index(scenario.get("turn_player", "A"))
        board = Board(self._play, scenario.get("seed", 0), (one, other), first)
        board.turn = scenario.get("turn", _USUAL_TURN)
        board.moment = Moment(scenario.get("phase", Moment.MAIN_PHASE_1))
        if board.turn == 1 and board.moment not in _BEFORE_BATTLE:
            raise InputError(Message("turn 1 has no Battle Phase."), Message("Give a later `turn`.")).at(
                "$.phase"
            )
        # Monsters come first, so that an Equip Spell can name one of either player's.
        for place in Place:
            for player in board.players:
                self._fill(board, player, place)
        return board

    def _fill(self, board: Board, player: Player, place: Place) -> None:
        side = self._scenario["players"].get(player.name, {})
        player.life = side.get("life", player.life)
        if place is Place.DECK and place not in side:
            for _ in range(_USUAL_DECK):
                board.add(BLANK, self._scripts.script_of(BLANK), player, place)
        entries = [each if isinstance(each, dict) else {"card": each} for each in side.get(place, ())]
        limits.CARDS.enforce(
            sum(entry.get("count", 1) for entry in entries), f"$.players.{player.name}.{place}"
        )
        # Those with a zone of their own take it before the others are seated.
        for index, entry in sorted(enumerate(entries), key=lambda pair: "zone" not in pair[1]):
            try:
                for _ in range(entry.get("count", 1)):
                    self._put(board, player, place, entry)
            except InputError as error:
                raise error.at(f"$.players.{player.name}.{place}[{index}]") from error
        if place is Place.DECK:
            player.deck.reverse()

    def _put(self, board: Board, player: Player, place: Place, entry: Written) -> None:
        card = self.card(entry["card"])
        if not _belongs(card, place):
            raise InputError(
                Message("{card} cannot be in {place}.", card=card, place=place.the), Message("Move it.")
            )
        zone = _zone(board, player, place, entry) if place in FIELD else 0
        piece = board.add(card, self._scripts.script_of(card), player, place)
        piece.zone, piece.applies_since = zone, -1
        piece.face_up = entry.get("face_up", place in (Place.GRAVEYARD, Place.BANISHED))
        piece.was_summoned_properly = place not in (Place.DECK, Place.HAND, Place.EXTRA_DECK)
        piece.placed_on = board.turn if entry.get("this_turn") else 0
        if place is Place.MONSTER_ZONE:
            piece.take_position(Position(entry.get("position", Position.ATTACK)))
            if piece.defending and "link" in card.types:
                raise InputError(
                    Message("{card} is a Link Monster, which is always in Attack Position.", card=card)
                )
        for material in map(self.card, entry.get("materials", ())):
            beneath = board.add(material, self._scripts.script_of(material), player, Place.MATERIALS)
            beneath.host, beneath.face_up = piece, True
        if "attached_to" in entry:
            monsters = [
                each for each in board.on_field() if each.place is Place.MONSTER_ZONE and each.face_up
            ]
            piece.host, piece.face_up = self.one_of(board, entry["attached_to"], monsters), True
            if piece.host not in monsters:
                raise InputError(
                    Message("{host} is not a face-up monster on the field.", host=piece.host.name)
                )

    def copies(self, board: Board, name: str | int | Written) -> list[Piece]:
        """The copies that a name may mean, those in play first."""
        reference = name if isinstance(name, Mapping) else {"card": name}
        typed = fold(str(reference["card"]))
        # The position has already said which of two cards of one name it means, and Tokens are in no catalog.
        named = {piece.card for piece in board.pieces if typed and fold(piece.card.name) == typed}
        card = named.pop() if len(named) == 1 else self.card(reference["card"])
        found = [piece for piece in board.pieces if piece.card == card and all(_agrees(piece, reference))]
        if not found:
            raise InputError(
                Message("there is no such {card} at this point.", card=quoted(card)),
                Message("Check where it is."),
            )
        return sorted(
            found,
            key=lambda piece: (
                not piece.is_on_field,
                piece.place is not Place.HAND,
                piece.place is Place.DECK,
            ),
        )

    def one_of(self, board: Board, name: str | int | Written, preferred: list[Piece]) -> Piece:
        """A copy among the preferred ones, or else any, so that the duel can say why it will not do."""
        copies = self.copies(board, name)
        fitting = [piece for piece in copies if piece in preferred]
        if len({piece.controller for piece in fitting}) > 1:
            example = f'{{"card": "{fitting[0].card.reference}", "player": "B"}}'
            raise InputError(
                Message("both players have {card}.", card=fitting[0].name),
                Message("Say whose, as in {example}.", example=example),
            )
        return (fitting or copies)[0]


def _agrees(piece: Piece, reference: Written) -> Iterator[bool]:
    yield reference.get("player", piece.controller.name) == piece.controller.name
    yield reference.get("in", piece.place) == piece.place
    yield "zone" not in reference or (piece.is_on_field and str(reference["zone"]) == ZONE_NAMES[piece.zone])


def _belongs(card: Card, place: Place) -> bool:
    if place is Place.MONSTER_ZONE:
        return card.kind in (Kind.MONSTER, Kind.TOKEN)
    if place in (Place.SPELL_ZONE, Place.FIELD_ZONE):
        return place is place_of_spell(card) and (card.kind is not Kind.MONSTER or "pendulum" in card.types)
    if place is Place.EXTRA_DECK:
        return card.is_extra_deck_monster or "pendulum" in card.types
    return not (card.is_extra_deck_monster and place in (Place.DECK, Place.HAND))


def _zone(board: Board, player: Player, place: Place, entry: Written) -> int:
    taken = [piece.zone for piece in player.piles[place]]
    free = [
        zone for zone in (main_zones(board) if place is not Place.FIELD_ZONE else [0]) if zone not in taken
    ]
    if "zone" in entry:
        if place is Place.MONSTER_ZONE and board.play.extra_monster_zones:
            free += free_extra_zones(player)
        free = [zone for zone in free if ZONE_NAMES[zone] == str(entry["zone"])]
    if not free:
        raise InputError(
            Message("no {zone} is free for it in this format.", zone=place.label),
            Message("Remove a card, or change its `zone`."),
        )
    return free[0]

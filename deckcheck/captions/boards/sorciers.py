"""A table of Duels de Sorciers in words."""

from collections.abc import Iterable, Iterator

from deckcheck.core.message import NOTHING, Message, Plural, Word
from deckcheck.core.phrases import Joined, card_count, sentences, series
from deckcheck.sorciers.board import Living, Piece, Wizard
from deckcheck.sorciers.engine import Duel

HAND_HEADERS = (
    Word("spells", "Hand"),
    Word("spells", "Cost"),
    Word("spells", "Type"),
    Word("spells", "Effects"),
)


def headline(duel: Duel) -> Message:
    turn, phase = duel.board.turn, duel.board.phase.label
    if duel.ending:
        return sentences(Message("Turn {turn}.", turn=turn), duel.ending.text)
    if duel.decision:
        return Message(
            "Turn {turn}, {phase} of {player}.", turn=turn, phase=phase, player=duel.decision.player.name
        )
    return Message("Turn {turn}, {phase} done.", turn=turn, phase=phase)


def life_of(living: Living) -> Message:
    life = Plural("{count} life", "{count} life", max(living.life, 0))
    return Message("{life} ({wounds} to heal)", life=life, wounds=living.wounds) if living.wounds else life


def standing(wizard: Wizard) -> Message:
    """Their name, life, mana and deck. A goldfish has only its life."""
    cards = card_count(len(wizard.deck))
    deck = (
        Message("{cards} in the deck, recalled", cards=cards)
        if wizard.has_recalled
        else Message("{cards} in the deck", cards=cards)
    )
    mana = Message("{ready} of {mana} mana ready", ready=wizard.ready, mana=wizard.mana)
    counts = Joined(" · ", [life_of(wizard), *([] if wizard.is_passive else [mana, deck])])
    return Message("{wizard}: {counts}", wizard=wizard.name, counts=counts)


def hand_rows(wizard: Wizard) -> list[tuple[object, ...]]:
    spells = (piece.spell for piece in wizard.hand)
    return [(spell.name, wizard.cost_of(spell), spell.type.label, spell.summary) for spell in spells]


def open_cards(wizard: Wizard) -> Iterator[Message]:
    """Each of their cards in play, then their graveyard."""
    for piece in wizard.in_play:
        yield Message("in play: {card}", card=_in_play(piece))
    if wizard.graveyard:
        yield Message("graveyard: {cards}", cards=_names(wizard.graveyard))


def waiting(duel: Duel) -> list[Message]:
    casts = Joined(", ", [cast.name for cast in duel.board.casts])
    return [Message("Waiting to resolve: {spells}", spells=casts)] if casts and not duel.ending else []


def listed_table(duel: Duel) -> Iterator[Message]:
    """When it is, then both sides, with nothing hidden."""
    yield headline(duel)
    for wizard in duel.board.wizards:
        yield standing(wizard)
        if wizard.hand:
            yield Message("{wizard} holds: {cards}", wizard=wizard.name, cards=_names(wizard.hand))
        for line in open_cards(wizard):
            yield Word("whose cards", "{wizard} {cards}", wizard=wizard.name, cards=line)
    yield from waiting(duel)


def state_of(piece: Piece) -> Message:
    return Word("attached", "on {host}", host=piece.host.name) if piece.host else life_of(piece)


def _in_play(piece: Piece) -> Message:
    spell, state = piece.spell, state_of(piece)
    upkeep = Message("upkeep {mana}", mana=spell.upkeep) if spell.upkeep else NOTHING
    card, abilities = Joined(", ", [piece.name, state, upkeep]), series(each.text for each in spell.abilities)
    return Joined("", [card, " [", abilities, "]"]) if abilities else card


def _names(pieces: Iterable[Piece]) -> Message:
    return Joined(", ", [piece.name for piece in pieces])

"""A table of Duels de Sorciers, and its trials, for the terminal and as JSON."""

from collections.abc import Iterable, Iterator, Sequence

from click import style

from deckcheck.captions.chances import percent
from deckcheck.cli.tables import table
from deckcheck.core.text import counted, printable
from deckcheck.sorciers.board import Piece, Wizard
from deckcheck.sorciers.engine import Duel
from deckcheck.sorciers.trials import TurnFigures


def drawn_table(duel: Duel) -> str:
    """From the seat of wizard 0, whose hand is spelt out."""
    player, opponent = duel.board.wizards
    lines = [style(printable(_moment(duel)), bold=True), printable(f"{opponent}: {_life(opponent)}")]
    lines += map(
        printable, [f"{player}: {_counts(player)}", *_piles(player, "  ", with_hand=False), *_waiting(duel)]
    )
    hand = [
        (piece, player.cost_of(piece.spell), piece.spell.type, piece.spell.summary) for piece in player.hand
    ]
    return "\n".join(
        [*lines, "", table(["Hand", "Cost", "Type", "Effects"], hand, right=[1])] if hand else lines
    )


def listed_table(duel: Duel) -> list[str]:
    lines = [_moment(duel)]
    for wizard in duel.board.wizards:
        lines += [f"{wizard}: {_counts(wizard)}", *_piles(wizard, f"{wizard} ", with_hand=True)]
    return [*lines, *_waiting(duel)]


def table_json(duel: Duel) -> dict[str, object]:
    board, ending = duel.board, duel.ending
    winner = None if ending is None or ending.winner is None else board.wizards[ending.winner].name
    return {
        "turn": board.turn,
        "turn_player": board.attacker.name,
        "moment": board.phase.code,
        "outcome": ending and {"winner": winner, "reason": ending.reason},
        "players": {wizard.name: _wizard_json(wizard) for wizard in board.wizards},
    }


def figures_text(figures: Sequence[TurnFigures]) -> str:
    rows = [
        (
            each.turn,
            f"{each.duels:,}",
            percent(each.castable),
            f"{each.unused_mana:.2f}",
            percent(each.opponent_fallen),
        )
        for each in figures
    ]
    headers = ["Turn", "Duels still on", "Can cast a spell", "Mana unused", "Opponent has fallen"]
    median = next((each.turn for each in figures if each.opponent_fallen >= 0.5), None)
    summary = (
        f"In half of the duels or more, the opponent has fallen by turn {median}."
        if median
        else f"In most duels, the opponent still stands after {counted(len(figures), 'turn')}."
    )
    return f"{table(headers, rows, right=range(5))}\n{summary}"


def _moment(duel: Duel) -> str:
    board = duel.board
    if duel.ending:
        return f"Turn {board.turn}. {duel.ending.text}"
    return f"Turn {board.turn}, {board.phase}{f' of {duel.decision.player}' if duel.decision else ' done'}."


def _life(living: Wizard | Piece) -> str:
    return f"{max(living.life, 0)} life{f' ({living.wounds} to heal)' if living.wounds else ''}"


def _counts(wizard: Wizard) -> str:
    deck = f"{counted(len(wizard.deck), 'card')} in the deck{', recalled' if wizard.has_recalled else ''}"
    return f"{_life(wizard)} · {wizard.ready} of {wizard.mana} mana ready · {deck}"


def _piles(wizard: Wizard, prefix: str, *, with_hand: bool) -> Iterator[str]:
    if with_hand and wizard.hand:
        yield f"{prefix}holds: {', '.join(_names(wizard.hand))}"
    for piece in wizard.in_play:
        state = f"on {piece.host}" if piece.host else _life(piece)
        upkeep = f", upkeep {piece.spell.upkeep}" if piece.spell.upkeep else ""
        abilities = "; ".join(map(str, piece.spell.abilities))
        yield f"{prefix}in play: {piece}, {state}{upkeep}{f' [{abilities}]' if abilities else ''}"
    if wizard.graveyard:
        yield f"{prefix}graveyard: {', '.join(_names(wizard.graveyard))}"


def _waiting(duel: Duel) -> list[str]:
    casts = duel.board.casts
    return [f"Waiting to resolve: {', '.join(map(str, casts))}"] if casts and not duel.ending else []


def _wizard_json(wizard: Wizard) -> dict[str, object]:
    return {
        "life": max(wizard.life, 0),
        "wounds": wizard.wounds,
        "mana": wizard.mana,
        "ready": wizard.ready,
        "deck": len(wizard.deck),
        "hand": _names(wizard.hand),
        "in-play": [
            {"card": str(piece), **({"on": str(piece.host)} if piece.host else {"life": piece.life})}
            for piece in wizard.in_play
        ],
        "graveyard": _names(wizard.graveyard),
    }


def _names(pieces: Iterable[Piece]) -> list[str]:
    return list(map(str, pieces))

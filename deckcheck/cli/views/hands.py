"""Opening hands, and the results of goldfish trials."""

from collections.abc import Mapping, Sequence

from deckcheck.captions.chances import percent
from deckcheck.cli.tables import table
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Going
from deckcheck.core.text import printable
from deckcheck.odds.chance import GoalResult

Hands = Mapping[int, Sequence[Card]]
"""By seed."""


def heading(deck: Deck, going: Going, matchup: str | None) -> str:
    return printable(f"{deck.name}, going {going}{f', sided against {matchup}' if matchup else ''}")


def hands_text(deck: Deck, going: Going, matchup: str | None, hands: Hands) -> str:
    parts = []
    for seed, hand in hands.items():
        rows = [(card, _kind(card), ", ".join(sorted(deck.tags.get(card, ())))) for card in hand]
        parts.append(
            f"{heading(deck, going, matchup)} (seed {seed})\n{table(['Card', 'Kind', 'Tags'], rows)}"
        )
    return "\n\n".join(parts)


def _kind(card: Card) -> str:
    kind, cost = card.columns.get("type", card.kind.title()), card.columns.get("cost")
    return f"{kind}, cost {cost}" if cost else kind


def hands_json(deck: Deck, going: Going, matchup: str | None, hands: Hands) -> dict[str, object]:
    first, *others = (
        {"seed": seed, "hand": [_card_json(deck, card) for card in hand]} for seed, hand in hands.items()
    )
    document = {"version": 1, **first, "going": going.value, "matchup": matchup}
    return {**document, "more": others} if others else document


def _card_json(deck: Deck, card: Card) -> dict[str, object]:
    return {"name": card.reference, "passcode": card.passcode, "tags": sorted(deck.tags.get(card, ()))}


def trials_text(results: Sequence[GoalResult]) -> str:
    rows = [
        (
            each.goal,
            each.turn,
            percent(each.chance.probability),
            " to ".join(map(percent, each.chance.interval)),
        )
        for each in results
    ]
    return table(["Goal", "By your turn", "Met", "95% interval"], rows, right=(1, 2))

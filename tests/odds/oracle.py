"""Small random decks and goals, and their odds by brute force. Nothing here uses the code under test."""

import operator
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import combinations, permutations
from typing import NamedTuple

from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Entry

TAGS = ("a", "b", "c", "d")
COMPARISONS = {
    ">=": operator.ge,
    "<=": operator.le,
    "==": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
    "!=": operator.ne,
}


def deck_of(*main, side=(), extra=(), **fields):
    """Each card is `(name, copies, "its tags")`."""

    def entries(rows):
        return tuple(Entry(Card(name), copies) for name, copies, _ in rows)

    tags = {Card(name): frozenset(tags.split()) for name, _, tags in (*main, *side, *extra)}
    return Deck("Test", entries(main), entries(extra), entries(side), tags=tags, **fields)


def random_deck(random, names=6, side_names=0):
    def row(name):
        tags = [tag for tag in (*TAGS, "once") if random.random() < 0.4]
        return name, random.randint(1, 3), " ".join(tags)

    main = [row(f"Main {number}") for number in range(names)]
    side = [row(f"Side {number}") for number in range(side_names)]
    if side:
        side.append((main[0][0], 1, main[0][2]))
    return deck_of(*main, side=side)


class Rule(NamedTuple):
    text: str
    holds: Callable
    """Takes the cards seen and the cards left in the Deck."""


def random_rule(random, deck, depth=2):
    kinds = ["slots", "slots", "count", "in_deck"] if not depth else ["and", "or", "or", "not", "slots"]
    kind = random.choice(kinds)
    if kind == "slots":
        return _random_slots(random, deck)
    if kind in ("count", "in_deck"):
        term, cards = _random_term(random, deck)
        if kind == "in_deck":
            return Rule(f"in_deck({term})", lambda seen, left: not cards.isdisjoint(left))
        sign, number = random.choice(list(COMPARISONS)), random.randint(0, 2)
        return Rule(
            f"{term} {sign} {number}",
            lambda seen, left: COMPARISONS[sign](sum(card in cards for card in seen), number),
        )
    one, other = (random_rule(random, deck, depth - 1) for _ in range(2))
    if kind == "not":
        return Rule(f"not ({one.text})", lambda *cards: not one.holds(*cards))
    combine = all if kind == "and" else any
    return Rule(
        f"({one.text}) {kind} ({other.text})",
        lambda *cards: combine(rule.holds(*cards) for rule in (one, other)),
    )


def _random_term(random, deck):
    tags = [tag for tag in TAGS if any(tag in tags for tags in deck.tags.values())]
    if tags and random.random() < 0.75:
        tag = random.choice(tags)
        return tag, {card for card, tags in deck.tags.items() if tag in tags}
    card = random.choice(list(deck.tags))
    return f'"{card.name}"', {card}


def _random_slots(random, deck):
    terms = [(random.choice([1, 1, 1, 2]), *_random_term(random, deck)) for _ in range(random.randint(1, 3))]
    slots = [cards for count, _, cards in terms for _ in range(count)]

    def holds(seen, left):
        usable = [
            card for i, card in enumerate(seen) if "once" not in deck.tags[card] or card not in seen[:i]
        ]
        return any(all(map(operator.contains, slots, pick)) for pick in permutations(usable, len(slots)))

    return Rule(" + ".join(f"{count} {term}" for count, term, _ in terms), holds)


def deals(cards, size):
    """Each different way to take `size` of the cards, as its chance, those taken and those left."""
    ways = Counter(combinations(sorted(cards, key=str), size))
    for taken, count in ways.items():
        yield Fraction(count, ways.total()), list(taken), list((Counter(cards) - Counter(taken)).elements())


def brute_force(rule, cards, hand_size):
    return sum(chance * rule.holds(hand, left) for chance, hand, left in deals(cards, hand_size))


def named_pairs(count):
    """A deck of different cards, and a goal that tells every one of them apart."""
    names = [f"C{number}" for number in range(2 * count)]
    goal = " or ".join(f'"{names[number]}" + "{names[number + count]}"' for number in range(count))
    return [(name, 1, "") for name in names], goal

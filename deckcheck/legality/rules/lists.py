"""The rules for a list whose limits are shared or regional, or that is one of several in its file."""

from collections.abc import Iterator

from deckcheck.core.card import Card
from deckcheck.core.finding import Finding
from deckcheck.core.message import Advice, Message
from deckcheck.legality.lists.banlist import GROUP_STATUSES, STATUS_CODES, Banlist, Key, Region
from deckcheck.legality.regulation import Regulation
from deckcheck.legality.rules.tally import Tally, spread


def shared_limits(tally: Tally, regulation: Regulation) -> Iterator[Finding]:
    if regulation.groups:
        yield from over_groups(tally, regulation.groups)


def over_groups(tally: Tally, banlist: Banlist) -> Iterator[Finding]:
    groups: dict[int, list[Key]] = {}
    for key in filter(banlist.values.__contains__, tally.copies):
        groups.setdefault(banlist.values[key], []).append(key)
    for key in groups.pop(0, ()):
        card = tally.cards[key]
        problem = too_many(card, GROUP_STATUSES[0], spread(*tally.by_section(key)))
        fix = Message("Remove every copy.")
        yield Finding("forbidden", problem, fix, (card,), 0, tally.copies[key], banlist.title)
    for limit, keys in sorted(groups.items()):
        if (found := sum(tally.copies[key] for key in keys)) > limit:
            held = ", ".join(f"{tally.copies[key]} {tally.cards[key]}" for key in keys)
            problem = Message(
                "The deck has {found} cards that are Limited {limit}, and may have {limit} in all.",
                found=found,
                limit=limit,
            )
            fix = Message("Remove {count} from: {cards}.", count=found - limit, cards=held)
            cards = tuple(tally.cards[key] for key in keys)
            yield Finding("limited", problem, fix, cards, limit, found, banlist.title)


def too_many(card: Card | str, status: Message, held: Message) -> Message:
    return Message("{card} is {status}: {copies}.", card=card, status=status, copies=held)


def regional_limits(tally: Tally, regulation: Regulation) -> Iterator[Finding]:
    """With no region chosen, the cards whose copies only one of the regions allows."""
    if not regulation.by_region:
        return
    over: dict[Key, dict[Region, int]] = {}
    for region, banlist in regulation.by_region.items():
        for key, found in tally.copies.items():
            if (limit := regulation.allowed(banlist, key)) is not None and found > limit:
                over.setdefault(key, {})[region] = limit
    disputed = {key: limits.popitem() for key, limits in over.items() if len(limits) == 1}
    is_illegal_anywhere = {region for region, _ in disputed.values()} == set(Region)
    for key, (region, limit) in disputed.items():
        card, found = tally.cards[key], tally.copies[key]
        americas, europe = (regulation.by_region[each].status(key) for each in Region)
        problem = Message(
            "On {day}, {card} is {americas} in the Americas and {europe} in Europe.",
            day=regulation.format.day,
            card=card,
            americas=americas,
            europe=europe,
        )
        fix = Advice("choose-region", "Choose a region: the Americas or Europe.")
        code = STATUS_CODES[limit] if is_illegal_anywhere else "uncertain-banlist"
        yield Finding(code, problem, fix, (card,), limit, found, regulation.by_region[region].title)


def assumed_lists(regulation: Regulation) -> Iterator[Finding]:
    for banlist in regulation.lists:
        if banlist.history.is_assumed:
            problem = Message(
                "The file holds several lists, and none is named after {format}, so the first was used: "
                "{name}.",
                format=regulation.format.name,
                name=banlist.history.name,
            )
            fix = Message("If another is meant, give it its own file.")
            yield Finding("assumed-list", problem, fix, source=banlist.title)

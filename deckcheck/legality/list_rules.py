"""The rules for a list whose limits are shared or regional, or that is one of several in its file."""

from collections.abc import Iterator

from deckcheck.core.finding import Finding
from deckcheck.legality.banlist import STATUSES, Key, Region
from deckcheck.legality.regulation import Regulation
from deckcheck.legality.tally import Tally, spread


def shared_limits(tally: Tally, regulation: Regulation) -> Iterator[Finding]:
    if (banlist := regulation.groups) is None:
        return
    groups: dict[int, list[Key]] = {}
    for key in filter(banlist.values.__contains__, tally.copies):
        groups.setdefault(banlist.values[key], []).append(key)
    for key in groups.pop(0, ()):
        card = tally.cards[key]
        message = f"{card} is Forbidden: {spread(*tally.by_section(key))}. Remove every copy."
        yield Finding("forbidden", message, "", (card,), 0, tally.copies[key], banlist.title)
    for limit, keys in sorted(groups.items()):
        if (found := sum(tally.copies[key] for key in keys)) > limit:
            held = ", ".join(f"{tally.copies[key]} {tally.cards[key]}" for key in keys)
            message = (
                f"The deck has {found} cards that are Limited {limit}, and may have {limit} in all. "
                f"Remove {found - limit} from: {held}."
            )
            yield Finding(
                "limited", message, "", tuple(tally.cards[key] for key in keys), limit, found, banlist.title
            )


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
        problem = f"On {regulation.format.day}, {card} is {americas} in the Americas and {europe} in Europe."
        message = f"{problem} Add --region americas or --region europe."
        code = STATUSES[limit].lower() if is_illegal_anywhere else "uncertain-banlist"
        yield Finding(code, message, "", (card,), limit, found, regulation.by_region[region].title)


def assumed_lists(regulation: Regulation) -> Iterator[Finding]:
    for banlist in regulation.lists:
        if banlist.history.is_assumed:
            message = (
                f"The file holds several lists, and none is named after {regulation.format.name}, "
                f"so the first was used: {banlist.history.name}. If another is meant, give it its own file."
            )
            yield Finding("assumed-list", message, source=banlist.title)

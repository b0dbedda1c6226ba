"""A card and its status in each format, for the terminal and as JSON."""

from collections.abc import Sequence
from typing import Any

from click import style

from deckcheck.catalog import Catalog
from deckcheck.cli.prose import wrapped
from deckcheck.cli.tables import Styled, table
from deckcheck.core.card import Card, Kind
from deckcheck.core.text import printable
from deckcheck.legality.banlist import STATUSES, Banlist, Region
from deckcheck.legality.card_rules import CARD_RULES
from deckcheck.legality.regulation import Regulation, Standing

_BY_FINDING = {
    "not-playable": "Not playable",
    "card-type": "Type not allowed",
    "not-in-pool": "Not in the pool",
    "pool-unknown": "Pool disputed",
    "uncertain-banlist": "Uncertain",
}
_COLOURS = {"Unlimited": "green", "0 points": "green", "Forbidden": "red"} | dict.fromkeys(
    list(_BY_FINDING.values())[:3], "red"
)


def card_report(card: Card, catalog: Catalog, regulations: Sequence[Regulation]) -> str:
    details = catalog.details(card)
    numbers = {"Passcode": card.passcode and f"{card.passcode:08}", "Konami id": card.konami_id}
    facts = [
        card.name if card.local_name else "",
        type_line(card),
        " · ".join(f"{label} {number}" for label, number in numbers.items() if number),
        f"Other passcodes: {', '.join(map(str, details.artworks))}" if details.artworks else "",
        f"Shares its three copies as {card.shared_name}." if card.shared_name else "",
    ]
    text = "\n".join(map(wrapped, details.text.splitlines()))
    rows = [
        (
            each.format.name,
            Styled(status := _status(card, each), _COLOURS.get(status, "yellow")),
            _since(card, each),
        )
        for each in regulations
    ]
    heading = "\n".join([style(printable(str(card)), bold=True), *map(printable, filter(None, facts))])
    return "\n\n".join(
        filter(None, [heading, text, table(["Format", f"On {regulations[0].format.day}", "Since"], rows)])
    )


def card_json(card: Card, catalog: Catalog, regulations: Sequence[Regulation]) -> dict[str, Any]:
    return {
        "name": str(card),
        "passcode": card.passcode,
        "artworks": catalog.details(card).artworks,
        "konami_id": card.konami_id,
        "kind": card.kind.value,
        "types": sorted(card.types),
        "status": {each.format.id: _status(card, each) for each in regulations},
    }


def type_line(card: Card) -> str:
    """`Tuner Effect Monster · FIRE Zombie · Level 3 · ATK 0 / DEF 1800`."""
    if not card.is_known:
        return "Type unknown"
    types = sorted(card.types, key=lambda name: (name in ("normal", "effect"), name))
    kind = " ".join([*types, card.kind]).title()
    if card.kind is not Kind.MONSTER:
        return kind
    rating = "Link" if "link" in card.types else "Rank" if "xyz" in card.types else "Level"
    atk, defense = ("?" if value is None else value for value in (card.atk, card.defense))
    strength = f"ATK {atk}" if rating == "Link" else f"ATK {atk} / DEF {defense}"
    return " · ".join(
        [kind, f"{card.attribute} {card.monster_type}", f"{rating} {card.level or 0}", strength]
    )


def _status(card: Card, regulation: Regulation) -> str:
    for rule in CARD_RULES:
        for finding in rule(card, regulation):
            return _BY_FINDING[finding.code]
    regional = {region: _limit(card, each, regulation) for region, each in regulation.by_region.items()}
    if len(set(regional.values())) > 1:
        status = f"{regional[Region.AMERICAS]} in the Americas, {regional[Region.EUROPE]} in Europe"
    elif banlist := regulation.points or regulation.groups:
        status = str(banlist.status(card.key))
    else:
        status = _limit(card, regulation.limits, regulation)
    return f"{status}, pool unknown" if regulation.standing(card) is Standing.UNKNOWN else status


def _limit(card: Card, banlist: Banlist | None, regulation: Regulation) -> str:
    allowed = regulation.allowed(banlist, card.key) if banlist else None
    return str(STATUSES[-1 if allowed is None else allowed])


def _since(card: Card, regulation: Regulation) -> str:
    return str(next((each.since[card.key] for each in regulation.lists if card.key in each.values), ""))

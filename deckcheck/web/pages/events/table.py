"""The table check, on a phone."""

from flask import request, url_for
from werkzeug import Response

from deckcheck.app.desk import table
from deckcheck.captions.decklist import group_of
from deckcheck.captions.side.plans import OUTCOMES
from deckcheck.core.deck import Section
from deckcheck.library.events.records import Player
from deckcheck.web import asking
from deckcheck.web.answering import done, fragment
from deckcheck.web.asking import workspace
from deckcheck.web.pages.events.frame import EVENT, PLAYER, desk_named, desk_page, pages, part_of

_A_PAGE = 30
_OTHER_CARDS = 3
"""The lines, in each section, for cards that are not on the list."""


@pages.get(f"{EVENT}/table")
def tables(name: str) -> Response:
    desk = desk_named(name)
    numbers = [int(each) for each in request.args.getlist("drawn") if each.isdecimal() and len(each) < 10]
    return desk_page(
        "tables",
        desk,
        drawn=list(filter(None, map(desk.by_number.get, numbers))),
        part=part_of(desk.matching(asking.text("q")), _A_PAGE),
        checks={entry.player: entry for entry in table.checks_made(desk)},
        outcomes=OUTCOMES,
    )


@pages.post(f"{EVENT}/table")
def draw(name: str) -> Response:
    drawn = table.draw(desk_named(name), min(asking.number("count") or 1, _A_PAGE))
    return done(url_for(".tables", name=name, drawn=[seat.player.number for seat in drawn]))


@pages.get(f"{PLAYER}/table")
def ticking(name: str, number: int) -> Response:
    desk = desk_named(name)
    seat = desk.seat(Player.reference_to(number))
    piles = table.piles_of(table.registered_deck(workspace(), name, seat.player.reference).deck)
    return desk_page("ticking", desk, seat=seat, piles=piles, other_cards=_OTHER_CARDS, group_of=group_of)


@pages.post(f"{PLAYER}/table")
def compare(name: str, number: int) -> Response:
    seen = {
        section: {
            field.removeprefix(f"{section}:"): asking.number(field) or 0
            for field in request.form
            if field.startswith(f"{section}:")
        }
        for section in Section
    }
    others = {
        section: [
            (card, asking.number(f"copies-{section}-{line}") or 1)
            for line in range(_OTHER_CARDS)
            if (card := asking.text(f"other-{section}-{line}"))
        ]
        for section in Section
    }
    verification = table.check_ticked(workspace(), name, Player.reference_to(number), seen, others)
    return fragment("events/outcome.html", name=name, verification=verification, outcomes=OUTCOMES)

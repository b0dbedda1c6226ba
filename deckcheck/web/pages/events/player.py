"""One player: their lists, and what the judge decides about them."""

from dataclasses import replace

from flask import request, url_for
from werkzeug import Response

from deckcheck.app.desk import rulings
from deckcheck.app.desk.desk import open_desk
from deckcheck.app.desk.history import history_of, original_of
from deckcheck.app.desk.table import registered_deck, registrant_of
from deckcheck.app.exporting import export
from deckcheck.captions.desk.replies import replies
from deckcheck.captions.difference import balance_caption
from deckcheck.core.message import Message
from deckcheck.exports.decks import registration
from deckcheck.library.events.records import Player
from deckcheck.web import asking
from deckcheck.web.answering import done, download
from deckcheck.web.asking import workspace
from deckcheck.web.pages.events.desk import reply_language
from deckcheck.web.pages.events.frame import PLAYER, desk_named, desk_page, pages

_LIST = f"{PLAYER}/lists/<int(max=1000000000):kept>"
_DETAILS = ("new_name", "player_id", "address", "archetype")


@pages.get(PLAYER)
def player(name: str, number: int) -> Response:
    desk, language = desk_named(name), reply_language()
    seat = desk.seat(reference := Player.reference_to(number))
    theirs = (
        desk if language == workspace().language else open_desk(replace(workspace(), language=language), name)
    )
    (reply,) = replies(theirs, [theirs.seat(reference)])
    return desk_page(
        "player",
        desk,
        balance_caption=balance_caption,
        seat=seat,
        history=history_of(desk, seat),
        reply=reply,
        language=language,
    )


@pages.post(f"{PLAYER}/correct")
def correct(name: str, number: int) -> Response:
    written, meant = asking.text("written"), asking.text("meant") or asking.text("other")
    card = rulings.correct(workspace(), name, Player.reference_to(number), written, meant)
    return done("", Message("{written} → {meant}", written=written, meant=card))


@pages.post(f"{PLAYER}/uncorrect")
def undo_correction(name: str, number: int) -> Response:
    rulings.undo_correction(workspace(), name, Player.reference_to(number), asking.text("written"))
    return done("")


@pages.post(f"{PLAYER}/accept")
def accept(name: str, number: int) -> Response:
    (point, *_) = rulings.accept(workspace(), name, Player.reference_to(number), [asking.text("point")])
    return done("", Message("Accepted: {point}", point=point.problem))


@pages.post(f"{PLAYER}/reopen")
def reopen(name: str, number: int) -> Response:
    rulings.reopen(workspace(), name, Player.reference_to(number))
    return done("")


@pages.post(f"{PLAYER}/note")
def note(name: str, number: int) -> Response:
    noted = rulings.leave_note(workspace(), name, Player.reference_to(number), asking.text("note"))
    return done("", Message("Noted for {player}.", player=noted.name))


@pages.post(f"{PLAYER}/edit")
def edit(name: str, number: int) -> Response:
    details = {key: request.form.get(key) for key in _DETAILS}
    rulings.edit(workspace(), name, Player.reference_to(number), **details)
    return done("", Message("Saved."))


@pages.post(f"{PLAYER}/merge")
def merge(name: str, number: int) -> Response:
    heir = rulings.merge(workspace(), name, Player.reference_to(number), asking.text("into"))
    address = "" if asking.is_on("stay") else url_for(".player", name=name, number=heir.number)
    return done(address, Message("The lists are now {player}'s.", player=heir.name))


@pages.post(f"{PLAYER}/remove")
def remove(name: str, number: int) -> Response:
    removed = rulings.remove(workspace(), name, Player.reference_to(number))
    return done(url_for(".players", name=name), Message("Removed {player}.", player=removed.name))


@pages.post(f"{PLAYER}/paper")
def paper(name: str, number: int) -> Response:
    """On Konami's form, if a blank one comes with the request."""
    player = Player.reference_to(number)
    entrant, opened = registrant_of(workspace(), name, player), registered_deck(workspace(), name, player)
    return download(export(opened, registration(entrant, asking.upload())).data, entrant.player, "pdf")


@pages.get(_LIST)
def original(name: str, number: int, kept: int) -> Response:
    file_name, data = original_of(workspace(), name, Player.reference_to(number), kept)
    stem, _, ending = file_name.rpartition(".")
    response = download(data, stem or ending, ending if stem else "txt")
    response.mimetype = "application/octet-stream"  # A player may have sent a page or a script.
    return response


@pages.post(f"{_LIST}/choose")
def choose(name: str, number: int, kept: int) -> Response:
    rulings.choose(workspace(), name, Player.reference_to(number), kept)
    return done("", Message("Made list {number} count.", number=kept))


@pages.post(f"{_LIST}/split")
def split(name: str, number: int, kept: int) -> Response:
    new = rulings.split(workspace(), name, Player.reference_to(number), kept)
    return done(
        url_for(".player", name=name, number=new.number), Message("This list now has a player of its own.")
    )


@pages.post(f"{_LIST}/remove")
def remove_list(name: str, number: int, kept: int) -> Response:
    rulings.remove(workspace(), name, Player.reference_to(number), kept)
    return done("", Message("Removed list {number}.", number=kept))

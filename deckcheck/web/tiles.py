"""A card's tile, with the address of its picture."""

from flask import url_for

from deckcheck.captions import tiles
from deckcheck.core.card import Card
from deckcheck.legality.regulation import Regulation
from deckcheck.web.site import site


def tile_of(card: Card, regulation: Regulation | None = None) -> tiles.Tile:
    tile = tiles.tile_of(card, regulation)
    if card in site().home.pictures:
        return tile._replace(picture=url_for("pictures.picture", passcode=card.passcode))
    return tile

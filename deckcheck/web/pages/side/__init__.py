"""Side: a deck's plans, its fifteen, and what a player needs between rounds."""

from flask import Blueprint

from deckcheck.web.pages.side import field, fifteen, guide, plans, practice

pages = Blueprint("side", __name__, url_prefix="/decks/<name:name>/side")

for _part in (plans, guide, field, fifteen, practice):
    pages.register_blueprint(_part.pages)

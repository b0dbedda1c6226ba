"""Test: a saved deck's hands, its goldfish board and its trials."""

from flask import Blueprint

from deckcheck.web.pages.playing import board, hand, lines, trials

pages = Blueprint("playing", __name__, url_prefix="/decks/<name:name>/test")
for part in (hand, board, lines, trials):
    pages.register_blueprint(part.pages)

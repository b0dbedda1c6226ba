"""The goldfish board. A game is its address: the deal, the `moves` so far, and what to `say` next."""

from collections.abc import Sequence
from typing import Any

from flask import Blueprint, abort, request
from werkzeug import Response

from deckcheck.app.playing.dealing import new_seed
from deckcheck.app.playing.sitting import Played, Sitting
from deckcheck.app.playing.typed import commands_in
from deckcheck.captions.boards.mat import mat_of
from deckcheck.core import files, limits
from deckcheck.core.errors import DeckcheckError, InputError
from deckcheck.core.message import Message
from deckcheck.web import asking
from deckcheck.web.answering import done, download, page
from deckcheck.web.pages.playing.deals import Deal, deal_of

pages = Blueprint("board", __name__, url_prefix="/board")


@pages.get("")
def show(name: str) -> Response:
    deal, sitting = _resumed(name)
    said = " ".join(request.args.getlist("say")).strip()
    reply = sitting.obey(said) if said else None
    return game_page(
        "playing/board.html",
        deal,
        sitting,
        question=sitting.question(),
        latest=reply.events if isinstance(reply, Played) else (),
        next_seed=new_seed(),
    )


@pages.get("/cards/<int:number>")
def card(name: str, number: int) -> Response:
    deal, sitting = _resumed(name)
    lying = mat_of(sitting.table.duel).cards.get(number) or abort(404)
    plays = sitting.table.plays_of(number)
    free_moves = sitting.table.free_moves_of(number)
    return game_page("playing/card.html", deal, sitting, lying=lying, plays=plays, free_moves=free_moves)


@pages.get("/piles/<place>")
def pile(name: str, place: str) -> Response:
    deal, sitting = _resumed(name)
    piles = {each.id: each for each in mat_of(sitting.table.duel).piles}
    return game_page("playing/pile.html", deal, sitting, pile=piles.get(place) or abort(404))


@pages.get("/log")
def log(name: str) -> Response:
    _, sitting = _resumed(name)
    return download(sitting.saved_log().encode(errors="replace"), f"{name} {sitting.seed}", "txt")


@pages.post("/log")
def replay(name: str) -> Response:
    deal, sent = deal_of(name), asking.uploads()[0]
    limits.DECK_FILE.enforce(len(sent.data), sent.label)
    sitting = replayed(deal, files.decode(sent.data).splitlines())
    deal = deal._replace(setup=sitting.setup, seed=sitting.seed)
    return done(deal.address("board.show", moves=_moves(sitting)))


def _moves(sitting: Sitting) -> str | None:
    return "\n".join(sitting.commands) or None


def _resumed(name: str) -> tuple[Deal, Sitting]:
    deal = deal_of(name)
    return deal, replayed(deal, asking.text("moves").splitlines())


def replayed(deal: Deal, lines: Sequence[str]) -> Sitting:
    sitting = Sitting(deal.setup, deal.seed)
    for number, line in commands_in(lines, sitting.heed):
        try:
            sitting.obey(line)
        except DeckcheckError as error:
            problem = Message("Line {line}: {problem}", line=number, problem=error.message)
            fix = Message("A game replays only with the same deck, turn order and side plan.")
            raise InputError(problem, fix) from error
    return sitting


def game_page(template: str, deal: Deal, sitting: Sitting, **values: Any) -> Response:
    return page(
        template,
        opened=deal.opened,
        deal=deal._replace(seed=sitting.seed),
        sitting=sitting,
        moves=_moves(sitting),
        mat=mat_of(sitting.table.duel),
        playable={number for option in sitting.question().options for number in option.cards},
        **values,
    )

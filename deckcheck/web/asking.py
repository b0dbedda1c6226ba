"""What a request asks for. Nothing in it ever names a file of the server."""

from collections.abc import Iterable
from datetime import date
from pathlib import PurePosixPath
from typing import TypeVar

from flask import g, request
from werkzeug.routing import BaseConverter

from deckcheck.app.library.changes import Target
from deckcheck.app.opening import open_whole
from deckcheck.app.preferences import languages, load_preferences
from deckcheck.app.searching import USUAL_LIMIT, CardQuery, Range
from deckcheck.app.sources import Saved, Upload, stem
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.core.card import Card
from deckcheck.core.errors import InputError
from deckcheck.core.language import ENGLISH, translated_languages, voice
from deckcheck.core.message import Message
from deckcheck.core.phrases import either, quoted
from deckcheck.legality.lists.banlist import Region
from deckcheck.web.site import site

Choice = TypeVar("Choice", bound=str)

LANGUAGE_COOKIE = "lang"


class NameConverter(BaseConverter):
    """A user's name for something, as one part of a path, though it may hold a slash or be `..`."""

    def to_url(self, value: str) -> str:
        text = value.replace("~", "~t").replace("/", "~s")
        return super().to_url(text if text.strip(".") else f"~n{text}")

    def to_python(self, value: str) -> str:
        return value.replace("~n", "").replace("~s", "/").replace("~t", "~")


def reader_language() -> str:
    """A program gets English unless it asks."""
    asked = [request.args.get("lang")]
    if request.blueprint != "api":
        by_browser = request.accept_languages.best_match([ENGLISH, *translated_languages()])
        asked += [request.cookies.get(LANGUAGE_COOKIE), site().language, by_browser]
    return next((each for each in asked if each in languages()), ENGLISH)


def workspace() -> Workspace:
    """By the address's `format`, `date` and `region`."""
    if "workspace" not in g:
        home = site().home
        saved = load_preferences(home.folder)
        g.workspace = Workspace(
            request.args.get("format") or None,
            day_in(request.args.get("date")) or date.today(),
            voice().language,
            one_of(Region, request.args["region"]) if request.args.get("region") else saved.region,
            usual_format=saved.format,
            reads_files=False,
            home=home,
        )
    found: Workspace = g.workspace
    return found


def saved_deck(name: str) -> OpenDeck:
    return open_whole(workspace(), Saved(name))


def target(name: str) -> Target:
    """The saved deck that a form changes, at the revision that its page showed."""
    return Target(name, number("based_on"))


def text(name: str) -> str:
    """From the form, or else from the address."""
    return request.form.get(name, request.args.get(name, "")).strip()


def number(name: str) -> int | None:
    written = text(name)
    if written and not (written.isdecimal() and len(written) < 10):
        raise InputError(
            Message("{text} is not a number.", text=quoted(written)), Message("Use digits only.")
        )
    return int(written) if written else None


def one_of(choices: Iterable[Choice], written: str) -> Choice:
    for choice in choices:
        if choice == written.lower():
            return choice
    problem = Message("{text} is not one of the choices.", text=quoted(written))
    raise InputError(problem, Message("Use {choices}.", choices=either(choices)))


def day_in(written: str | None) -> date | None:
    try:
        return date.fromisoformat(written) if written else None
    except ValueError:
        problem = Message(
            "{text} is not a day. Write it as year-month-day, such as 2026-10-24.", text=quoted(written)
        )
        raise InputError(problem) from None


def other_day() -> str | None:
    """The day asked for, unless it is today: an address with no day stays right tomorrow."""
    written = text("date")
    return written if written not in ("", date.today().isoformat()) else None


def uploads() -> list[Upload]:
    """The form's `file`s, or else its pasted `text`. At least one."""
    sent = [
        (PurePosixPath(each.filename).name, each) for each in request.files.getlist("file") if each.filename
    ]
    if sent:
        return [Upload(file.read(), name, stem(name)) for name, file in sent]
    if text("text"):
        return [Upload(request.form["text"].encode(errors="replace"), Message("the pasted text"))]
    raise InputError(Message("Nothing was sent."), Message("Paste a list, or choose a file."))


def upload() -> Upload | None:
    """A file that the form may go without."""
    return uploads()[0] if any(each.filename for each in request.files.getlist("file")) else None


def query() -> CardQuery:
    """The options of `search`, by name."""

    def option(name: str) -> str:
        return text(name) or text(name.replace("-", "_"))

    def span(name: str) -> Range | None:
        return Range.parse(text(name)) if text(name) else None

    limit = number("limit")
    return CardQuery(
        words=text("q"),
        text=text("text"),
        archetype=text("archetype"),
        types=tuple(filter(None, request.args.getlist("type"))),
        attribute=text("attribute"),
        level=span("level"),
        atk=span("atk"),
        defense=span("def"),
        roles=tuple(filter(None, request.args.getlist("role"))),
        searched_by=option("searched-by"),
        searches=text("searches"),
        owned=is_on("owned"),
        limit=USUAL_LIMIT if limit is None else limit,
    )


def is_on(name: str) -> bool:
    return name in request.values and text(name).lower() not in ("0", "false", "no")


def reference(card: Card) -> str:
    """How a page names a card to the server."""
    return f"{card.passcode:08}" if card.passcode else card.name

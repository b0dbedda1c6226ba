"""Putting the app together."""

from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import Any

import segno
from flask import Flask, g, request, url_for
from markupsafe import Markup

from deckcheck.captions import cards, chances, check, reading
from deckcheck.core import limits
from deckcheck.core.deck import Going, Section
from deckcheck.core.language import ENGLISH, Voice, speaking, translated_languages
from deckcheck.core.message import Word
from deckcheck.core.phrases import Capitalized, quoted
from deckcheck.exports.pages import environment
from deckcheck.legality.formats import formats_on
from deckcheck.web import asking, failures, guards, waiting
from deckcheck.web.advice import ADVICE
from deckcheck.web.pages import PLACES
from deckcheck.web.site import Site
from deckcheck.web.tiles import tile_of

_AROUND_A_FILE = 100_000
"""Room for the rest of a form."""


def make_app(site: Site) -> Flask:
    app = Flask(__package__)
    app.config.update(
        MAX_CONTENT_LENGTH=limits.SPREADSHEET.most + _AROUND_A_FILE,
        MAX_FORM_MEMORY_SIZE=3 * limits.DECK_FILE.most,  # A form may spell each byte as three.
        MAX_FORM_PARTS=10_000,
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.url_map.converters["name"] = asking.NameConverter
    app.extensions.update(site=site, templates=_templates())
    app.before_request(_speak)
    app.before_request(guards.admit)
    app.before_request(waiting.for_texts)
    app.after_request(guards.protect)
    app.teardown_request(lambda _: g.pop("voice", ExitStack()).close())
    app.url_defaults(_keep_the_day)
    app.register_error_handler(Exception, failures.explain)
    for name in PLACES:
        app.register_blueprint(import_module(f"deckcheck.web.pages.{name}").pages)
    return app


def _templates() -> object:
    templates = environment(Path(__file__).with_name("templates"))
    templates.auto_reload = False
    spoken = (ENGLISH, *translated_languages())
    templates.globals.update(
        url_for=url_for,
        request=request,
        asked=lambda name: request.args.get(name) or None,
        asset=lambda name: url_for("static", filename=name),
        workspace=asking.workspace,
        other_day=asking.other_day,
        reference=asking.reference,
        formats_on=formats_on,
        tile_of=tile_of,
        qr_code=_qr_code,
        languages={code: Word("the name of this language", "English").worded(code) for code in spoken},
        Section=Section,
        Going=Going,
        Capitalized=Capitalized,
        quoted=quoted,
        type_line=cards.type_line,
        percent=chances.percent,
        points_text=chances.points_text,
        card_read=reading.card_read,
        use_labels=reading.USE_LABELS,
        by_severity=check.by_severity,
        counts_caption=check.counts_caption,
        rules_caption=check.rules_caption,
    )
    return templates


def _speak() -> None:
    advice = {} if request.blueprint == "api" else ADVICE
    g.voice = ExitStack()
    g.voice.enter_context(speaking(Voice(asking.reader_language(), advice)))


def _keep_the_day(endpoint: str, values: dict[str, Any]) -> None:
    """A day that was chosen follows the reader from page to page."""
    if not endpoint.endswith(("static", "picture")) and request and request.args.get("date"):
        values.setdefault("date", request.args["date"])


def _qr_code(link: str, title: str) -> Markup:
    code = segno.make(link, micro=False)
    return Markup(code.svg_inline(title=title, omitsize=True, svgclass="qr-code", light="#fff"))

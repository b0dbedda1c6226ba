"""An event's lists and players as a whole: the queue, the roster, the phones, the replies, the metagame."""

from collections.abc import Iterator
from dataclasses import replace

from flask import url_for
from werkzeug import Response

from deckcheck.app.desk import events
from deckcheck.app.desk.adding import add_lists
from deckcheck.app.desk.arrivals import Sender
from deckcheck.app.desk.desk import BATCH, Desk, open_desk
from deckcheck.app.desk.history import histories_of
from deckcheck.app.desk.roster import set_roster
from deckcheck.captions.desk import metagame as metagame_captions
from deckcheck.captions.desk import standing
from deckcheck.captions.desk.replies import Reply
from deckcheck.captions.desk.replies import replies as replies_to
from deckcheck.core.language import ENGLISH, translated_languages, voice
from deckcheck.core.message import Message, Plural, tr
from deckcheck.exports.desk.replies import REPLIES
from deckcheck.web import asking, jobs
from deckcheck.web.answering import Notice, done, download, notes
from deckcheck.web.asking import workspace
from deckcheck.web.pages.events.frame import EVENT, desk_named, desk_page, pages, part_of
from deckcheck.web.site import site

_QUEUE_A_PAGE, _PLAYERS_A_PAGE, _REPLIES_A_PAGE = 15, 100, 20
_MOST_NOTES = 5


@pages.get(EVENT)
def queue(name: str) -> Response:
    desk = desk_named(name)
    part = part_of(desk.queue, _QUEUE_A_PAGE)
    return desk_page("queue", desk, part=part, histories=histories_of(desk, part.items))


@pages.post(f"{EVENT}/lists")
def add(name: str) -> Response:
    space, sender = workspace(), Sender(asking.text("player"), asking.text("player_id"))
    added = add_lists(space, name, asking.uploads(), sender, is_late=asking.is_on("late"))
    failures = [Notice(each.message, "error") for each in added.failures[:_MOST_NOTES]]

    def judge(job: jobs.Job | None = None) -> Iterator[Notice]:
        desk = open_desk(space, name, job.progress if job else None)
        yield Notice(standing.added_caption(added))
        yield from (*notes(standing.superseded(desk, added)[:_MOST_NOTES]), *failures)

    if len(added.new) > BATCH:
        return jobs.start(Message("Checking the lists"), url_for(".queue", name=name), judge)
    return done("", *judge())


@pages.get(f"{EVENT}/players")
def players(name: str) -> Response:
    desk = desk_named(name)
    return desk_page("players", desk, part=part_of(desk.matching(asking.text("q")), _PLAYERS_A_PAGE))


@pages.post(f"{EVENT}/roster")
def roster(name: str) -> Response:
    count = len(set_roster(workspace(), name, asking.uploads()[0]))
    return done("", Plural("The roster has {count:,} player.", "The roster has {count:,} players.", count))


@pages.get(f"{EVENT}/phones")
def phones(name: str) -> Response:
    desk = desk_named(name)
    link = site().link(url_for("sending.blank", key=desk.settings.link_key, date=None), with_key=False)
    return desk_page("phones", desk, link=link, is_shared=bool(site().key))


@pages.post(f"{EVENT}/phones")
def renew(name: str) -> Response:
    events.renew_link(workspace(), name)
    return done("", Message("The old link no longer works."))


@pages.get(f"{EVENT}/replies")
def replies(name: str) -> Response:
    desk, written, language = _replies(name)
    return desk_page("replies", desk, part=part_of(written, _REPLIES_A_PAGE), language=language)


@pages.get(f"{EVENT}/replies/file")
def replies_file(name: str) -> Response:
    ending = asking.one_of(REPLIES, asking.text("kind"))
    return download(REPLIES[ending](_replies(name)[1]), tr("replies"), ending.lstrip("."))


@pages.get(f"{EVENT}/metagame")
def metagame(name: str) -> Response:
    desk, chosen = desk_named(name), asking.text("archetype")
    group = desk.metagame.named(chosen) if chosen else desk.metagame.whole
    return desk_page("metagame", desk, field=desk.metagame, group=group, captions=metagame_captions)


def reply_language() -> str:
    """The player's language need not be the judge's."""
    spoken = (ENGLISH, *translated_languages())
    return asking.one_of(
        spoken, asking.text("in") or (voice().language if voice().language in spoken else ENGLISH)
    )


def _replies(name: str) -> tuple[Desk, list[Reply], str]:
    language = reply_language()
    desk = open_desk(replace(workspace(), language=language), name)
    return desk, replies_to(desk, only_queue=asking.text("to") != "all"), language

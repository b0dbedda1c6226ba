"""Every list of an event in one PDF, by name. Importing this loads reportlab."""

from collections.abc import Iterator

from reportlab.platypus import Flowable, PageBreak, Spacer

from deckcheck.app.desk.desk import Desk, Seat
from deckcheck.app.desk.history import Version, every_version
from deckcheck.app.exporting import Registrant
from deckcheck.captions.desk.standing import NO_LIST_YET, list_origin, list_title
from deckcheck.core.errors import InputError
from deckcheck.core.finding import Verdict
from deckcheck.core.message import Message, Prose
from deckcheck.core.phrases import Capitalized, Joined, quoted
from deckcheck.exports.pdf import paragraph, pdf_bytes
from deckcheck.exports.registration import registration_pages

_MOST_PROBLEMS = 12


class _Bookmark(Flowable):
    """A name in the PDF's outline."""

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self._player = seat.player

    def draw(self) -> None:
        self.canv.bookmarkPage(self._player.reference)
        self.canv.addOutlineEntry(self._player.name, self._player.reference)


def lists_pdf(desk: Desk) -> bytes:
    """Each list starts a page. Under it is all that keeps it from being legal, or from being whole."""
    story: list[Flowable] = []
    for seat, version in zip(desk.seats, every_version(desk), strict=True):
        story += [_Bookmark(seat), *_sheet(desk, seat, version), Spacer(0, 4)]
        is_at_fault = version.result.verdict is not Verdict.LEGAL
        story += [paragraph(line, 7, bold=is_at_fault) for line in _footnotes(desk, seat, version)]
        story.append(PageBreak())
    return pdf_bytes(story[:-1] or [paragraph(NO_LIST_YET)], desk.settings.name)


def _sheet(desk: Desk, seat: Seat, version: Version) -> list[Flowable]:
    entrant = Registrant(seat.player.name, seat.player_id, desk.settings.name, desk.settings.day)
    error = version.result.error
    try:
        if version.opened:
            return registration_pages(version.opened.deck, desk.regulation.format.name, entrant)
    except InputError as refusal:
        error = refusal.message
    heading = Joined(" · ", entrant)
    return [paragraph(heading, 14, bold=True), Spacer(0, 8), paragraph(Capitalized(error), 10)]


def _footnotes(desk: Desk, seat: Seat, version: Version) -> Iterator[Prose]:
    result = version.result
    yield Joined(" · ", [Capitalized(result.verdict.label), list_title(version.kept), list_origin(version)])
    yield from (finding.problem for finding in result.problems[:_MOST_PROBLEMS])
    if len(result.problems) > _MOST_PROBLEMS:
        yield "…"
    for written, card in desk.corrections(seat):
        yield Message("The judge read {text} as {card}.", text=quoted(written), card=card)

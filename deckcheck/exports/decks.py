"""The kinds of file that a deck can be written as."""

import json

from deckcheck.app.exporting import OutputKind, Registrant
from deckcheck.app.sources import File, Upload
from deckcheck.app.workspace import OpenDeck
from deckcheck.core.message import Message
from deckcheck.deckfiles.codes import document, omega, typed, ydk, ydke
from deckcheck.deckfiles.reader import DeckReader
from deckcheck.exports.deck_sheet import deck_csv, deck_workbook


def registration(entrant: Registrant, form: File | Upload | None = None) -> OutputKind:
    """On our own sheet, or on the user's copy of Konami's `form`."""

    def write(opened: OpenDeck) -> bytes:
        if form:
            from deckcheck.exports.konami_form import filled_form

            return filled_form(form, opened.deck, entrant)
        from deckcheck.exports.registration import registration_pdf

        return registration_pdf(opened.deck, opened.format.name, entrant)

    return OutputKind("pdf", Message("A PDF"), write, is_text=False, is_deck=False)


def _picture(opened: OpenDeck) -> bytes:
    from deckcheck.exports.deck_picture import deck_png

    return deck_png(opened)


def _typed(opened: OpenDeck) -> bytes:
    return typed.write(opened.deck, DeckReader(opened.catalog).names).encode()


def _json(opened: OpenDeck) -> bytes:
    text = json.dumps(document.to_document(opened.deck), indent=2, ensure_ascii=False)
    return f"{text}\n".encode(errors="replace")


KINDS = {
    kind.ending: kind
    for kind in (
        OutputKind("ydk", Message("A .ydk"), lambda opened: ydk.write(opened.deck).encode()),
        OutputKind("ydke", Message("A ydke:// URL"), lambda opened: ydke.write(opened.deck).encode()),
        OutputKind("omega", Message("An Omega code"), lambda opened: omega.write(opened.deck).encode()),
        OutputKind("txt", Message("A typed list"), _typed),
        OutputKind("csv", Message("A CSV file"), lambda opened: deck_csv(opened.deck), is_for_programs=True),
        OutputKind("json", Message("A deck document"), _json, is_for_programs=True),
        OutputKind("xlsx", Message("A workbook"), deck_workbook, is_text=False),
        registration(Registrant()),
        OutputKind("png", Message("A picture"), _picture, is_text=False, is_deck=False),
    )
}

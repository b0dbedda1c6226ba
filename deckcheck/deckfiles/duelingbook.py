"""DuelingBook's XML: under `<main>`, `<extra>` and `<side>`, one `<card passcode="…">Name</card>` a copy."""

from collections import Counter
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from deckcheck.catalog.index import as_passcode
from deckcheck.deck import Section
from deckcheck.deckfiles.decklist import Decklist, Line, unread_line
from deckcheck.errors import InputError

_SECTIONS = {section.value: section for section in Section}


def read(text: str) -> Decklist:
    deck = _parsed(text)
    if deck.tag != "deck":
        raise InputError("it is XML or HTML, but no DuelingBook <deck>. Export the deck again.")
    copies: Counter[Line] = Counter()
    notes = []
    for part in deck:
        if part.tag not in _SECTIONS:
            notes.append(unread_line("in <deck>", f"<{part.tag}>", "Cards go in <main>, <extra> or <side>."))
            continue
        for number, card in enumerate(part, start=1):
            if line := _line(card, _SECTIONS[part.tag]):
                copies[line] += 1
            else:
                notes.append(unread_line(f"item {number} of <{part.tag}>", f"<{card.tag}>"))
    lines = [line._replace(copies=count) for line, count in copies.items()]
    return Decklist(lines, deck.get("name", ""), notes=notes, is_generated=True)


def _parsed(text: str) -> Element:
    try:
        return fromstring(text.lstrip(), forbid_dtd=True)
    except DefusedXmlException as error:
        raise InputError("XML with a DOCTYPE or entities is refused. Export the deck again.") from error
    except (ParseError, ValueError) as error:
        raise InputError(f"not valid XML ({error}). Export the deck again.") from error


def _line(card: Element, section: Section) -> Line | None:
    """A card's `id` is DuelingBook's own number, and no passcode."""
    name, passcode = (card.text or "").strip(), as_passcode(card.get("passcode", "").strip())
    if card.tag != "card" or len(card) or not (name or passcode):
        return None
    return Line(1, name, passcode or None, section)

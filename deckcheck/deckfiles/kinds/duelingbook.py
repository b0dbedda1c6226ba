"""DuelingBook's XML: under `<main>`, `<extra>` and `<side>`, one `<card passcode="…">Name</card>` a copy."""

from collections import Counter
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from deckcheck.catalog.index import as_passcode
from deckcheck.core import limits
from deckcheck.core.deck import Section
from deckcheck.core.errors import InputError
from deckcheck.core.message import Message, Word
from deckcheck.deckfiles.decklist import Decklist, Line, Use
from deckcheck.deckfiles.kinds.source import Source
from deckcheck.deckfiles.ledger.pages import Document, margin, stated_page

_SECTIONS = {section.value: section for section in Section}


def load(source: Source) -> Document:
    limits.DECK_FILE.enforce(len(source.data))
    deck = _parsed(source.unfenced)
    if deck.tag != "deck":
        raise InputError(Message("it is XML, but no DuelingBook <deck>."), Message("Export the deck again."))
    copies: Counter[Line] = Counter()
    unread, others = [], [("<deck>", deck.text or "")]
    for part in deck:
        others += [
            (f"<{part.tag}>", text or "") for text in (part.text, part.tail, *(card.tail for card in part))
        ]
        if part.tag not in _SECTIONS:
            unread.append((Word("place", "in <deck>"), f"<{part.tag}> {' '.join(part.itertext())}"))
            continue
        for number, card in enumerate(part, start=1):
            if line := _line(card, _SECTIONS[part.tag]):
                copies[line] += 1
            else:
                unread.append(
                    (Word("place", "item {number} of <{tag}>", number=number, tag=part.tag), f"<{card.tag}>")
                )
    cards = stated_page(
        (line.name or str(line.passcode), line._replace(copies=count)) for line, count in copies.items()
    )
    name = deck.get("name", "")
    pages = [
        margin([(Word("place", "the deck's name"), name)], Use.TITLE),
        cards,
        margin(others),
        margin(unread, Use.UNREAD),
    ]
    return Document(pages, Decklist((), name, is_generated=True), is_exact=True)


def _parsed(text: str) -> Element:
    try:
        return fromstring(text.lstrip(), forbid_dtd=True)
    except DefusedXmlException as error:
        raise InputError(
            Message("XML with a DOCTYPE or entities is refused."), Message("Export the deck again.")
        ) from error
    except (ParseError, ValueError) as error:
        raise InputError(
            Message("not valid XML ({reason}).", reason=str(error)), Message("Export the deck again.")
        ) from error


def _line(card: Element, section: Section) -> Line | None:
    """A card's `id` is DuelingBook's own number, and no passcode."""
    name, passcode = (card.text or "").strip(), as_passcode(card.get("passcode", "").strip())
    if card.tag != "card" or len(card) or not (name or passcode):
        return None
    return Line(1, name, passcode or None, section)

"""Reading a card."""

from deckcheck.cardtext.parsing.tokens import NEW_LINE
from deckcheck.cardtext.pieces import Effect, Materials, Reading, Span
from deckcheck.cardtext.reading import layout, limits
from deckcheck.cardtext.reading.effects import EffectReader
from deckcheck.cardtext.reading.sentences import SentenceReader
from deckcheck.core.card import Card


def read(card: Card, text: str) -> Reading:
    """Any text can be read: what is not understood is marked, and never raises."""
    materials = None
    effects: list[Effect] = []
    spans: list[Span] = []
    for box in layout.boxes(card, text):
        reader = SentenceReader(text, box.span)
        words, start = reader.tokens.words, 0
        if card.is_extra_deck_monster and not box.is_pendulum:
            materials, start = _materials(reader)
        sentences = [reader.read(line) for line in layout.lines(words, start)]
        spans += [sentence.span for sentence in sentences]
        maker = EffectReader(
            card, sentences, is_pendulum=box.is_pendulum, is_modern=layout.is_modern(card, text)
        )
        effects += limits.bound(maker.effects())
    return Reading(card=card, text=text, materials=materials, effects=tuple(effects), sentences=tuple(spans))


def _materials(reader: SentenceReader) -> tuple[Materials | None, int]:
    """The materials line, which ends with no full stop, and the word after it."""
    words = reader.tokens.words
    end = words.index(NEW_LINE) if NEW_LINE in words else len(words) - 1
    if not end or "." in words[:end]:
        slash = next((at for at in range(end) if words[at] == "/" and reader.whole("materials", 0, at)), 0)
        return (reader.whole("materials", 0, slash), slash + 1) if slash else (None, 0)
    return reader.whole("materials", 0, end) or Materials(span=reader.tokens.span(0, end)), end

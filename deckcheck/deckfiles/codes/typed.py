"""Writing a typed list."""

from deckcheck.core.deck import Deck, Entry, Section
from deckcheck.core.text import printable
from deckcheck.deckfiles.resolve import Resolver
from deckcheck.deckfiles.wording.entries import Typed
from deckcheck.deckfiles.wording.headings import heading_for
from deckcheck.deckfiles.wording.names import Names
from deckcheck.deckfiles.wording.pieces import pieces_of


def write(deck: Deck, names: Names) -> str:
    """As EDOPro writes it, with a passcode wherever a name would not lead back to the same card."""
    blocks = [
        "\n".join([f"{heading_for(section)}:", *(_written(entry, names) for entry in deck.entries(section))])
        for section in Section
        if deck.entries(section) or section is Section.MAIN
    ]
    return "\n\n".join(blocks) + "\n"


def _written(entry: Entry, names: Names) -> str:
    name, passcode = printable(entry.card.local_name or entry.card.name), entry.passcode
    forms = [name] if name and not entry.artwork else []
    if passcode is not None:
        forms.append(f"{name} [{passcode:08}]" if name else f"{passcode:08}")
    lines = [f"{entry.copies}{times} {form}" for form in forms for times in ("", "x")]
    resolver = Resolver(names.catalog)
    for text in lines:
        match pieces_of(names, text):
            case [Typed(line)] if (line.copies, resolver.identify(line)[0]) == (entry.copies, entry.card):
                return text
    return lines[-1]

"""Looking up the cards of a `Decklist`, which makes it a `Deck`. Nothing is guessed."""

from collections.abc import Iterable, Mapping, Sequence

from deckcheck.catalog import Catalog
from deckcheck.catalog.index import as_passcode, numbered
from deckcheck.catalog.matching import is_slip_for
from deckcheck.core import limits
from deckcheck.core.card import PRERELEASE_PASSCODES, Card
from deckcheck.core.deck import Deck, Doubts, Entry, Plan, Section
from deckcheck.core.finding import Finding
from deckcheck.core.message import NOTHING, Message, Word
from deckcheck.core.phrases import quoted, sentences
from deckcheck.core.text import fold
from deckcheck.deckfiles.decklist import Decklist, Explained, Line, WrittenPlan


class Resolver:
    """Resolves any number of decks against one catalog."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        # The decks of one event repeat the same few thousand passcodes.
        self._passcode_lines: dict[Line, tuple[Section, Entry]] = {}

    def resolve(self, decklist: Decklist, name: str = "", own_format: str | None = None) -> Deck:
        """`name` and `own_format`, if given, replace the list's own."""
        limits.CARDS.enforce(sum([line.copies for line in decklist.lines]))
        sections: dict[Section, list[Entry]] = {Section.MAIN: [], Section.EXTRA: [], Section.SIDE: []}
        notes = list(decklist.notes)
        tags: dict[Card, frozenset[str]] = {}
        as_written: dict[str, Card] = {}
        for line in decklist.lines:
            if known := self._passcode_lines.get(line):
                sections[known[0]].append(known[1])
                continue
            card, note = self.identify(line, is_generated=decklist.is_generated)
            section, entry = _placed(line, card)
            sections[section].append(entry)
            if note:
                notes.append(note)
            if line.tags:
                tags[card] = tags.get(card, frozenset()) | frozenset(line.tags)
            if line.name:
                as_written[fold(line.name)] = card
            elif not (line.place or line.tags or note):
                self._passcode_lines[line] = section, entry
        plans = self._plans(decklist.plans, as_written) if decklist.plans else ()
        main, extra, side = map(tuple, sections.values())
        name, own_format = name or decklist.name, own_format or decklist.format
        doubts = (
            self._doubts(decklist)
            if decklist.room or decklist.others or decklist.totals or decklist.bystanders
            else None
        )
        return Deck(
            name,
            main,
            extra,
            side,
            own_format,
            tags,
            decklist.goals,
            plans,
            (*notes,),
            doubts=doubts,
            catalog=self._catalog,
        )

    def _doubts(self, decklist: Decklist) -> Doubts:
        others = [
            (self.resolve(Decklist(lines, is_generated=decklist.is_generated)), finding, room)
            for lines, finding, room in decklist.others
        ]
        return Doubts(decklist.room, others, decklist.totals, decklist.bystanders)

    def explain(self, decklist: Decklist) -> list[Explained]:
        return [
            Explained(place, text, use, [_placed(line, self.identify(line)[0]) for line in lines])
            for place, text, use, lines in decklist.reading()
        ]

    def plans(self, written: Sequence[WrittenPlan], cards: Iterable[Card]) -> tuple[Plan, ...]:
        """Plans that were written apart from their deck, which holds `cards`."""
        return self._plans(written, {fold(card.name): card for card in cards if card.name})

    def identify(self, line: Line, *, is_generated: bool = False) -> tuple[Card, Finding | None]:
        """The card that a line means, which may be an unknown one, and what to tell the player about it."""
        catalog = self._catalog
        numbered_card = catalog.by_passcode(line.passcode) if line.passcode else None
        if line.konami_id is not None:
            return catalog.by_konami_id(line.konami_id) or Card(f"Konami id {line.konami_id}"), None
        if numbered_card and not line.name:
            return numbered_card, None
        named, is_former = catalog.by_name(line.name) if line.name else ((), False)
        coded = (
            (numbered_card,) if numbered_card else catalog.by_set_code(line.set_code) if line.set_code else ()
        )
        agreed = [card for card in named if card in coded] or named or coded
        if len(agreed) != 1 and not numbered_card:
            # The rules report it, as unknown or as ambiguous.
            return catalog.stand_in(line.name or line.set_code, line.passcode, dict(line.columns)), None
        card = numbered_card or agreed[0]
        if not line.name or is_generated:
            return card, None
        return card, self._doubt(line, card, named, coded) or (_renamed(line, card) if is_former else None)

    def _doubt(self, line: Line, card: Card, named: Sequence[Card], coded: Sequence[Card]) -> Finding | None:
        """What is wrong with a line that gives both a name and a number."""
        is_printed = line.passcode and line.passcode not in PRERELEASE_PASSCODES
        if card in named and (card in coded or not (coded or is_printed)):
            return None
        if not named and is_slip_for(line.name, self._catalog.names_of(card).values()):
            problem = Message(
                "{written} was read by its {number} as {card}.",
                written=_written(line),
                number=_number(line),
                card=card,
            )
            return Finding("misspelt-name", problem, NOTHING, (card,))
        return _disagreement(line, card, named, coded)

    def _plans(self, written: Sequence[WrittenPlan], as_written: Mapping[str, Card]) -> tuple[Plan, ...]:
        return tuple(
            Plan(matchup, going, self._copies(out, as_written), self._copies(into, as_written), note)
            for matchup, going, out, into, note in written
        )

    def _copies(self, written: Mapping[str, int], as_written: Mapping[str, Card]) -> dict[Card, int]:
        """A plan's cards: a name means what it means in the deck's own lines."""
        copies: dict[Card, int] = {}
        for name, count in written.items():
            passcode = None if self._catalog.by_name(name).cards else as_passcode(name)
            line = Line(count, passcode=passcode) if passcode is not None else Line(count, name)
            card = as_written.get(fold(name)) or self.identify(line)[0]
            copies[card] = copies.get(card, 0) + count
        return copies


def _placed(line: Line, card: Card) -> tuple[Section, Entry]:
    is_other_artwork = card.is_known and card.passcode and line.passcode and line.passcode != card.passcode
    is_placed = card.is_known or line.section is not None
    entry = Entry(card, line.copies, line.passcode if is_other_artwork else None, line.place, is_placed)
    return line.section or Section.home_of(card), entry


def _disagreement(line: Line, kept: Card, named: Sequence[Card], coded: Sequence[Card]) -> Finding:
    """Most often, a name was typed over another and the number left as it was."""
    values = {"written": _written(line), "number": _number(line), "name": quoted(line.name)}
    problem = (
        Message("{written} has the {number}, which is {cards}.", cards=numbered(coded), **values)
        if coded
        else Message("{written} has the {number}, which is no known card's.", **values)
    )
    fix = (
        Message("If you mean {name}, delete the {number}; if not, correct the name.", **values)
        if kept in coded
        else Message("Correct the name or the number.")
    )
    problem = sentences(problem, Message("{card} was kept.", card=kept))
    return Finding("ambiguous-card", problem, fix, tuple(dict.fromkeys([*coded, *named])))


def _renamed(line: Line, card: Card) -> Finding:
    problem = Message("{written} is now called {card}.", written=_written(line), card=card)
    return Finding("renamed-card", problem, Message("Write that name on your list."), (card,))


def _written(line: Line) -> Message:
    name = quoted(line.name)
    return Message("{text} ({place})", text=name, place=line.place) if line.place else name


def _number(line: Line) -> Message:
    if line.passcode:
        return Word("with no article", "passcode {passcode}", passcode=line.passcode)
    return Word("with no article", "set code {code}", code=line.set_code)

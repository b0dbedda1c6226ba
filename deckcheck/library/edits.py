"""The edits that a player makes to a deck. Each returns a new deck."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from deckcheck.catalog import Catalog
from deckcheck.catalog.index import as_passcode
from deckcheck.core import limits
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck, Entry, Section
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message, Plural
from deckcheck.core.phrases import Capitalized, did_you_mean, either, listed, quoted, sentences
from deckcheck.core.text import printable
from deckcheck.deckfiles.decklist import Decklist, Line
from deckcheck.odds.goals import in_english, is_tag, parse_goal
from deckcheck.siding import moves
from deckcheck.siding.naming import DeckNames
from deckcheck.siding.plans import with_plans
from deckcheck.siding.rules import IN_PLAY, section_of


def held_card(deck: Deck, catalog: Catalog, text: str, likely: Iterable[Card] = ()) -> Card:
    """The deck's card that `text` names, or is part of."""
    card = DeckNames(deck, catalog).find(text, set(likely))
    if card is None:
        near = did_you_mean(text, map(str, deck.copies()))
        problem = Message("{deck} has no {text}.", deck=deck.name, text=quoted(text))
        raise InputError(problem, near or Advice("see-cards", "`deckcheck show` lists its cards."))
    return card


def new_entry(deck: Deck, catalog: Catalog, text: str, copies: int, *, even_unknown: bool) -> Entry:
    """An unknown passcode may be a new card's. An unknown name is more often a slip, and is refused."""
    text = text.strip()
    if not text or printable(text) != text:
        problem = Message("{text} is no card.", text=quoted(printable(text)))
        raise InputError(problem, Message("Give a name or a passcode."))
    known, held = catalog.lookup(text), DeckNames(deck, catalog).exactly(text)
    passcode = None if catalog.by_name(text).cards else as_passcode(text)
    if len(held) == 1 and len(known) < 2:
        card = held[0]
    elif not known and (passcode or even_unknown):
        card = catalog.stand_in("" if passcode else text, passcode, {})
    else:
        try:
            card = catalog.find(text)
        except InputError as error:
            as_written = None if known else Advice("add-as-written", "It can also be added as written.")
            raise InputError(error.problem, sentences(error.fix, as_written)) from error
    artworks = [entry.artwork for entry in deck.entries() if entry.card == card]
    artwork = passcode or (artworks[-1] if artworks else None)
    is_placed = section_of(deck, card) is not None
    return Entry(card, copies, None if artwork == card.passcode else artwork, is_placed=is_placed)


def add(deck: Deck, entry: Entry, section: Section, past: Iterable[Decklist]) -> Deck:
    """A card that comes back, as when it moves to the Side Deck, has its tags and columns again."""
    limits.CARDS.enforce(deck.size() + entry.copies, deck.name)
    card = entry.card
    former = None if card in deck.copies() else _last_line_of(card, past)
    if former:
        if former.columns:
            entry = entry._replace(card=replace(card, name=former.name, columns=dict(former.columns)))
        deck = replace(deck, tags={**deck.tags, card: frozenset(former.tags)})
    return moves.put(deck, section, [entry._replace(is_placed=entry.is_placed or section is Section.SIDE)])


def holding(deck: Deck, card: Card, sections: Iterable[Section]) -> Section | None:
    """The one of these to take the card from: where it is misplaced, then where it is played."""
    order = sorted(sections, key=lambda each: (each is Section.SIDE, each is Section.home_of(card)))
    return next((section for section in order if card in deck.copies(section)), None)


def remove(deck: Deck, card: Card, copies: int, *, from_side: bool) -> tuple[Deck, Section]:
    section = holding(deck, card, [Section.SIDE] if from_side else IN_PLAY)
    if section is None and from_side:
        problem = Message("{card} is not in the Side Deck of {deck}.", card=card, deck=deck.name)
        raise InputError(problem, Advice("remove-from-play", "Remove it from the Main or Extra Deck."))
    if section is None:
        problem = Message("{card} is only in the Side Deck of {deck}.", card=card, deck=deck.name)
        raise InputError(problem, Advice("remove-from-side", "Remove it from there."))
    return take(deck, card, copies, section), section


def take(deck: Deck, card: Card, copies: int, section: Section) -> Deck:
    _refuse_too_many(deck, card, copies, section)
    return moves.take(deck, section, card, copies)[0]


def move(deck: Deck, card: Card, copies: int, target: Section | None) -> tuple[Deck, Section, Section]:
    """With no target, a misplaced card goes home, and any other into or out of the Side Deck."""
    source = holding(deck, card, set(Section) - {target})
    if source is None:
        problem = Message(
            "Every copy of {card} is in {section} already.", card=card, section=target and target.the
        )
        raise InputError(problem)
    home = section_of(deck, card) or Section.MAIN
    target = target or (Section.SIDE if source is home else home)
    _refuse_too_many(deck, card, copies, source)
    return moves.move(deck, card, copies, source, target), source, target


def tag(deck: Deck, card: Card, tags: Sequence[str]) -> Deck:
    for each in tags:
        if not is_tag(each):
            raise InputError(
                Message("{text} cannot be a tag, since no goal could use it.", text=quoted(each)),
                Message("Use one word, such as hand-trap, that is not a number, and, or, not or in_deck."),
            )
    merged = {each.casefold(): each for each in (*tags, *deck.tags.get(card, ()))}
    return replace(deck, tags={**deck.tags, card: frozenset(merged.values())})


def untag(deck: Deck, card: Card, tags: Sequence[str]) -> Deck:
    """With no tags named, all of them go."""
    own = {each.casefold(): each for each in sorted(deck.tags.get(card, ()))}
    if absent := [each for each in tags if each.casefold() not in own]:
        raise InputError(
            Message("{card} is not tagged {tags}.", card=card, tags=either(map(quoted, absent))),
            Message("Its tags: {tags}.", tags=listed(own.values())) if own else Message("It has no tags."),
        )
    leaving = {each.casefold() for each in tags or own}
    return replace(deck, tags={**deck.tags, card: frozenset(own[key] for key in own.keys() - leaving)})


def set_goal(deck: Deck, name: str, text: str) -> Deck:
    if not name.strip() or printable(name) != name:
        problem = Message("A goal cannot be named {name}.", name=quoted(printable(name)))
        raise InputError(problem, Message("Use one line of text."))
    parse_goal(deck, text, name, played=True)
    return replace(deck, goals={**deck.goals, _spelling(deck, name): in_english(deck, text)})


def goal_named(deck: Deck, name: str) -> str:
    """The name as it is saved."""
    if (saved := _spelling(deck, name)) in deck.goals:
        return saved
    goals = listed(map(quoted, deck.goals))
    raise InputError(
        sentences(
            Message("{deck} has no goal named {name}.", deck=deck.name, name=quoted(name)),
            Message("Its goals: {goals}.", goals=goals) if deck.goals else Message("It has none yet."),
        ),
        Message("To save one, give a name and then its text."),
    )


def drop_goal(deck: Deck, name: str) -> Deck:
    leaving = goal_named(deck, name)
    return replace(deck, goals={name: text for name, text in deck.goals.items() if name != leaving})


def updated(saved: Deck, newer: Deck) -> Deck:
    """The newer list, with whatever tags, goals, plans and columns only the saved deck has."""
    for section in Section:
        newer = newer.with_entries(section, _described(newer.entries(section), saved))
    return replace(
        newer,
        tags={**saved.tags, **newer.tags},
        goals={**saved.goals, **{_spelling(saved, name): text for name, text in newer.goals.items()}},
        plans=with_plans(saved, newer.plans).plans if saved.plans else newer.plans,
    )


def _refuse_too_many(deck: Deck, card: Card, copies: int, section: Section) -> None:
    if (held := deck.copies(section)[card]) < copies:
        problem = Plural(
            "{section} has only {count} copy of {card}.",
            "{section} has only {count} copies of {card}.",
            held,
            section=Capitalized(section.the),
            card=card,
        )
        raise InputError(problem, Advice("fewer-copies", "Take {count} at most.", count=held))


def _described(entries: Iterable[Entry], saved: Deck) -> Iterator[Entry]:
    """A bare entry takes the columns of the saved copies in turn, for two rows of one name may differ."""
    rows: dict[Card, list[Card]] = {}
    for card, copies, *_ in saved.entries():
        if card.columns:
            rows.setdefault(card, []).extend([card] * copies)
    for entry in entries:
        if entry.card.columns or not (left := rows.get(entry.card)):
            yield entry
            continue
        cards = [left.pop(0) if len(left) > 1 else left[0] for _ in range(entry.copies)]
        for _, run in groupby(cards, lambda card: card.columns):
            alike = list(run)
            yield entry._replace(card=alike[0], copies=len(alike))


def _spelling(deck: Deck, name: str) -> str:
    name = name.strip()
    return next(
        (
            saved
            for saved in (name, *deck.goals)
            if saved in deck.goals and saved.casefold() == name.casefold()
        ),
        name,
    )


def _last_line_of(card: Card, past: Iterable[Decklist]) -> Line | None:
    lines = (line for decklist in past for line in decklist.lines)
    return next(
        (line for line in lines if Card(line.name, line.passcode) == card or line.name == card.reference),
        None,
    )

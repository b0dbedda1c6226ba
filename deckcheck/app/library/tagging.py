"""The tags and the goals of a saved deck."""

from collections.abc import Sequence

from deckcheck.app.library.changes import Changed, Edit, Target, edit
from deckcheck.app.library.items import items_in
from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.core.card import Card
from deckcheck.core.deck import Deck
from deckcheck.core.errors import InputError
from deckcheck.core.message import Advice, Message
from deckcheck.core.phrases import listed, quoted
from deckcheck.core.text import fold
from deckcheck.library import edits
from deckcheck.library.database import writing
from deckcheck.library.decks import Library
from deckcheck.library.tags import load_tags, save_tags
from deckcheck.odds.terms import Terms
from deckcheck.siding.naming import DeckNames


class TagIsACardError(InputError):
    """What was given as a tag was more likely meant as one more card to tag."""

    def __init__(self, tag: str, card: Card) -> None:
        super().__init__(
            Message(
                "{tag} names {card}, so it may not be meant as a tag. Nothing was changed.",
                tag=quoted(tag),
                card=card,
            ),
            Advice("tag-several", "To tag several cards, name them together."),
        )
        self.tag = tag
        self.card = card


def cards_named(opened: OpenDeck, texts: Sequence[str]) -> list[Card]:
    held = (
        edits.held_card(opened.deck, opened.catalog, item.text)
        for item in items_in(texts, opened.deck, opened.catalog)
    )
    return list(dict.fromkeys(held))


def tag_cards(
    workspace: Workspace, target: Target, texts: Sequence[str], tags: Sequence[str], *, is_sure: bool = False
) -> Changed:
    """Unless `is_sure`, a tag that names another card is refused, or noted if no other tag follows it."""

    def change(opened: OpenDeck, _: Library) -> Edit:
        deck, cards, notes = opened.deck, cards_named(opened, texts), []
        for at, tag in enumerate(() if is_sure else tags, start=1):
            if (other := _card_meant(opened, tag, cards)) and at < len(tags):
                raise TagIsACardError(tag, other)
            if other:
                notes.append(
                    Message("{tag} is now a tag, though it also names {card}.", tag=quoted(tag), card=other)
                )
        for card in cards:
            deck = edits.tag(deck, card, tags)
        return Edit(deck, _tagged(cards, tags), notes)

    return edit(workspace, target, change)


def untag_cards(workspace: Workspace, target: Target, texts: Sequence[str], tags: Sequence[str]) -> Changed:
    """With no tags named, all of them go."""

    def change(opened: OpenDeck, _: Library) -> Edit:
        deck, cards = opened.deck, cards_named(opened, texts)
        for card in cards:
            deck = edits.untag(deck, card, tags)
        return Edit(deck, _untagged(cards, tags))

    return edit(workspace, target, change)


def tag_everywhere(
    workspace: Workspace,
    opened: OpenDeck,
    texts: Sequence[str],
    tags: Sequence[str],
    *,
    removes: bool = False,
) -> Message:
    """For every saved deck, now and later. No deck gains a revision."""
    cards = cards_named(opened, texts)
    with writing(workspace.home.folder) as database:
        common = Deck(tags=load_tags(database))
        for card in cards:
            common = (edits.untag if removes else edits.tag)(common, card, tags)
        save_tags(database, common.tags)
    done = _untagged(cards, tags) if removes else _tagged(cards, tags)
    return Message("{change}, for every saved deck.", change=done)


def goals_of(opened: OpenDeck, name: str | None = None) -> dict[str, str]:
    deck = opened.deck
    return {
        each: deck.goals[each] for each in (deck.goals if name is None else [edits.goal_named(deck, name)])
    }


def set_goal(workspace: Workspace, target: Target, name: str, text: str) -> Changed:
    summary = Message("Set the goal {name}", name=quoted(name))
    return edit(workspace, target, lambda opened, _: Edit(edits.set_goal(opened.deck, name, text), summary))


def remove_goal(workspace: Workspace, target: Target, name: str) -> Changed:
    summary = Message("Removed the goal {name}", name=quoted(name))
    return edit(workspace, target, lambda opened, _: Edit(edits.drop_goal(opened.deck, name), summary))


def _tagged(cards: Sequence[Card], tags: Sequence[str]) -> Message:
    return Message("Tagged {cards} as {tags}", cards=listed(cards), tags=listed(tags))


def _untagged(cards: Sequence[Card], tags: Sequence[str]) -> Message:
    if tags:
        return Message("Took {tags} off {cards}", tags=listed(tags), cards=listed(cards))
    return Message("Took all tags off {cards}", cards=listed(cards))


def _card_meant(opened: OpenDeck, tag: str, tagged: Sequence[Card]) -> Card | None:
    """A tag that the deck has, or a word of several names, such as an archetype's, means no one card."""
    if Terms(opened.deck).tagged(tag) or any(fold(tag) in fold(card.name) for card in tagged):
        return None
    fitting = DeckNames(opened.deck, opened.catalog).with_words(tag)
    return fitting[0] if len(fitting) == 1 else None

"""`deckcheck deck add`, `remove`, `tag` and `goal`."""

import click

from deckcheck.app.workspace import OpenDeck, Workspace
from deckcheck.cli.commands.deck.changes import Edit, edit, name_argument
from deckcheck.cli.loading import open_deck
from deckcheck.cli.options import with_workspace
from deckcheck.cli.output import say, show
from deckcheck.cli.views.library import goals_text, tags_text
from deckcheck.core.deck import Section
from deckcheck.core.text import listed, quoted
from deckcheck.library import edits
from deckcheck.library.decks import Library
from deckcheck.siding.rules import section_of

_count_option = click.option(
    "-n", "--count", type=click.IntRange(min=1), metavar="COUNT", default=1, help="The number of copies."
)


@click.command()
@name_argument
@click.argument("text", metavar="CARD")
@_count_option
@click.option("--side", is_flag=True, help="To the Side Deck. Otherwise the card's type picks Main or Extra.")
@click.option("--unknown", is_flag=True, help="Add the name as written, though the catalog lacks it.")
@with_workspace
def add(workspace: Workspace, name: str, text: str, count: int, side: bool, unknown: bool) -> None:
    """Add copies of a card, by name or passcode.

    \b
    deckcheck deck add swordsoul "Effect Veiler" -n 2 --side
    """

    def change(opened: OpenDeck, library: Library) -> Edit:
        entry = edits.new_entry(opened.deck, opened.catalog, text, count, even_unknown=unknown)
        section = Section.SIDE if side else section_of(opened.deck, entry.card) or Section.MAIN
        deck = edits.add(opened.deck, entry, section, library.past(name))
        return Edit(deck, f"Added {count} {entry.card} to the {section.label}")

    edit(workspace, name, change)


@click.command()
@name_argument
@click.argument("text", metavar="CARD")
@_count_option
@click.option("--side", is_flag=True, help="From the Side Deck.")
@with_workspace
def remove(workspace: Workspace, name: str, text: str, count: int, side: bool) -> None:
    """Remove copies of a card. A part of its name is enough.

    \b
    deckcheck deck remove swordsoul veiler -n 2
    """

    def change(opened: OpenDeck, _: Library) -> Edit:
        deck = opened.deck
        likely = [entry.card for entry in (deck.side if side else deck.main + deck.extra)]
        card = edits.held_card(deck, opened.catalog, text, likely)
        deck, section = edits.remove(deck, card, count, from_side=side)
        return Edit(deck, f"Removed {count} {card} from the {section.label}")

    edit(workspace, name, change)


@click.command()
@name_argument
@click.argument("text", metavar="[CARD", required=False)
@click.argument("words", metavar="[TAG]...]", nargs=-1)
@click.option("--remove", "removes", is_flag=True, help="Take these tags off the card, or else all of them.")
@with_workspace
def tag(workspace: Workspace, name: str, text: str | None, words: tuple[str, ...], removes: bool) -> None:
    """Tag a card for use in goals, or show the tags.

    A card tagged `once` fills one slot of a goal at most, however many copies are in hand.

    \b
    deckcheck deck tag swordsoul "mo ye" starter once
    deckcheck deck tag swordsoul "mo ye" once --remove
    """
    tags = [part.strip() for word in words for part in word.rstrip(",").split(",")]
    if text is None and removes:
        raise click.UsageError("Name the card whose tags should go.")
    if text is None or not (tags or removes):
        opened = open_deck(workspace, name, quiet=True)
        deck = opened.deck
        show(tags_text(deck, [edits.held_card(deck, opened.catalog, text)] if text else deck.copies()))
        return

    def change(opened: OpenDeck, _: Library) -> Edit:
        card = edits.held_card(opened.deck, opened.catalog, text)
        if removes:
            return Edit(edits.untag(opened.deck, card, tags), f"Took {listed(tags) or 'all tags'} off {card}")
        return Edit(edits.tag(opened.deck, card, tags), f"Tagged {card} as {listed(tags)}")

    edit(workspace, name, change)


@click.command()
@name_argument
@click.argument("goal_name", metavar="[GOAL_NAME", required=False)
@click.argument("text", metavar="[TEXT]]", required=False)
@click.option("--remove", "removes", is_flag=True, help="Remove the goal of that name.")
@with_workspace
def goal(workspace: Workspace, name: str, goal_name: str | None, text: str | None, removes: bool) -> None:
    """Save what a good hand is, or show the goals.

    \b
    deckcheck deck goal swordsoul "plays through one" "starter + extender"
    deckcheck deck goal swordsoul "plays through one" --remove
    """
    if removes and (goal_name is None or text is not None):
        raise click.UsageError("--remove takes the goal's name alone.")
    if goal_name is None or (text is None and not removes):
        _show_goals(open_deck(workspace, name, quiet=True), goal_name)
        return

    def change(opened: OpenDeck, _: Library) -> Edit:
        if text is None:
            return Edit(edits.drop_goal(opened.deck, goal_name), f"Removed the goal {quoted(goal_name)}")
        return Edit(edits.set_goal(opened.deck, goal_name, text), f"Set the goal {quoted(goal_name)}")

    edit(workspace, name, change)


def _show_goals(opened: OpenDeck, goal_name: str | None) -> None:
    deck = opened.deck
    names = list(deck.goals) if goal_name is None else [edits.goal_named(deck, goal_name)]
    if names:
        show(goals_text({name: deck.goals[name] for name in names}))
    else:
        say(f"{deck.name} has no goals yet. Save one with `deckcheck deck goal NAME GOAL_NAME TEXT`.")

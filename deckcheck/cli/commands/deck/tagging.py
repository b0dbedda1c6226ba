"""`deckcheck deck tag` and `goal`."""

from collections.abc import Sequence

import click

from deckcheck.app.library import tagging
from deckcheck.app.library.changes import Changed, Target
from deckcheck.app.workspace import Workspace
from deckcheck.cli.commands.deck.changes import tell, with_target
from deckcheck.cli.help import command
from deckcheck.cli.loading import open_deck
from deckcheck.cli.options import with_workspace
from deckcheck.cli.output import is_interactive, say, show
from deckcheck.cli.views.library import goals_text, tags_text
from deckcheck.core.message import Message, tr
from deckcheck.core.phrases import quoted
from deckcheck.core.text import printable


@command
@with_target
@click.argument("cards", metavar="[CARDS", required=False)
@click.argument("words", metavar="[TAG]...]", nargs=-1)
@click.option("--remove", "removes", is_flag=True, help="Take these tags off the cards, or else all of them.")
@click.option("--all-decks", is_flag=True, help="Keep these tags for every saved deck that has the cards.")
@click.option(
    "--as-tag", "is_sure", is_flag=True, help="Take each word as a tag, even one that names a card."
)
@with_workspace
def tag(
    workspace: Workspace,
    target: Target,
    cards: str | None,
    words: tuple[str, ...],
    removes: bool,
    all_decks: bool,
    is_sure: bool,
) -> None:
    """Tag cards for use in goals, or show the tags.

    A card tagged `once` fills one slot of a goal at most, however many copies are in hand.

    \b
    deckcheck deck tag swordsoul "mo ye" starter once
    deckcheck deck tag swordsoul "ash, veiler" handtrap --all-decks
    deckcheck deck tag swordsoul "mo ye" once --remove
    """
    tags = [part.strip() for word in words for part in word.rstrip(",").split(",")]
    if cards is None and removes:
        raise click.UsageError(tr("Name the card whose tags should go."))
    if cards is None or not (tags or removes):
        opened = open_deck(workspace, target.name, quiet=True)
        show(tags_text(opened.deck, tagging.cards_named(opened, [cards]) if cards else opened.deck.copies()))
    elif all_decks:
        opened = open_deck(workspace, target.name, quiet=True)
        say(tagging.tag_everywhere(workspace, opened, [cards], tags, removes=removes))
    elif removes:
        tell(tagging.untag_cards(workspace, target, [cards], tags))
    else:
        tell(_tagged(workspace, target, [cards], tags, is_sure=is_sure))


def _tagged(
    workspace: Workspace, target: Target, cards: Sequence[str], tags: Sequence[str], *, is_sure: bool
) -> Changed:
    try:
        return tagging.tag_cards(workspace, target, cards, tags, is_sure=is_sure)
    except tagging.TagIsACardError as doubt:
        if not is_interactive():
            raise
        question = Message("{tag} names {card}. Tag that card too?", tag=quoted(doubt.tag), card=doubt.card)
        if not click.confirm(printable(question), default=True):
            return _tagged(workspace, target, cards, tags, is_sure=True)
        others = [each for each in tags if each != doubt.tag]
        return _tagged(workspace, target, [*cards, doubt.card.reference], others, is_sure=False)


@command
@with_target
@click.argument("goal_name", metavar="[GOAL_NAME", required=False)
@click.argument("text", metavar="[TEXT]]", required=False)
@click.option("--remove", "removes", is_flag=True, help="Remove the goal of that name.")
@with_workspace
def goal(
    workspace: Workspace, target: Target, goal_name: str | None, text: str | None, removes: bool
) -> None:
    """Save what a good hand is, or show the goals.

    \b
    deckcheck deck goal swordsoul "plays through one" "starter + extender"
    deckcheck deck goal swordsoul "plays through one" --remove
    """
    if removes and (goal_name is None or text is not None):
        raise click.UsageError(tr("--remove takes the goal's name alone."))
    if goal_name is not None and text is not None:
        tell(tagging.set_goal(workspace, target, goal_name, text))
    elif goal_name is not None and removes:
        tell(tagging.remove_goal(workspace, target, goal_name))
    else:
        opened = open_deck(workspace, target.name, quiet=True)
        show(goals_text(opened.deck, tagging.goals_of(opened, goal_name)))

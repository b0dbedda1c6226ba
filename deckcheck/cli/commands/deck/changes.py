"""What the commands that change a saved deck share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from deckcheck.app.library.changes import Changed, Target
from deckcheck.cli.options import based_on_option
from deckcheck.cli.output import notes, show
from deckcheck.cli.views.library import change_text

name_argument = click.argument("name", metavar="NAME")


def with_target(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add NAME and `--based-on`, and pass them as `target`. It goes above any other argument."""

    @name_argument
    @based_on_option
    @wraps(command)
    def run(name: str, based_on: int | None, **others: Any) -> Any:
        return command(target=Target(name, based_on), **others)

    return run


def tell(changed: Changed) -> None:
    show(change_text(changed))
    notes(changed.notes)

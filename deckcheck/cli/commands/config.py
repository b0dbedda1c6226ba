import click

from deckcheck.app.preferences import Preferences, load_preferences, save_preference
from deckcheck.cli.help import command
from deckcheck.cli.output import say
from deckcheck.core import files
from deckcheck.core.message import Message, tr


@command
@click.argument(
    "key", metavar="[KEY", type=click.Choice(Preferences._fields, case_sensitive=False), required=False
)
@click.argument("value", metavar="[VALUE]]", required=False)
@click.option("--unset", is_flag=True, help="Forget the choice.")
def config(key: str | None, value: str | None, unset: bool) -> None:
    """Show or save your usual language, region and format.

    KEY is lang, region or format. The format is for decks that have none of their own.

    \b
    deckcheck config lang fr
    deckcheck config region europe
    deckcheck config format --unset
    """
    if unset and (key is None or value is not None):
        raise click.UsageError(tr("--unset takes a KEY alone."))
    if key and value is None and not unset:
        say(load_preferences(files.home())._asdict()[key] or "")
        return
    chosen = save_preference(files.home(), key, value) if key else load_preferences(files.home())
    for name, choice in chosen._asdict().items():
        if key in (None, name):
            say(Message("{key} = {value}", key=name, value=choice or Message("(not set)")))

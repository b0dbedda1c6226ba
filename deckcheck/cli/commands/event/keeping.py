"""An event as a whole: starting it, its rules and its deadline, moving it, and deleting it."""

from dataclasses import replace
from pathlib import Path

import click

from deckcheck.app.desk import events
from deckcheck.app.sources import File
from deckcheck.app.workspace import Workspace
from deckcheck.captions.check import rules_caption
from deckcheck.captions.desk.standing import lock_caption
from deckcheck.cli.commands.event.arguments import banlist_option, name_argument, points_option, with_home
from deckcheck.cli.help import Translated, command
from deckcheck.cli.options import force_option, json_option, with_workspace
from deckcheck.cli.output import is_interactive, note, notes, say, show, show_json
from deckcheck.core.files import write_file
from deckcheck.core.message import Message, tr
from deckcheck.core.phrases import located
from deckcheck.core.text import printable
from deckcheck.library.events.records import Settings


@command
@name_argument
@with_workspace
@banlist_option
@points_option
def new(workspace: Workspace, name: str, banlist: str | None, points: int | None) -> None:
    """Start an event. It keeps its format and its day.

    \b
    deckcheck event new Regional -f tcg --date 2026-10-24
    """
    _tell_rules(workspace, events.new_event(replace(workspace, banlist=banlist, points=points), name))


@click.command("set", cls=Translated)
@name_argument
@click.option("--name", "new_name", metavar="NAME", help="The event's new name.")
@with_workspace
@banlist_option
@points_option
def set_(
    workspace: Workspace, name: str, new_name: str | None, banlist: str | None, points: int | None
) -> None:
    """Change an event's name, format or day. Its lists are judged again."""
    region = click.get_current_context().params["region"]
    asked = replace(workspace, banlist=banlist, points=points, region=region)
    _tell_rules(workspace, events.change_event(asked, name, new_name))


@click.command("list", cls=Translated)
@with_home
@json_option
def list_(workspace: Workspace, as_json: bool) -> None:
    """List the events."""
    from deckcheck.cli.views.desk.standing import events_table
    from deckcheck.documents.desk import events_json

    found = events.list_events(workspace)
    if as_json:
        show_json(events_json(found))
    else:
        show(
            events_table(found)
            if found
            else tr("There is no event yet. `deckcheck event new NAME` starts one.")
        )


@command
@name_argument
@click.option(
    "--at",
    "deadline",
    default="",
    metavar="TIME",
    help="The deadline, such as 2026-10-24T09:30.  [default: now]",
)
@with_home
def lock(workspace: Workspace, name: str, deadline: str) -> None:
    """Take no more lists, from now or from a deadline."""
    say(lock_caption(events.lock(workspace, name, deadline)))


@command
@name_argument
@with_home
def unlock(workspace: Workspace, name: str) -> None:
    """Take lists again, with no deadline."""
    events.unlock(workspace, name)
    say(Message("The lists are open."))


@command
@name_argument
@click.argument("out", metavar="FILE", type=click.Path(dir_okay=False, readable=False, path_type=Path))
@with_home
@force_option
def export(workspace: Workspace, name: str, out: Path, force: bool) -> None:
    """Write a whole event to one file, for another laptop.

    \b
    deckcheck event export Regional regional.json
    """
    from deckcheck.app.desk.transfer import export_event

    events.refuse_own_file(workspace, name, out)
    data, said = export_event(workspace, name)
    write_file(out, data, force=force)
    note(Message("Wrote {path}.", path=out))
    notes(said)


@click.command("import", cls=Translated)
@click.argument("path", metavar="FILE", type=click.Path(readable=False))
@click.option("--name", default="", metavar="NAME", help="The event's new name.")
@with_home
def import_(workspace: Workspace, path: str, name: str) -> None:
    """Read an event that another laptop exported."""
    from deckcheck.app.desk.transfer import import_event

    say(Message("Imported the event {name}.", name=import_event(workspace, File(path), name).name))


@command
@name_argument
@click.option("--yes", is_flag=True, help="Do not ask first.")
@with_home
def delete(workspace: Workspace, name: str, yes: bool) -> None:
    """Delete an event for good, with every name and list in it."""
    name = events.settings_of(workspace, name).name
    question = Message("Delete {name} for good, with every name and list in it?", name=name)
    if yes or not is_interactive() or click.confirm(printable(question)):
        say(Message("Deleted {name} for good.", name=events.delete_event(workspace, name).name))


def _tell_rules(workspace: Workspace, settings: Settings) -> None:
    say(located(settings.name, rules_caption(events.under(settings, workspace).regulation())))


COMMANDS = (new, set_, list_, lock, unlock, export, import_, delete)

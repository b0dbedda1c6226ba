import os
import webbrowser

import click

from deckcheck.cli.help import command
from deckcheck.cli.language import asked_language
from deckcheck.cli.output import note, say
from deckcheck.core.message import Message


@command
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The port to listen on; 0 takes a free one.  [default: 8642, or the next that is free]",
)
@click.option("--lan", is_flag=True, help="Let phones on the same network in, with a key.")
@click.option("--host", metavar="ADDRESS", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
def serve(port: int | None, lan: bool, host: str | None, no_browser: bool) -> None:
    """Use deckcheck in your browser, or on your phone.

    \b
    deckcheck serve
    deckcheck serve --lan
    """
    from deckcheck.web.server import Server

    server = Server(host, port, lan=lan, language=asked_language(), mirror=os.environ.get("DECKCHECK_MIRROR"))
    for link in server.links:
        say(link)
    if server.is_shared:
        click.echo(server.terminal_code(), err=True)
        note(Message("Anyone with this address can change your decks."))
        note(Message("It is plain HTTP, which others on the same Wi-Fi can read."))
    note(Message("Leave this window open. Press Ctrl-C to stop."))
    if not no_browser:
        webbrowser.open(server.links[0])
    server.run()
    raise KeyboardInterrupt  # Nothing else ends it, and waitress swallows that.

"""What the commands of an event share."""

import click

from deckcheck.cli.options import workspace_from

name_argument = click.argument("name")
player_argument = click.argument("player")
list_argument = click.argument("number", metavar="LIST", type=click.IntRange(1, 10**9))
with_home = workspace_from()
"""An event has its own format and day."""
banlist_option = click.option(
    "--banlist", metavar="FILE", help="Use this list, in JSON or an EDOPro .lflist.conf."
)
points_option = click.option(
    "--points", type=click.IntRange(min=0), metavar="N", help="The event's cap on Genesys points."
)
id_option = click.option("--id", "player_id", metavar="ID", help="The player's id.")
address_option = click.option("--address", metavar="E-MAIL", help="The player's e-mail address.")
archetype_option = click.option(
    "--archetype", metavar="NAME", help="The deck's archetype, in place of its cards'."
)

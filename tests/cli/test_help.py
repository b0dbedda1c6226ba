import click

from deckcheck.cli.main import deckcheck


def commands_of(group):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield command
        if isinstance(command, click.Group):
            yield from commands_of(command)


def test_each_command_has_a_help_of_its_own():
    helps = [command.help for command in commands_of(deckcheck)]
    assert all(helps)
    assert len(set(helps)) == len(helps)

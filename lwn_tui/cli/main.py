"""The `lwn` command."""

import click

from lwn_tui import __version__
from lwn_tui.cli import files, playing, rulesets, tables
from lwn_tui.cli.shell import Shell, table_name, table_option


@click.group(cls=Shell, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="lwn", message="%(prog)s %(version)s")
@table_option
@click.pass_context
def lwn(ctx: click.Context) -> None:
    """A combat tracker for tabletop games. With no command, it opens the table where it was left."""
    if ctx.invoked_subcommand is None:
        from lwn_tui.cli import session

        raise SystemExit(session.open_and_play(table_name()))


for command in (*playing.COMMANDS, *tables.COMMANDS, *files.COMMANDS, *rulesets.COMMANDS):
    lwn.add_command(command)

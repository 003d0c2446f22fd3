"""Shell commands that work on a table with no screen."""

import json
import sys
from contextlib import closing

import click

from lwn_tui.cli.shell import opened, table_name, table_option
from lwn_tui.client import report
from lwn_tui.client.client import Client
from lwn_tui.client.words import LONGEST_LINE
from lwn_tui.errors import UserError
from lwn_tui.store import backups, table_file
from lwn_tui.store.home import Home
from lwn_tui.store.records import LOCAL
from lwn_tui.table import updates
from lwn_tui.table.seating import seat_named
from lwn_tui.table.table import Table
from lwn_tui.views.models import Refusal

as_option = click.option("--as", "seat", metavar="SEAT", help="As this seat sees it.")


def client_at(table: Table, name: str | None) -> Client:
    return Client(table, seat_named(table, name).name if name else LOCAL, interactive=False)


@click.command()
@table_option
@click.option("--as", "seat_name", metavar="SEAT", help="With this seat's rights.")
@click.argument("commands", nargs=-1, metavar="[COMMAND]...")
def do(commands: tuple[str, ...], seat_name: str | None) -> None:
    """Run table commands: one an argument, or one a line of standard input."""
    with opened() as table:
        client = client_at(table, seat_name)
        for line in commands or iter(lambda: sys.stdin.readline(LONGEST_LINE + 2), ""):
            if line.lstrip().startswith("#"):
                continue
            reply = client.submit(line)
            if reply.refused:
                way_out = " To do it anyway, add force=true." if reply.refusal is Refusal.WAIVABLE else ""
                raise UserError(reply.lines[0] + way_out)
            if lines := [*reply.lines, *(f"! {offer.text} (take {offer.name})" for offer in reply.offers)]:
                click.echo("\n".join(lines))
        if not table.fresh and client.seat.sight.gm:
            updates.look_at_files(table)
            if notice := updates.notice(table):
                click.echo(notice, err=True)


@click.command()
@table_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@as_option
def show(as_json: bool, seat: str | None) -> None:
    """Print the table as the GM, or a seat, sees it."""
    with opened(writer=False) as table:
        viewer = client_at(table, seat)
        click.echo(json.dumps(report.data(viewer), indent=1, ensure_ascii=False) if as_json else report.text(viewer))


@click.command()
def tables() -> None:
    """List your tables."""
    for name in Home.usual().table_names():
        click.echo(name)


@click.command()
@table_option
def restore() -> None:
    """Go back to a table's newest sound backup. The file that it replaces is kept."""
    path = Home.usual().table(table_name())
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(table_file.lock(path)):
        backup, aside = backups.restore(path)
    click.echo(f"Restored {backup}. The file that it replaces is now {aside}.")


COMMANDS = [do, show, tables, restore]

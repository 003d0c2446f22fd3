"""Shell commands that work on a table with no screen."""

import json
import sys
from contextlib import closing

import click

from lwn_tui.cli.shell import opened, table_name, table_option
from lwn_tui.errors import Refused
from lwn_tui.store import backups, table_file
from lwn_tui.store.home import Home
from lwn_tui.store.records import LOCAL
from lwn_tui.table import report
from lwn_tui.table.commands.seats import seat_named
from lwn_tui.table.grammar import LONGEST_LINE
from lwn_tui.table.seat import Seat
from lwn_tui.table.table import Table

as_option = click.option("--as", "seat", metavar="SEAT", help="As this seat sees it.")


def seat_at(table: Table, name: str | None) -> Seat:
    return Seat(table, seat_named(table, name).name if name else LOCAL, patient=False)


@click.command()
@table_option
@click.option("--as", "seat_name", metavar="SEAT", help="With this seat's rights.")
@click.argument("commands", nargs=-1, metavar="[COMMAND]...")
def do(commands: tuple[str, ...], seat_name: str | None) -> None:
    """Run table commands: one an argument, or one a line of standard input."""
    with opened() as table:
        seat = seat_at(table, seat_name)
        if not table.fresh and seat.sight.gm and "reload" not in commands:
            table.notice_rules()
        if table.notice:
            click.echo(table.notice, err=True)
        for line in commands or iter(lambda: sys.stdin.readline(LONGEST_LINE + 2), ""):
            if line.lstrip().startswith("#"):
                continue
            reply = seat.submit(line)
            if reply.refused:
                raise Refused(reply.lines[0] + " To do it anyway, add force=true." * reply.forcible)
            offers = seat.offers() if reply.logged else []
            prompts = [f"! {''.join(seat.read([offer.line]))} (take {offer.name})" for offer in offers]
            if lines := [*reply.lines, *prompts]:
                click.echo("\n".join(lines))


@click.command()
@table_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@as_option
def show(as_json: bool, seat: str | None) -> None:
    """Print the table as the GM, or a seat, sees it."""
    with opened(writer=False) as table:
        viewer = seat_at(table, seat)
        click.echo(json.dumps(report.data(viewer), indent=1, ensure_ascii=False) if as_json else report.text(viewer))


@click.command()
def tables() -> None:
    """List your tables."""
    for name in Home.usual().table_names():
        click.echo(name)


@click.command()
@table_option
def restore() -> None:
    """Go back to a table's newest automatic backup. The file that it replaces is kept."""
    path = Home.usual().table(table_name())
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(table_file.lock(path)):
        backup, aside = backups.restore(path)
    click.echo(f"Restored {backup}. The file that it replaces is now {aside}.")


COMMANDS = [do, show, tables, restore]

"""Shell commands that open the app, or serve it."""

import asyncio
import signal
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lwn_tui.cli import session
from lwn_tui.cli.rulesets import ruleset_names
from lwn_tui.cli.shell import opened, table_name, table_option
from lwn_tui.errors import Refused
from lwn_tui.store.home import Home, write_text
from lwn_tui.table.commands.seats import ROLES, make_seat
from lwn_tui.table.table import Table

if TYPE_CHECKING:
    from lwn_tui.ssh.host import Host


def open_table() -> None:
    session.require_terminal()
    raise SystemExit(session.play(Table.open(Home.usual(), table_name())))


@click.command()
@table_option
@click.argument("ruleset", required=False, shell_complete=ruleset_names)
def demo(ruleset: str | None) -> None:
    """Open a ready fight, on a table of its own."""
    table = session.open_demo(Home.usual(), ruleset, table_name("") or None)
    session.require_terminal()
    raise SystemExit(session.play(table))


@click.command()
@table_option
@click.option("--listen", metavar="ADDRESS", default="127.0.0.1", show_default=True, help="0.0.0.0 is every network.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="By default the last one used, or 2222.")
@click.option("--headless", is_flag=True, help="Serve with no screen; the GM joins over SSH too.")
def host(listen: str, port: int | None, headless: bool) -> None:
    """Open the table and serve it over SSH."""
    if not headless:
        session.require_terminal()
    session.prepare_textual()
    from lwn_tui.ssh.address import Address, remembered
    from lwn_tui.ssh.host import Host

    table = Table.open(Home.usual(), table_name())
    server = Host(table, Address(listen, remembered(table).port if port is None else port))
    if not headless:
        raise SystemExit(session.play(table, server))

    try:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_serve(server))
    finally:
        table.close(thorough=True)


async def _serve(server: "Host") -> None:
    await server.listen()
    session.settle_memory()
    looking = asyncio.create_task(session.look_around(server.table))
    signal.signal(signal.SIGTERM, lambda *_: looking.get_loop().call_soon_threadsafe(looking.cancel))
    click.echo(f"Serving the table {server.table.name}. Join with: {server.address.join_line('SEAT')}")
    click.echo(f"Host key {server.fingerprint}\nMake seats with lwn invite. Ctrl+C stops.")
    try:
        await looking
    finally:
        await server.stop()


@click.command()
@table_option
@click.argument("seat")
@click.option("--plays", metavar="WHO", help="The creatures that this seat acts with.")
@click.option("--role", type=click.Choice(ROLES, case_sensitive=False), help="By default, player.")
@click.option("--key", type=click.Path(path_type=Path), metavar="FILE", help="A public key, in place of a code.")
def invite(seat: str, plays: str | None, role: str | None, key: Path | None) -> None:
    """Make a seat, and print the line to join with. SEAT is the SSH user name."""
    from lwn_tui.ssh.address import remembered

    keys: tuple[str, ...] = ()
    if key:
        from lwn_tui.ssh.credentials import public_keys

        keys = public_keys(key)
    with opened(writer=not Home.usual().table(table_name()).exists()) as table:
        record = make_seat(table, seat, role, plays, keys)
        click.echo(remembered(table).join_line(record.name))
    if record.code:
        click.echo(f"Code: {record.code}")


@click.command()
def settings() -> None:
    """Print where the settings file is, after writing a commented one if there is none."""
    from lwn_tui.cli import settings

    home = Home.usual()
    if not home.settings.exists():
        write_text(home.settings, settings.starter())
    if problem := settings.read(home).problem:
        raise Refused(problem)
    click.echo(home.settings)


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that gives your shell completion for lwn."""
    from click.shell_completion import get_completion_class

    kind = get_completion_class(shell)
    assert kind
    click.echo(kind(ctx.find_root().command, {}, "lwn", "_LWN_COMPLETE").source())


COMMANDS = [demo, host, invite, settings, completion]

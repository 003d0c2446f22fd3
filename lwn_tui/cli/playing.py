"""Shell commands that open the app, or serve it. Each imports `session` itself, since asyncio is slow to import."""

from pathlib import Path

import click

from lwn_tui.cli.rulesets import ruleset_names
from lwn_tui.cli.shell import opened, table_name, table_option
from lwn_tui.errors import UserError
from lwn_tui.state.story import Role
from lwn_tui.store.home import Home, write_text
from lwn_tui.table import seating
from lwn_tui.table.table import Table


@click.command()
@table_option
@click.argument("ruleset", required=False, shell_complete=ruleset_names)
def demo(ruleset: str | None) -> None:
    """Open a ready fight, on a table of its own."""
    from lwn_tui.cli import session

    table = session.open_demo(Home.usual(), ruleset, table_name("") or None)
    session.require_terminal()
    raise SystemExit(session.play(table))


@click.command()
@table_option
@click.option("--listen", metavar="ADDRESS", default="127.0.0.1", show_default=True, help="0.0.0.0 is every network.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="By default the last one used, or 2222.")
@click.option("--headless", is_flag=True, help="Serve with no screen; the GM joins over SSH too.")
@click.option("--web-port", type=click.IntRange(0, 65535), metavar="N", help="Also serve players' browsers.")
@click.option("--link", metavar="URL", help="How links begin, behind a proxy. It is remembered; none forgets it.")
def host(listen: str, port: int | None, headless: bool, web_port: int | None, link: str | None) -> None:
    """Open the table and serve it over SSH, and if asked to browsers."""
    from lwn_tui.cli import session

    if not headless:
        session.require_terminal()
    session.prepare_textual()
    from lwn_tui.cli.hosting import Servers
    from lwn_tui.hosting.address import Address, WebAddress, public_address, remembered, remembered_web

    if link is not None and web_port is None:
        raise click.UsageError("--link goes with --web-port.")
    public = None if link is None else public_address(link)
    table = Table.open(Home.usual(), table_name())
    ssh = Address(listen, remembered(table).port if port is None else port)
    web = WebAddress(listen, web_port or 0, remembered_web(table).public if public is None else public)
    server = Servers(table, ssh, None if web_port is None else web)
    if not table.seats and not table.fresh:
        seating.seat_the_party(table)
    if headless:
        session.serve_headless(server)
    else:
        raise SystemExit(session.play(table, server))


@click.command()
@table_option
@click.argument("seat")
@click.option("--plays", metavar="WHO", help="The creatures that this seat acts with.")
@click.option(
    "--role", type=click.Choice([role.value for role in Role], case_sensitive=False), help="By default, player."
)
@click.option("--key", type=click.Path(path_type=Path), metavar="FILE", help="A public key, in place of a code.")
def invite(seat: str, plays: str | None, role: str | None, key: Path | None) -> None:
    """Make a seat, and print the line and the link to join with. SEAT is the SSH user name."""
    from lwn_tui.hosting.address import remembered, remembered_web

    keys: tuple[str, ...] = ()
    if key:
        from lwn_tui.ssh.keys import public_keys

        keys = public_keys(key)
    with opened(writer=not Home.usual().table(table_name()).exists()) as table:
        record = seating.make_seat(table, seat, role, plays, keys)
        click.echo(remembered(table).join_line(record.name))
        if token := seating.link_token(record):
            click.echo(f"Link: {remembered_web(table).link(token)}")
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
        raise UserError(problem)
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

"""Shell commands that read a table while it may be open elsewhere: import, export, recap and odds."""

import json
import secrets
import sys
from contextlib import closing
from pathlib import Path

import click

from lwn_tui.cli.shell import opened, table_option
from lwn_tui.cli.tables import as_option, client_at
from lwn_tui.client.client import Client
from lwn_tui.text import clean

MOST_FIGHTS = 100_000


@click.command("import")
@table_option
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, allow_dash=True), metavar="FILE...")
@click.option("--preview", is_flag=True, help="Say what would be taken, and write nothing.")
@click.option("--replace", is_flag=True, help="Overwrite namesakes in your library and saves.")
@click.option("--full", is_flag=True, help="Cut nothing from the report.")
@click.option("--encoding", default="", metavar="NAME", help="For text in an unusual encoding, such as cp1251.")
def import_files(files: tuple[Path, ...], preview: bool, replace: bool, full: bool, encoding: str) -> None:
    """Add creatures to the current game's library, from files or folders. A dash reads standard input."""
    from lwn_tui.client.importing import Import
    from lwn_tui.importers.reading import LARGEST

    with opened(writer=False) as table:
        sources = [sys.stdin.buffer.read(LARGEST + 1) if str(one) == "-" else one for one in files]
        job = Import(Client(table), sources, encoding)
        list(job.read())
        quiet = job.total < 200 or not sys.stderr.isatty()
        with click.progressbar(job.check(), job.total, file=sys.stderr, hidden=quiet) as checking:
            list(checking)
        report = job.report(preview, replace, full)
        if not preview:
            job.save(replace)
    nothing = not preview and not job.saved
    click.echo("\n".join(line.text for line in report), err=nothing)
    for failure in job.failures:
        click.echo(clean(failure), err=True)
    raise click.exceptions.Exit(int(nothing or bool(job.failures)))


@click.command()
@table_option
@click.option("--all", "everything", is_flag=True, help="Include the game's own creatures.")
def export(everything: bool) -> None:
    """Write your library for the current game as CSV, which imports again."""
    from lwn_tui.client.importing import exported

    with opened(writer=False) as table:
        click.echo(exported(Client(table), everything).encode("utf-8-sig"), nl=False)  # Excel needs the mark


@click.command()
@table_option
@as_option
@click.option("--players", is_flag=True, help="Only what every player saw.")
def recap(seat: str | None, players: bool) -> None:
    """Write the story as Markdown, with who dealt and took what."""
    from lwn_tui.client.recap import markdown

    with opened(writer=False) as table:
        click.echo("\n".join(markdown(Client(table, "") if players else client_at(table, seat))))


@click.command()
@table_option
@click.option(
    "--fights", type=click.IntRange(1, MOST_FIGHTS), metavar="N", help="By default, enough for a close answer."
)
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same result.")
@click.option("--encounter", metavar="NAME", help="A prepared encounter against the party, in place of this fight.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def odds(fights: int | None, seed: int | None, encounter: str | None, as_json: bool) -> None:
    """Play the current fight many times. The table is not touched."""
    from lwn_tui.client.simulating import Forecast

    seed = secrets.randbelow(1_000_000) if seed is None else seed
    with opened(writer=False) as table:
        simulation = Forecast(Client(table, interactive=False), fights, seed, encounter)
    most = simulation.fights
    with closing(simulation), click.progressbar(length=most, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        while not simulation.collect(wait=0.2):
            bar.update(simulation.done - bar.pos)
        bar.update(most - bar.pos)
    summary = simulation.summary()
    assert summary
    if as_json:
        click.echo(json.dumps({**summary.data(), "seed": seed}, ensure_ascii=False))
    else:
        click.echo("\n".join([*(line.text for line in summary.lines()), f"Seed {seed}."]))


COMMANDS = [import_files, export, recap, odds]

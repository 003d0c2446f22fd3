"""Shell commands that list, start, show, install and check rulesets."""

import json
import re
from pathlib import Path

import click

from lwn_tui.cli.shell import beginning, table_option
from lwn_tui.commands.grammar import word
from lwn_tui.errors import UserError
from lwn_tui.rules.loading import misnamed_in
from lwn_tui.rules.problems import Broken, Problem
from lwn_tui.store.home import SHIPPED, Home, file_name, write_text
from lwn_tui.text import counted, padded, quoted, titled

ruleset_names = beginning(lambda home: home.shelf.paths())


@click.group(invoke_without_command=True)
@table_option
@click.pass_context
def rulesets(ctx: click.Context) -> None:
    """List the games; `rulesets new` starts one of your own."""
    if ctx.invoked_subcommand:
        return
    from lwn_tui.client.games import games

    found = games(Home.usual())
    width = max(len(game.id) for game in found)
    for game in found:
        name = f"{game.name} (yours)" if game.yours else game.name
        click.echo(f"{padded(game.id, width)}  {name}: {game.about}")
    for problem in Home.usual().shelf.misnamed():
        click.echo(str(problem))


@rulesets.command()
@click.argument("name")
@click.option("--extends", metavar="ID", shell_complete=ruleset_names, help="Write house rules for this game.")
def new(name: str, extends: str | None) -> None:
    """Write a commented starter in your rulesets folder."""
    home = Home.usual()
    id = file_name(name, "ruleset").lower().replace(" ", "-")
    if not re.fullmatch(r"\w[\w-]*", id):
        raise UserError(f"{quoted(name)} cannot name a ruleset. Use letters, digits and dashes.")
    if existing := home.shelf.paths().get(id):
        raise UserError(f"There is already a ruleset {id}, at {existing}. Choose another name.")
    starter = (SHIPPED / "rulesets" / ".starters" / ("house.toml" if extends else "game.toml")).read_text("utf-8")
    text = starter.replace("GAME_NAME", titled(id.replace("-", "_"))).replace("GAME_ID", id)
    path = home.rulesets / f"{id}.toml"
    write_text(path, text.replace("BASE_ID", home.shelf.id(extends)) if extends else text)
    click.echo(f'Wrote {path}. Edit it, run lwn check {id}, and play it with the command "rules {id}".')


@rulesets.command()
@click.argument("ruleset", metavar="RULESET|PATH", shell_complete=ruleset_names)
@click.argument("name", required=False)
def show(ruleset: str, name: str | None) -> None:
    """List a game's events, fields, stats, effects and procedures; or one kind, or one of them in full."""
    from lwn_tui.cli.authoring import shown
    from lwn_tui.table.shelf import read_files

    home = Home.usual()
    loaded = read_files(home, home.shelf.paths().get(ruleset) or _path(home, ruleset))
    click.echo("\n".join(shown(loaded, name)).rstrip())


@rulesets.command()
@click.argument("source", metavar="FILE|FOLDER", type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.option("--replace", is_flag=True, help="Take the place of a ruleset of the same name.")
def add(source: Path, replace: bool) -> None:
    """Check someone else's ruleset, and copy it to your rulesets folder."""
    from lwn_tui.cli import authoring

    home = Home.usual()
    target = authoring.destination(home, source, replace)
    if not _report(home, source):
        raise UserError("It was not installed.")
    loaded = home.shelf.load(source)
    if old := authoring.install(home, loaded, source, target):
        click.echo(f"The old one is now at {old}.")
    click.echo(f'Installed {target}. Play it with the command "rules {word(loaded.id)}".')


@rulesets.command()
def schema() -> None:
    """Print the JSON Schema of a ruleset's file, for an editor to complete and check it by."""
    from lwn_tui.rules.json_schema import json_schema

    click.echo(json.dumps(json_schema(), indent=2))


@click.command()
@table_option
@click.argument("names", nargs=-1, metavar="[RULESET|PATH]...", shell_complete=ruleset_names)
@click.pass_context
def check(ctx: click.Context, names: tuple[str, ...]) -> None:
    """Validate rulesets and run their examples. With no name, all of them."""
    home = Home.usual()
    known = home.shelf.paths()
    paths = [known.get(name) or _path(home, name) for name in names] or list(known.values())
    results = [_report(home, path) for path in paths]
    strays = [] if names else [one for one in home.shelf.misnamed() if Path(one.file).parent == home.rulesets]
    for problem in strays:
        click.echo(str(problem), err=True)
    ctx.exit(0 if all(results) and not strays else 1)


def _path(home: Home, name: str) -> Path:
    if Path(name).exists() or name.endswith(".toml") or Path(name).name != name:
        return Path(name).resolve()
    return home.shelf.paths()[home.shelf.id(name)]


def _report(home: Home, path: Path) -> bool:
    from lwn_tui.client import examples
    from lwn_tui.rules.check import checked

    problems: list[Problem] = []
    try:
        loaded = checked(home.shelf, path)
    except Broken as error:
        problems += error.problems
    else:
        problems += misnamed_in(path)
        for name in loaded.rules.examples:
            if failed := examples.failure(home, loaded.rules, name):
                problems.append(loaded.problem(("examples", name, "steps", failed[0]), failed[1]))
        if not problems:
            click.echo(f"{loaded.id}: ok, {counted(len(loaded.rules.examples), 'example')} passed")
    for problem in problems:
        click.echo(problem.in_full(), err=True)
    return not problems


COMMANDS = [rulesets, check]

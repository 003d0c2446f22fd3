"""What the shell commands share: the --table option, and turning refusals into exit statuses."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import click

from lwn_tui.cli.failures import message_for
from lwn_tui.store.home import DEFAULT_TABLE, Home
from lwn_tui.table.table import Table

F = TypeVar("F", bound=Callable[..., object])


class Shell(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            click.echo(message_for(error), err=True)
        raise click.exceptions.Exit(1)


def _remember(ctx: click.Context, _: click.Parameter, name: str | None) -> None:
    if name is not None:
        ctx.meta["table"] = name


def beginning(names: Callable[[Home], Iterable[str]]) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """Shell completion from a list of names."""
    return lambda _, __, typed: [name for name in names(Home.usual()) if name.startswith(typed)]


def table_option(command: F) -> F:
    return click.option(
        "--table",
        metavar="NAME",
        expose_value=False,
        callback=_remember,
        shell_complete=beginning(Home.table_names),
        help="The table to use.",
    )(command)


def table_name(default: str = DEFAULT_TABLE) -> str:
    return str(click.get_current_context().meta.get("table", default))


@contextmanager
def opened(writer: bool = True) -> Iterator[Table]:
    table = Table.open(Home.usual(), table_name(), writer)
    try:
        yield table
    finally:
        table.close()

"""What the shell commands share: the --table option, and turning refusals into exit statuses."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import click

from lwn_tui.errors import UserError
from lwn_tui.store.home import Home
from lwn_tui.table.table import Table
from lwn_tui.text import clean

DEFAULT_TABLE = "default"
F = TypeVar("F", bound=Callable[..., object])


class Shell(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except UserError as error:
            click.echo(clean(str(error)), err=True)
        except OSError as error:
            click.echo(clean(f"Cannot use {error.filename or 'a file'}: {error.strerror}."), err=True)
        except Exception as error:
            click.echo(Home.usual().log_error(error), err=True)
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

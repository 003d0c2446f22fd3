"""A command that works on the table itself while it runs, and the register of those commands."""

from collections.abc import Callable
from typing import NamedTuple

from lwn_tui.commands.context import Arguments
from lwn_tui.commands.spec import CommandSpec
from lwn_tui.state.story import Passage
from lwn_tui.store.records import Command, Suggestion
from lwn_tui.table.seat import Seat, Seen


class Told(NamedTuple):
    """What a command has for its seat: the story of any steps that it made, and words of its own."""

    story: tuple[Passage, ...] = ()
    notes: tuple[str, ...] = ()
    stepped: bool = False  # it has added a step to the journal
    command: Command | None = None  # the one that it ran or set waiting, if it was one that makes a step


def noted(*notes: str) -> Told:
    return Told(notes=notes)


class TableContext(Arguments):
    def __init__(
        self, seat: Seat, line: str, command: Command, seen: Seen, accept: Callable[[Seat, Suggestion], Told]
    ) -> None:
        """`accept` runs a suggestion as that seat's, with the GM's leave."""
        super().__init__(command, seat.known_state(), seat.sight)
        self.seat = seat
        self.table = seat.table
        self.game = seat.table.game
        self.line = line
        self.seen = seen
        self.accept = accept


Handler = Callable[[TableContext], Told]


class TableCommand(NamedTuple):
    spec: CommandSpec
    handler: Handler
    makes_a_step: bool = False
    reads_rules: bool = False  # it should not answer by rules that an upgrade has mended


TABLE_COMMANDS: dict[str, TableCommand] = {}


def table_command(
    spec: CommandSpec, makes_a_step: bool = False, reads_rules: bool = False
) -> Callable[[Handler], Handler]:
    """Registers a command for the history, the seats or the files, as opposed to the game."""

    def register(handler: Handler) -> Handler:
        TABLE_COMMANDS[spec.name] = TableCommand(spec, handler, makes_a_step, reads_rules)
        return handler

    return register

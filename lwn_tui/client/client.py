"""A seat at a table, as a front end has it."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from lwn_tui.client.details import Details
from lwn_tui.client.log import Log
from lwn_tui.client.viewer import Viewer
from lwn_tui.errors import NotAllowed, UserError
from lwn_tui.store.records import LOCAL
from lwn_tui.table.seat import Seat
from lwn_tui.table.table import Table
from lwn_tui.views.models import Refusal, Reply, View

if TYPE_CHECKING:
    from lwn_tui.client.ahead import Ahead
    from lwn_tui.client.assist import Assist
    from lwn_tui.client.characters import Characters
    from lwn_tui.client.forms import Forms
    from lwn_tui.client.maps import Maps
    from lwn_tui.client.menus import Menus


class Client:
    """What a first view does not need, such as every command, is imported when it is first used."""

    def __init__(self, table: Table, name: str = LOCAL, interactive: bool = True) -> None:
        """One that is not `interactive` cannot be asked anything: its questions take their defaults."""
        self.seat = seat = Seat(table, name, interactive)  # for this package and those that wire it up, not for screens
        self.log = Log(seat)
        self.details = Details(seat)
        self._viewer = Viewer(seat, self.log)
        self._viewed = -1

    @cached_property
    def ahead(self) -> "Ahead":
        from lwn_tui.client.ahead import Ahead

        return Ahead(self.seat)

    @cached_property
    def assist(self) -> "Assist":
        from lwn_tui.client.assist import Assist

        return Assist(self.seat)

    @cached_property
    def characters(self) -> "Characters":
        from lwn_tui.client.characters import Characters

        return Characters(self.seat)

    @cached_property
    def forms(self) -> "Forms":
        from lwn_tui.client.forms import Forms

        return Forms(self.seat)

    @cached_property
    def maps(self) -> "Maps":
        from lwn_tui.client.maps import Maps

        return Maps(self.seat)

    @cached_property
    def menus(self) -> "Menus":
        from lwn_tui.client.menus import Menus

        return Menus(self.seat)

    def view(self) -> View:
        self._viewed = self.seat.table.version
        return self._viewer.view()

    @property
    def behind(self) -> bool:
        """Whether the table has changed since the last view."""
        return self._viewed != self.seat.table.version

    @property
    def at_a_new_table(self) -> bool:
        return self.seat.table.fresh

    @property
    def has_seats(self) -> bool:
        return bool(self.seat.table.seats)

    def subscribe(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Returns what ends the subscription."""
        watchers = self.seat.table.watchers
        watchers.append(changed)
        return lambda: watchers.remove(changed)

    def submit(self, line: str, version: int | None = None) -> Reply:
        """`version` is that of the view that the sender saw.

        It never raises: a refusal, or a fault of the program's own, is a reply that changed nothing.
        """
        from lwn_tui.client import replies
        from lwn_tui.table import submit

        seat, table = self.seat, self.seat.table
        before, game = table.version, None if table.fresh else table.game
        state = game.state if game else None
        try:
            told = submit.submit(seat, line, None if version is None else self._viewer.seen_in(version))
            reply = replies.reply_to(seat, self.log, told, state if game is table.game else None)
        except UserError as error:
            reply = replies.refusal(seat, error)
        except Exception as error:
            message = self.report_fault(error)
            reply = Reply((message,), (message,), Refusal.MISTAKE)
        if not reply.refused or table.version != before:
            table.announce()
        return reply

    def report_fault(self, error: BaseException) -> str:
        """Logs a fault of the program's own, and returns what this seat may read of it."""
        message = self.seat.table.home.log_error(error)
        return message if self.seat.sight.gm else "That failed, and changed nothing."

    def looking_as(self, name: str) -> "Client":
        self._require_gm()
        return Client(self.seat.table, name)

    def seat_the_party(self) -> None:
        from lwn_tui.table import seating

        self._require_gm()
        seating.seat_the_party(self.seat.table)

    def _require_gm(self) -> None:
        if not self.seat.sight.gm:
            raise NotAllowed("Only the GM can do that.")

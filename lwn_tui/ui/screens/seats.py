"""Hosting: the line that players join with, their seats, and who is on."""

from lwn_tui.errors import UserError
from lwn_tui.ui.desk import Hint, Screen
from lwn_tui.ui.intents import Give, Point
from lwn_tui.ui.overlays.command_bar import CommandBar, give
from lwn_tui.ui.paint import Line, Span, cut, fit, paragraph, window
from lwn_tui.views.models import SeatView


class Seats(Screen):
    title = "Seats"
    gm = True
    log_lines = 0
    _cursor = _top = 0

    def serve(self, network: bool | None) -> None:
        """On this computer only, on the local network, or with None not at all."""
        self.desk.window.background("hosting", self._serve(network))

    async def _serve(self, network: bool | None) -> None:
        hosting = self.desk.setup.hosting
        try:
            if hosting:
                await (hosting.stop() if network is None else hosting.start(network))
        except UserError as error:
            self.desk.complain(str(error))
        self.desk.window.repaint()

    def _chosen(self) -> SeatView | None:
        seats = self.desk.client.details.seats()
        self._cursor = max(0, min(self._cursor, len(seats) - 1))
        return seats[self._cursor] if seats else None

    def draw(self, width: int, height: int) -> list[Line]:
        seats, chosen = self.desk.client.details.seats(), self._chosen()
        lines = [
            *self._joining(chosen, width),
            (),
            (Span(f"  {'Seat':12} {'Role':10} {'Code':20} {'':4}Plays", "dim"),),
        ]
        rows = max(1, height - len(lines))
        self._top = window(len(seats), rows, self._cursor, self._top)
        for at, seat in enumerate(seats[self._top : self._top + rows], self._top):
            line = (
                Span(f"{'›' if seat == chosen else ' '} {cut(seat.name, 12)} ", bold=True),
                Span(f"{seat.role:10} ", "dim"),
                Span(f"{seat.code or 'public key':20} ", "accent"),
                Span("on  " if seat.online else "    ", "good"),
                Span(seat.plays),
            )
            lines.append(fit(line, width, "chosen" if seat == chosen else "base", Point(at)))
        return lines if seats else [*lines, (Span("  There are no seats yet; i invites someone.", "dim"),)]

    def _joining(self, seat: SeatView | None, width: int) -> list[Line]:
        hosting = self.desk.setup.hosting
        if hosting is None or not hosting.serving:
            return paragraph("Not hosting. l starts." if hosting else "This table is hosted elsewhere.", width, "dim")
        code = (Span("   code ", "dim"), Span(seat.code, bold=True)) if seat and seat.code else ()
        reach = (
            "Open to your network." if hosting.network else "Open to this computer only; l opens it to your network."
        )
        return [
            (Span(hosting.join_line(seat.name if seat else "SEAT"), "accent", bold=True), *code),
            *paragraph(reach, width, "good" if hosting.network else "warn"),
            *paragraph(f"Host key {hosting.fingerprint}", width, "dim"),
        ]

    def hints(self) -> list[Hint]:
        local = [("l", "network"), ("z", "stop")] if self.desk.setup.hosting else []
        return [("i", "invite"), ("p", "plays"), ("v", "view as"), ("delete", "remove"), *local, ("escape", "back")]

    def key(self, key: str) -> bool:
        desk, seat, hosting = self.desk, self._chosen(), self.desk.setup.hosting
        if key in ("up", "down"):
            self._cursor += 1 if key == "down" else -1
        elif key == "i":
            give(desk, Give("invite", finished=False))
        elif key in ("l", "z") and hosting:
            self.serve(None if key == "z" else hosting.serving and not hosting.network)
        elif key in ("p", "delete") and seat:
            desk.push(CommandBar(desk, f"seat {seat.name} " if key == "p" else f"unseat {seat.name}"))
        elif key in ("v", "enter") and seat:
            desk.look_as(seat.name)
        else:
            return False
        return True

    def scroll(self, lines: int) -> None:
        self._cursor += lines

    def point(self, at: int, row: int, offset: int) -> None:
        self._cursor = at

    def to_copy(self) -> str:
        seat, hosting = self._chosen(), self.desk.setup.hosting
        if seat is None:
            return ""
        join = hosting.join_line(seat.name) if hosting and hosting.serving else ""
        return "   ".join(filter(None, [join, seat.code and f"code {seat.code}"]))

"""Hosting: each seat's QR code, the line that players join with over SSH, and who is on."""

from collections.abc import Coroutine

from lwn_tui.errors import UserError
from lwn_tui.text import listed
from lwn_tui.ui.copying import Copy
from lwn_tui.ui.desk import Hint, Screen
from lwn_tui.ui.intents import Give, Point
from lwn_tui.ui.overlays.command_bar import CommandBar, give
from lwn_tui.ui.paint import Line, Span, block, cut, fit, paragraph, width_of
from lwn_tui.ui.widgets.qr_code import qr_code
from lwn_tui.ui.widgets.scroll import Chooser
from lwn_tui.views.models import Role, SeatView

NARROWEST_LIST = 30  # beside a QR code


class Seats(Screen):
    log_lines = 0

    def opened(self) -> None:
        self._place = Chooser()
        self._known = {seat.name for seat in self.desk.client.details.seats()}

    def serve(self, network: bool | None) -> None:
        """On this computer only, on the local network, or with None not at all."""
        if hosting := self.desk.setup.hosting:
            self._in_background(hosting.stop() if network is None else hosting.start(network))

    def serve_browsers_too(self) -> None:
        if hosting := self.desk.setup.hosting:
            self._in_background(hosting.start_browsers())

    def _in_background(self, work: Coroutine[object, None, None]) -> None:
        async def carry_out() -> None:
            try:
                await work
            except UserError as error:
                self.desk.complain(str(error))
            self.desk.window.repaint()

        self.desk.window.background("hosting", carry_out())

    def _chosen(self) -> SeatView | None:
        """A seat that has just been made becomes the chosen one, so that the code on show is its own."""
        seats = self.desk.client.details.seats()
        new = (at for at, seat in enumerate(seats) if seat.name not in self._known)
        self._place.go(next(new, self._place.at), len(seats))
        self._known = {seat.name for seat in seats}
        return seats[self._place.at] if seats else None

    def _link(self, seat: SeatView | None) -> str:
        hosting = self.desk.setup.hosting
        return hosting.link(seat.token) if hosting and seat and seat.token else ""

    def draw(self, width: int, height: int) -> list[Line]:
        chosen = self._chosen()
        link = self._link(chosen)
        code = qr_code(link, width - NARROWEST_LIST - 2, height) if link else []
        left = width - width_of(code[0]) - 2 if code else width
        joining = self._joining(chosen, link, bool(code), left)
        below = [*self._unseated(left), (), *joining]
        lines = [*self._list(left, max(1, height - len(below))), *below]
        if not code:
            return lines
        pairs = zip(block(lines, left, height), [*code, *[()] * (height - len(code))], strict=True)
        return [(*line, Span("  "), *part) for line, part in pairs]

    def _list(self, width: int, height: int) -> list[Line]:
        seats = self.desk.client.details.seats()
        if not seats:
            return paragraph("There are no seats yet; i invites someone.", width, "dim")
        extent = self._place.extent(len(seats), height)
        self.note = extent.note
        return [self._seat(seats[at], at, width) for at in extent.in_sight]

    def _unseated(self, width: int) -> list[Line]:
        details = self.desk.client.details
        names = details.unseated() if details.seats() else []
        text = f"No seat for {listed(names, most=3)}: i makes one, and p sets whom this one plays."
        return paragraph(text, width, "warn") if names else []

    def _seat(self, seat: SeatView, at: int, width: int) -> Line:
        chosen = at == self._place.at
        line = (
            Span(f"{'›' if chosen else ' '} {cut(seat.name, 12)} ", bold=True),
            Span("on " if seat.online else "   ", "good"),
            Span((seat.plays or "nobody") if seat.role == Role.PLAYER else seat.role, "text" if seat.plays else "dim"),
        )
        return fit(line, width, "chosen" if chosen else "base", Point(at))

    def _joining(self, seat: SeatView | None, link: str, has_code: bool, width: int) -> list[Line]:
        hosting = self.desk.setup.hosting
        secret = (f"code {seat.code} (the password for ssh)" if seat.code else "with its public key") if seat else ""
        if hosting is None or not hosting.serving:
            state = "Not hosting. l starts, for this computer only." if hosting else "This table is hosted elsewhere."
            return [*paragraph(secret, width), *paragraph(state, width, "dim")]
        reach = "Open to your network." if hosting.network else "Only this computer can join. l lets phones in."
        scanning = "Scan the code, or open:" if has_code else "In a larger window this is a QR code:"
        return [
            *paragraph(reach, width, "good" if hosting.network else "warn"),
            *paragraph(scanning if link else "", width, "dim"),
            *paragraph(link, width, "accent"),
            *paragraph(hosting.join_line(seat.name if seat else "SEAT"), width, "accent"),
            *paragraph(secret, width),
            *paragraph(f"Host key {hosting.fingerprint}", width, "dim"),
            *paragraph("For other ports, start with lwn host.", width, "dim"),
        ]

    def hints(self) -> list[Hint]:
        local: list[Hint] = []
        if hosting := self.desk.setup.hosting:
            local = [("l", "network"), ("z", "stop")] if hosting.serving else [("l", "start")]
        seats = [("i", "invite"), ("p", "plays"), ("v", "view as"), ("delete", "remove")]
        return [*local[:1], *seats, ("copy", "copy"), *local[1:], ("escape", "back")]

    def key(self, key: str) -> bool:
        desk, seat, hosting = self.desk, self._chosen(), self.desk.setup.hosting
        if key == "i":
            give(desk, Give("invite", finished=False))
        elif key in ("l", "z") and hosting:
            self.serve(None if key == "z" else hosting.serving and not hosting.network)
        elif key in ("p", "delete") and seat:
            desk.push(CommandBar(desk, f"seat {seat.name} " if key == "p" else f"unseat {seat.name}"))
        elif key in ("v", "enter") and seat:
            desk.look_as(seat.name)
        else:
            return self._place.key(key, len(desk.client.details.seats()))
        return True

    def scroll(self, lines: int) -> None:
        self._place.scroll(lines, len(self.desk.client.details.seats()))

    def point(self, at: int, row: int, offset: int) -> None:
        self._place.point(at, len(self.desk.client.details.seats()))

    def to_copy(self) -> Copy | None:
        seat, hosting = self._chosen(), self.desk.setup.hosting
        if seat is None:
            return None
        join = hosting.join_line(seat.name) if hosting and hosting.serving else ""
        text = "   ".join(filter(None, [self._link(seat), join, seat.code and f"code {seat.code}"]))
        return Copy(f"how {seat.name} joins", text) if text else None

"""The Textual app: it feeds a desk with input, and shows the frames that the desk's state makes."""

import asyncio
from collections.abc import Callable
from typing import Any

from textual import events
from textual.app import App, ComposeResult

from lwn_tui.errors import Refused
from lwn_tui.table.seat import Seat
from lwn_tui.ui import actions, input
from lwn_tui.ui.desk import Desk, Work
from lwn_tui.ui.frame import frame
from lwn_tui.ui.setup import Leaving, Setup
from lwn_tui.ui.theme import Palette
from lwn_tui.ui.widgets.canvas import Canvas, click_at


class Tracker(App[Leaving]):
    CSS = "Screen { overflow: hidden; } Canvas { width: 100%; height: 100%; }"
    ENABLE_COMMAND_PALETTE = False  # the stock one can write screenshots to the host's disk
    ALLOW_SELECT = False
    AUTO_FOCUS = None

    def __init__(self, seat: Seat, setup: Setup, **options: Any) -> None:
        super().__init__(**options)
        self.canvas = Canvas()
        self._jobs: dict[str, asyncio.Task[None]] = {}
        self._stale = False
        self._area = (0, 0)
        self.desk = Desk(seat, setup, self)
        if seat.table.fresh and setup.local and setup.screen == "initiative":
            actions.welcome(self.desk)

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self._area = self.size
        self.repaint()

    def on_unmount(self) -> None:
        for job in self._jobs.values():
            job.cancel()

    async def on_event(self, event: events.Event) -> None:
        """Input is handled here, in the order typed, rather than bubbled through widgets and bindings."""
        if isinstance(event, events.Key):
            printable = event.is_printable and not event.key.startswith(("ctrl+", "alt+", "meta+", "super+"))
            self._guarded(input.key, (event.character if printable else None) or event.key)
        elif isinstance(event, events.MouseDown):
            self._guarded(input.click, *click_at(self.canvas.lines, event.x, event.y))
        elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            self._guarded(input.key, "down" if isinstance(event, events.MouseScrollDown) else "up")
        elif isinstance(event, events.Paste):
            self._guarded(input.paste, event.text)
        elif not isinstance(event, events.MouseEvent):
            await super().on_event(event)
            if isinstance(event, events.Resize):
                self._area = event.size
                self.repaint()

    def _guarded(self, handle: Callable[..., object], *arguments: object) -> None:
        """A fault in one key's handling is logged, and play goes on."""
        desk = self.desk
        try:
            handle(desk, *arguments)
        except Refused as error:
            desk.complain(str(error))
        except Exception as error:
            self.fault(error)
        self.repaint()

    def fault(self, error: BaseException) -> None:
        message = self.desk.seat.table.home.log_error(error)
        self.desk.complain(message if self.desk.view.role == "gm" else "That failed, and changed nothing.")

    def table_changed(self) -> None:
        """A latest-only mailbox: however many steps pass before this app's turn comes, it takes one new view."""
        if not self._stale:
            self._stale = True
            self.call_later(self._catch_up)

    def _catch_up(self) -> None:
        self._stale = False
        if self.desk.behind:
            self.repaint()

    def repaint(self) -> None:
        desk = self.desk
        try:
            desk.catch_up()
            lines = frame(desk, *self._area)
        except Exception as error:
            self.fault(error)
            desk.menu = desk.bar = None
            desk.open("initiative")
            lines = frame(desk, *self._area)
        self.canvas.show(lines, Palette(desk.theme, desk.setup.depth, desk.view.look.accent))

    def background(self, name: str, work: Work | None) -> None:
        """Runs one job of each name; a new one, or None, cancels the last."""
        if job := self._jobs.pop(name, None):
            job.cancel()
        if work:
            self._jobs[name] = job = asyncio.create_task(work)
            job.add_done_callback(self._job_done)

    def _job_done(self, job: asyncio.Task[None]) -> None:
        if not job.cancelled() and (error := job.exception()):
            self.fault(error)
            self.repaint()

    def leave(self, to: Leaving | None) -> None:
        self.exit(to)

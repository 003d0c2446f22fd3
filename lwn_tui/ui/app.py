"""The Textual app: it hands its events to a controller, and shows the frames that come back."""

import asyncio

from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.screen import Screen

from lwn_tui.client.client import Client
from lwn_tui.ui import terminal
from lwn_tui.ui.controller import Controller
from lwn_tui.ui.desk import Work
from lwn_tui.ui.setup import Leaving, Setup
from lwn_tui.ui.theme import Palette
from lwn_tui.ui.widgets.canvas import Canvas


class _Backdrop(Screen[None], inherit_css=False):
    pass


class Tracker(App[Leaving], inherit_css=False):
    """The canvas draws everything, so the start need not read Textual's own style sheets."""

    CSS = "Screen { overflow: hidden; background: ansi_default; } Canvas { width: 100%; height: 100%; }"
    ENABLE_COMMAND_PALETTE = False  # the stock one can write screenshots to the host's disk
    ALLOW_SELECT = False
    AUTO_FOCUS = None

    def __init__(self, client: Client, setup: Setup, driver_class: type[Driver] | None = None) -> None:
        super().__init__(driver_class=driver_class, ansi_color=True)
        terminal.do_without_popups(self)
        self.canvas = Canvas()
        self._jobs: dict[str, asyncio.Task[None]] = {}
        self._stale = False
        self._area = (0, 0)
        self.controller = Controller(client, setup, self)
        self.desk = self.controller.desk
        self._ahead_of = self.desk.view.site, self.desk.view.acting

    def get_default_screen(self) -> Screen[None]:
        return _Backdrop(id="_default")

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self._area = self.size
        self.repaint()

    def on_unmount(self) -> None:
        terminal.write_at_exit(self, self.canvas.farewell())
        for job in self._jobs.values():
            job.cancel()

    async def on_event(self, event: events.Event) -> None:
        """Input is handled here, in the order typed, rather than bubbled through widgets and bindings."""
        if isinstance(event, events.InputEvent | events.Paste):
            if self.controller.handle(event):
                self.repaint()
            return
        await super().on_event(event)
        if isinstance(event, events.Resize):
            self._area = event.size
            self.repaint()

    def table_changed(self) -> None:
        """A latest-only mailbox: however many steps pass before this app's turn comes, it takes one new view."""
        if not self._stale:
            self._stale = True
            self.call_later(self._catch_up)

    def _catch_up(self) -> None:
        self._stale = False
        if self.desk.client.behind:
            self.repaint()

    def repaint(self) -> None:
        lines, desk = self.controller.frame(*self._area), self.desk
        self.canvas.show(lines, self._area[0], Palette(desk.theme, desk.setup.depth, desk.view.game.accent))
        if (desk.view.site, desk.view.acting) != self._ahead_of:
            self.look_ahead()

    def look_ahead(self) -> None:
        self._ahead_of = self.desk.view.site, self.desk.view.acting
        if self.desk.is_gm:
            self.background("ahead", self.controller.look_ahead())

    def background(self, name: str, work: Work | None) -> None:
        if job := self._jobs.pop(name, None):
            job.cancel()
        if work:
            self._jobs[name] = job = asyncio.create_task(work)
            job.add_done_callback(self._job_done)

    def _job_done(self, job: asyncio.Task[None]) -> None:
        if not job.cancelled() and (error := job.exception()):
            self.controller.fault(error)
            self.repaint()

    def leave(self, to: Leaving | None) -> None:
        self.exit(to)

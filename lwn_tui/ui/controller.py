"""An app without its window: it takes events, and gives frames."""

import asyncio
from functools import cached_property
from typing import TYPE_CHECKING

from textual import events

from lwn_tui.client import wording
from lwn_tui.client.client import Client
from lwn_tui.errors import UserError
from lwn_tui.ui.answering import Answering
from lwn_tui.ui.desk import HOME, PAUSE, Desk, Window
from lwn_tui.ui.frame import frame
from lwn_tui.ui.paint import Line
from lwn_tui.ui.screens import SCREENS
from lwn_tui.ui.setup import Setup

if TYPE_CHECKING:
    from lwn_tui.ui.input import Input


class Controller:
    def __init__(self, client: Client, setup: Setup, window: Window) -> None:
        self.desk = Desk(client, setup, window, SCREENS)
        self._answering = Answering(self.desk)
        self._shown: list[Line] = []
        if client.at_a_new_table and setup.local and setup.screen == HOME:
            from lwn_tui.ui import actions

            actions.welcome(self.desk)
        elif setup.hosting and not setup.hosting.serving and client.has_seats:
            self.desk.tell(f"Not hosting. {self.desk.keymap.shown('host')} lets the players back in.")

    def frame(self, width: int, height: int) -> list[Line]:
        """A fault in drawing is logged, and the order is shown in its place."""
        desk = self.desk
        try:
            desk.catch_up()
            self._shown = frame(desk, self._answering, width, height)
        except Exception as error:
            self.fault(error)
            desk.close_all()
            desk.open(HOME)
            self._shown = frame(desk, self._answering, width, height)
        return self._shown

    async def look_ahead(self) -> None:
        """Between keys, works out the stat block of whoever acts next, and what the next site shows."""
        await asyncio.sleep(PAUSE)
        turns = self.desk.view.turns
        for turn, following in zip(turns, (*turns[1:], *turns[:1]), strict=True):
            if turn.acting and not self.desk.client.behind:
                self.desk.client.details.stat_block(following.member.handle)
        if len(self.desk.view.sites) > 1 and not self.desk.client.behind:
            for _ in self.desk.client.ahead.site(wording.next_site(self.desk.view)):
                await asyncio.sleep(0)

    def get_ready(self) -> None:
        """After the first frame, loads what the first keys will need."""
        client = self.desk.client
        _ = self._input, client.ahead, client.assist, client.menus
        self.desk.window.background("tabs", self._load_tabs())

    async def _load_tabs(self) -> None:
        for name in self.desk.tabs().keys() & SCREENS.keys():
            await asyncio.sleep(PAUSE)
            SCREENS[name].load()

    def fault(self, error: BaseException) -> None:
        self.desk.complain(str(error) if isinstance(error, UserError) else self.desk.client.report_fault(error))

    def handle(self, event: events.Event) -> bool:
        """Returns whether it was anything to act on. A fault in its handling is logged, and play goes on."""
        try:
            return self._input.handle(event, self._shown)
        except Exception as error:
            self.fault(error)
            return True

    @cached_property
    def _input(self) -> "Input":
        from lwn_tui.ui.input import Input

        return Input(self.desk, self._answering)

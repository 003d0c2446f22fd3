"""The current fight, played many times. It goes on while the GM turns to another screen."""

import asyncio
from contextlib import closing
from typing import TYPE_CHECKING

from lwn_tui.errors import Refused
from lwn_tui.table import chances
from lwn_tui.ui.paint import Line, Span, paragraph
from lwn_tui.ui.screens.base import Hint, Scrolling
from lwn_tui.ui.widgets.gauge import progress
from lwn_tui.ui.widgets.menu import Menu

if TYPE_CHECKING:
    from lwn_tui.odds.simulation import Summary

FIGHTS = 1000


class Odds(Scrolling):
    title = "Odds"
    gm = True
    log_lines = 0
    _seed = 0
    _summary: "Summary | None" = None
    _error = ""
    _encounter: str | None = None

    def opened(self) -> None:
        self._begin(None)

    def key(self, key: str) -> bool:
        if key == "escape":
            self.desk.background("simulation", None)
        elif key == "p":
            prepared = [topic for topic in self.desk.queries.saves() if topic.kind == "encounter"]
            self.desk.menu = Menu("Odds of an encounter", prepared, lambda topic: self._begin(topic.name))
        return key == "p" or super().key(key)

    def _begin(self, encounter: str | None) -> None:
        self._summary, self._error, self._encounter, self.top = None, "", encounter, 0
        self._seed += 1
        self.desk.background("simulation", self._simulate())

    async def _simulate(self) -> None:
        try:
            with closing(chances.of_fight(self.desk.seat, FIGHTS, self._seed, self._encounter)) as simulation:
                finished = False
                while not finished:
                    await asyncio.sleep(0.1)
                    finished, self._summary = simulation.collect(), simulation.summary()
                    if finished and self._summary and self.desk.screen is not self:
                        self.desk.tell(self._summary.lines()[0])
                    if finished or self.desk.screen is self:
                        self.desk.repaint()
        except Refused as error:
            self._error = str(error)
            self.desk.repaint()

    def content(self, width: int) -> list[Line]:
        if self._error:
            return paragraph(self._error, width, "warn")
        done = self._summary.fights if self._summary else 0
        lines = [progress(done, FIGHTS, width)] if done < FIGHTS else []
        for at, text in enumerate(self._summary.lines(min(width, 70)) if self._summary else ()):
            color = "accent" if "▇" in text or not at else "dim" if text.startswith("Assumed") else "text"
            lines += paragraph(text, width, color) or [(Span(""),)]
        return lines

    def hints(self) -> list[Hint]:
        return [("odds", "again"), ("p", "a prepared encounter"), ("up", ""), ("down", "scroll"), ("escape", "cancel")]

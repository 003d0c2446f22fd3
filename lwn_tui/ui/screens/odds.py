"""The current fight, played many times. It goes on while the GM turns to another screen."""

import asyncio
from contextlib import closing
from typing import TYPE_CHECKING

from lwn_tui.errors import UserError
from lwn_tui.ui.desk import Hint
from lwn_tui.ui.overlays.menu import Menu
from lwn_tui.ui.paint import Line, Span, paragraph
from lwn_tui.ui.screens.scrolling import Scrolling
from lwn_tui.ui.widgets.gauge import progress
from lwn_tui.views.models import SummaryPart

if TYPE_CHECKING:
    from lwn_tui.client.simulating import Summary

FIGHTS = 1000
_COLORS = {
    SummaryPart.VERDICT: "accent",
    SummaryPart.FIGURES: "text",
    SummaryPart.CHART: "accent",
    SummaryPart.ASSUMPTIONS: "dim",
}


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
            self.desk.window.background("simulation", None)
        elif key == "p":
            prepared = self.desk.client.menus.encounters()
            self.desk.push(Menu(self.desk, "Odds of an encounter", prepared, lambda at: self._begin(prepared[at].id)))
        return key == "p" or super().key(key)

    def _begin(self, encounter: str | None) -> None:
        self._summary, self._error, self._encounter, self.top = None, "", encounter, 0
        self._seed += 1
        self.desk.window.background("simulation", self._simulate())

    async def _simulate(self) -> None:
        from lwn_tui.client.simulating import simulate

        try:
            with closing(simulate(self.desk.client, FIGHTS, self._seed, self._encounter)) as simulation:
                finished = False
                while not finished:
                    await asyncio.sleep(0.1)
                    finished, self._summary = simulation.collect(), simulation.summary()
                    if finished and self._summary and self.desk.screen is not self:
                        self.desk.tell(self._summary.lines()[0].text)
                    if finished or self.desk.screen is self:
                        self.desk.window.repaint()
        except UserError as error:
            self._error = str(error)
            self.desk.window.repaint()

    def content(self, width: int) -> list[Line]:
        if self._error:
            return paragraph(self._error, width, "warn")
        done = self._summary.fights if self._summary else 0
        lines = [progress(done, FIGHTS, width)] if done < FIGHTS else []
        for text, part in self._summary.lines(min(width, 70)) if self._summary else ():
            lines += paragraph(text, width, _COLORS[part]) or [(Span(""),)]
        return lines

    def hints(self) -> list[Hint]:
        return [("odds", "again"), ("p", "a prepared encounter"), ("up", ""), ("down", "scroll"), ("escape", "cancel")]

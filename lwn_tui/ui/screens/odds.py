"""The current fight, played many times. It goes on while the GM turns to another screen."""

import asyncio
from contextlib import closing
from typing import TYPE_CHECKING

from lwn_tui.errors import UserError
from lwn_tui.ui.desk import Desk, Hint
from lwn_tui.ui.intents import Point
from lwn_tui.ui.overlays.menu import Menu
from lwn_tui.ui.paint import Line, Span, flow, paragraph
from lwn_tui.ui.screens.scrolling import Scrolling
from lwn_tui.ui.widgets.gauge import progress
from lwn_tui.views.odds_models import FoeCount, SummaryPart

if TYPE_CHECKING:
    from lwn_tui.client.simulating import Forecast, Summary

POLL = 0.05  # seconds
MOST_OF_ONE_FOE = 100
_CHOOSING = {"tab": 1, "shift+tab": -1}
_COUNTING = {"=": 1, "+": 1, "right": 1, "-": -1, "left": -1}
_COLORS = {
    SummaryPart.VERDICT: "accent",
    SummaryPart.FIGURES: "text",
    SummaryPart.CHART: "accent",
    SummaryPart.ASSUMPTIONS: "dim",
}


class Odds(Scrolling):
    log_lines = 0

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._seed = 0
        self._clear()

    def _clear(self) -> None:
        self._forecast: Forecast | None = None
        self._summary: Summary | None = None
        self._error = ""
        self._foes: list[FoeCount] = []
        self._numbers: dict[str, int] = {}
        self._chosen = self.top = 0
        self._changed = asyncio.Event()

    def opened(self) -> None:
        self._begin(None)

    def closed(self) -> None:
        self._changed.set()

    def key(self, key: str) -> bool:
        if key == "escape":
            self.desk.window.background("simulation", None)
        elif key == "p":
            prepared = self.desk.client.menus.encounters()
            self.desk.push(Menu(self.desk, "Odds of an encounter", prepared, lambda at: self._begin(prepared[at].id)))
            return True
        elif key in _CHOOSING and self._foes:
            self._chosen = (self._chosen + _CHOOSING[key]) % len(self._foes)
            return True
        elif key in _COUNTING:
            self._change_number(_COUNTING[key])
            return True
        return super().key(key)

    def point(self, at: int, row: int, offset: int) -> None:
        self._chosen = at

    def _change_number(self, step: int) -> None:
        if not (self._forecast and self._foes):
            return
        name = self._foes[self._chosen].name
        numbers = {**self._numbers, name: self._numbers[name] + step}
        if 0 <= numbers[name] <= MOST_OF_ONE_FOE and any(numbers.values()):
            self._forecast.suppose(numbers)
            self._numbers = numbers
            self._changed.set()

    def _begin(self, encounter: str | None) -> None:
        self._clear()
        self._seed += 1
        self.desk.window.background("simulation", self._simulate(encounter))

    async def _simulate(self, encounter: str | None) -> None:
        """Its processes wait for other numbers for as long as this screen is in front."""
        from lwn_tui.client.simulating import Forecast

        try:
            with closing(Forecast(self.desk.client, None, self._seed, encounter)) as forecast:
                self._forecast, self._foes, self._numbers = forecast, forecast.foes, dict(forecast.foes)
                await self._follow(forecast)
                while self.desk.screen is self:
                    await self._changed.wait()
                    await self._follow(forecast)
        except UserError as error:
            self._error, self._forecast = str(error), None
            self.desk.window.repaint()

    async def _follow(self, forecast: "Forecast") -> None:
        was_finished = forecast.finished
        while not forecast.finished:
            await asyncio.sleep(POLL)
            forecast.collect()
            if (summary := forecast.summary()) and summary != self._summary:
                self._summary = summary
                if self.desk.screen is self:
                    self.desk.window.repaint()
        self._changed.clear()
        if not was_finished and self._summary and self.desk.screen is not self:
            self.desk.tell(self._summary.lines()[0].text)
        self.desk.window.repaint()

    def _foe(self, at: int) -> Line:
        (name, present), chosen = self._foes[at], at == self._chosen
        number = self._numbers[name]
        text = f"{'›' if chosen else ' '}{number} × {name}" + (f" (not {present})" if number != present else "")
        return (Span(text, "warn" if number != present else "text", "chosen" if chosen else "base", click=Point(at)),)

    def content(self, width: int) -> list[Line]:
        if self._error:
            return paragraph(self._error, width, "warn")
        forecast = self._forecast
        lines = flow(map(self._foe, range(len(self._foes))), width)
        if forecast is None:
            return lines
        lines.append((Span(""),) if forecast.finished else progress(forecast.done, forecast.fights, width))
        for text, part in self._summary.lines(min(width, 70)) if self._summary else ():
            lines += paragraph(text, width, _COLORS[part] if forecast.done else "faint") or [(Span(""),)]
        return lines

    def hints(self) -> list[Hint]:
        counting = [("-", ""), ("=", "fewer, more"), *([("tab", "foe")] if len(self._foes) > 1 else [])]
        return [*counting, ("odds", "again"), ("p", "prepared"), ("up", ""), ("down", "scroll"), ("escape", "cancel")]

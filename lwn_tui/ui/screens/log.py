"""The whole story, for a player to read."""

from lwn_tui.ui.desk import Hint
from lwn_tui.ui.paint import Line
from lwn_tui.ui.screens.scrolling import Scrolling
from lwn_tui.ui.widgets.story import at_a_glance, in_full

WHOLE_LOG = 2000


class Log(Scrolling):
    log_lines = 0
    _rolls = False

    def opened(self) -> None:
        self.top = 10**6

    def content(self, width: int) -> list[Line]:
        told = self.desk.client.log.lines(WHOLE_LOG, self._rolls)
        return [line for one in told for line in in_full(one, width)] if self._rolls else at_a_glance(told, width)

    def hints(self) -> list[Hint]:
        return [
            ("up", ""),
            ("down", "scroll"),
            ("v", "hide rolls" if self._rolls else "every roll"),
            ("escape", "back"),
        ]

    def key(self, key: str) -> bool:
        if key == "v":
            self._rolls, self.top = not self._rolls, 10**6
        return key == "v" or super().key(key)

"""A screen that is just lines, which the arrow keys and the wheel scroll."""

from lwn_tui.ui.copying import Copy
from lwn_tui.ui.desk import Screen
from lwn_tui.ui.paint import Line
from lwn_tui.ui.widgets.scroll import STEPS, Pager


class Scrolling(Screen, Pager):
    def content(self, width: int) -> list[Line]:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> list[Line]:
        lines = self.page(self.content(width), height)
        self.note = self.extent.note
        return lines

    def key(self, key: str) -> bool:
        self.scroll(STEPS.get(key, 0))
        return key in STEPS

    def to_copy(self) -> Copy | None:
        return None

    def scroll(self, lines: int) -> None:
        self.top += lines

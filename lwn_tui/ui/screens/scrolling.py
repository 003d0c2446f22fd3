"""A screen that is just lines, which the arrow keys and the wheel scroll."""

from lwn_tui.ui.desk import Screen
from lwn_tui.ui.paint import Line

STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "home": -(10**6), "end": 10**6}


class Scrolling(Screen):
    top = 0

    def content(self, width: int) -> list[Line]:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> list[Line]:
        lines = self.content(width)
        self.top = max(0, min(self.top, len(lines) - height))
        self.note = f"{self.top + 1}–{self.top + height} of {len(lines)}" if len(lines) > height else ""
        return lines[self.top : self.top + height]

    def key(self, key: str) -> bool:
        self.scroll(STEPS.get(key, 0))
        return key in STEPS

    def scroll(self, lines: int) -> None:
        self.top += lines

"""What every screen is: something that draws itself into a space, and may claim some keys."""

from typing import TYPE_CHECKING

from lwn_tui.ui.paint import Line

if TYPE_CHECKING:
    from lwn_tui.ui.desk import Desk

Hint = tuple[str, str]  # a key or an action's id, and its label


class Screen:
    title = ""
    number = ""  # its key in the row of tabs
    declared = ""  # it exists only in games that bind this name
    gm = False
    follows_turn = False  # whoever acts is selected
    log_lines = 4  # the fewest that it leaves for the log

    def __init__(self, desk: "Desk") -> None:
        self.desk = desk
        self.heading = self.title
        self.note = ""  # for its frame's lower edge

    def wants(self) -> int | None:
        """How many lines it has a use for, if the log may have the rest."""
        return None

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        return []

    def key(self, key: str) -> bool:
        """Returns whether the key was its own."""
        return False

    def click(self, verb: str, argument: str, offset: int) -> None:
        """A click on a span whose verb the desk does not know."""

    def opened(self) -> None:
        """It has come to the front."""

    def closed(self) -> None:
        """It has left the front."""

    def selectable(self) -> list[str]:
        """The handles that Tab goes through."""
        return [row.handle for row in self.desk.view.rows]


class Scrolling(Screen):
    """A screen that is just lines, which the arrow keys scroll."""

    top = 0

    def content(self, width: int) -> list[Line]:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> list[Line]:
        lines = self.content(width)
        self.top = max(0, min(self.top, len(lines) - height))
        self.note = f"{self.top + 1}–{self.top + height} of {len(lines)}" if len(lines) > height else ""
        return lines[self.top : self.top + height]

    def key(self, key: str) -> bool:
        steps = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "home": -(10**6), "end": 10**6}
        self.top += steps.get(key, 0)
        return key in steps

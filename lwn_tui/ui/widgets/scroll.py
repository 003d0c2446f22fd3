"""Lists that are longer than their space: what is in sight, the marks that say so, and the keys that move them."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from lwn_tui.ui.intents import Point
from lwn_tui.ui.paint import THUMB, Line, fit, window

STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "home": -(10**6), "end": 10**6}
TEXT_STEPS = {"shift+up": -3, "shift+down": 3}  # for the text that goes with a list's chosen entry
ON_THE_TEXT = Point(0, row=1)


@runtime_checkable
class Panes(Protocol):
    """A screen with several parts that scroll. The wheel moves the one under the pointer."""

    def scroll_at(self, place: Point, lines: int) -> None: ...


class Extent(NamedTuple):
    """How many of a list's entries are above its space, in it, and below it."""

    above: int = 0
    shown: int = 0
    below: int = 0

    @classmethod
    def of(cls, count: int, top: int, height: int) -> "Extent":
        shown = min(height, count - top)
        return cls(top, shown, count - top - shown)

    @property
    def in_sight(self) -> range:
        return range(self.above, self.above + self.shown)

    @property
    def note(self) -> str:
        """For the edge below the list."""
        return " ".join(f"{arrow}{count:,}" for arrow, count in (("↑", self.above), ("↓", self.below)) if count)

    def marked(self, lines: Sequence[Line]) -> list[Line]:
        """With a scroll bar on the border to their right. Its thumb touches an end only if nothing lies beyond."""
        above, shown, below = self
        height = len(lines)
        if not (above or below):
            return list(lines)
        size = max(1, min(height * shown // sum(self), height - bool(above) - bool(below)))
        start = round((height - size) * above / (above + below))
        start = min(max(start, bool(above)), height - size - bool(below))
        return [(*line, THUMB) if start <= at < start + size else line for at, line in enumerate(lines)]


class Pager:
    """The place in lines that are only read."""

    top = 0  # it may run past either end until the next page is taken
    extent = Extent()

    def page(self, lines: Sequence[Line], height: int) -> list[Line]:
        self.top = max(0, min(self.top, len(lines) - height))
        self.extent = Extent.of(len(lines), self.top, height)
        return self.extent.marked(lines[self.top : self.top + height])


class TextPane(Pager):
    """The text that goes with a list's chosen entry. It starts from the top for each."""

    _entry: object = None

    def draw(self, entry: object, lines: Sequence[Line], width: int, height: int) -> list[Line]:
        if entry != self._entry:
            self._entry, self.top = entry, 0
        return self.page([fit(line, width, click=ON_THE_TEXT) for line in lines], height)

    def hints(self) -> list[tuple[str, str]]:
        if self.extent.below:
            return [("shift+down", "read on")]
        return [("shift+up", "read back")] if self.extent.above else []


class Chooser:
    """The place in a list of which one entry is chosen."""

    def __init__(self) -> None:
        self.at = self._top = 0

    def go(self, at: int, count: int) -> None:
        self.at = max(0, min(at, count - 1))

    def key(self, key: str, count: int) -> bool:
        self.go(self.at + STEPS.get(key, 0), count)
        return key in STEPS

    def scroll(self, lines: int, count: int) -> None:
        """The wheel moves the list at once, and the choice with it."""
        self._top += lines
        self.go(self.at + lines, count)

    def point(self, at: int, count: int) -> bool:
        """Moves to the entry that was clicked. Returns whether it was there already."""
        again = at == self.at
        self.go(at, count)
        return again

    def extent(self, count: int, height: int) -> Extent:
        self.go(self.at, count)
        self._top = window(count, height, self.at, self._top)
        return Extent.of(count, self._top, height)

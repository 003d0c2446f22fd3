"""A list that narrows as a search is typed."""

from collections.abc import Sequence

from lwn_tui.client.search import ranked
from lwn_tui.ui.intents import Point, Press
from lwn_tui.ui.paint import Line, Span, cell_len, cut, fit
from lwn_tui.ui.widgets.editor import Editor
from lwn_tui.ui.widgets.scroll import Chooser, Extent
from lwn_tui.views.menu_models import MenuItem

SHORTEST_GROUP = 8  # cells; cut any shorter, it says nothing


class Finder:
    def __init__(self, items: Sequence[MenuItem] = (), hindered: str = "not now") -> None:
        """`hindered` stands in place of the group of an entry that has a hindrance, unless it is empty."""
        self._hindered = hindered
        self.editor = Editor()
        self.extent = Extent()  # as last drawn
        self._place = Chooser()
        self._items: Sequence[MenuItem] = ()
        self._names: list[str] = []
        self._numbered = False
        self.found: list[int] = []  # indexes into the items
        self.stock(items)

    def stock(self, items: Sequence[MenuItem]) -> None:
        if items is not self._items and items != self._items:
            self._items, self._names = items, [item.name.casefold().removeprefix("the ") for item in items]
            self._numbered = any(item.digit for item in items)
            self.search()

    def search(self) -> None:
        self.found = ranked(self.editor.text, self._items, self._names)
        self._place = Chooser()

    @property
    def cursor(self) -> int:
        return self._place.at

    @property
    def chosen(self) -> MenuItem | None:
        return self._items[self.found[self.cursor]] if self.found else None

    @property
    def neighbours(self) -> list[MenuItem]:
        """Of the chosen one: the next, and the one before."""
        return [self._items[self.found[at]] for at in (self.cursor + 1, self.cursor - 1) if 0 <= at < len(self.found)]

    def move(self, key: str) -> bool:
        return self._place.key(key, len(self.found))

    def scroll(self, lines: int) -> None:
        self._place.scroll(lines, len(self.found))

    def key(self, key: str) -> bool:
        """Home and End go through the list until something has been typed."""
        typed = self.editor.text
        handled = (not typed and self.move(key)) or self.editor.key(key) or self.move(key)
        if self.editor.text != typed:
            self.search()
        return handled

    def point(self, index: int) -> bool:
        """Moves to the entry that was clicked. Returns whether it was there already."""
        return self._place.point(index, len(self.found))

    def search_line(self, width: int, typing: bool) -> Line:
        text, mark = self.editor.text, Span("/ ", "accent", bold=True)
        if typing:
            return fit((mark, *self.editor.line(width - 2, "" if text else "search")), width, "bar")
        return fit((mark, Span(text or "search", "text" if text else "dim")), width, "bar", Press("/"))

    def lines(self, width: int, height: int) -> list[Line]:
        self.extent = self._place.extent(len(self.found), height)
        lines = [self._line(at, width) for at in self.extent.in_sight]
        return self.extent.marked(lines) or [(Span("  Nothing matches.", "dim"),)]

    def _line(self, at: int, width: int) -> Line:
        """Its group gives way to its name."""
        item, chosen = self._items[self.found[at]], at == self.cursor
        digit = f"{item.digit or ' '} " if self._numbered else ""
        name = f"{'›' if chosen else ' '} {digit}{item.name}"
        group, room = (item.hindrance and self._hindered) or item.group, width - cell_len(name) - 3
        if cell_len(group) > room:
            group = cut(group, room) if room >= SHORTEST_GROUP else ""
        line = (
            Span(cut(name, width - cell_len(group) - 1), "dim" if item.hindrance else "text", bold=chosen),
            Span(group, "dim"),
        )
        return fit(line, width, "chosen" if chosen else "base", Point(at))

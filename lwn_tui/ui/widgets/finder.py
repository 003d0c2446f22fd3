"""A list that narrows as a search is typed."""

import re
from collections.abc import Sequence

from lwn_tui.ui.intents import Point, Press
from lwn_tui.ui.paint import Line, Span, cut, fit, window
from lwn_tui.ui.widgets.editor import Editor
from lwn_tui.views.models import MenuItem


def ranked(query: str, items: Sequence[MenuItem], names: Sequence[str]) -> list[int]:
    """Indexes: names that begin with the query, then those that hold it, its words in `about`, or its letters."""
    query = query.casefold().strip().removeprefix("the ")
    if not query:
        return list(range(len(items)))
    letters = query.replace(" ", "")
    scattered = re.compile("".join(f"[^{re.escape(letter)}]*+{re.escape(letter)}" for letter in letters)).match
    tiers: list[list[int]] = [[], [], [], []]
    words = query.split()
    for at, (item, name) in enumerate(zip(items, names, strict=True)):
        if query in name:
            tiers[0 if name.startswith(query) else 1].append(at)
        elif item.about and all(
            word in f"{name} {item.group} {item.about} {item.keywords}".casefold() for word in words
        ):
            tiers[2].append(at)
        elif scattered(name) or item.group.startswith(query):
            tiers[3].append(at)
    tiers[0].sort(key=lambda at: len(items[at].name) != len(query))
    return [at for tier in tiers for at in tier]


class Finder:
    def __init__(self, items: Sequence[MenuItem] = ()) -> None:
        self.editor = Editor()
        self.cursor = self._top = 0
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
        self.cursor = 0

    @property
    def chosen(self) -> MenuItem | None:
        return self._items[self.found[self.cursor]] if self.found else None

    def move(self, key: str) -> bool:
        steps = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
        self.cursor = max(0, min(self.cursor + steps.get(key, 0), len(self.found) - 1))
        return key in steps

    def key(self, key: str) -> bool:
        typed = self.editor.text
        handled = self.move(key) or self.editor.key(key)
        if self.editor.text != typed:
            self.search()
        return handled

    def point(self, index: int) -> bool:
        """Moves to the entry that was clicked. Returns whether it was there already."""
        again, self.cursor = index == self.cursor, max(0, min(index, len(self.found) - 1))
        return again

    def search_line(self, width: int, typing: bool) -> Line:
        text, mark = self.editor.text, Span("/ ", "accent", bold=True)
        if typing:
            return fit((mark, *self.editor.line(width - 2, "" if text else "search")), width, "bar")
        return fit((mark, Span(text or "search", "text" if text else "dim")), width, "bar", Press("/"))

    def lines(self, width: int, height: int) -> list[Line]:
        self._top = window(len(self.found), height, self.cursor, self._top)
        lines = []
        for at, index in enumerate(self.found[self._top : self._top + height], self._top):
            item = self._items[index]
            chosen, group = at == self.cursor, "not now" if item.hindrance else item.group
            room = max(width // 3, width - len(item.name) - 8) if item.digit else width // 3
            kind = cut(group, min(len(group), room)) if width > 30 else ""
            digit = f"{item.digit or ' '} " if self._numbered else ""
            name = Span(cut(f"{'›' if chosen else ' '} {digit}{item.name}", width - len(kind) - 2) + " ", bold=chosen)
            name = name._replace(color="dim") if item.hindrance else name
            lines.append(fit((name, Span(kind, "dim")), width, "chosen" if chosen else "base", Point(at)))
        return lines or [(Span("  Nothing matches.", "dim"),)]

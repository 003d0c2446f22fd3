"""A list that narrows as a search is typed."""

import re
from collections.abc import Sequence

from lwn_tui.ui.paint import Line, Span, cut, fit, window
from lwn_tui.ui.widgets.editor import Editor
from lwn_tui.views.models import Topic


def ranked(query: str, topics: Sequence[Topic], names: Sequence[str]) -> list[Topic]:
    """Names that begin with the query, then those that hold it, then descriptions with its words, then its letters."""
    query = query.casefold().strip()
    if not query:
        return list(topics)
    letters = query.replace(" ", "")
    scattered = re.compile("".join(f"[^{re.escape(letter)}]*+{re.escape(letter)}" for letter in letters)).match
    tiers: list[list[Topic]] = [[], [], [], []]
    words = query.split()
    for topic, name in zip(topics, names, strict=True):
        if query in name:
            tiers[not name.startswith(query)].append(topic)
        elif topic.about and all(
            word in f"{name} {topic.kind} {topic.about} {topic.keywords}".casefold() for word in words
        ):
            tiers[2].append(topic)
        elif scattered(name) or topic.kind.startswith(query):
            tiers[3].append(topic)
    tiers[0].sort(key=lambda topic: len(topic.name) != len(query))
    return [topic for tier in tiers for topic in tier]


class Finder:
    def __init__(self, topics: Sequence[Topic] = ()) -> None:
        self.editor = Editor()
        self.cursor = self._top = 0
        self._topics: Sequence[Topic] | None = None
        self.stock(topics)

    def stock(self, topics: Sequence[Topic]) -> None:
        if topics is not self._topics and topics != self._topics:
            self._topics, self._names = topics, [topic.name.casefold() for topic in topics]
            self.search()

    def search(self) -> None:
        self.found = ranked(self.editor.text, self._topics or (), self._names)
        self.cursor = 0

    @property
    def chosen(self) -> Topic | None:
        return self.found[self.cursor] if self.found else None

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
        idle = (Span(self.editor.text or "search", "text" if self.editor.text else "dim"),)
        return fit(
            (
                Span("/ ", "accent", bold=True),
                *(self.editor.line(width - 2, "search" * (not self.editor.text)) if typing else idle),
            ),
            width,
            "bar",
            "key /" * (not typing),
        )

    def lines(self, width: int, height: int) -> list[Line]:
        self._top = window(len(self.found), height, self.cursor, self._top)
        lines = []
        for at, topic in enumerate(self.found[self._top : self._top + height], self._top):
            chosen, kind = at == self.cursor, cut(topic.kind, min(len(topic.kind), width // 3)) if width > 30 else ""
            name = Span(cut(f"{'›' if chosen else ' '} {topic.name}", width - len(kind) - 2) + " ", bold=chosen)
            lines.append(fit((name, Span(kind, "dim")), width, "chosen" if chosen else "base", f"item {at}"))
        return lines or [(Span("  Nothing matches.", "dim"),)]

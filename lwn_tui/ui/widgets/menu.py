"""A searchable list laid over the screen: the palette, help, the rules reference and every picker."""

from collections.abc import Callable, Sequence

from lwn_tui.ui.paint import Line, Panel, Span, block, box, overlay, paragraph
from lwn_tui.ui.widgets.finder import Finder
from lwn_tui.views.models import Topic


class Menu:
    def __init__(
        self, title: str, topics: Sequence[Topic], choose: Callable[[Topic], None], numbered: bool = False
    ) -> None:
        """In a `numbered` menu a digit chooses at once."""
        self.title = title
        self.choose = choose
        self.numbered = numbered
        self.otherwise: Callable[[str], Topic] | None = None  # what a search that finds nothing stands for
        self._rows = len(topics)
        self._about = max((len(topic.about) for topic in topics), default=0)
        if numbered:
            topics = [
                topic._replace(name=f"{at if at < 10 else ' '} {topic.name}") for at, topic in enumerate(topics, 1)
            ]
        self.finder = Finder(topics)

    def picked_by(self, key: str) -> Topic | None:
        finder = self.finder
        if self.numbered and key in [*"123456789"][: len(finder.found)] and not finder.editor.text:
            return finder.found[int(key) - 1]
        if key == "enter":
            return finder.chosen or (self.otherwise(finder.editor.text.strip()) if self.otherwise else None)
        finder.key({"tab": "down", "shift+tab": "up"}.get(key, key))
        return None

    def over(self, frame: list[Line], width: int) -> list[Line]:
        wide = width if width < 90 else 80
        inner, chosen = wide - 4, self.finder.chosen
        note = "Enter makes it" if self.otherwise and not chosen else "Enter choose · Esc close"
        about = paragraph(chosen.about if chosen else "", inner, "dim")
        room = min(-(-self._about // max(1, inner - 8)), max(3, len(about)), max(1, len(frame) - 12))
        rows = max(1, min(self._rows, len(frame) - 8 - room, 20))
        lines = [self.finder.search_line(inner, True), *block(self.finder.lines(inner, rows), inner, rows)]
        lines += [(Span("─" * inner, "faint"),), *block(about, inner, room)] if room else []
        drawn = box(wide, Panel(lines, len(lines), self.title, note), color="accent")
        top = max(0, min(2, len(frame) - len(drawn)))
        laid = [overlay(under, over, (width - wide) // 2) for under, over in zip(frame[top:], drawn, strict=False)]
        return [*frame[:top], *laid, *frame[top + len(laid) :]]

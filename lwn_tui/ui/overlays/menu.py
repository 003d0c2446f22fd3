"""A searchable list laid over the screen: the palette, help, the rules reference and every picker."""

from collections.abc import Callable, Sequence

from lwn_tui.ui.desk import Desk, Overlay
from lwn_tui.ui.intents import Give, Intent, Point
from lwn_tui.ui.overlays.command_bar import CommandBar, give
from lwn_tui.ui.paint import Line, Panel, Span, block, box, laid_over, paragraph
from lwn_tui.ui.widgets.finder import Finder
from lwn_tui.views.models import MenuItem


def follow(desk: Desk, item: MenuItem) -> None:
    """An ability that is aimed asks only for its targets, and with none takes the selected creature."""
    if item.aimed:
        stem, usual = f"{item.line} ", desk.selected
        desk.push(CommandBar(desk, "", stem, lambda text: stem + (text or usual)))
    elif item.line:
        give(desk, Give(item.line, item.finished))


def offer(desk: Desk, title: str, items: Sequence[MenuItem], numbered: bool = False) -> None:
    """A menu whose entries give their commands."""

    def choose(at: int) -> None:
        follow(desk, items[at])

    desk.push(Menu(desk, title, items, choose, numbered))


class Menu(Overlay):
    def __init__(
        self,
        desk: Desk,
        title: str,
        items: Sequence[MenuItem],
        choose: Callable[[int], None],
        numbered: bool = False,
        otherwise: Callable[[str], None] | None = None,
    ) -> None:
        """`choose` gets an index, and `otherwise` a search that found nothing. If `numbered`, a digit chooses."""
        self._desk = desk
        self._title = title
        self._choose = choose
        self._otherwise = otherwise
        self._rows = len(items)
        self._about = max((len(item.about) for item in items), default=0)
        if numbered:
            items = [item._replace(digit=str(at) if at < 10 else "") for at, item in enumerate(items, 1)]
        self._digits = {item.digit: at for at, item in enumerate(items) if item.digit}
        self._finder = Finder(items)

    def key(self, key: str) -> None:
        finder = self._finder
        if key in self._digits and not finder.editor.text:
            self._take(self._digits[key])
        elif key != "enter":
            finder.key({"tab": "down", "shift+tab": "up"}.get(key, key))
        elif finder.found:
            self._take(finder.found[finder.cursor])
        elif self._otherwise:
            self._desk.close(self)
            self._otherwise(finder.editor.text.strip())

    def _take(self, at: int) -> None:
        self._desk.close(self)
        self._choose(at)

    def paste(self, text: str) -> None:
        self._finder.editor.insert(text)
        self._finder.search()

    def click(self, intent: Intent | None) -> bool:
        if not isinstance(intent, Point):
            self._desk.close(self)
        elif self._finder.point(intent.at):
            self.key("enter")
        return True

    def scroll(self, lines: int) -> bool:
        self._finder.point(self._finder.cursor + lines)
        return True

    def over(self, frame: list[Line], width: int) -> list[Line]:
        wide = width if width < 90 else 80
        inner, chosen = wide - 4, self._finder.chosen
        note = "Enter makes it" if self._otherwise and not chosen else "Enter choose · Esc close"
        about = paragraph(chosen.about if chosen else "", inner, "dim")
        room = min(-(-self._about // max(1, inner - 8)), max(3, len(about)), max(1, len(frame) - 12))
        rows = max(1, min(self._rows, len(frame) - 8 - room, 20))
        lines = [self._finder.search_line(inner, True), *block(self._finder.lines(inner, rows), inner, rows)]
        lines += [(Span("─" * inner, "faint"),), *block(about, inner, room)] if room else []
        drawn = box(wide, Panel(lines, len(lines), self._title, note), color="accent")
        return laid_over(frame, drawn, (width - wide) // 2)

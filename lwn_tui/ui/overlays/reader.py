"""Lines to read, laid over the screen: a long reply, or a page of the rules reference."""

from collections.abc import Sequence

from lwn_tui.ui.desk import Desk, Overlay
from lwn_tui.ui.intents import Intent
from lwn_tui.ui.paint import Line, Panel, Span, block, box, laid_over, wrap
from lwn_tui.ui.widgets.scroll import STEPS, Pager


class Reader(Overlay, Pager):
    def __init__(self, desk: Desk, title: str, texts: Sequence[str]) -> None:
        self._desk = desk
        self._title = title
        self._texts = texts

    def key(self, key: str) -> None:
        if key == "enter":
            self._desk.close(self)
        self.scroll(STEPS.get(key, 0))

    def paste(self, text: str) -> None:
        pass

    def click(self, intent: Intent | None) -> bool:
        self._desk.close(self)
        return True

    def scroll(self, lines: int) -> bool:
        self.top += lines
        return True

    def over(self, frame: list[Line], width: int) -> list[Line]:
        wide = min(width, 124)
        lines = [line for text in self._texts for line in _indented(text, wide - 4)]
        rows = max(1, min(len(lines), len(frame) - 5))
        shown = block(self.page(lines, rows), wide - 4, rows)
        note = " · ".join(filter(None, [self.extent.note, "Esc close"]))
        return laid_over(frame, box(wide, Panel(shown, rows, self._title, note), color="accent"), (width - wide) // 2)


def _indented(text: str, width: int) -> list[Line]:
    indent = " " * min(len(text) - len(text.lstrip()), width // 2)
    return [(Span(indent + line),) for line in wrap(text.strip(), width - len(indent), "    ")]

"""A question of the app's own, such as a file's name."""

from collections.abc import Callable

from lwn_tui.ui.desk import Desk, Overlay
from lwn_tui.ui.intents import Intent, Press
from lwn_tui.ui.paint import Line, Span, fit
from lwn_tui.ui.widgets.editor import Editor
from lwn_tui.ui.widgets.hints import KeyHint, hint_line


class Prompt(Overlay):
    def __init__(self, desk: Desk, label: str, done: Callable[[str], None]) -> None:
        self._desk = desk
        self._label = label
        self._done = done
        self._editor = Editor()

    def key(self, key: str) -> None:
        if key == "enter":
            self._desk.close(self)
            self._done(self._editor.text)
        else:
            self._editor.key(key)

    def paste(self, text: str) -> None:
        self._editor.insert(text)

    def click(self, intent: Intent | None) -> bool:
        if intent is not None and not isinstance(intent, Press):
            self._desk.close(self)
        return False

    def foot(self, width: int) -> list[Line]:
        typing = (Span(f" {self._label}", "accent"), *self._editor.line(width - len(self._label) - 1))
        hints = (KeyHint("Enter", "go on", Press("enter")), KeyHint("Esc", "cancel", Press("escape")))
        return [fit(typing, width, "bar"), hint_line(hints, (), width)]

"""A question of the app's own, such as a file's name."""

from collections.abc import Callable

from lwn_tui.ui.desk import Desk
from lwn_tui.ui.intents import Press
from lwn_tui.ui.overlays.labelled_input import LabelledInput
from lwn_tui.ui.paint import Line, Span, fit
from lwn_tui.ui.widgets.hints import KeyHint, hint_line


class Prompt(LabelledInput):
    def __init__(self, desk: Desk, label: str, done: Callable[[str], None]) -> None:
        super().__init__(desk, label)
        self._done = done

    def key(self, key: str) -> None:
        if key == "enter":
            self._desk.close(self)
            self._done(self._editor.text)
        else:
            self._editor.key(key)

    def foot(self, width: int) -> list[Line]:
        typing = (Span(f" {self._label}", "accent"), *self._editor.line(width - len(self._label) - 1))
        hints = (KeyHint("Enter", "go on", Press("enter")), KeyHint("Esc", "cancel", Press("escape")))
        return [fit(typing, width, "bar"), hint_line(hints, (), width)]

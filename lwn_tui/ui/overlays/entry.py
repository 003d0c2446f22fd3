"""A value being typed for the row under a sheet's cursor."""

from collections.abc import Callable

from lwn_tui.ui.desk import Desk
from lwn_tui.ui.intents import Press
from lwn_tui.ui.overlays.labelled_input import LabelledInput
from lwn_tui.ui.paint import Line, Span, fit, paragraph, width_of
from lwn_tui.ui.widgets.hints import KeyHint, hint_line
from lwn_tui.views.models import Refusal

_MOVES = ("up", "down", "tab", "shift+tab")


class Entry(LabelledInput):
    def __init__(
        self, desk: Desk, label: str, text: str, command: Callable[[str], str], onward: bool, selected: bool = False
    ) -> None:
        """If it goes `onward`, as in a spreadsheet, Enter moves down a row, and a key that moves also enters it.

        Typing replaces a `selected` text.
        """
        super().__init__(desk, label, text)
        self._editor.selected = selected
        self._command = command
        self._onward = onward
        self._error = ""

    def command(self) -> str:
        return self._command(self._editor.text.strip())

    def key(self, key: str) -> None:
        self._error = ""
        if key == "enter":
            if self._enter() and self._onward:
                self._move("down")
        elif key in _MOVES:
            self._desk.close(self)
            if not self._onward or self._enter():
                self._move(key)
        elif key == "backspace" and not self._editor.text:
            self._desk.close(self)
        else:
            self._editor.key(key)

    def _enter(self) -> bool:
        """Returns whether it was taken. If not, it stays to be mended."""
        desk, line = self._desk, self.command()
        desk.close(self)
        refusal = desk.run(line).refusal if line else None
        if refusal is Refusal.MISTAKE:
            self._error = desk.messages.pop().text
            desk.push(self)
        return refusal is None

    def _move(self, key: str) -> None:
        if not self._desk.screen.key(key):
            self._desk.select(1 if key == "tab" else -1)

    def foot(self, width: int) -> list[Line]:
        prompt = (Span(" › ", "accent", bold=True), Span(f"{self._label} ", "accent"))
        typing = fit((*prompt, *self._editor.line(max(4, width - width_of(prompt)))), width, "bar")
        if self._error:
            return [typing, *(fit((Span(" "), *line), width) for line in paragraph(self._error, width - 2, "bad")[:2])]
        enter = KeyHint("Enter", "set, and move on" if self._onward else "set", Press("enter"))
        return [typing, hint_line((enter, KeyHint("Esc", "cancel", Press("escape"))), (), width)]

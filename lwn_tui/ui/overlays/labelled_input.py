"""What the overlays that take one labelled line of text have in common."""

from lwn_tui.ui.desk import Desk, Overlay
from lwn_tui.ui.intents import Intent, Press
from lwn_tui.ui.widgets.editor import Editor


class LabelledInput(Overlay):
    def __init__(self, desk: Desk, label: str, text: str = "") -> None:
        self._desk = desk
        self._label = label
        self._editor = Editor(text)

    def paste(self, text: str) -> None:
        self._editor.insert(text)

    def click(self, intent: Intent | None) -> bool:
        if intent is not None and not isinstance(intent, Press):
            self._desk.close(self)
        return False

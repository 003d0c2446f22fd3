"""One line of text being typed."""

from rich.cells import cell_len

from lwn_tui.text import clean
from lwn_tui.ui.paint import Line, Span

LONGEST = 2000


class Editor:
    """Keys reach it at once and in order, so a GM can type ahead of the screen; a focused widget would race."""

    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str) -> None:
        self.text = text[:LONGEST]
        self.at = len(self.text)

    def insert(self, text: str) -> None:
        text = text if text.isprintable() else clean(text)
        self._replace(self.at, self.at, text[: LONGEST - len(self.text)])

    def _replace(self, start: int, end: int, text: str = "") -> None:
        self.text, self.at = self.text[:start] + text + self.text[end:], start + len(text)

    def key(self, key: str) -> bool:
        """`key` is a printable character, or Textual's name for any other key."""
        at, end = self.at, len(self.text)
        moves = {"left": max(0, at - 1), "right": min(end, at + 1), "home": 0, "ctrl+a": 0, "end": end, "ctrl+e": end}
        word = self.text[:at].rstrip().rfind(" ") + 1
        cuts = {
            "backspace": (max(0, at - 1), at),
            "delete": (at, at + 1),
            "ctrl+w": (word, at),
            "ctrl+u": (0, at),
            "ctrl+k": (at, end),
        }
        if len(key) == 1:
            self.insert(key)
        elif key in moves:
            self.at = moves[key]
        elif key in cuts:
            self._replace(*cuts[key])
        else:
            return False
        return True

    def line(self, width: int, ghost: str = "") -> Line:
        """Scrolled so that the cursor is in sight. `ghost` is shown faintly after the text."""
        before, after = self.text[max(0, self.at - width) : self.at], self.text[self.at :]
        while before and cell_len(before) >= width - 1:
            before = before[1:]
        rest = after or ghost
        return (Span(before), Span(rest[:1] or " ", "base", "accent"), Span(rest[1:], "text" if after else "dim"))

"""One line of text being typed, with the keys that a shell has for it."""

import re

from lwn_tui.text import clean
from lwn_tui.ui.paint import Line, Span, cell_len

LONGEST = 2000
_JOINER = "\u200d"  # makes one picture of the emoji on its two sides
# Punctuation parts words, so that `dice=4,6` is three. An accent that is a character of its own does not.
_WORD = re.compile(r"[\w\u0300-\u036f]+")


def _is_attached(text: str, at: int) -> bool:
    """Whether the character there is drawn as part of the one before it."""
    return 0 < at < len(text) and (cell_len(text[at]) == 0 or text[at - 1] == _JOINER)


def _character_before(text: str, at: int) -> int:
    return next((place for place in range(at - 1, 0, -1) if not _is_attached(text, place)), 0)


def _character_after(text: str, at: int) -> int:
    return next((place for place in range(at + 1, len(text)) if not _is_attached(text, place)), len(text))


def _word_before(text: str, at: int) -> int:
    return max((word.start() for word in _WORD.finditer(text, 0, at)), default=0)


def _word_after(text: str, at: int) -> int:
    word = _WORD.search(text, at)
    return word.end() if word else len(text)


def _space_before(text: str, at: int) -> int:
    return text[:at].rstrip().rfind(" ") + 1


def _start(text: str, at: int) -> int:
    return 0


def _end(text: str, at: int) -> int:
    return len(text)


_MOVES = {
    **dict.fromkeys(("left", "ctrl+b"), _character_before),
    **dict.fromkeys(("right", "ctrl+f"), _character_after),
    **dict.fromkeys(("ctrl+left", "alt+left", "alt+b"), _word_before),
    **dict.fromkeys(("ctrl+right", "alt+right", "alt+f"), _word_after),
    **dict.fromkeys(("home", "ctrl+a"), _start),
    **dict.fromkeys(("end", "ctrl+e"), _end),
}
_DELETIONS = {  # each from the cursor to that place
    "backspace": _character_before,
    **dict.fromkeys(("delete", "ctrl+d"), _character_after),
    **dict.fromkeys(("alt+backspace", "ctrl+backspace"), _word_before),
    **dict.fromkeys(("alt+d", "alt+delete", "ctrl+delete"), _word_after),
    "ctrl+w": _space_before,
    "ctrl+u": _start,
    "ctrl+k": _end,
}


class Editor:
    """Keys reach it at once and in order, so a GM can type ahead of the screen; a focused widget would race."""

    def __init__(self, text: str = "") -> None:
        self._first_shown = 0
        self.set(text)

    def set(self, text: str) -> None:
        self.text = text[:LONGEST]
        self.at = len(self.text)
        self.selected = False  # what is typed next replaces it all; any key that edits keeps it

    def insert(self, text: str) -> None:
        text = text if text.isprintable() else clean(text)
        if self.selected:
            self.set("")
        self._replace(self.at, self.at, text[: LONGEST - len(self.text)])

    def _replace(self, start: int, end: int, text: str = "") -> None:
        self.text, self.at = self.text[:start] + text + self.text[end:], start + len(text)

    def key(self, key: str) -> bool:
        """`key` is a printable character, or Textual's name for any other key."""
        if len(key) == 1:
            self.insert(key)
        elif key in _MOVES:
            self.at = _MOVES[key](self.text, self.at)
        elif key in _DELETIONS:
            other = _DELETIONS[key](self.text, self.at)
            self._replace(min(self.at, other), max(self.at, other))
        else:
            return False
        self.selected = False
        return True

    def line(self, width: int, ghost: str = "") -> Line:
        """Scrolled no more than keeps the cursor in sight. `ghost` is shown faintly after the text."""
        text, at, room = self.text, self.at, max(0, width - 2)  # a wide character may be under the cursor
        first = max(at - room, min(self._first_shown, at - 1, len(text) - room), 0)
        while first < at and (cell_len(text[first:at]) > room or _is_attached(text, first)):
            first += 1
        self._first_shown = first
        after = text[at:]
        before = Span(text[first:at], "accent", bold=True) if self.selected else Span(text[first:at])
        return before, Span(after or ghost or " ", "text" if after else "dim", cursor=True)

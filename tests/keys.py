"""The app's controller, given Textual's own events with no terminal, so that a test can read its frames at once."""

import asyncio
import re

from textual import events
from textual.keys import _character_to_key

from lwn_tui.ui.controller import Controller
from lwn_tui.ui.paint import width_of
from lwn_tui.ui.setup import Setup


def mouse(kind, x, y):
    return kind(None, x, y, 0, 0, 1, False, False, False)


class Keys:
    """It is the controller's window."""

    def __init__(self, play, seat=None, size=(80, 24), **setup):
        self.size = size
        self.pressed = self.bells = 0
        self.left = "still open"
        self.copied = ""
        self.jobs = {}
        self._play = play
        local = {} if seat else {"tables": play.home.table_names}
        self.controller = Controller(play.seat(seat), Setup(**local, **setup), self)
        self.desk = self.controller.desk
        self.repaint()

    def repaint(self):
        self.lines = self.controller.frame(*self.size)
        assert not self._play.errors(), self._play.errors()
        assert [width_of(line) for line in self.lines] == [self.size[0]] * self.size[1], self.text

    def background(self, name, work):
        if name in self.jobs:
            self.jobs.pop(name).close()
        if work:
            self.jobs[name] = work

    def finish(self):
        """Runs what the desk has left to the background."""
        for name in list(self.jobs):
            asyncio.run(self.jobs.pop(name))
        return self.text

    def __del__(self):
        for work in self.jobs.values():
            work.close()

    def leave(self, to):
        self.left = to

    def bell(self):
        self.bells += 1

    def copy_to_clipboard(self, text):
        self.copied = text

    @property
    def text(self):
        return "\n".join("".join(span.text for span in line).rstrip() for line in self.lines)

    def look(self):
        self.repaint()
        return self.text

    def send(self, event, current=True):
        """Unless `current`, it comes to a screen that has not yet caught up with the table."""
        if current and self.desk.client.behind:
            self.repaint()
        self.controller.handle(event)
        return self.look()

    def key(self, key, current=True):
        self.pressed += 1
        return self.send(events.Key(_character_to_key(key), key) if len(key) == 1 else events.Key(key, None), current)

    def press(self, keys):
        """Named keys go in angle brackets, and a newline is Enter."""
        for name, character in re.findall(r"<([a-z0-9+_]{2,})>|(.)", keys, re.DOTALL):
            self.key(name or {"\n": "enter"}.get(character, character))
        return self.text

    def paste(self, text):
        return self.send(events.Paste(text))

    def wheel(self, lines):
        for _ in range(abs(lines)):
            self.send(mouse(events.MouseScrollDown if lines > 0 else events.MouseScrollUp, 5, 5))
        return self.text

    def click_at(self, x, y):
        return self.send(mouse(events.MouseDown, x, y))

    def click(self, text, offset=0):
        y, line = next((y, line) for y, line in enumerate(self.look().splitlines()) if text in line)
        return self.click_at(line.index(text) + offset, y)

"""The app's desk, driven by keys and clicks with no terminal, so that a test can read its frames at once."""

import asyncio
import re

from lwn_tui.errors import Refused
from lwn_tui.ui import input
from lwn_tui.ui.desk import Desk
from lwn_tui.ui.frame import frame
from lwn_tui.ui.paint import width_of
from lwn_tui.ui.setup import Setup
from lwn_tui.ui.widgets.canvas import click_at


class Keys:
    def __init__(self, play, seat=None, size=(80, 24), **setup):
        self.size = size
        self.pressed = self.bells = 0
        self.left = "still open"
        self.jobs = {}
        local = {} if seat else {"tables": play.home.table_names}
        self.desk = Desk(play.seat(seat), Setup(**local, **setup), self)
        self.repaint()

    def repaint(self):
        self.desk.catch_up()
        self.lines = frame(self.desk, *self.size)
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

    @property
    def text(self):
        return "\n".join("".join(span.text for span in line).rstrip() for line in self.lines)

    def _handle(self, handle, *arguments, current=True):
        """Unless `current`, the key is pressed on a screen that has not yet caught up with the table."""
        if current:
            self.desk.catch_up()
        try:
            handle(self.desk, *arguments)
        except Refused as error:
            self.desk.complain(str(error))
        self.repaint()
        return self.text

    def look(self):
        return self._handle(lambda desk: None)

    def key(self, key, current=True):
        self.pressed += 1
        return self._handle(input.key, key, current=current)

    def press(self, keys):
        """Named keys go in angle brackets, and a newline is Enter."""
        for name, character in re.findall(r"<([a-z0-9+]+)>|(.)", keys, re.DOTALL):
            self.key(name or {"\n": "enter"}.get(character, character))
        return self.text

    def paste(self, text):
        return self._handle(input.paste, text)

    def click_at(self, x, y):
        return self._handle(input.click, *click_at(self.lines, x, y))

    def click(self, text, offset=0):
        y, line = next((y, line) for y, line in enumerate(self.look().splitlines()) if text in line)
        return self.click_at(line.index(text) + offset, y)

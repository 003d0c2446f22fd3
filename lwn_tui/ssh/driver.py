"""Runs a Textual app on an SSH channel. Each use of Textual's private API for that has a test."""

import asyncio
import codecs
from collections.abc import Iterable
from typing import Any, Protocol

from textual import events
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from lwn_tui.ui.app import Tracker
from lwn_tui.ui.terminal import KeyParser

USUAL_SIZE = (80, 24)
LARGEST_SIZE = (300, 100)
ESCAPE_WAIT = 0.11  # a little over the parser's own, after which a lone Escape is a key

# The alternate screen, no cursor, no wrapping, bracketed paste, and clicks but no motion reports.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1006h"
_LEAVE = "\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?25h\x1b[?1049l"


def clamped(width: int, height: int) -> Size:
    return Size(min(width or USUAL_SIZE[0], LARGEST_SIZE[0]), min(height or USUAL_SIZE[1], LARGEST_SIZE[1]))


class Link(Protocol):
    def send(self, text: str) -> None: ...

    def attach(self, driver: "ChannelDriver") -> None: ...


class ChannelDriver(Driver):
    """Built on the base class, since the POSIX driver installs signal handlers for the whole process."""

    def __init__(self, app: "RemoteTracker", **options: Any) -> None:
        super().__init__(app, **options)
        self._link = app.link
        self._parser = KeyParser()
        self._decode = codecs.getincrementaldecoder("utf-8")(errors="replace").decode
        self._timer: asyncio.TimerHandle | None = None
        self._listening = False

    def write(self, data: str) -> None:
        self._link.send(data)

    def start_application_mode(self) -> None:
        self._listening = True
        self.write(_ENTER)
        self.resize(*(self._size or USUAL_SIZE))
        self._link.attach(self)

    def disable_input(self) -> None:
        self._listening = False
        if self._timer:
            self._timer.cancel()

    def stop_application_mode(self) -> None:
        self.disable_input()
        self.write(_LEAVE)

    def feed(self, data: bytes, more_waits: bool) -> None:
        """If more has come already, no wait for it makes keys of half an escape sequence."""
        if self._timer:
            self._timer.cancel()
        # Half a character decodes to nothing, which the parser would take for the end of input.
        if self._listening and (text := self._decode(data)):
            self._deliver(self._parser.feed(text))
        if self._listening and not more_waits:
            self._timer = self._loop.call_later(ESCAPE_WAIT, lambda: self._deliver(self._parser.tick()))

    def _deliver(self, messages: Iterable[Message]) -> None:
        for message in messages:
            if isinstance(message, events.Resize):
                self.resize(*message.size)
            elif isinstance(message, events.InputEvent | events.Paste):
                self._app.post_message(message)

    def resize(self, width: int, height: int) -> None:
        self._size = size = clamped(width, height)
        self._app.post_message(events.Resize(size, size))

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """A remote user opens nothing on the host."""

    def deliver_binary(self, *_: Any, **__: Any) -> None:
        """A remote user writes nothing on the host."""


class RemoteTracker(Tracker):
    link: Link

    def _handle_exception(self, error: Exception) -> None:
        """Textual would render the traceback with its locals, which stalls the loop that everyone shares."""
        self.desk.client.report_fault(error)
        self._return_code = 1
        self._close_messages_no_wait()

"""Adjustments to Textual's internals that every app of ours needs. Each has a test, as Textual may change."""

import codecs
import contextlib
import string
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import IO, Any

import textual.app
from rich.console import Console
from textual import events
from textual._compositor import CompositorUpdate
from textual._xterm_parser import XTermParser
from textual.geometry import Offset
from textual.message import Message
from textual.widget import Widget

# Most terminals send Alt as an Escape before the key. The stock parser waits for more, and types "^d" for a repeat.
_WITH_ALT = {f"\x1b{letter}": f"alt+{letter}" for letter in string.ascii_lowercase}
_WITH_ALT |= {"\x1b\x7f": "alt+backspace", "\x1b\x08": "alt+backspace"}
# rxvt and PuTTY do so for arrows too, which would read as Escape and close whatever is being typed.
_RESPELLED = {"\x1b\x1b[D": "\x1b[1;3D", "\x1b\x1b[C": "\x1b[1;3C", "\x1b\x1b[3~": "\x1b[3;3~"}
_WRITE_TIME = 0.02  # seconds


class KeyParser(XTermParser):
    # The stock method's cache holds parsers and their events, and through them every app that has ever left.
    _parse_extended_key = XTermParser._parse_extended_key.__wrapped__  # type: ignore[assignment]

    def feed(self, data: str) -> Iterable[Message]:
        for sent, usual in _RESPELLED.items():
            data = data.replace(sent, usual)
        return super().feed(data)

    def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> Iterable[events.Key]:
        if sequence in _WITH_ALT:
            return [events.Key(_WITH_ALT[sequence], None)]
        return super()._sequence_to_key_events(sequence, alt)


class _Writer:
    """Stands in for Textual's writing thread, which gets its turn only once the app is idle again.

    That thread's queue also fills if the terminal closes or stops reading, and then the app waits, holding the table.
    """

    def __init__(self, file: IO[str], hosting: Callable[[], bool]) -> None:
        self._file = file
        self._hosting = hosting
        self._thread = ThreadPoolExecutor(1, "terminal")
        self._latest: Future[None] | None = None

    def write(self, text: str) -> None:
        """Players must not wait for a terminal that has fallen behind. With none, a thread would only slow a key."""
        keeping_up = self._latest is None or self._latest.done()
        if keeping_up and not self._hosting():
            self._send(text)
            return
        self._latest = self._thread.submit(self._send, text)
        if keeping_up:
            with contextlib.suppress(TimeoutError):
                self._latest.result(_WRITE_TIME)

    def _send(self, text: str) -> None:
        with contextlib.suppress(OSError):
            self._file.write(text)
            self._file.flush()

    def start(self) -> None:
        pass

    def stop(self) -> None:
        if self._latest:
            self._latest.result()


def adjust() -> None:
    # Each app would take over the process's stdout and stderr, and leave them to a dead app when it exits out of turn.
    for name in ("redirect_stdout", "redirect_stderr"):
        setattr(textual.app, name, contextlib.nullcontext)


def do_without_popups(app: textual.app.App[Any]) -> None:
    """Spares the start two widgets that are never shown, and their style sheets."""
    app._disable_tooltips = app._disable_notifications = True


def adjust_local_driver(driver: type, hosting: Callable[[], bool]) -> None:
    module: Any = sys.modules[driver.__module__]
    getattr(module, "win32", module).XTermParser = KeyParser
    module.WriterThread = partial(_Writer, hosting=hosting)
    # The POSIX driver dies of a byte that is not UTF-8, which would end the game for everyone.
    if hasattr(module, "getincrementaldecoder"):
        module.getincrementaldecoder = lambda name: partial(codecs.getincrementaldecoder(name), errors="replace")


class _Ready(CompositorUpdate):
    def __init__(self, text: str) -> None:
        self._text = text

    def render_segments(self, console: Console) -> str:
        return self._text


def write(widget: Widget, text: str, cursor: tuple[int, int]) -> None:
    """Sends text and escape codes as one update. Textual's own repainting costs more than a step does."""
    widget.app.cursor_position = Offset(*cursor)  # Textual ends each update by moving there
    widget.app._display(widget.screen, _Ready(text))  # type: ignore[arg-type]


def write_at_exit(app: textual.app.App[Any], text: str) -> None:
    """By then the app displays nothing, but its driver is still open."""
    if text and app._driver:
        app._driver.write(text)

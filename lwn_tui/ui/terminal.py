"""Adjustments to Textual's internals that every app of ours needs. Each has a test, as Textual may change."""

import codecs
import contextlib
import sys
from functools import partial
from typing import Any

import textual.app
from rich.console import Console
from textual._compositor import CompositorUpdate
from textual.widget import Widget


def adjust() -> None:
    # Each app would take over the process's stdout and stderr, and leave them to a dead app when it exits out of turn.
    for name in ("redirect_stdout", "redirect_stderr"):
        setattr(textual.app, name, contextlib.nullcontext)


def adjust_local_driver(driver: type) -> None:
    """The POSIX driver dies of a byte that is not UTF-8, which would end the game for everyone."""
    module: Any = sys.modules[driver.__module__]
    if hasattr(module, "getincrementaldecoder"):
        module.getincrementaldecoder = lambda name: partial(codecs.getincrementaldecoder(name), errors="replace")


class _Ready(CompositorUpdate):
    def __init__(self, text: str) -> None:
        self._text = text

    def render_segments(self, console: Console) -> str:
        return self._text


def write(widget: Widget, text: str) -> None:
    """Sends text and escape codes as one update. Textual's own repainting costs more than a step does."""
    widget.app._display(widget.screen, _Ready(text))  # type: ignore[arg-type]

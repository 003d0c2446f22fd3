"""Adjustments to Textual's internals that every app of ours needs. Each has a test, as Textual may change."""

import codecs
import contextlib
import sys
from functools import partial
from typing import Any

import textual.app


def adjust() -> None:
    # Each app would take over the process's stdout and stderr, and leave them to a dead app when it exits out of turn.
    for name in ("redirect_stdout", "redirect_stderr"):
        setattr(textual.app, name, contextlib.nullcontext)


def adjust_local_driver(driver: type) -> None:
    """The POSIX driver dies of a byte that is not UTF-8, which would end the game for everyone."""
    module: Any = sys.modules[driver.__module__]
    if hasattr(module, "getincrementaldecoder"):
        module.getincrementaldecoder = lambda name: partial(codecs.getincrementaldecoder(name), errors="replace")

"""The event loop that the app and the servers run on."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


def new_loop() -> asyncio.AbstractEventLoop:
    """Windows' usual loop stops listening for good if one caller hangs up before it is accepted (CPython's gh-93821).

    This kind watches at most 512 sockets there, which is more than `hosting/limits.py` lets in.
    """
    loop = asyncio.SelectorEventLoop()
    loop.set_exception_handler(_report)
    return loop


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows a caller who hangs up early raises an error in a callback. It is not written over the screen."""
    if not ("handle" in context and isinstance(context.get("exception"), OSError)):
        loop.default_exception_handler(context)


def run_on_loop(work: Coroutine[Any, Any, T]) -> T:
    with asyncio.Runner(loop_factory=new_loop) as runner:
        return runner.run(work)

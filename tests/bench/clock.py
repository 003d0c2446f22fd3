"""Times programs in a pseudo-terminal: from a key's being written to the last byte of the frame that answers it."""

import statistics
import sys
import time
from pathlib import Path

import psutil

from tests.terminal import Terminal

SIZE = (120, 40)
QUIET = 0.025  # no frame is still on its way after this long; it also spaces the keys
TYPED = 0.08  # nor, after this long, is one for a burst of typing


class Times(list):
    """In milliseconds."""

    @property
    def median(self):
        return statistics.median(self)

    @property
    def p95(self):
        return sorted(self)[round(0.95 * (len(self) - 1))]


def started(*command, ready=b"Round", **environment):
    """Returns the terminal, and how long its first usable frame took."""
    terminal = Terminal(*command, size=SIZE, **environment)
    while ready not in terminal.raw:
        assert terminal.process.poll() is None, terminal.text
        terminal.read(1)
    elapsed = (time.perf_counter() - terminal.started) * 1000
    drain(terminal, 0.3)
    return terminal, elapsed


def baseline(name, *arguments):
    return started(sys.executable, str(Path(__file__).with_name(f"{name}.py")), *map(str, arguments), TEXTUAL_FPS="240")


def start_time(launch, runs=5):
    times = Times()
    for _ in range(runs):
        terminal, elapsed = launch()
        with terminal:
            times.append(elapsed)
    return times


def drain(terminal, quiet=QUIET):
    while terminal.read(quiet):
        pass


def key_time(terminal, key, setup="", patience=TYPED):
    """`setup` is typed first, and not timed. Returns the time, and the bytes that the key caused."""
    if setup:
        terminal.send(setup)
        terminal.read(2)
        drain(terminal, patience)
    begun = time.perf_counter()
    terminal.send(key)
    size = terminal.read(5)
    assert size, f"{key!r} changed nothing:\n{terminal.text}"
    ended = time.perf_counter()
    while more := terminal.read(QUIET):
        size, ended = size + more, time.perf_counter()
    return (ended - begun) * 1000, size


def key_times(terminal, keys, presses):
    """`keys` is a key, or a list of (setup, key) to go through in turn."""
    keys = [("", keys)] if isinstance(keys, str) else keys
    return Times(key_time(terminal, *keys[number % len(keys)][::-1])[0] for number in range(presses))


def megabytes(terminal):
    return psutil.Process(terminal.process.pid).memory_info().rss / 1e6


def idle(terminal, seconds=6):
    """The share of a core that it uses, and the bytes that it writes."""
    process = psutil.Process(terminal.process.pid)
    drain(terminal, 2.5)
    before, written = sum(process.cpu_times()[:2]), len(terminal.raw)
    terminal.read(seconds)
    return (sum(process.cpu_times()[:2]) - before) / seconds, len(terminal.raw) - written

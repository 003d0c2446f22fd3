"""A program in a real pseudo-terminal, with its screen read by pyte."""

import os
import select
import signal
import struct
import subprocess
import sys
import time
from pathlib import Path

import pyte

LWN = str(Path(sys.executable).with_name("lwn"))
HAS_PTY = sys.platform != "win32"
_CONTROL = "import fcntl,os,sys,termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0); os.execvp(sys.argv[1], sys.argv[1:])"


class Terminal:
    def __init__(self, *command, size=(80, 24), controlling=False, **environment):
        """ssh asks for a password only on a `controlling` terminal."""
        import fcntl
        import pty
        import termios

        self.fd, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self._fed = 0
        inherited = {key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES", "NO_COLOR")}
        env = {**inherited, "TERM": "xterm-256color", "COLORTERM": "truecolor", **environment}
        command = [sys.executable, "-c", _CONTROL, *command] if controlling else command
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=child, stdout=child, stderr=child, env=env, start_new_session=True
        )
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        os.close(self.fd)

    def hang_up(self):
        """As closing the terminal's window does."""
        os.close(self.fd)
        self.fd = os.open(os.devnull, os.O_RDONLY)

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def read(self, timeout):
        """Returns how many bytes came."""
        try:
            data = os.read(self.fd, 1 << 16) if select.select([self.fd], [], [], timeout)[0] else b""
        except OSError:
            data = b""
            time.sleep(timeout)
        self.raw += data
        return len(data)

    def send(self, keys):
        os.write(self.fd, keys if isinstance(keys, bytes) else keys.encode())

    @property
    def text(self):
        self._stream.feed(self.raw[self._fed :])
        self._fed = len(self.raw)
        return "\n".join(self.screen.display)

    def expect(self, wanted, timeout=30):
        """Waits for a text to show, or for a test of the screen's text to hold."""
        holds = wanted if callable(wanted) else lambda text: wanted in text
        deadline = time.monotonic() + timeout
        while not holds(self.text):
            assert time.monotonic() < deadline, f"{wanted!r} never showed:\n{self.text}"
            self.read(0.05)
        return self.text

    def settle(self, quiet=0.2):
        while self.read(quiet):
            pass
        return self.text

    def status(self, timeout=30):
        deadline = time.monotonic() + timeout
        while self.process.poll() is None and time.monotonic() < deadline:
            self.read(0.05)
        self.settle(0.05)
        return self.process.poll()

"""One player's terminal: an app of their own on an SSH channel, which can harm nobody else."""

import asyncio
import contextvars
from collections.abc import Mapping, Sequence
from typing import Protocol

import asyncssh

from lwn_tui.client.client import Client
from lwn_tui.ssh.driver import ChannelDriver, RemoteTracker, clamped
from lwn_tui.state.story import Role
from lwn_tui.table.table import Table
from lwn_tui.ui.setup import Setup
from lwn_tui.ui.theme import THEME_NAMES

MOST_UNREAD = {"gm": 262_144, "other": 16_384}  # bytes of input waiting; a GM may paste a file
MOST_PASTED = 1_000_000
SIP = 16  # bytes handed to the app at a time, so that a flood takes turns with everyone else
PAUSE = 0.02
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"


def _depth(term: str, environment: Mapping[str, str]) -> str:
    """OpenSSH sends TERM but seldom COLORTERM, so 256 colours is the usual answer."""
    if environment.get("NO_COLOR") or term in ("dumb", "vt100", "vt220"):
        return "none"
    if environment.get("COLORTERM") in ("truecolor", "24bit") or term.endswith(("-direct", "kitty", "ghostty")):
        return "truecolor"
    return "standard" if term in ("linux", "ansi") else "256"


def _theme(environment: Mapping[str, str]) -> str:
    """A player has no settings file at the host, but ssh can send a variable."""
    wanted = environment.get("LWN_THEME", "").lower()
    return wanted if wanted in THEME_NAMES else Setup().theme


def _sip_of_a_paste(closing: int, overlap: int) -> int:
    """Up to the paste's end, if that is in sight."""
    return 1024 if closing < 0 else closing + len(_PASTE_END) - overlap


def hang_up(connection: asyncssh.connection.SSHConnection, after: float = 1) -> None:
    """After a moment in which a client can take its last output and leave by itself."""
    asyncio.get_running_loop().call_later(after, connection.abort)


class Server(Protocol):
    """The host, as a session needs it."""

    table: Table

    def joined(self, session: "Session") -> None: ...

    def left(self, session: "Session") -> None: ...


class Session(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self, host: Server, seat: str, credentials: object, siblings: Sequence["Session"] = (), refusal: str = ""
    ) -> None:
        """`siblings` are those of the same connection. With a `refusal`, it only says that."""
        self._siblings = siblings
        self._refusal = refusal
        self.host = host
        self.seat = seat
        self.credentials = credentials  # those that it logged in under
        self.app: RemoteTracker | None = None
        self.task: asyncio.Task[None] | None = None
        self._driver: ChannelDriver | None = None
        self._unread = bytearray()
        self._arrived = asyncio.Event()
        self._stalled = False
        self._farewell = ""
        self._ended = False
        self._size = (0, 0)
        self._resizing: asyncio.TimerHandle | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel, self._connection = chan, chan.get_connection()
        chan.set_write_buffer_limits(high=65_536)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return self._refuse_request()

    def subsystem_requested(self, subsystem: str) -> bool:
        return self._refuse_request()

    def _refuse_request(self) -> bool:
        """The connection stays, since some apps try a command before they ask for a shell."""
        asyncio.get_running_loop().call_soon(self._channel.close)
        return False

    def session_started(self) -> None:
        term = self._channel.get_terminal_type()
        if self._refusal:
            self._close(1, self._refusal)
            return
        if any(sibling.task for sibling in self._siblings):
            self._channel.exit(1)
            return
        if term is None:
            self._close(1, "lwn needs a terminal. Join with plain ssh, without -T or a command.")
            return
        environment = self._channel.get_environment()
        setup = Setup(theme=_theme(environment), depth=_depth(term, environment))
        # A context of its own, since Textual finds the active app through a context variable.
        self.task = asyncio.create_task(self._run(setup), context=contextvars.Context())
        self.host.joined(self)

    async def _run(self, setup: Setup) -> None:
        reading = asyncio.create_task(self._read())
        status = 1
        try:
            self.app = app = RemoteTracker(Client(self.host.table, self.seat), setup, driver_class=ChannelDriver)
            app.link = self
            if not self._ended:
                await app.run_async(size=clamped(*self._channel.get_terminal_size()[:2]))
            status = app.return_code or 0
        except Exception as error:
            self.host.table.home.log_error(error)
        finally:
            reading.cancel()
            self.app = self._driver = None
            if status and not self._farewell:
                self._farewell = "Your screen failed. Join again; nothing is lost."
            self._close(status, self._farewell)
            self.host.left(self)

    def _close(self, status: int, message: str) -> None:
        if not self._channel.is_closing():
            self._channel.write(f"{message}\r\n".encode() if message else b"")
            self._channel.exit(status)
        hang_up(self._connection)

    def end(self, farewell: str = "") -> None:
        self._ended, self._farewell = True, self._farewell or farewell
        if self.app and self._driver:
            self.app.call_later(self.app.exit)

    def attach(self, driver: ChannelDriver) -> None:
        self._driver = driver
        self._arrived.set()
        if self._ended:
            self.end()

    def send(self, text: str) -> None:
        """Frames for a client that has stopped reading are dropped, not kept."""
        if not self._stalled and not self._channel.is_closing():
            self._channel.write(text.encode(errors="replace"))

    def pause_writing(self) -> None:
        self._stalled = True

    def resume_writing(self) -> None:
        self._stalled = False
        if self.app:
            self.app.call_later(self.app.canvas.refresh)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        record = self.host.table.seats.get(self.seat)
        if len(self._unread) + len(data) > MOST_UNREAD["gm" if record and record.role is Role.GM else "other"]:
            self._channel.pause_reading()
            self.end("That was too much input at once.")
        elif not self._ended:
            self._unread += data
            self._arrived.set()

    async def _read(self) -> None:
        """A paste goes through in large pieces, since it makes one event; keys go a few at a time."""
        pasted, tail = 0, b""
        while await self._arrived.wait():
            self._arrived.clear()
            while self._unread and self._driver and self.app:
                closing = (tail + self._unread[:1024]).find(_PASTE_END) if pasted else 0
                size = _sip_of_a_paste(closing, len(tail)) if pasted else SIP
                piece, self._unread = bytes(self._unread[:size]), self._unread[size:]
                seen, tail = tail + piece, (tail + piece)[-5:]
                opens, closes = seen.rfind(_PASTE_START), seen.rfind(_PASTE_END)
                pasted = pasted + len(piece) if opens > closes or (pasted and closes < 0) else 0
                if pasted > MOST_PASTED:
                    self.end("That paste was too large.")
                    return
                self._driver.feed(piece, more_waits=bool(self._unread))
                await asyncio.sleep(PAUSE * len(piece) / SIP if not pasted else 0.002)
                while self.app and self.app.message_queue_size:
                    await asyncio.sleep(PAUSE)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._size = width, height
        if self._resizing is None:
            self._resizing = asyncio.get_running_loop().call_later(PAUSE, self._resize)

    def _resize(self) -> None:
        self._resizing = None
        if self._driver:
            self._driver.resize(*self._size)

    def eof_received(self) -> bool:
        self.end()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.end()

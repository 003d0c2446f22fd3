"""The SSH server of one table: who gets in, and how changes reach them."""

import asyncio

import asyncssh

from lwn_tui.errors import Refused
from lwn_tui.ssh import credentials
from lwn_tui.ssh.address import Address
from lwn_tui.ssh.session import Session
from lwn_tui.store.records import SeatRecord
from lwn_tui.table.table import Table

MOST_CONNECTIONS = 64
MOST_STRANGERS = 12  # connections from one address that have not logged in
MOST_PER_SEAT = 16
MOST_KEYS_TRIED = 30
LOGIN_TIME = 120
WRONG_CODE_DELAY = 0.5
GM_FIRST = 0.003  # how long remote screens wait, so that the GM's is painted before theirs


def _secrets(record: SeatRecord | None) -> object:
    return record and (record.code, record.keys)


class Host:
    def __init__(self, table: Table, address: Address) -> None:
        self.table = table
        self.address = address
        self.guesses = credentials.Guesses()
        self.doors: set[Door] = set()
        self.sessions: list[Session] = []
        self._key = credentials.host_key(table.home.host_key)
        self._listener: asyncssh.SSHAcceptor | None = None
        self._changed = asyncio.Event()
        self._spreading: asyncio.Task[None] | None = None

    @property
    def serving(self) -> bool:
        return self._listener is not None

    @property
    def fingerprint(self) -> str:
        return self._key.get_fingerprint()

    async def listen(self, address: Address | None = None) -> None:
        """Moving to another address keeps those who are on."""
        address = address or self.address
        self._stop_listening()
        try:
            self._listener = await asyncssh.listen(
                *address,
                server_factory=lambda: Door(self),
                server_host_keys=[self._key],
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                compression_algs=None,
                login_timeout=LOGIN_TIME,
                keepalive_interval=30,
                config=None,
            )
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise Refused(
                f"Cannot listen on {address.listen}, port {address.port}: {cause}. Try lwn host --port N."
            ) from None
        self.address = address._replace(port=self._listener.get_port())
        self.table.set_facts(address=self.address)
        if self._spreading is None:
            self._spreading = asyncio.create_task(self._spread())
            self.table.watchers.append(self._changed.set)

    def _stop_listening(self) -> None:
        if self._listener:
            self._listener.close()
            self._listener = None

    async def stop(self) -> None:
        self._stop_listening()
        if self._spreading:
            self._spreading.cancel()
            self._spreading = None
            self.table.watchers.remove(self._changed.set)
        for session in self.sessions:
            session.end("The GM has closed the table. Your seat is kept.")
        if tasks := [session.task for session in self.sessions if session.task]:
            await asyncio.wait(tasks, timeout=3)
        if goodbyes := [asyncio.create_task(door.connection.wait_closed()) for door in self.doors]:
            await asyncio.wait(goodbyes, timeout=1)
        for door in list(self.doors):
            door.connection.close()

    async def _spread(self) -> None:
        """Wakes one app at a time, so that the GM's next key never waits behind all of them."""
        while await self._changed.wait():
            await asyncio.sleep(GM_FIRST)
            self._changed.clear()
            for session in list(self.sessions):
                if _secrets(self.table.seats.get(session.seat)) != session.credentials:
                    session.end("The GM has removed this seat, or changed its code.")
                elif session.app:
                    session.app.table_changed()
                    await asyncio.sleep(0.0002)

    def joined(self, session: Session) -> None:
        self.sessions.append(session)
        self._count_heads()

    def left(self, session: Session) -> None:
        self.sessions.remove(session)
        self._count_heads()

    def _count_heads(self) -> None:
        self.table.online = sorted({session.seat for session in self.sessions})
        self.table.announce()

    @staticmethod
    def hang_up(connection: asyncssh.connection.SSHConnection) -> None:
        """After a moment in which a client can take its last output and leave by itself."""
        asyncio.get_running_loop().call_later(1, connection.abort)


class Door(asyncssh.SSHServer):
    """One connection. Whatever is not granted here, asyncssh refuses: forwarding of every kind, and SFTP."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.seat = ""
        self.peer = ""
        self._secrets: object = None
        self._used = False
        self._keys_tried = 0

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self.peer = conn, conn.get_extra_info("peername")[0]
        doors = self.host.doors
        strangers = sum(door.peer == self.peer and not door.seat for door in doors)
        if len(doors) >= MOST_CONNECTIONS or strangers >= MOST_STRANGERS:
            conn.abort()
        else:
            doors.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.host.doors.discard(self)

    def _record(self, username: str) -> SeatRecord | None:
        self.host.table.notice_seats()
        return self.host.table.seats.get(username.lower())

    def password_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return False

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        """Once an address has guessed too often, not even the right code is looked at."""
        guesses = self.host.guesses
        if guesses.exhausted(self.peer):
            raise asyncssh.PermissionDenied("Too many wrong codes. Try again in a minute.")
        if credentials.code_matches(self._record(username), password):
            return True
        guesses.fail(self.peer)
        await asyncio.sleep(WRONG_CODE_DELAY)
        return False

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._keys_tried += 1
        if self._keys_tried > MOST_KEYS_TRIED:
            self.host.guesses.fail(self.peer)
            raise asyncssh.PermissionDenied("Too many keys were offered.")
        return credentials.key_matches(self._record(username), key)

    def auth_completed(self) -> None:
        self.seat = str(self.connection.get_extra_info("username")).lower()
        self._secrets = _secrets(self.host.table.seats.get(self.seat))
        if sum(door.seat == self.seat for door in self.host.doors) > MOST_PER_SEAT:
            self.connection.abort()

    def session_requested(self) -> Session | bool:
        """One session a connection, and only under the code or key that the seat still has."""
        current = _secrets(self._record(self.seat))
        if self._used or current is None or current != self._secrets:
            return False
        self._used = True
        return Session(self.host, self.seat, current)

    def _refuse(self, *_: object) -> bool:
        self.host.hang_up(self.connection)
        return False

    connection_requested = server_requested = unix_connection_requested = unix_server_requested = _refuse  # type: ignore[assignment]

"""The SSH server of one table: who gets in, and how changes reach them."""

import asyncio
from functools import partial

import asyncssh

from lwn_tui.errors import UserError
from lwn_tui.hosting import codes, limits
from lwn_tui.hosting.address import Address
from lwn_tui.hosting.spreading import Spreader
from lwn_tui.ssh import keys
from lwn_tui.ssh.session import Session, hang_up
from lwn_tui.store.records import SeatRecord
from lwn_tui.table.table import Table

MOST_KEYS_TRIED = 30
MOST_SESSIONS_ASKED = 8  # some apps try a few commands before they ask for a shell
WRONG_CODE_DELAY = 0.5
BETWEEN_APPS = 0.0002  # seconds


class Host:
    def __init__(self, table: Table, address: Address) -> None:
        self.table = table
        self.address = address
        self.guesses = codes.Guesses()
        self.doors: list[Door] = []  # the oldest first
        self.sessions: list[Session] = []
        self._key = keys.host_key(table.home.host_key)
        self._listener: asyncssh.SSHAcceptor | None = None
        self._spreader = Spreader(table, lambda: [partial(self._wake, one) for one in self.sessions], BETWEEN_APPS)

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
                login_timeout=limits.LOGIN_TIME,
                max_startups=None,  # it would reset connections at random; a Door keeps the limits, and names them
                keepalive_interval=30,
                config=None,
            )
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise UserError(
                f"Cannot listen on {address.listen}, port {address.port}: {cause}. Try lwn host --port N."
            ) from None
        self.address = address._replace(port=self._listener.get_port())
        self.table.set_fact("address", self.address)
        self._spreader.start()

    def _stop_listening(self) -> None:
        if self._listener:
            self._listener.close()
            self._listener = None

    async def stop(self) -> None:
        self._stop_listening()
        self._spreader.stop()
        for session in self.sessions:
            session.end(limits.CLOSED)
        if tasks := [session.task for session in self.sessions if session.task]:
            await asyncio.wait(tasks, timeout=3)
        if goodbyes := [asyncio.create_task(door.connection.wait_closed()) for door in self.doors]:
            await asyncio.wait(goodbyes, timeout=1)
        for door in list(self.doors):
            door.connection.close()

    def _wake(self, session: Session) -> None:
        if codes.credentials_of(self.table.seats.get(session.seat)) != session.credentials:
            session.end("The GM has removed this seat, or changed its code.")
        elif session.app:
            session.app.table_changed()

    def joined(self, session: Session) -> None:
        self.sessions.append(session)
        self.table.note_connection(session.seat, +1)

    def left(self, session: Session) -> None:
        self.sessions.remove(session)
        self.table.note_connection(session.seat, -1)


class Door(asyncssh.SSHServer):
    """One connection. Whatever is not granted here, asyncssh refuses: forwarding of every kind, and SFTP."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.seat = ""
        self.peer = ""
        self._credentials: object = None
        self._sessions: list[Session] = []
        self._no_room = ""
        self._keys_tried = 0

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self.peer = conn, conn.get_extra_info("peername")[0]
        doors = self.host.doors
        strangers = [door for door in doors if not door.seat]
        neighbours = [door for door in strangers if door.peer == self.peer]
        if len(neighbours) >= limits.MOST_STRANGERS:
            neighbours[0].make_way(f"More than {limits.MOST_STRANGERS} logins were waiting from your address.")
        elif len(strangers) >= limits.MOST_STRANGERS_IN_ALL:
            strangers[0].make_way(f"More than {limits.MOST_STRANGERS_IN_ALL} logins were waiting.")
        doors.append(self)

    def make_way(self, reason: str) -> None:
        """Prompts that were left open must not keep out whoever comes next."""
        self.connection_lost(None)
        self.connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, f"{reason} Yours was the oldest; join again.")

    def connection_lost(self, exc: Exception | None) -> None:
        if self in self.host.doors:
            self.host.doors.remove(self)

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
        guesses = self.host.guesses
        if refusal := guesses.refusal(self.peer, username):
            raise asyncssh.PermissionDenied(refusal)
        if codes.code_matches(self._record(username), password):
            return True
        guesses.fail(self.peer, username)
        await asyncio.sleep(WRONG_CODE_DELAY)
        return False

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._keys_tried += 1
        if self._keys_tried > MOST_KEYS_TRIED:
            self.host.guesses.fail(self.peer, username)
            raise asyncssh.PermissionDenied("Too many keys were offered.")
        return keys.key_matches(self._record(username), key)

    def auth_completed(self) -> None:
        seat = str(self.connection.get_extra_info("username")).lower()
        if refusal := limits.refusal(seat, [door.seat for door in self.host.doors if door.seat]):
            self._no_room = refusal
            hang_up(self.connection, after=5)
            return
        self.seat = seat
        self._credentials = codes.credentials_of(self.host.table.seats.get(self.seat))

    def session_requested(self) -> Session | bool:
        """One screen a connection, and only under the code or key that the seat still has."""
        if self._no_room:
            return Session(self.host, "", None, refusal=self._no_room)
        current = codes.credentials_of(self._record(self.seat))
        if len(self._sessions) >= MOST_SESSIONS_ASKED or current is None or current != self._credentials:
            return False
        self._sessions.append(Session(self.host, self.seat, current, siblings=self._sessions))
        return self._sessions[-1]

    def _refuse(self, *_: object) -> bool:
        hang_up(self.connection)
        return False

    connection_requested = server_requested = unix_connection_requested = unix_server_requested = _refuse  # type: ignore[assignment]

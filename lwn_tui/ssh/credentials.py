"""The host's key, the seats' codes and keys, and the limit on guessing them."""

import hmac
import os
import time
from collections import deque
from pathlib import Path

import asyncssh

from lwn_tui.errors import Refused
from lwn_tui.store.records import SeatRecord
from lwn_tui.text import fold

FAILURES = 10  # from one address, within the window
WINDOW = 60.0
LARGEST_KEY_FILE = 100_000


def host_key(path: Path) -> asyncssh.SSHKey:
    """Made once, in a file that only its owner can read."""
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
                file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        return asyncssh.read_private_key(path)
    except (OSError, asyncssh.KeyImportError) as error:
        raise Refused(f"Cannot use the host key {path}: {error}") from None


def public_keys(path: Path) -> tuple[str, ...]:
    text = path.read_text(encoding="utf-8-sig", errors="replace") if path.stat().st_size < LARGEST_KEY_FILE else ""
    lines = [line.strip() for line in text.splitlines() if line.strip() and not line.startswith("#")]
    try:
        keys = [asyncssh.import_public_key(line) for line in lines]
    except asyncssh.KeyImportError:
        keys = []
    if not keys:
        raise Refused(f"{path} is not an OpenSSH public key. Give the file that ends in .pub.")
    return tuple(key.export_public_key().decode().strip() for key in keys)


def code_matches(seat: SeatRecord | None, typed: str) -> bool:
    """Case, dashes and spaces do not matter in a code that was read aloud."""
    return seat is not None and bool(seat.code) and hmac.compare_digest(fold(seat.code).encode(), fold(typed).encode())


def key_matches(seat: SeatRecord | None, key: asyncssh.SSHKey) -> bool:
    return seat is not None and any(asyncssh.import_public_key(one).public_data == key.public_data for one in seat.keys)


class Guesses:
    """Counts failed logins by address."""

    def __init__(self) -> None:
        self._failures: deque[tuple[float, str]] = deque(maxlen=10_000)

    def fail(self, address: str) -> None:
        self._failures.append((time.monotonic(), address))

    def exhausted(self, address: str) -> bool:
        while self._failures and self._failures[0][0] < time.monotonic() - WINDOW:
            self._failures.popleft()
        return sum(failed == address for _, failed in self._failures) >= FAILURES

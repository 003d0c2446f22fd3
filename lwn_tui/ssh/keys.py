"""The host's key, and the seats' public keys."""

import os
from pathlib import Path

import asyncssh

from lwn_tui.errors import UserError
from lwn_tui.store.records import SeatRecord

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
        raise UserError(f"Cannot use the host key {path}: {error}") from None


def public_keys(path: Path) -> tuple[str, ...]:
    """From a file in OpenSSH's format, or in RFC 4716's as PuTTY saves it."""
    text = path.read_text(encoding="utf-8-sig", errors="replace") if path.stat().st_size < LARGEST_KEY_FILE else ""
    lines = [line.strip() for line in text.splitlines() if line.strip() and not line.startswith("#")]
    entries = ["\n".join([*lines, ""])] if lines and lines[0].startswith("---- BEGIN") else lines
    try:
        keys = [asyncssh.import_public_key(entry.encode()) for entry in entries]
    except asyncssh.KeyImportError:
        keys = []
    if not keys:
        raise UserError(f"{path} is not a public key. Give the file that ends in .pub, or PuTTY's saved public key.")
    return tuple(key.export_public_key().decode().strip() for key in keys)


def key_matches(seat: SeatRecord | None, key: asyncssh.SSHKey) -> bool:
    return seat is not None and any(asyncssh.import_public_key(one).public_data == key.public_data for one in seat.keys)

"""Work on a table's file that no key should wait for: folding in its write-ahead log, and backing it up."""

import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

from lwn_tui.store import backups, layout

QUIET = 0.25  # seconds without a write


def fold_in_log(connection: sqlite3.Connection) -> bool:
    """Makes the file alone the whole table. Returns False if a reader was in the way."""
    return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]


class Upkeep:
    """A thread with a connection of its own. It starts at the first write, and sleeps until the next."""

    def __init__(self, path: Path) -> None:
        self.found_damage = False
        self._path = path
        self._written = threading.Event()
        self._closing = threading.Event()
        self._backup_unless_within: float | None = None
        self._thread: threading.Thread | None = None

    def note_write(self) -> None:
        self._written.set()
        if self._thread is None:
            self._thread = threading.Thread(target=self._work, name="upkeep", daemon=True)
            self._thread.start()

    def back_up_soon(self, unless_within: float) -> None:
        self._backup_unless_within = unless_within
        self.note_write()

    def finish(self) -> float | None:
        """Returns the terms of a backup that was asked for and is still to be made."""
        self._closing.set()
        self._written.set()
        if self._thread:
            self._thread.join()
        return self._backup_unless_within

    def _work(self) -> None:
        while self._written.wait() and not self._closing.is_set():
            self._written.clear()
            if not self._closing.wait(QUIET) and not self._written.is_set():
                self._tidy()

    def _tidy(self) -> None:
        with suppress(sqlite3.Error), closing(layout.connect(self._path, timeout=0.05)) as connection:
            layout.make_durable(connection)
            if not fold_in_log(connection):
                self._written.set()
            if (within := self._backup_unless_within) is not None:
                self._backup_unless_within = None
                self.found_damage |= backups.make(connection, self._path, within)

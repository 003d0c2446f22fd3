"""A table's SQLite file: its journal, current state, pending answers, seats and ruleset copies."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lwn_tui.errors import Refused
from lwn_tui.state.changes import Changes
from lwn_tui.store import backups

FORMAT = 1

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS facts (game TEXT, name TEXT, data TEXT, PRIMARY KEY (game, name)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS state (game TEXT, name TEXT, data TEXT, PRIMARY KEY (game, name));
CREATE TABLE IF NOT EXISTS journal (game TEXT, step INTEGER, entry TEXT, changes TEXT, PRIMARY KEY (game, step));
CREATE TABLE IF NOT EXISTS rulesets (digest TEXT PRIMARY KEY, data TEXT);
CREATE TABLE IF NOT EXISTS seats (name TEXT PRIMARY KEY, data TEXT);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Damaged(Refused):
    def __init__(self, path: Path, cause: object) -> None:
        way_out = "It has no backup; move the file away to start afresh."
        if backup := backups.newest(path):
            way_out = f'Its newest backup is {backup}: to use that, run lwn restore --table "{path.stem}"'
        super().__init__(f"The table file {path} is damaged ({cause}), and was left untouched. {way_out}")


def _json(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def lock(path: Path) -> sqlite3.Connection:
    """Holds the table for one writer. SQLite's own lock serves on every system, and dies with the process."""
    held = sqlite3.connect(path.with_suffix(".lock"), timeout=0, isolation_level=None)
    try:
        held.execute("PRAGMA journal_mode = OFF")
        held.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        held.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise Refused(
            f'The table "{path.stem}" is already open in another lwn. Close that one, or pick another with --table.'
        ) from None
    return held


class TableFile:
    """With `writer`, it holds the lock. Without, it may read, and change seats. With no path it is in memory."""

    def __init__(self, path: Path | None, writer: bool = True) -> None:
        self.path = path
        self._lock: sqlite3.Connection | None = None
        self._db: sqlite3.Connection
        try:
            with self._guarded():
                self._open(writer)
        except BaseException:
            self.close()
            raise

    def _open(self, writer: bool) -> None:
        path = self.path
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._lock = lock(path) if writer else None
            if not path.exists():
                path.touch(0o600)  # it holds the seats' codes
            elif not path.stat().st_size and backups.newest(path):
                raise Damaged(path, "it is empty")
        self._db = sqlite3.connect(path or ":memory:", isolation_level=None)
        version = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            raise Refused(f"{path} was written by a newer lwn, and was left untouched. Upgrade lwn to open it.")
        if not version:
            if self._db.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise sqlite3.DatabaseError("it is not one of lwn's")
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.executescript(_SCHEMA)
        self._db.execute("PRAGMA synchronous = FULL")

    def close(self) -> None:
        if hasattr(self, "_db"):
            self._db.close()
        if self._lock:
            self._lock.close()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise Refused(f"Cannot use {self.path}: {cause}. Nothing was changed.") from None
        except (sqlite3.DatabaseError, json.JSONDecodeError) as error:
            raise Damaged(self.path or Path(), error) from None

    @contextmanager
    def transaction(self, writing: bool = True) -> Iterator[None]:
        """All that is written inside is on disk when it ends, or none of it is. Readers see one moment."""
        with self._guarded():
            self._db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            try:
                yield
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")

    def _one(self, query: str, *values: object) -> Any:
        with self._guarded():
            row = self._db.execute(query, values).fetchone()
            return row and json.loads(row[0])

    def _named(self, query: str, *values: object) -> dict[str, Any]:
        with self._guarded():
            return {name: json.loads(data) for name, data in self._db.execute(query, values)}

    def _put(self, table: str, game: str, name: str, data: Any) -> None:
        if data is None:
            self._db.execute(f"DELETE FROM {table} WHERE game = ? AND name = ?", (game, name))
        else:
            upsert = f"INSERT INTO {table} VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET data = excluded.data"
            self._db.execute(upsert, (game, name, _json(data)))

    def facts(self, game: str = "") -> dict[str, Any]:
        """What is kept outside the history: a game's, or with no game the whole table's."""
        return self._named("SELECT name, data FROM facts WHERE game = ?", game)

    def set_facts(self, game: str, facts: dict[str, Any]) -> None:
        for name, data in facts.items():
            self._put("facts", game, name, data)

    def games(self) -> list[str]:
        with self._guarded():
            return [game for (game,) in self._db.execute("SELECT game FROM state WHERE name = 'rules'")]

    def state(self, game: str) -> dict[str, Any]:
        return self._named("SELECT name, data FROM state WHERE game = ?", game)

    def set_state(self, game: str, records: dict[str, Any]) -> None:
        for name, data in records.items():
            self._put("state", game, name, data)

    def entry(self, game: str, step: int) -> Any:
        return self._one("SELECT entry FROM journal WHERE game = ? AND step = ?", game, step)

    def changes(self, game: str, step: int) -> Changes:
        changes: Changes | None = self._one("SELECT changes FROM journal WHERE game = ? AND step = ?", game, step)
        if changes is None:
            raise Damaged(self.path or Path(), f"step {step} is missing")
        return changes

    def add_step(self, game: str, step: int, entry: Any, changes: Changes) -> None:
        """It takes the place of any steps that were undone."""
        self._db.execute("DELETE FROM journal WHERE game = ? AND step >= ?", (game, step))
        self._db.execute("INSERT INTO journal VALUES (?, ?, ?, ?)", (game, step, _json(entry), _json(changes)))

    def ruleset(self, digest: str) -> Any:
        if (data := self._one("SELECT data FROM rulesets WHERE digest = ?", digest)) is None:
            raise Damaged(self.path or Path(), "its copy of the rules is missing")
        return data

    def add_ruleset(self, digest: str, data: Any) -> None:
        self._db.execute("INSERT OR IGNORE INTO rulesets VALUES (?, ?)", (digest, _json(data)))

    def seats(self) -> dict[str, Any]:
        return self._named("SELECT name, data FROM seats ORDER BY name")

    def set_seat(self, name: str, data: Any) -> None:
        with self.transaction():
            self._db.execute("DELETE FROM seats WHERE name = ?", (name,))
            if data is not None:
                self._db.execute("INSERT INTO seats VALUES (?, ?)", (name, _json(data)))

    def outside_writes(self) -> int:
        """A number that changes when another process has written, as `lwn invite` does."""
        with self._guarded():
            return int(self._db.execute("PRAGMA data_version").fetchone()[0])

    def back_up(self, unless_within: float = 0) -> None:
        if self.path:
            backups.make(self._db, self.path, unless_within)

"""A table's SQLite file: its current state, waiting commands, seats and ruleset copies. Its steps are in `journal`."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lwn_tui.errors import UserError
from lwn_tui.state.changes import Records
from lwn_tui.state.delta import Json
from lwn_tui.store import backups, layout
from lwn_tui.store.upkeep import Upkeep, fold_in_log


class Damaged(UserError):
    def __init__(self, path: Path, cause: object) -> None:
        way_out = "It has no sound backup; move the file away to start afresh."
        if backup := backups.newest_sound(path):
            way_out = f'Its newest sound backup is {backup}: to use that, run lwn restore --table "{path.stem}"'
        super().__init__(f"The table file {path} is damaged ({cause}), and was left untouched. {way_out}")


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
        raise UserError(
            f'The table "{path.stem}" is already open in another lwn. Close that one, or pick another with --table.'
        ) from None
    return held


class TableFile:
    """With `writer`, it holds the lock. Without, it may read, and change seats. With no path it is in memory."""

    def __init__(self, path: Path | None, writer: bool = True) -> None:
        self.path = path
        self.db = layout.connect(":memory:")
        self._lock: sqlite3.Connection | None = None
        self._upkeep = Upkeep(path) if path else None
        self._written = False
        try:
            with self.guarded():
                self._open(writer)
        except BaseException:
            self.close()
            raise

    def _open(self, writer: bool) -> None:
        if path := self.path:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._lock = lock(path) if writer else None
            if not path.exists():
                path.touch(0o600)  # it holds the seats' codes
            elif not path.stat().st_size and backups.exist(path):
                raise Damaged(path, "it is empty")
            self.db.close()
            self.db = layout.connect(path)
        version = layout.format_of(self.db)
        if version > layout.FORMAT:
            raise UserError(f"{path} was written by a newer lwn, and was left untouched. Upgrade lwn to open it.")
        layout.make_durable(self.db)
        if not version:
            self._create()
        elif path and version < layout.FORMAT:
            self._migrate(path)

    def _create(self) -> None:
        if self.db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.DatabaseError("it is not one of lwn's")
        self.db.execute("PRAGMA journal_mode = WAL")
        with self.transaction():
            if not layout.format_of(self.db):
                for statement in (*layout.TABLES, f"PRAGMA user_version = {layout.FORMAT}"):
                    self.db.execute(statement)

    def _migrate(self, path: Path) -> None:
        """Even a reader takes the lock for this, so that an older lwn never has the file changed under it."""
        from lwn_tui.store import format_1

        borrowed = None if self._lock else lock(path)
        try:
            if layout.format_of(self.db) < layout.FORMAT:
                backups.copy_to(self.db, path.parent / "backups" / f"{path.stem}.format-1.lwn")
                with self.transaction():
                    format_1.migrate(self.db)
        finally:
            if borrowed:
                borrowed.close()

    def close(self, back_up_unless_within: float | None = None) -> None:
        wanted = [self._upkeep.finish() if self._upkeep else None, back_up_unless_within]
        if self.path and (terms := [within for within in wanted if within is not None]):
            backups.make(self.db, self.path, min(terms))
        if self._written:
            with suppress(sqlite3.Error):
                fold_in_log(self.db)
        self.db.close()
        if self._lock:
            self._lock.close()

    def back_up_soon(self, unless_within: float) -> None:
        if self._upkeep:
            self._upkeep.back_up_soon(unless_within)

    @property
    def found_damage(self) -> bool:
        """Whether a backup has shown that some old part of the file cannot be read."""
        return bool(self._upkeep and self._upkeep.found_damage)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise UserError(f"Cannot use {self.path}: {cause}. Nothing was changed.") from None
        except (sqlite3.DatabaseError, *layout.UNREADABLE) as error:
            raise self.damaged(error) from error

    def damaged(self, cause: object) -> Damaged:
        return Damaged(self.path or Path(), cause)

    @contextmanager
    def transaction(self, writing: bool = True) -> Iterator[None]:
        """All that is written inside is on disk when it ends, or none of it is. Readers see one moment."""
        with self.guarded():
            self.db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            try:
                yield
                self.db.execute("COMMIT")
            finally:
                if self.db.in_transaction:
                    self.db.execute("ROLLBACK")
        if writing and self._upkeep:
            self._written = True
            self._upkeep.note_write()

    def _named(self, query: str, *values: object) -> Records:
        with self.guarded():
            return {name: json.loads(data) for name, data in self.db.execute(query, values)}

    def _put(self, table: str, game: str, records: Records) -> None:
        upsert = f"INSERT INTO {table} VALUES (?, ?, ?) ON CONFLICT (game, name) DO UPDATE SET data = excluded.data"
        for name, data in records.items():
            if data is None:
                self.db.execute(f"DELETE FROM {table} WHERE game = ? AND name = ?", (game, name))
            else:
                self.db.execute(upsert, (game, name, layout.as_text(data)))

    def facts(self, game: str = "") -> Records:
        """What is kept outside the history: a game's, or with no game the whole table's."""
        return self._named("SELECT name, data FROM facts WHERE game = ?", game)

    def set_facts(self, game: str, facts: Records) -> None:
        self._put("facts", game, facts)

    def games(self) -> list[str]:
        with self.guarded():
            return [game for (game,) in self.db.execute("SELECT game FROM state WHERE name = 'rules'")]

    def state(self, game: str) -> Records:
        return self._named("SELECT name, data FROM state WHERE game = ?", game)

    def set_state(self, game: str, records: Records) -> None:
        self._put("state", game, records)

    def ruleset(self, digest: str) -> Json:
        found = self._named("SELECT digest, data FROM rulesets WHERE digest = ?", digest)
        if not found:
            raise self.damaged("its copy of the rules is missing")
        return found[digest]

    def add_ruleset(self, digest: str, data: Json) -> None:
        self.db.execute("INSERT OR IGNORE INTO rulesets VALUES (?, ?)", (digest, layout.as_text(data)))

    def seats(self) -> Records:
        return self._named("SELECT name, data FROM seats ORDER BY name")

    def set_seat(self, name: str, data: Json) -> None:
        with self.transaction():
            self.db.execute("DELETE FROM seats WHERE name = ?", (name,))
            if data is not None:
                self.db.execute("INSERT INTO seats VALUES (?, ?)", (name, layout.as_text(data)))

    def outside_writes(self) -> int:
        """A number that changes when another connection has written, as `lwn invite` does."""
        with self.guarded():
            return int(self.db.execute("PRAGMA data_version").fetchone()[0])

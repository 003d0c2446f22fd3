"""Automatic copies of a table file."""

import glob
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from lwn_tui.errors import Refused

KEPT = 5


def _all(table: Path) -> list[Path]:
    return sorted((table.parent / "backups").glob(f"{glob.escape(table.stem)}.{'[0-9]' * 14}.lwn"))


def newest(table: Path) -> Path | None:
    return next(reversed(_all(table)), None)


def _stamp() -> str:
    return time.strftime("%Y%m%d%H%M%S", time.gmtime())


def make(source: sqlite3.Connection, table: Path, unless_within: float) -> None:
    """A copy that fails, or is itself damaged, is dropped: it must never displace a good one, or stop play."""
    last = newest(table)
    if last and time.time() - last.stat().st_mtime < unless_within:
        return
    draft = table.parent / "backups" / f".{table.name}"
    with suppress(OSError, sqlite3.Error):
        draft.parent.mkdir(exist_ok=True)
        draft.unlink(missing_ok=True)
        draft.touch(0o600)
        with closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
            sound = copy.execute("PRAGMA quick_check").fetchone() == ("ok",)
        if sound:
            draft.replace(draft.with_name(f"{table.stem}.{_stamp()}.lwn"))
            for old in _all(table)[:-KEPT]:
                old.unlink()


def restore(table: Path) -> tuple[Path, Path]:
    """Sets the table's file aside and puts its newest backup in its place. Returns the backup and the old file."""
    backup = newest(table)
    if backup is None:
        raise Refused(f"{table} has no backup.")
    aside = table.with_name(f"{table.name}.replaced-{_stamp()}")
    for ending in ("", "-wal", "-shm"):
        if (part := Path(f"{table}{ending}")).exists():
            part.rename(f"{aside}{ending}")
    shutil.copy(backup, table)
    return backup, aside

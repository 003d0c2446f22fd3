"""Automatic copies of a table file."""

import glob
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from lwn_tui.errors import UserError
from lwn_tui.store import layout

KEPT = 5


def _all(table: Path) -> list[Path]:
    """The newest first."""
    return sorted((table.parent / "backups").glob(f"{glob.escape(table.stem)}.{'[0-9]' * 14}.lwn"), reverse=True)


def exist(table: Path) -> bool:
    return bool(_all(table))


def _verifies(backup: Path) -> bool:
    try:
        with closing(layout.connect(backup)) as copy:
            return layout.sound(copy)
    except sqlite3.Error:
        return False


def newest_sound(table: Path) -> Path | None:
    return next(filter(_verifies, _all(table)), None)


def _stamp() -> str:
    return time.strftime("%Y%m%d%H%M%S", time.gmtime())


def copy_to(source: sqlite3.Connection, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    path.unlink(missing_ok=True)
    path.touch(0o600)
    with closing(layout.connect(path)) as copy:
        source.backup(copy)


def make(source: sqlite3.Connection, table: Path, unless_within: float) -> bool:
    """Returns whether the table turned out to be damaged. Its copy is then kept apart, and displaces no good one."""
    with suppress(OSError, sqlite3.Error):  # a copy that fails must never stop play
        if (older := _all(table)) and time.time() - older[0].stat().st_mtime < unless_within:
            return False
        draft = table.parent / "backups" / f".{table.name}"
        copy_to(source, draft)
        if not _verifies(draft):
            draft.replace(draft.with_name(f"{table.stem}.damaged.lwn"))
            return True
        draft.replace(draft.with_name(f"{table.stem}.{_stamp()}.lwn"))
        for old in _all(table)[KEPT:]:
            old.unlink()
    return False


def restore(table: Path) -> tuple[Path, Path]:
    """Puts the newest sound backup in the table's place. Returns the backup, and where the old file is now."""
    backup = newest_sound(table)
    if backup is None:
        raise UserError(f"Every backup of {table} is damaged too." if exist(table) else f"{table} has no backup.")
    aside = table.with_name(f"{table.name}.replaced-{_stamp()}")
    for ending in ("", "-wal", "-shm"):
        if (part := Path(f"{table}{ending}")).exists():
            part.rename(f"{aside}{ending}")
    shutil.copy(backup, table)
    return backup, aside

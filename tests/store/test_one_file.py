"""The table's file is the table, and its backups can be trusted."""

import itertools
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from lwn_tui.client.importing import Import
from lwn_tui.errors import UserError
from lwn_tui.store import backups, library
from tests.play import Play


def test_a_second_after_the_last_step_the_file_alone_is_the_whole_table(play, tmp_path):
    play.do("add Link hp=17", "hit Link 5")
    time.sleep(1)
    (tmp_path / "other" / "tables").mkdir(parents=True)
    shutil.copy(play.home.table("default"), tmp_path / "other" / "tables")
    copy = Play(tmp_path / "other", game=None)
    assert copy.show() == play.show()
    copy.table.close()


def test_a_write_waits_for_the_drive_itself(play):
    assert [play.table.file.db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")] == [
        2,
        1,
    ]


def test_an_upsert_names_its_target_as_old_sqlite_needs(play):
    statements = []
    play.table.file.db.set_trace_callback(statements.append)
    play.do("add A")
    upserts = [one for one in statements if "ON CONFLICT" in one]
    assert upserts
    assert all("ON CONFLICT (" in one for one in upserts)


@pytest.mark.parametrize("game", ["plain", "wwn-zelda", "open-legend-gritty"])
def test_a_hit_costs_under_a_kilobyte_whatever_the_creature_carries(play, game):
    play.take_defaults()
    play.do(f"rules {game}", "add Mule hp=9999", *(f"give Mule Trinket{number}" for number in range(200)))
    database = play.table.file.db

    def size():
        return database.execute("PRAGMA page_count").fetchone()[0] * database.execute("PRAGMA page_size").fetchone()[0]

    before = size()
    play.do(*["hit Mule 1"] * 100)
    assert (size() - before) / 100 < 1000


@pytest.fixture
def evenings(monkeypatch):
    """Each backup has a name of its own, though the test takes less than a second."""
    stamps = itertools.count(20270101000000)
    monkeypatch.setattr(backups, "_stamp", lambda: str(next(stamps)))


@pytest.mark.parametrize(
    "damage", ["UPDATE journal SET entry = x'00ff' WHERE step = 1", "UPDATE seats SET data = CAST(x'22ff22' AS TEXT)"]
)
def test_a_damaged_copy_never_displaces_the_last_good_backup(home, lwn, evenings, damage):
    play = Play(home)
    play.do("add Link hp=99", "invite ann Link", *["hit Link 1"] * 70)
    play.table.close(thorough=True)
    play.open()
    play.table.file.db.execute(damage)
    for _ in range(backups.KEPT + 2):
        assert backups.make(play.table.file.db, play.table.file.path, unless_within=0)
    play.table.file.close()
    lwn("restore")
    assert "29/99" in lwn("show")
    assert "Link" in lwn("recap")


def test_the_newest_backup_that_verifies_is_used(home, lwn, evenings):
    play = Play(home)
    for line in ("add Link hp=99", "hit Link 1"):
        play.do(line)
        play.table.close(thorough=True)
        play.open()
    play.table.file.close()
    with closing(sqlite3.connect(max((home / "tables" / "backups").glob("default.*.lwn")))) as newest, newest:
        newest.execute("UPDATE journal SET changes = x'00'")
    lwn("restore")
    assert "99/99" in lwn("show")


def test_a_row_that_is_not_utf_8_is_called_damage(home, lwn):
    lwn("do", "rules plain", "add Link")
    with closing(sqlite3.connect(home / "tables" / "default.lwn")) as database, database:
        database.execute("UPDATE state SET data = CAST(x'22ff22' AS TEXT)")
    assert "is damaged" in lwn("show", status=1)


def test_an_import_that_would_overfill_the_library_is_refused(play, monkeypatch):
    monkeypatch.setattr(library, "LARGEST_LIBRARY", 2000)
    job = Import(play.gm, "name,hp\n" + "".join(f"Rat kind {chr(97 + n % 26)}{n}x,3\n" for n in range(99)))
    list(job.check())
    with pytest.raises(UserError, match="past its limit"):
        job.save(replace=False)
    assert "joins" in play.do("add Wolf")

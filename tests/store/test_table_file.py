import sqlite3
from contextlib import closing

import pytest

from lwn_tui.errors import UserError
from lwn_tui.table.table import Table


def test_a_full_disk_refuses_the_step_and_play_goes_on(play):
    database = play.table.file.db
    pages = database.execute("PRAGMA page_count").fetchone()[0]
    database.execute(f"PRAGMA max_page_count = {pages}")
    assert "disk is full" in play.refused("add 200 Wolf")
    database.execute("PRAGMA max_page_count = 100000")
    play.do("add Wolf")
    play.reopen()
    assert play.names() == ["Wolf"]


def test_a_read_only_file_refuses_the_step(play):
    play.table.file.db.execute("PRAGMA query_only = ON")
    assert "readonly" in play.refused("add Wolf")


def test_a_home_that_cannot_be_made_is_named(lwn, home):
    home.write_text("a file where the folder should be")
    assert str(home) in lwn("do", "add Wolf", status=1)


def test_a_second_writer_is_told_and_readers_are_welcome(play, lwn):
    play.do("add Link side=party")
    assert "already open" in lwn("do", "add Wolf", status=1)
    assert "Link" in lwn("show")
    assert "Code: " in lwn("invite", "ann", "--plays", "Link")
    play.table.notice_seats()
    assert play.seat("ann").view().members[0].mine


def test_a_newer_table_is_refused_and_left_untouched(lwn, home):
    lwn("do", "rules plain")
    path = home / "tables" / "default.lwn"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    assert "newer lwn" in lwn("do", "add Wolf", status=1)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 99,
        lambda data: data[:5000],
        lambda data: b"",
        lambda data: data[:4096] + b"\xff" * len(data),
    ],
)
def test_a_damaged_table_is_never_overwritten_and_its_backup_is_offered(lwn, home, damage):
    lwn("do", "rules plain", "add Link hp=17")
    path = home / "tables" / "default.lwn"
    path.write_bytes(damaged := damage(path.read_bytes()))
    for command in (["do", "add Wolf"], ["show"]):
        message = lwn(*command, status=1)
        assert "default.lwn is damaged" in message
        assert "lwn restore" in message
    assert path.read_bytes() == damaged
    lwn("restore")
    assert "17/17" in lwn("show")
    assert [file.read_bytes() for file in path.parent.glob("*.replaced-*[0-9]")] == [damaged]


def test_opening_reads_none_of_the_history(play):
    play.do("add Wolf", *["heal Wolf 1"] * 300)
    play.reopen()
    statements = []
    play.table.file.db.set_trace_callback(statements.append)
    play.gm.view()
    assert len(statements) <= 61  # one for each line of the log in view


def test_a_table_name_is_never_a_path(play):
    with pytest.raises(UserError, match="not a path"):
        Table.open(play.home, "../up")

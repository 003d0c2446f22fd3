"""The files that every later version must open. The fixtures were written by the release of their format."""

import json
import shutil
import subprocess
import sys
import tarfile

import pytest

from tests.play import FIXTURES, GAMES, Play

FORMAT_1, FORMAT_2 = FIXTURES / "format-1", FIXTURES / "format-2"


def holds(found, expected):
    """Later versions may add to what they show, but may lose nothing."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


def but_for_site_names(shown):
    """A player's are made up afresh, and are not stored."""
    return {key: value for key, value in shown.items() if key not in ("site", "sites")}


def opened_copy(home, fixture):
    (home / "tables").mkdir(parents=True)
    shutil.copy(fixture, home / "tables" / "default.lwn")
    return Play(home, game=None)


def test_a_format_1_table_opens_whole(home):
    play = opened_copy(home, FORMAT_1 / "table.lwn")
    expected = json.loads((FORMAT_1 / "shown.json").read_text("utf-8"))
    assert holds(play.show(), expected["gm"])
    assert holds(play.show("ann"), expected["ann"])
    play.do("answer 15", "answer 4", "resume", "rules plain")
    assert play.names() == ["Kept"]
    play.do("rules house")
    while not play.gm.submit("undo").refused:
        pass
    assert (play.names(), play.errors()) == ([], "")


def test_a_format_1_save_and_ruleset_open_whole(play):
    play.write("rulesets/house.toml", (FORMAT_1 / "house.toml").read_text("utf-8"))
    play.write("saves/old.toml", (FORMAT_1 / "save.toml").read_text("utf-8"))
    play.do("load old")
    expected = json.loads((FORMAT_1 / "shown.json").read_text("utf-8"))["gm"]
    assert holds(play.show()["creatures"], expected["creatures"])
    assert play.moment() == (expected["round"], expected["turn"])


def table_of_0_1(home, game):
    """It has seats, a parked fight, two undone steps and a waiting question. Returns what 0.1 showed of it."""
    (home / "tables").mkdir(parents=True, exist_ok=True)
    with tarfile.open(FORMAT_1 / "games.tar.xz") as archive:
        (home / "tables" / "default.lwn").write_bytes(archive.extractfile(f"{game}.lwn").read())
        return json.load(archive.extractfile(f"{game}.json"))


@pytest.mark.parametrize("game", GAMES)
def test_a_table_of_0_1_shows_redoes_resumes_and_undoes_as_it_did(home, game):
    shown = table_of_0_1(home, game)
    play = Play(home, game=None)
    assert holds(play.show(), shown["gm"])
    assert holds(play.show("bob"), shown["bob"])
    assert {name: seat.code for name, seat in play.table.seats.items()} == shown["codes"]
    assert play.show()["sites"] == ["main", "parked 1"]
    play.do("cancel")
    for expected in shown["redone"]:
        play.do("redo")
        assert holds(play.show(), expected)
    play.do("resume")
    assert holds(play.show(), shown["resumed"])
    play.do("undo")
    for expected in shown["undone"]:
        play.do("undo")
        assert holds(play.show(), expected)
    play.refused("undo")
    play.table.close()


@pytest.mark.parametrize("game", GAMES)
def test_its_question_is_answered_and_the_mended_rules_come_between_fights(home, game):
    table_of_0_1(home, game)
    play = Play(home, game=None)
    old_rules = play.state.rules
    while play.question():
        play.do("answer")
    assert "was played with an older lwn" in play.refused("retract 2")
    play.take_defaults()
    play.do("end")
    assert play.state.rules == old_rules
    assert "now plays by this lwn's newer rules" in play.do("add Late")
    assert play.state.rules != old_rules
    play.do("undo", "undo", "add Later")
    assert play.state.rules == old_rules
    play.table.close()


KILLED = """
import itertools, os, sys
from pathlib import Path
from lwn_tui.store import layout, table_file

def connect(*arguments, opened=layout.connect, count=itertools.count(1), **keys):
    connection = opened(*arguments, **keys)
    connection.execute("PRAGMA cache_size = 1")  # so that half-done work reaches the disk
    connection.set_trace_callback(lambda _: next(count) == int(sys.argv[2]) and os._exit(9))
    return connection

layout.connect = connect
table_file.TableFile(Path(sys.argv[1]))
"""


@pytest.mark.parametrize("statement", [5, 9, 30, 70])
def test_a_kill_in_mid_migration_loses_nothing(home, statement):
    shown, path = table_of_0_1(home, "wwn-zelda"), home / "tables" / "default.lwn"
    assert subprocess.run([sys.executable, "-c", KILLED, path, str(statement)]).returncode == 9
    play = Play(home, game=None)
    assert holds(play.show(), shown["gm"])
    play.table.close()
    shutil.copy(home / "tables" / "backups" / "default.format-1.lwn", path)
    play.open()
    assert holds(play.show(), shown["gm"])
    play.table.close()


def test_a_format_2_table_opens_whole(home):
    """It has two sites, markers, clocks, treasure, an amendment, an undone step, and two waiting questions."""
    play = opened_copy(home, FORMAT_2 / "table.lwn")
    expected = json.loads((FORMAT_2 / "shown.json").read_text("utf-8"))
    assert holds(play.show(), expected["gm"])
    assert holds(play.show("ann"), but_for_site_names(expected["ann"]))
    play.do("cancel", "cancel", "redo", "retract 9")
    while not play.gm.submit("undo").refused:
        pass
    assert (play.names(), play.errors()) == ([], "")
    play.table.close()


def test_a_format_2_save_opens_whole(play):
    play.write("rulesets/house.toml", (FORMAT_1 / "house.toml").read_text("utf-8"))
    play.write("saves/old.toml", (FORMAT_2 / "save.toml").read_text("utf-8"))
    play.do("load old")
    expected = json.loads((FORMAT_2 / "shown.json").read_text("utf-8"))["gm"]
    assert holds(play.show(), {key: expected[key] for key in ("creatures", "sites", "counters", "notes", "turn")})


def test_a_format_2_table_keeps_abilities_stacks_fog_links_and_cards(home):
    play = opened_copy(home, FORMAT_2 / "abilities.lwn")
    expected = json.loads((FORMAT_2 / "abilities.json").read_text("utf-8"))
    assert holds(play.show(), expected["gm"])
    assert holds(play.show("ann"), but_for_site_names(expected["ann"]))
    assert list(play.seat("ann").maps.board().rows) == expected["fog"]
    assert play.table.seats["ann"].token == expected["token"]
    play.do("hit ba 1", "rules dust")
    assert holds(play.show(), expected["dust"])
    play.table.close()

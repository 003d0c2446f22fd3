"""Short, seeded runs of the long ordeals, and the files that every later version must open."""

import json
import shutil

import pytest

from tests import chaos, fuzz, kills
from tests.play import FIXTURES, GAMES, Play
from tests.terminal import HAS_PTY

FORMAT_1 = FIXTURES / "format-1"


@pytest.mark.parametrize("game", GAMES)
def test_random_commands_and_keys_break_nothing_and_undo_to_the_start(game):
    assert chaos.run(game, 300, seed=1) == set()


@pytest.mark.parametrize("parser", fuzz.PARSERS)
def test_damaged_input_is_read_or_refused(parser):
    assert fuzz.run(parser, 150, seed=1) == ""


@pytest.mark.skipif(not HAS_PTY, reason="needs a POSIX pseudo-terminal")
def test_kills_lose_no_step_that_was_shown(home):
    assert kills.run(home, 6, seed=1) > 0


def holds(found, expected):
    """Later versions may add to what they show, but may lose nothing."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


def test_a_format_1_table_opens_whole(home):
    (home / "tables").mkdir(parents=True)
    shutil.copy(FORMAT_1 / "table.lwn", home / "tables" / "default.lwn")
    play = Play(home, game=None)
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

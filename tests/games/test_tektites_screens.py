"""Temples & Tektites: what a new GM or player finds in the menus, the guide and on a phone."""

import re

import pytest

from tests.keys import Keys
from tests.thumb import Thumb


@pytest.fixture
def game(play):
    play.do("rules temples-and-tektites", "add Mira side=party courage=3 power=1")
    return play


def test_level_finds_the_upgrade_with_its_cost_and_where_points_come_from(game):
    screen = Keys(game).press("xlevel")
    assert re.search("› +Upgrade +not now", screen)
    assert "Mira needs 4 spirit points, and has 0" in screen
    assert "leave-dungeon" in screen


def test_a_monster_is_offered_no_upgrade(game):
    game.do("add Bulbo")
    assert "Upgrade" not in [one.name for one in game.gm.menus.creature("b1")]


def test_an_upgrade_can_be_given_by_name(game):
    game.do("set Mira spirit_points=4", "upgrade Mira what=power")
    assert (game.value("Mira", "power"), game.value("Mira", "spirit_points")) == (2, 0)


@pytest.mark.parametrize(("typed", "points"), [("4", 4), ("", 0)])
def test_leaving_a_dungeon_asks_for_the_points(game, typed, points):
    game.do("enter-dungeon")
    keys = Keys(game)
    assert "Spirit points for each PC?" in keys.press("xleave d\n")
    assert "The party leaves the dungeon." in keys.press(f"{typed}\n")
    assert game.value("Mira", "spirit_points") == points


def test_a_script_leaves_a_dungeon_with_no_points(game):
    game.take_defaults()
    assert game.do("enter-dungeon", "leave-dungeon").endswith("The party leaves the dungeon.")
    assert (game.question(), game.value("Mira", "spirit_points")) == (None, 0)


def test_outside_a_dungeon_the_refusal_names_both_ways_on(game):
    screen = Keys(game, size=(80, 24)).press("xleave d\n")
    assert "enter-dungeon" in screen
    assert "spirit_points=4" in screen


def test_on_a_phone_each_pool_stands_by_its_label(game):
    game.do("invite ann Mira")
    page = Thumb(game.seat("ann")).look()
    assert re.findall(r"<i>(Cou|Pow|Wis)</i> (\d+)<", page) == [("Cou", "3"), ("Pow", "1"), ("Wis", "0")]


def test_the_guide_says_that_a_knights_armor_must_be_typed(game):
    screen = Keys(game, size=(80, 24)).press("PAnn\nC11")
    assert "No class's armor is known here" in screen
    assert "A sword deals 5." in screen

"""Temples & Tektites: climbs, landings and all else that depends on the squares that a creature passes."""

import pytest


@pytest.fixture
def game(play):
    play.take_defaults()
    play.do("rules temples-and-tektites", "add Link side=party courage=1 weapon=bow", "add Teba side=party tribe=rito")
    play.do("add Bulbo")
    return play


def lay(game, grounds):
    """A corridor, with Link at its west end."""
    game.do(f"map {len(grounds)}x1", *(f"paint {name} {x},1" for x, name in enumerate(grounds, 1)), "place Link 1,1")


@pytest.mark.parametrize(
    ("grounds", "energy"),
    [
        ("open ledge open", 1),
        ("open cliff open", 3),
        ("open mountain open", 5),
        ("open mountain mountain mountain", 5),
        ("open ledge cliff mountain", 5),
        ("mountain mountain cliff open", 0),
        ("cliff open cliff open ledge", 4),
    ],
)
@pytest.mark.parametrize("in_stages", [False, True])
def test_a_climb_is_paid_once_on_the_way_up(game, grounds, energy, in_stages):
    last = len(grounds.split())
    lay(game, grounds.split())
    game.do(*(f"walk Link {x},1" for x in range(2 if in_stages else last, last + 1)))
    assert game.value("Link", "energy") == 8 - energy


def test_a_sword_at_the_foot_of_a_high_climb_does_not_reach_its_top(game):
    lay(game, ["open", "mountain"])
    game.do("set Bulbo weapon=sword", "walk Link 2,1", "place Bulbo 1,1")
    assert "out of reach" in game.refused("attack Bulbo Link")
    assert "up_a_climb" in game.effects("Link")


@pytest.mark.parametrize("command", ["end", "scene", "night", "rest", "day"])
def test_a_new_scene_finds_everyone_on_one_level(game, command):
    game.do("climb Link high", *["start"] * (command == "end"), command, "attack Bulbo Link")


def test_a_climb_that_the_map_does_not_show_lasts_until_one_that_it_does(game):
    lay(game, ["open", "open", "mountain", "open"])
    game.do("climb Link high", "walk Link 2,1")
    assert "up_a_climb" in game.effects("Link")
    game.do("walk Link 4,1")
    assert (game.effects("Link"), game.value("Link", "energy")) == ({}, 3)


@pytest.mark.parametrize(("height", "energy"), [("small", 0), ("medium", 1), ("high", 3)])
def test_flying_up_a_climb_is_cheaper(game, height, energy):
    game.do(f"fly Teba {height}", f"land Teba {height}", f"climb Bulbo {height}", "attack Bulbo Teba")
    assert game.value("Teba", "energy") == 8 - energy


def test_nobody_lands_higher_than_they_fly(game):
    game.do("fly Teba small")
    assert "as high" in game.refused("land Teba high")


def test_a_flyer_takes_off_from_a_cliff_at_its_height(game):
    lay(game, ["open", "cliff", "cliff"])
    game.do("place Teba 2,1", "fly Teba", "walk Teba 3,1")
    assert (game.value("Teba", "height"), game.value("Teba", "energy")) == (2, 8)
    assert "only land" in game.refused("fly Teba small")


def test_lava_is_no_place_to_land(game):
    lay(game, ["open", "lava"])
    game.do("place Teba 2,1", "set Teba height=1")
    assert "lava" in game.refused("land Teba")
    assert "come down on lava" in game.do("scene")


def test_water_and_lava_count_in_the_middle_of_a_walk(game):
    lay(game, ["open", *["water"] * 4, "open", "lava", "open"])
    game.do("init Link 9", "start")
    assert "no way" in game.refused("walk Link 8,1")
    game.do("walk Link 6,1")
    assert game.value("Link", "energy") == 7


@pytest.mark.parametrize(
    ("paint", "square"),
    [
        ([], [1, 1]),
        (["wall 1,1"], [2, 2]),
        (["wall 1,2"], [2, 2]),
        (["cliff 1,1"], [2, 2]),
        (["lava 1,1"], [2, 2]),
        (["cliff 2,2 3,3"], [2, 2]),
        (["cliff 1,1 3,3"], [1, 1]),
    ],
)
def test_a_dodge_takes_only_a_step_that_could_be_walked(game, paint, square):
    game.do("map 3x3", *(f"paint {one}" for one in paint), "place Link 2,2", "place Bulbo 3,3")
    game.do("attack Bulbo Link dice=4,1")
    assert game.creature("Link")["square"] == square


def test_what_splits_stays_on_its_side_of_a_wall_and_at_its_height(game):
    game.do("add Bari", "map 2x2", "paint wall 2,1", "paint wall 1,2", "place Bari 1,1", "climb Bari small force=true")
    game.do("hit Bari 8")
    halves = [one for one in game.show()["creatures"] if one["name"].startswith("Small Bari")]
    assert [(one["square"], one["values"]["climbed"]) for one in halves] == [([1, 1], 1)] * 2


def test_a_gel_is_at_hand_wherever_its_host_goes(game):
    game.do("add Gel", "map 9x1", "place Gel 1,1", "place Teba 2,1", "attack Gel Teba dice=1,3")
    game.do("walk Teba 5,1", "fly Teba small", "attack Teba Gel")

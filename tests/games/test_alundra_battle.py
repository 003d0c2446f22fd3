"""AlundraRPG: every way of attacking meets the same hindrances and bonuses, and every clock moves with time."""

from typing import NamedTuple

import pytest


class Way(NamedTuple):
    weapon: str
    command: str
    damage: int  # at Strength 2 and Wisdom 3, against no Defense
    physical: bool = True
    charged: bool = False


WAYS = {
    "fist": Way("none", "attack Att Tar", 2),
    "sword": Way("sword", "attack Att Tar", 4),
    "drawn weapon": Way("sword", "attack Att Tar dagger", 3),
    "charged sword": Way("sword", "attack Att Tar", 8, charged=True),
    "flail": Way("heavy_flail", "attack Att Tar", 5),
    "sweep": Way("heavy_flail", "sweep Att Tar", 5, charged=True),
    "bow": Way("bow", "attack Att Tar", 3),
    "volley": Way("bow", "volley Att Tar", 6, charged=True),
    "wand": Way("ice_wand", "attack Att Tar", 3, physical=False),
    "charged wand": Way("ice_wand", "attack Att Tar", 6, physical=False, charged=True),
    "book": Way("fire_book", "attack Att Tar", 7, physical=False),
    "spell": Way("fire_book", "cast Att Tar", 7, physical=False),
    "charged spell": Way("fire_book", "cast Att Tar", 14, physical=False, charged=True),
    "group spell": Way("none", "cast Att Other,Tar tremor", 3, physical=False),
    "healing": Way("none", "cast Att Tar healing", -4, physical=False),
}
COMMANDS = ["end", "scene", "night", "rest", "day"]
BEHIND_A_WALL = ("map 5x3", "place Att 1,1", "place Other 1,2", "place Tar 3,1", "paint wall 2,1")


@pytest.fixture
def game(play):
    play.take_defaults()
    play.do("rules alundra", "add Att side=party strength=2 vitality=3 precision=2 wisdom=3", "add Tar hp=60")
    play.do("set Att items=dagger,tremor,healing_rain", "set Tar hp=40", "add Other hp=40")
    return play


def armed(game, name):
    way = WAYS[name]
    game.do(f"set Att weapon={way.weapon}", *["charge Att"] * way.charged)
    return way


@pytest.mark.parametrize("reaction", [False, True])
@pytest.mark.parametrize("name", WAYS)
def test_it_does_not_pass_a_wall(game, name, reaction):
    way = armed(game, name)
    game.do(*BEHIND_A_WALL, f"init {'Tar' if reaction else 'Att'} 9", "start")
    assert "A wall" in game.refused(way.command)
    game.do("paint open 2,1", f"{way.command} dice=1,1")
    assert (game.value("Tar", "hp"), game.value("Att", "rp")) == (40 - way.damage, 2 - reaction)


@pytest.mark.parametrize("name", WAYS)
def test_the_knocked_out_cannot_attack(game, name):
    way = armed(game, name)
    game.do("hit Att 99")
    assert "cannot act" in game.refused(way.command)


@pytest.mark.parametrize("name", WAYS)
def test_out_of_turn_it_needs_a_reaction_point(game, name):
    way = armed(game, name)
    game.do("init Tar 9", "start", "set Att rp=0")
    assert "no RP" in game.refused(way.command)


@pytest.mark.parametrize("name", WAYS)
def test_defense_comes_off_each_physical_hit(game, name):
    way = armed(game, name)
    game.do("set Tar defense=1", f"{way.command} dice=1,1")
    assert game.value("Tar", "hp") == 40 - way.damage + way.physical * (2 if name == "volley" else 1)


@pytest.mark.parametrize("name", WAYS)
def test_a_worn_charm_adds_to_all_that_its_proficiency_does(game, name):
    way = armed(game, name)
    game.do("give Att Charm attack=1 sorcery=1 slot=worn", f"{way.command} dice=1,1")
    doubled = way.charged and name != "sweep"
    more = 0 if "wand" in name else (1 + doubled) * (-1 if name == "healing" else 1)
    assert game.value("Tar", "hp") == 40 - way.damage - more


def test_a_sweep_finds_nobody_behind_a_wall(game):
    armed(game, "sweep")
    game.do(*BEHIND_A_WALL, "sweep Att dice=1,1")
    assert (game.value("Other", "hp"), game.value("Tar", "hp")) == (35, 40)


@pytest.mark.parametrize("name", ["sweep", "volley"])
def test_no_charge_is_wasted_on_the_fallen(game, name):
    way = armed(game, name)
    game.do("hit Tar 40")
    assert "fallen" in game.refused(way.command)


@pytest.mark.parametrize("command", ["attack Att Tar", "sweep Att Tar"])
@pytest.mark.parametrize(
    ("meanwhile", "lands"),
    [((), True), (BEHIND_A_WALL, False), (("wield Att dagger",), False), (("equip Att dagger",), False)],
    ids=["nothing", "a wall", "wield", "equip"],
)
def test_a_slow_blow_meets_what_has_changed_since(game, command, meanwhile, lands):
    armed(game, "sweep")
    game.do("option slow_heavy true", "init Att 9", "start", command, *meanwhile, "next")
    while game.show()["turn"] != "Att":
        game.do("next dice=1")
    assert (game.value("Tar", "hp") < 40) == lands


@pytest.mark.parametrize(("gear", "damage"), [("none", 1), ('"Stick"', 0)])
def test_only_a_fist_has_a_weakest_blow(game, gear, damage):
    game.do("give Other Stick class=ranged damage=0 minimum=0", f"set Other weapon={gear}", "attack Other Tar dice=1")
    assert game.value("Tar", "hp") == 40 - damage


@pytest.mark.parametrize("command", COMMANDS)
def test_a_charge_ends_however_the_time_passes(game, command):
    game.do("charge Att", *["start"] * (command == "end"), command)
    assert (game.value("Att", "charge"), game.effects("Att")) == (0, {})


def test_a_charge_lasts_while_the_battle_does(game):
    game.do("charge Att", "start", "scene")
    assert game.value("Att", "charge") == 1


@pytest.mark.parametrize("command", COMMANDS)
def test_reaction_points_and_a_slow_blow_last_just_as_long_as_the_battle(game, command):
    armed(game, "sweep")
    game.do("option slow_heavy true", "init Att 9", "start", "attack Att Tar", "react Att", command)
    battle = (1, {"winding_up": None}) if command == "scene" else (2, {})
    assert (game.value("Att", "rp"), game.effects("Att")) == battle


@pytest.mark.parametrize("command", COMMANDS)
def test_only_sleep_or_rest_refills_hp_and_mp(game, command):
    game.do("cast Att Tar", "hit Att 99", *["start"] * (command == "end"), command)
    assert (game.value("Att", "hp"), game.value("Att", "mp")) == ((11, 3) if command in ("night", "rest") else (0, 2))

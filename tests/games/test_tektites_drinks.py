"""Temples & Tektites: a drink lends or withholds only for as long as it lasts, and doses of a potion meet fairly."""

import itertools
import json

import pytest

# By drink: what it does to energy, temporary HP and HP.
DRINKS = {
    "milk": (2, 0, 0),
    "premium_milk": (4, 0, 0),
    "chateau_romani": (2, 4, 0),
    "hot_spring_water": (-2, 8, 0),
    "ambrosia_lite": (-2, 0, 0),
    "goronade": (0, 0, 0),
    "fairy_flower_sap": (0, 4, 0),
    "noble_pursuit": (0, 0, 0),
    "lava_juice": (0, 0, -4),
}
ROADS = ["drink Link {}", "use Link {}", "cond Link {}"]
ROUNDS = list(itertools.permutations(["milk", "hot_spring_water", "ambrosia_lite"]))


@pytest.fixture
def game(play):
    play.take_defaults()
    play.do("rules temples-and-tektites", "add Link side=party courage=2 power=1 wisdom=1")
    return play


def meters(game):
    return tuple(game.value("Link", key) for key in ("energy", "temp_hp", "hp"))


@pytest.mark.parametrize("drink", ["hot spring water", "ambrosia lite"])
def test_the_energy_that_a_drink_took_comes_back(lwn, drink):
    lwn("do", "rules temples-and-tektites", "add L side=party courage=2", f"drink L {drink}", "start", "end")
    values = json.loads(lwn("show", "--json"))["creatures"][0]["values"]
    assert (values["energy"], values["max_energy"]) == (8, 8)


@pytest.mark.parametrize("road", ROADS)
@pytest.mark.parametrize(("energy", "hp"), [(8, 12), (6, 8)], ids=["fresh", "tired"])
@pytest.mark.parametrize("drink", DRINKS)
def test_a_drink_changes_value_and_maximum_and_leaves_no_trace(game, drink, energy, hp, road):
    more_energy, temp_hp, more_hp = DRINKS[drink]
    game.do(f"give Link {drink}", f"move Link {13 - energy}", f"hit Link {12 - hp}", road.format(drink))
    assert meters(game) == (energy + more_energy, temp_hp, hp + more_hp)
    assert (game.value("Link", "max_energy"), game.value("Link", "max_hp")) == (8 + more_energy, 12 + more_hp)
    game.do(f"clear Link {drink}")
    assert meters(game) == (energy, 0, hp)


@pytest.mark.parametrize(("spent", "left"), [(0, 4), (1, 4), (2, 4), (3, 3), (6, 0)])
def test_only_what_is_left_of_a_gain_is_taken_away(game, spent, left):
    game.do("set Link energy=4", "drink Link milk", "start", f"move Link {5 + spent}", "end")
    assert game.value("Link", "energy") == left


@pytest.mark.parametrize("energy", [0, 1, 4, 8])
@pytest.mark.parametrize("drinks", ROUNDS, ids="+".join)
def test_no_round_of_drinks_makes_or_loses_energy(game, drinks, energy):
    game.do(f"set Link energy={energy}", *(f"drink Link {drink}" for drink in drinks), "start", "end")
    assert meters(game) == (energy, 0, 12)


def test_a_second_milk_only_tops_up_the_first(game):
    game.do("set Link energy=2", "drink Link milk", "drink Link milk")
    assert game.value("Link", "energy") == 4
    game.do("move Link 6", "drink Link milk")
    assert game.value("Link", "energy") == 4


def test_a_rest_in_a_dungeon_refills_what_a_drink_withholds_too(game):
    game.do("enter-dungeon", "set Link energy=0", "drink Link ambrosia", "rest", "move Link 6", "leave-dungeon 0")
    assert game.value("Link", "energy") == 7


def test_lava_juice_returns_only_the_hp_that_it_took(game):
    game.do("option rest_refills false", "hit Link 9", "drink Link lava juice")
    assert game.value("Link", "hp") == 1
    game.do("rest")
    assert game.value("Link", "hp") == 3


def test_a_drink_takes_away_only_its_own_temporary_hearts(game):
    game.do("set Link temp_hp=4", "drink Link milk", "drink Link fairy flower sap", "start", "end")
    assert game.value("Link", "temp_hp") == 4


@pytest.mark.parametrize("road", ROADS)
def test_the_drinker_breaks_a_tie_between_pools(game, road):
    game.do("set Link power=2", "give Link milk", road.format("milk pool=courage"))
    assert (game.value("Link", "courage"), game.value("Link", "power")) == (1, 2)


@pytest.mark.parametrize("road", ROADS)
def test_a_drawback_comes_with_its_drink(game, road):
    game.do("give Link goronade", road.format("goronade"))
    assert (set(game.effects("Link")), game.value("Link", "courage")) == ({"goronade", "goronade_crash"}, 1)


@pytest.mark.parametrize("command", ["set Link energy=12", "add Impa side=party energy=12", "add Bulbo energy=12"])
def test_the_maximum_follows_energy_up(game, command):
    name = command.split()[1]
    game.do(command)
    assert (game.value(name, "energy"), game.value(name, "max_energy")) == (12, 12)
    game.do(f"climb {name} high", "rest")
    assert game.value(name, "energy") == 12


def take(game, bonus, strength, turns):
    game.do(f"give Link potion bonus={bonus} strength={strength} turns={turns}", "use Link potion")


@pytest.mark.parametrize(
    ("bonus", "key", "plain"), [("armor", "armor", 0), ("shield", "block", 2), ("speed", "speed", 5)]
)
def test_a_weaker_dose_waits_behind_a_stronger(game, bonus, key, plain):
    take(game, bonus, strength=5, turns=1)
    take(game, bonus, strength=1, turns=2)
    seen = [game.value("Link", key)]
    game.do("start")
    for _ in range(2):
        game.do("next")
        seen.append(game.value("Link", key))
    assert seen == [plain + 5, plain + 1, plain]


@pytest.mark.parametrize(("strengths", "damage"), [((3, 1), 7), ((1, 3), 7), ((2, 2), 6)])
def test_doses_of_one_kind_never_add_up(game, strengths, damage):
    for strength in strengths:
        take(game, "attack", strength, turns=4)
    assert f"takes {damage}" in game.do("add Ogre hp=40", "attack Link Ogre dice=3,3,3")


@pytest.mark.parametrize(("bonus", "effect"), [("attack", "attack_boost"), ("elemental", "warded")])
@pytest.mark.parametrize("turns", [(3, 6), (6, 3)])
def test_the_same_dose_again_never_shortens_it(game, bonus, effect, turns):
    for length in turns:
        take(game, bonus, strength=2, turns=length)
    assert game.creature("Link")["effects"] == [{"id": effect, "remaining": 6}]

"""Temples & Tektites: every clock moves however the time passes, and a dungeon is one confrontation."""

import pytest

COMMANDS = ["end", "scene", "night", "rest", "day"]
HOURS = ["night", "rest", "day"]
LINK = "add Link side=party flies=true courage=2 power=1 wisdom=1 shield=1"

# By effect: the commands that bring it on. Each of these is counted in turns.
SHORT_STATES = {
    "frozen": ["hit Link 0 ice"],
    "thawing": ["cond Link thawing 1"],
    "buffeted": ["hit Link 0 wind"],
    "grabbed": ["add Dead Hand", "special Dead Link dice=6,6"],
    "latched": ["add Ghini", "special Ghini Link dice=6"],
    "clung": ["add Gel", "attack Gel Link dice=6,3"],
    "sneaking": ["sneak Link"],
    "aloft": ["fly Link medium"],
    "dying": ["hit Link 12"],
    "attack_boost": ["give Link potion bonus=attack strength=2 turns=6", "use Link potion"],
    "armor_boost": ["give Link potion bonus=armor strength=2 turns=6", "use Link potion"],
    "shield_boost": ["give Link potion bonus=shield strength=2 turns=6", "use Link potion"],
    "speed_boost": ["give Link potion bonus=speed strength=2 turns=6", "use Link potion"],
    "warded": ["give Link potion bonus=elemental element=ice turns=6", "use Link potion"],
}
FOR_A_FIGHT = [
    "milk",
    "premium_milk",
    "chateau_romani",
    "hot_spring_water",
    "ambrosia_lite",
    "goronade",
    "fairy_flower_sap",
]
UNTIL_RESTED = {
    "goronade": "goronade_crash",
    "fairy_flower_sap": "sap_weakness",
    "noble_pursuit": "noble_pursuit",
    "lava_juice": "lava_juice",
}


@pytest.fixture
def game(play):
    play.take_defaults()
    play.do("rules temples-and-tektites", LINK, "init Link 9")
    return play


def let_pass(game, command):
    """`end` needs a fight to end."""
    if command == "end" and not game.show()["round"]:
        game.do("start")
    game.do(command)


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("state", SHORT_STATES)
def test_what_is_counted_in_turns_ends_however_the_time_passes(game, state, command):
    game.do(*["start"] * (command == "end"), *SHORT_STATES[state])
    assert state in game.effects("Link")
    game.do(command)
    assert game.effects("Link") == {}


@pytest.mark.parametrize("command", HOURS)
@pytest.mark.parametrize("dungeon", [False, True])
@pytest.mark.parametrize("state", SHORT_STATES)
def test_hours_end_it_in_a_fight_or_dungeon_too(game, state, dungeon, command):
    game.do(*["enter-dungeon"] * dungeon, "start", *SHORT_STATES[state], command)
    assert game.effects("Link") == {}


@pytest.mark.parametrize("state", SHORT_STATES)
def test_while_a_fight_goes_on_only_turns_count(game, state):
    game.do("start", *SHORT_STATES[state])
    before = game.effects("Link")
    game.do("scene")
    assert game.effects("Link") == before


@pytest.mark.parametrize("state", sorted(SHORT_STATES.keys() - {"dying", "clung"}))
def test_it_outlasts_a_dungeons_room_but_not_the_dungeon(game, state):
    game.do("enter-dungeon", "start", *SHORT_STATES[state])
    before = game.effects("Link")
    game.do("end")
    assert game.effects("Link") == before
    game.do("leave-dungeon 0")
    assert (game.effects("Link"), game.show()["round"]) == ({}, 0)


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("drink", FOR_A_FIGHT)
def test_a_fights_drink_waits_through_a_scene_for_its_fight_but_not_for_hours(game, drink, command):
    game.do(f"drink Link {drink}")
    let_pass(game, command)
    assert (drink in game.effects("Link")) == (command == "scene")


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("drink", FOR_A_FIGHT)
def test_in_a_dungeon_it_lasts_to_the_exit(game, drink, command):
    game.do("enter-dungeon", f"drink Link {drink}", "start", command)
    assert drink in game.effects("Link")
    game.do("leave-dungeon 0")
    assert drink not in game.effects("Link")


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("drink", UNTIL_RESTED)
def test_only_sleep_or_rest_ends_what_lasts_until_rested(game, drink, command):
    game.do(f"drink Link {drink}")
    let_pass(game, command)
    assert (UNTIL_RESTED[drink] in game.effects("Link")) == (command not in ("night", "rest"))


@pytest.mark.parametrize("command", COMMANDS)
def test_only_sleep_or_rest_refills(game, command):
    game.do("hit Link 5", "move Link 8")
    let_pass(game, command)
    refilled = (12, 8) if command in ("night", "rest") else (7, 5)
    assert (game.value("Link", "hp"), game.value("Link", "energy")) == refilled


@pytest.mark.parametrize("command", COMMANDS)
def test_a_zora_is_out_of_the_water_by_the_next_scene(game, command):
    assert "= 8" in game.do("set Link tribe=zora", "swim Link 1", "check Link courage dice=3,3")
    let_pass(game, command)
    assert "= 8" not in game.do("check Link courage dice=3,3")


@pytest.mark.parametrize("command", ["scene", "day", "leave-dungeon 0"])
def test_one_who_falls_between_rooms_gets_up_with_a_heart(game, command):
    game.do("enter-dungeon", "start", "end", "hit Link 12", command)
    assert game.value("Link", "hp") == 4


def test_a_lost_turn_is_still_a_turn(game):
    game.do("add Ghini", "init Ghini 10", "sneak Link 3 dice=6", "fly Link small", "cond Link clung", "start")
    assert "spotted" in game.do("cond Link latched 1", "next dice=1")
    assert (game.value("Link", "energy"), game.value("Link", "hp")) == (7, 11)


@pytest.mark.parametrize("before", [[], ["start"], ["start", "end"]], ids=["at the door", "in a room", "between rooms"])
def test_sprinting_costs_all_through_a_dungeon(game, before):
    game.do("map 20x1", "place Link 1,1", "enter-dungeon", *before)
    assert "too little energy" in game.refused("walk Link 15,1")
    game.do("walk Link 9,1")
    assert game.value("Link", "energy") == 5


def test_a_stroll_in_town_is_free_but_a_sneak_moves_two_squares(game):
    game.do("map 20x1", "place Link 1,1", "walk Link 15,1", "sneak Link")
    assert game.value("Link", "energy") == 8
    assert "only 2 squares" in game.refused("walk Link 18,1")
    game.do("walk Link 17,1")


def test_turns_pass_between_rooms_and_potions_run_down(game):
    game.do("add Impa side=party", "init Impa 1", *SHORT_STATES["attack_boost"], "enter-dungeon")
    assert game.offers() == ["start"]
    game.do("take start", "end", "next")
    assert (game.show()["turn"], game.effects("Link")) == ("Impa", {"attack_boost": 5})
    game.do("add Baba dice=2", "start")
    assert [one["initiative"] for one in game.show()["creatures"]] == [9, 2, 1]


def test_leaving_in_mid_fight_offers_to_end_it(game):
    game.do("enter-dungeon", "start", "leave-dungeon 0", "take end")
    assert game.show()["round"] == 0


def test_clearing_a_room_in_a_dead_monsters_turn_passes_the_turn(play):
    play.do("rules temples-and-tektites", "add Link side=party", "add Keese", "enter-dungeon")
    play.do("init k1 9", "init l 1", "start", "hit k1 99", "end")
    assert play.moment() == (1, "Link")

"""AlundraRPG: what a stat lets one equip, the meters' maxima, skills, and what is a player's own."""

import json
import tomllib
from pathlib import Path

import pytest

from tests.keys import Keys

RULES = Path(__file__).parents[2] / "rulesets" / "alundra"
NEEDS = {"dagger": "strength", "stiletto": "precision", "heavy_flail": "vitality", "bow": "precision"}
NEEDS |= {"wind_scroll": "wisdom"}
GM_ACTIONS = {"life_vessel", "magic_seed", "level_up", "starting_package", "raise_stat"}
GM_ARGUMENTS = {name: {"bonus"} for name in ("attack", "cast", "sweep", "volley")}
GM_ARGUMENTS |= {"feat": {"needed"}, "train": {"stat"}}


@pytest.fixture
def game(play):
    play.do("rules alundra", "add Z side=party", "add Ogre hp=400", "invite ann Z")
    return play


def test_a_sword_needs_strength(lwn):
    line = "add Z side=party vitality=5 precision=4 weapon=sword"
    assert "needs strength" in lwn("do", "rules alundra", line, status=1)
    assert "Z" in lwn("do", f"{line} force=true")


@pytest.mark.parametrize(
    "road",
    [
        "set Z weapon={}",
        "equip Z {}",
        "equip Z {} slot=worn",
        "give Z {} slot=weapon",
        "wield Z {}",
        "attack Z Ogre {}",
    ],
)
@pytest.mark.parametrize("weapon", NEEDS)
def test_no_road_puts_a_weapon_in_an_unfit_hand(game, weapon, road):
    assert "not equipped" in game.do(f"give Z {weapon}")
    assert f"needs {NEEDS[weapon]}" in game.refused(road.format(weapon))
    game.do(f"{road.format(weapon)} force=true", "undo", f"set Z {NEEDS[weapon]}=3", road.format(weapon))


def test_a_wand_needs_no_stat_and_a_weapon_of_ones_own_needs_1(game):
    game.do("set Z weapon=ice_wand")
    assert "needs vitality 1" in game.refused("give Z Chain class=heavy slot=weapon")


def test_a_forced_weapon_can_be_used(game):
    game.do("set Z weapon=sword force=true", "wield Z sword", "attack Z Ogre dice=1")
    assert game.value("Ogre", "hp") == 398


def test_a_book_in_the_pack_needs_its_wisdom_too_and_adds_nothing(game):
    game.do("set Z wisdom=1 items=fire_book")
    assert "needs wisdom 3" in game.refused("cast Z Ogre fire book")
    game.do("set Z wisdom=3", "cast Z Ogre fire book")
    assert game.value("Ogre", "hp") == 395


@pytest.mark.parametrize("command", ["attack Z Ogre", "cast Z Ogre"])
def test_a_book_can_provide_a_spell_of_ones_own(game, command):
    game.do("set Z wisdom=1", "give Z Spell name=Quake damage=2 element=earth")
    game.do("give Z Tome class=arcane spell=Quake element=earth potency=3 slot=weapon", command)
    assert game.value("Ogre", "hp") == 394


def test_why_takes_the_exact_name(game):
    told = game.do("set Z precision=4", "why Z hit")
    assert told.startswith("Z: Hit 4")
    assert "+ 4 precision = 8" in told


def test_a_feat_says_that_the_glove_is_stowed(game):
    told = game.do("set Z strength=2 lift=2", "give Z Power Glove", "feat Z lift 3")
    assert "serious penalty" in told
    assert "Power Glove stowed" in told
    assert game.do("equip Z glove", "feat Z lift 3").endswith("success.")


def test_lava_in_the_middle_of_a_walk_says_that_the_boots_are_stowed(game):
    game.do("set Z precision=3 jump=3 items=long_boots", "map 3x1", "paint lava 2,1", "place Z 1,1")
    assert "Long Boots stowed" in game.do("walk Z 3,1")
    assert "lava" not in game.do("equip Z boots", "walk Z 1,1")


@pytest.mark.parametrize("command", ["set Z", "set Ogre", "add Y side=party", "add Nightmare"])
@pytest.mark.parametrize("meter", ["mp", "rp"])
def test_the_maximum_follows_a_meter_up(game, command, meter):
    name = command.split()[1]
    game.do(f"{command} {meter}=7", "start", "rest")
    assert (game.value(name, meter), game.value(name, f"max_{meter}")) == (7, 7)


@pytest.mark.parametrize(
    ("keys", "rp"), [("rp=1", 1), ("rp=0", 0), ("", 4), ("rp=1 max_rp=3", 3), ("rp=1 side=party", 4)]
)
def test_an_enemys_rp_take_the_place_of_its_precision(game, keys, rp):
    game.do(f"add Nightmare {keys}", "start")
    assert game.value("Nightmare", "rp") == rp


def test_training_takes_a_skill_point(game):
    game.do("set Z strength=4 precision=4 lift=4")
    assert "no skill points" in game.refused("train Z jump", by="ann")
    game.do("level-up Z")
    game.do("train Z jump", by="ann")


def test_train_in_the_menu_lists_the_skills_below_their_stat(game):
    game.do("set Z strength=2 precision=3 lift=2 jump=1")
    keys = Keys(game)
    screen = keys.press("<up>xtrain\n")
    assert "Z has 1 skill point. Lift/Throw is 2 of 2, Walk/Jump 1 of 3." in screen
    assert "Lift/Throw" not in screen.splitlines()[-1]
    keys.press("\n")
    assert (game.value("Z", "jump"), game.value("Z", "skill_points")) == (2, 0)


def test_a_player_names_a_new_skill_and_the_gm_its_stat(game):
    game.do("set Z vitality=2 wisdom=1")
    game.do("train Z", "answer another", "answer Swim", by="ann")
    assert "No question" in game.refused("answer vitality", by="ann")
    game.do("answer wisdom")
    assert "cannot be higher than their wisdom" in game.refused("train Z Swim")


def test_players_read_a_new_characters_stats_once_and_none_of_the_picks(game):
    Keys(game).press("PMeia\nC" + "1" + "111223334" + "1122")
    assert (game.value("Meia", "stat_points"), game.value("Meia", "skill_points")) == (0, 0)
    seen = json.dumps(game.show(by="ann"))
    assert "Meia has Strength 3, Vitality 2, Precision 3 and Wisdom 1." in seen
    assert not any(words in seen for words in ("set to", "starts with", "raises", "trains"))


@pytest.mark.parametrize(
    ("lines", "offered"),
    [
        (["attack Ogre Z"], False),
        (["set Ogre strength=3", "attack Ogre Z"], True),
        (["charge Ogre", "attack Ogre Z"], True),
        (["option least_damage 1", "attack Ogre Z"], True),
        (["give Ogre Twig class=artifact damage=1 slot=weapon", "attack Ogre Z"], True),
        (["set Z defense=3", "give Ogre ability name=Claw to_hit=6 damage=1", "use Ogre Claw Z"], False),
        (["set Z defense=3", "give Ogre ability name=Claw to_hit=6 damage=d2", "use Ogre Claw Z"], True),
        (["set Z defense=9", "give Ogre ability name=Claw to_hit=6 damage=1 inflicts=dazed", "use Ogre Claw Z"], True),
    ],
)
def test_a_dodge_is_offered_only_if_the_hit_could_do_something(game, lines, offered):
    """Strength 2 against Defense 2 deals nothing."""
    game.do("set Z precision=1 armor=plate_armor", "set Ogre strength=2", *lines[:-1], f"{lines[-1]} dice=1")
    assert [one.name for one in game.gm.view().offers] == ["dodge"] * offered


def test_the_gms_calls_are_marked():
    files = [tomllib.loads(file.read_text("utf-8")) for file in RULES.glob("*.toml")]
    actions = {name: action for file in files for name, action in file.get("actions", {}).items()}
    marked = {
        name: {one["name"] for one in action.get("args", []) if isinstance(one, dict) and one.get("gm")}
        for name, action in actions.items()
    }
    assert {name for name, action in actions.items() if action.get("gm")} == GM_ACTIONS
    assert {name: arguments for name, arguments in marked.items() if arguments} == GM_ARGUMENTS


@pytest.mark.parametrize("command", ["attack Z Ogre", "cast Z Ogre", "charge Z", "react Z ducks", "feat Z lift"])
@pytest.mark.parametrize(("first", "rp"), [("Z", 2), ("Ogre", 1)])
def test_ordinary_play_is_the_players_own_in_turn_or_out(game, command, first, rp):
    game.do("set Z strength=2 precision=2 wisdom=1", f"init {first} 9", "start")
    game.do(command, by="ann")
    assert game.value("Z", "rp") == (1 if command.startswith("react") else rp)


@pytest.mark.parametrize(
    ("one", "other", "then"),
    [
        ("set Ogre precision=2", "set Ogre precision=5 defense=3", "attack Ogre Z dice=1"),
        ("set Ogre wisdom=2 items=gale", "set Ogre wisdom=1 items=fire_burst", "cast Ogre Z"),
        ("set Ogre items=power_glove", "set Ogre lift=1", "feat Ogre lift 3"),
        ("set Ogre strength=1", "set Ogre strength=4", "charge Ogre"),
    ],
)
def test_a_foes_secret_changes_nothing_that_a_player_reads(game, one, other, then):
    seen = []
    for secret in (one, other):
        game.do(secret, then)
        seen.append(json.dumps(game.show(by="ann")))
        game.do("undo", "undo")
    assert seen[0] == seen[1]

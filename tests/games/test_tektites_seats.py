"""Temples & Tektites: what a player may do alone, what is the GM's call, and what a player reads of a foe."""

import json
import tomllib
from pathlib import Path

import pytest

RULES = Path(__file__).parents[2] / "rulesets" / "temples-and-tektites"
GM_ACTIONS = {"award", "buy", "shadow_point", "enter_dungeon", "leave_dungeon"}
GM_ARGUMENTS = {
    "attack": {"bonus"},
    "skill": {"extra", "energy", "pool"},
    "spin_attack": {"pool"},
    "shield_bash": {"pool"},
    "throw": {"against"},
    "special": {"also"},
    "sneak": {"against"},
    "check": {"against", "bonus", "free"},
    "buy": {"price"},
}
ORDINARY = [
    "attack Link Ogre",
    "skill Link Ogre",
    "spin-attack Link Ogre",
    "shield-bash Link Ogre",
    "cast Link Ogre",
    "throw Link Ogre",
    "wield Link bow",
    "move Link 7",
    "swim Link 2",
    "climb Link small",
    "fly Link",
    "sneak Link",
    "check Link wisdom",
    "contest Link Ogre",
    "drink Link milk",
    "use Link milk",
    "use Link potion",
    "cook Link",
    "upgrade Link power",
    "language Link Zora",
]


@pytest.fixture
def game(play):
    play.do(
        "rules temples-and-tektites",
        "add Link side=party flies=true courage=2 power=1 wisdom=1 weapon=sword shield=3 food=5 spirit_points=4",
        "set Link items=bow,bomb,fire_rod,milk,potion",
        "add Ogre hp=400 courage=2 power=2 wisdom=1 shield=2 max_energy=9",
        "invite ann Link",
        "init Link 9",
        "start",
    )
    return play


def test_the_gms_calls_are_marked():
    files = [tomllib.loads(file.read_text("utf-8")) for file in RULES.glob("*.toml")]
    actions = {name: action for file in files for name, action in file.get("actions", {}).items()}
    marked = {
        name: {one["name"] for one in action.get("args", []) if isinstance(one, dict) and one.get("gm")}
        for name, action in actions.items()
    }
    assert {name for name, action in actions.items() if action.get("gm")} == GM_ACTIONS
    assert {name: arguments for name, arguments in marked.items() if arguments} == GM_ARGUMENTS


@pytest.mark.parametrize("command", ORDINARY)
def test_ordinary_play_is_the_players_own(game, command):
    before = game.show()["log"]
    game.do(f"{command} dice=1", by="ann")
    assert game.show()["log"] != before
    assert game.question() is None


@pytest.mark.parametrize(
    ("command", "drinker"),
    [
        ("drink Link hot spring water", "Link"),
        ("drink Link hot spring water served=yes", "Link"),
        ("use Link milk target=Ogre", "Ogre"),
    ],
)
def test_the_gm_is_asked_before_a_free_drink_or_a_forced_one(game, command, drinker):
    game.do(command, by="ann")
    assert (game.question(by="ann"), game.effects(drinker)) == (None, {})
    game.do("answer yes")
    assert game.effects(drinker)


def test_the_gm_can_answer_beforehand_or_say_no(game):
    assert "no Goronade" in game.refused("drink Link goronade served=no")
    game.do("drink Link goronade served=yes")
    assert "goronade" in game.effects("Link")


def seen_by_ann(game, *commands):
    game.do(*commands)
    seen = json.dumps(game.show(by="ann"))
    game.do(*["undo"] * len(commands))
    return seen


@pytest.mark.parametrize(
    ("one", "other", "then"),
    [
        ("set Ogre weak=lightning", "set Ogre strong=lightning", "hit Ogre 1 lightning"),
        ("set Ogre weak=fire armor=3", "set Ogre armor=1", "cast Link Ogre dice=1,6,3"),
        ("give Ogre potion bonus=attack turns=2", "give Ogre potion bonus=armor turns=5", "use Ogre potion"),
        ("give Ogre milk name=Flask", "give Ogre ambrosia_lite name=Flask", "use Ogre Flask"),
        ("give Ogre mystery_milk name=Flask", "give Ogre goronade name=Flask", "use Ogre Flask"),
        ("give Ogre pegasus_boots slot=worn", "give Ogre pegasus_boots", "move Ogre 9"),
        ("set Ogre spirit_points=4", "set Ogre spirit_points=8 speed=9", "upgrade Ogre power"),
    ],
)
def test_a_foes_secret_changes_nothing_that_a_player_reads(game, one, other, then):
    assert seen_by_ann(game, one, then) == seen_by_ann(game, other, then)


def test_players_do_not_read_that_a_foe_has_run_out_of_energy(game):
    game.do("set Ogre energy=0 monster=false flies=true height=1 items=fire_rod", "next", "cast Ogre Link")
    log = " ".join(game.show(by="ann")["log"])
    assert "Ogre lands" in log
    assert "energy" not in log

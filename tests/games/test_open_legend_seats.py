"""What a player's seat does alone in Open Legend, and what is the GM's call."""

import tomllib
from pathlib import Path

import pytest

RULESETS = Path(__file__).parents[2] / "rulesets"
GM_ACTIONS = """
    opportunity contest cross withhold wear award earn hazard fall minions budget group_check breather hours unmask
    flaw new_session first_scores outfit xp
"""
GM_ARGUMENTS = {
    "attack": "mode adv dis vs type unaware finishing flanked",
    "bane": "mode adv dis unaware flanked",
    "invoke": "mode adv dis",
    "charge": "adv dis",
    "use": "adv dis",
    "jump": "adv dis",
    "check": "cr adv dis perk",
    "recall": "cr adv dis",
    "size_up": "cr adv dis",
    "intimidate": "cr adv dis",
    "hallucinate": "adv dis",
    "unbind": "adv dis",
    "repair": "days cr cost",
}


def actions():
    files = (file for game in ("open-legend", "open-legend-gritty") for file in (RULESETS / game).glob("*.toml"))
    found = (pair for file in files for pair in tomllib.loads(file.read_text("utf-8")).get("actions", {}).items())
    return {name: action for name, action in found if action}


def test_the_gms_calls_are_marked():
    marked = {
        name: " ".join(one["name"] for one in action.get("args", []) if isinstance(one, dict) and one.get("gm"))
        for name, action in actions().items()
        if not action.get("gm")
    }
    assert actions().keys() - marked.keys() == set(GM_ACTIONS.split())
    assert {name: words for name, words in marked.items() if words} == GM_ARGUMENTS


@pytest.fixture
def seated(play):
    play.do("rules open-legend-gritty", "add Ann side=party hp=30 might=2 alteration=4 weapon=mace", "add Orc hp=30")
    play.do("set Ann effects=battle_trance,reckless_attack", "invite ann Ann", "init Ann 30", "init Orc 1", "start")
    return play


@pytest.mark.parametrize(
    ("commands", "told"),
    [
        (["attack Ann Orc dice=t2"], "+d6!"),
        (["attack Ann Orc superior=yes dice=t2"], "2d6kh1"),
        (["trance Ann", "attack Ann Orc reckless=yes dice=t2"], "recklessness"),
        (["bane Ann Orc slowed superior=yes dice=t2"], "2d6kh1"),
        (["invoke Ann Ann haste superior=yes dice=t18"], "2d10kh1"),
        (["charge Ann Orc dice=t2"], "2d6kl1"),
        (["move Ann 10"], "moves 10 ft"),
        (["buy Ann longsword"], "pays 125 WP"),
    ],
)
def test_ordinary_play_is_the_players_own(seated, commands, told):
    assert told in seated.do(*commands, by="ann")


def test_a_player_takes_the_opportunity_attack_that_a_walk_offers(seated):
    seated.do("map 9x3", "place Ann 1,1", "place Orc 2,1", "next", "walk Orc 6,1")
    assert seated.offers(by="ann") == ["opportunity"]
    assert "Ann attacks Orc with Mace" in seated.do("take opportunity", by="ann")


@pytest.mark.parametrize(
    ("before", "command"),
    [
        ("why Ann hp", "invoke Ann Ann shapeshift dice=t18 might=4"),
        ("cond Ann stupefied", "resist Ann stupefied jolted=yes"),
        ("option streamlined_misses yes", "attack Ann Orc dice=t2 twist=yes player_pick=move gm_pick=move"),
    ],
)
def test_the_gm_is_asked_what_is_the_gms_call(seated, before, command):
    seated.do(before)
    seated.do(command, by="ann")
    assert seated.question() and not seated.question(by="ann")

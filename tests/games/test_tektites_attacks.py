"""Temples & Tektites: every way of attacking meets the same hindrances, and all damage the same bonuses."""

from typing import NamedTuple

import pytest


class Way(NamedTuple):
    gear: str  # what the attacker needs
    command: str
    reach: int  # in squares
    ranged: bool
    damage: int | None  # with a damage die of 3, against no armor
    before: tuple[str, ...] = ()


ATTACKER = "add Att courage=1 power=1 wisdom=1 max_energy=30 monster=false"
WAYS = {
    "sword": Way("weapon=sword", "attack Att Tar", 1, False, 5),
    "harpoon": Way("weapon=harpoon", "attack Att Tar", 2, False, 5),
    "off hand": Way("weapon=sword offhand=daggers", "attack Att Tar daggers", 1, False, 4),
    "drawn weapon": Way("weapon=sword items=daggers", "attack Att Tar daggers", 1, False, 4),
    "stealth": Way("weapon=sword", "attack Att Tar", 1, False, 7, ("cond Att sneaking",)),
    "bow": Way("weapon=bow", "attack Att Tar", 10, True, 5),
    "skill": Way("weapon=sword", "skill Att Tar 1", 1, False, 6),
    "skill with a bow": Way("weapon=bow", "skill Att Tar 1", 10, True, 6),
    "spin attack": Way("weapon=sword", "spin-attack Att Tar", 1, False, 9),
    "shield bash": Way("shield=3", "shield-bash Att Tar", 1, False, 6),
    "spell": Way("items=ice_rod", "cast Att Tar", 8, True, 6, ("edit Att ice energy=3",)),
    "fixed spell": Way("items=ice_rod", "cast Att Tar", 8, True, 6, ("edit Att ice energy=3 fixed=true",)),
    "aid": Way("items=healing_staff", "cast Att Tar", 8, True, None),
    "bomb": Way("items=bomb", "throw Att Tar", 5, True, 4),
    "bomb arrow": Way("weapon=bow items=bomb_arrow", "throw Att Tar", 10, True, 4),
    "gust jar": Way("items=gust_jar", "throw Att Tar", 5, True, None),
    "special bomb": Way("special=bomb", "special Att Tar", 5, True, 4),
    "trample": Way("special=trample", "special Att Tar", 1, False, 7),
    "fire breath": Way("special=fire_breath", "special Att Tar", 3, True, 6),
    "fire beam": Way("special=fire_beam", "special Att Tar", 10, True, 6),
    "ice spear": Way("special=ice_spear", "special Att Tar", 10, True, 6),
    "electric roll": Way("special=electric_roll", "special Att Tar", 3, False, 4),
    "electric beam": Way("special=electric_beam", "special Att Tar", 20, True, 4),
    "grab": Way("special=grab", "special Att Tar", 1, False, None),
    "drag": Way("special=drag", "special Att Tar", 1, False, None),
    "latch": Way("special=latch", "special Att Tar", 1, False, None),
    "eat shield": Way("special=eat_shield", "special Att Tar", 1, False, None),
    "handing a potion": Way("items=potion", "use Att potion target=Tar", 1, False, None),
}
HARMFUL = [name for name, way in WAYS.items() if way.damage is not None]
SIDE_BY_SIDE = ("map 30x3", "place Att 1,1", "place Tar 2,1")
# What sets two creatures at different heights, with a map and without.
APART = {
    "target flies": ("fly Tar small",),
    "attacker flies": ("fly Att small",),
    "both fly, one higher": ("fly Att small", "fly Tar high"),
    "target has climbed": ("climb Tar high",),
    "attacker has climbed": ("climb Att high",),
    "one has climbed higher": ("climb Att small", "climb Tar high"),
    "target has flown up and landed": ("fly Tar high", "land Tar high"),
    "a flyer passes a climber": ("fly Tar medium", "climb Att medium"),
    "target flies over the map": (*SIDE_BY_SIDE, "fly Tar small"),
    "target on a mountain": (*SIDE_BY_SIDE, "paint mountain 2,1"),
    "attacker on a cliff": (*SIDE_BY_SIDE, "paint cliff 1,1"),
    "target has climbed what the map does not show": (*SIDE_BY_SIDE, "climb Tar high"),
}
TOGETHER = {
    "both fly": ("fly Att medium", "fly Tar medium"),
    "both have climbed": ("climb Att high", "climb Tar high"),
    "one has climbed down again": ("climb Tar high", "climb-down Tar"),
    "both on a mountain": (*SIDE_BY_SIDE, "paint mountain 1,1 2,1"),
    "one climbed and was then placed": (*SIDE_BY_SIDE, "climb Att high", "paint mountain 1,1 2,1"),
}
BONUSES = {
    "attack potion": (["give Att potion bonus=attack strength=3 turns=4", "use Att potion"], 3),
    "ambrosia lite": (["drink Att ambrosia"], 2),
    "fairy flower sap": (["drink Att fairy"], -2),
}


@pytest.fixture
def game(play):
    play.take_defaults()
    play.do("rules temples-and-tektites")
    return play


def armed(game, name):
    """The way of attacking, with its attacker and a target at the table."""
    way = WAYS[name]
    game.do(f"{ATTACKER} flies=true {way.gear}", "add Tar side=party monster=true flies=true hp=40 shield=1")
    game.do(*way.before)
    return way


@pytest.mark.parametrize("name", WAYS)
def test_it_reaches_so_far_and_no_farther(game, name):
    way = armed(game, name)
    game.do(*SIDE_BY_SIDE, f"place Tar {way.reach + 2},1")
    assert "out of reach" in game.refused(way.command)
    game.do(f"place Tar {way.reach + 1},1", way.command)


@pytest.mark.parametrize("name", WAYS)
def test_it_does_not_pass_a_wall(game, name):
    way = armed(game, name)
    game.do(*SIDE_BY_SIDE, "place Tar 2,2", "paint wall 2,1", "paint wall 1,2")
    assert ("out of reach" if name == "handing a potion" else "A wall") in game.refused(way.command)
    if way.reach > 1:
        game.do("place Tar 3,1")
        assert "A wall" in game.refused(way.command)
    game.do(f"{way.command} force=true")


@pytest.mark.parametrize("how", APART)
@pytest.mark.parametrize("name", WAYS)
def test_only_ranged_attacks_pass_between_heights(game, name, how):
    way = armed(game, name)
    game.do(*APART[how])
    if way.ranged:
        game.do(way.command)
    else:
        assert "out of reach" in game.refused(way.command)


@pytest.mark.parametrize("how", TOGETHER)
@pytest.mark.parametrize("name", [name for name, way in WAYS.items() if not way.ranged])
def test_melee_passes_at_one_height(game, name, how):
    way = armed(game, name)
    game.do(*TOGETHER[how], way.command)


@pytest.mark.parametrize("name", [name for name, way in WAYS.items() if way.reach > 1])
def test_no_long_weapon_reaches_over_a_ridge(game, name):
    way = armed(game, name)
    game.do(*SIDE_BY_SIDE, "paint mountain 2,1 2,3", "place Tar 3,1")
    if way.ranged:
        game.do(way.command)
    else:
        assert "higher ground" in game.refused(way.command)


@pytest.mark.parametrize("name", WAYS)
def test_nobody_joins_a_shadow_duel(game, name):
    way = armed(game, name)
    game.do("shadow-point Tar 3")
    assert game.refused(way.command.replace("Tar", "Shadow"))


@pytest.mark.parametrize("state", ["hit Att 99", "cond Att latched"])
@pytest.mark.parametrize("name", WAYS)
def test_the_helpless_cannot_attack(game, name, state):
    way = armed(game, name)
    game.do(state)
    assert "cannot act" in game.refused(way.command)


@pytest.mark.parametrize("name", ["bow", "skill with a bow"])
def test_a_bow_needs_arrows(game, name):
    way = armed(game, name)
    game.do("set Att arrows=1", way.command)
    assert "no arrows" in game.refused(way.command)


@pytest.mark.parametrize("name", [name for name in HARMFUL if name != "special bomb"])
def test_wind_lowers_the_roll(game, name):
    way = armed(game, name)
    game.do("hit Att 0 wind")
    assert "miss" in game.do(f"{way.command} dice=1")
    assert game.value("Tar", "hp") == 40


@pytest.mark.parametrize("bonus", [None, *BONUSES])
@pytest.mark.parametrize("name", HARMFUL)
def test_all_damage_takes_the_same_bonuses(game, name, bonus):
    way = armed(game, name)
    commands, more = BONUSES.get(bonus, ([], 0))
    game.do(*commands, "set Att courage=1 power=1 wisdom=1", f"{way.command} dice=5,3")
    assert game.value("Tar", "hp") == 40 - way.damage - more


@pytest.mark.parametrize("name", HARMFUL)
def test_armor_stops_all_but_fixed_damage(game, name):
    way = armed(game, name)
    game.do("set Tar armor=2", f"{way.command} dice=5,3")
    fixed = name in ("fixed spell", "bomb", "bomb arrow", "special bomb")
    assert game.value("Tar", "hp") == 40 - way.damage + (0 if fixed else 2)


@pytest.mark.parametrize("name", HARMFUL)
def test_a_dragonfly_shocks_whoever_touches_it(game, name):
    way = armed(game, name)
    assert ("Att is shocked" in game.do("cond Tar shocking", f"{way.command} dice=4,3")) == (not way.ranged)


@pytest.mark.parametrize("name", sorted(WAYS.keys() - {"aid", "handing a potion"}))
def test_any_attack_ends_stealth(game, name):
    way = armed(game, name)
    game.do("cond Att sneaking", way.command)
    assert "sneaking" not in game.effects("Att")


def test_the_story_says_why_a_bomb_took_more_than_a_heart(game):
    way = armed(game, "bomb")
    assert "takes 6: 4 damage + 2 Ambrosia Lite" in game.do("drink Att ambrosia", way.command)


def test_a_sneak_may_attack_in_the_usual_way(game):
    game.do("add Link side=party courage=3 wisdom=1 weapon=sword", "add Ogre hp=40 shield=8", "cond Link sneaking")
    game.do("attack Link Ogre openly=yes dice=3,3,3,3")
    assert (game.value("Ogre", "hp"), game.effects("Link")) == (35, {})


def test_an_electric_roll_stops_at_a_wall_or_a_cliff(game):
    game.do("add Ampilus", "add Link side=party shield=1", "add Impa side=party shield=1", "map 9x1")
    game.do("place Ampilus 1,1", "place Link 2,1", "place Impa 4,1")
    for ground in ("wall", "cliff"):
        game.do(f"paint {ground} 3,1", "heal Link 12", "special Ampilus Link dice=3,3,3,3")
        assert (game.value("Link", "hp"), game.value("Impa", "hp")) == (6, 12)


def test_others_named_for_a_roll_must_be_in_reach_too(game):
    game.do("add Ampilus", "add Link side=party", "add Teba side=party tribe=rito height=1")
    assert "out of reach" in game.refused("special Ampilus Link also=Teba")


def test_a_shadow_may_cast_aid_on_itself(game):
    game.do("add Link side=party power=1 items=healing_staff", "shadow-point Link 3", "hit Shadow 9")
    game.do("cast Shadow Shadow dice=1,6")
    assert game.value("Shadow Link", "hp") == 11


@pytest.mark.parametrize(
    ("allowed", "then"),
    [
        (["attack Link Ogre sword"], "attack Link Ogre"),
        (["attack Link Ogre"], "attack Link Ogre sword"),
        (["attack Link Ogre", "wield Link sword"], "attack Link Ogre"),
        (["wield Link axe"], "attack Link Ogre"),
        ([], "attack Link Ogre axe"),
    ],
)
def test_the_second_attack_move_goes_with_the_daggers(game, allowed, then):
    game.do("add Link side=party courage=2 weapon=daggers items=sword,axe", "add Ogre hp=99", "init Link 9", "start")
    game.do(*allowed)
    assert "move left" in game.refused(then)

"""Every way of attacking in Open Legend meets the same hindrances. The numbers are the combat chapter's."""

import re
from typing import NamedTuple

import pytest


class Way(NamedTuple):
    command: str
    advantage: int = 0
    before: tuple[str, ...] = ()  # on A's turn
    weapon: str = "mace"


MISS = " dice=t2"
WAYS = {
    "attack": Way("attack A T"),
    "bane": Way("bane A T slowed"),
    "free": Way("attack A T mode=free"),
    "superior": Way("attack A T mode=superior", 1),
    "opportunity": Way("opportunity A T", before=("next",)),
    "opportunity bane": Way("bane A T slowed mode=opportunity", before=("next",)),
    "held": Way("attack A T", before=("go T", "go A")),
    "two targets": Way("attack A T,U", -2),
    "bane on two": Way("bane A T,U slowed", -2),
    "charge": Way("charge A T", -1),
    "reckless": Way("attack A T mode=reckless", 1, ("trance A",)),
    "reckless bane": Way("bane A T slowed mode=reckless", 1, ("trance A",)),
    "multi-attack": Way("attack A T", -2, ("multi-attack A 1", "attack A U" + MISS)),
    "hasted": Way("attack A T", -3, ("cond A haste power=6", "attack A U" + MISS)),
    "boss action": Way("attack A T", 1, ("set A boss_edge=1", "init U 10", "next", "next", "next")),
    "power": Way("attack A T using=energy", weapon="none"),
    "cone": Way("attack A T using=energy cone=10", -2, weapon="none"),
    "line": Way("attack A T using=energy line=10", -1, weapon="none"),
    "cube": Way("attack A T using=energy cube=5", weapon="none"),
    "cube of banes": Way("bane A T slowed using=energy cube=5", weapon="none"),
    "flamethrower": Way("attack A T", 1, weapon="flamethrower"),
    "thrown": Way("attack A T", weapon="dagger"),
}
MAP = ("map 100x3", "place A 2,2", "place T 3,3", "place U 1,1")
REFUSALS = {
    "far away": ((*MAP, "place T 99,2"), "beyond|that far"),
    "target aloft": (("set T height=100",), "beyond|that far"),
    "attacker aloft": (("set A height=100",), "beyond|that far"),
    "target aloft on the map": ((*MAP, "set T height=100"), "beyond|that far"),
    "wall": ((*MAP, "paint wall 3,2", "paint wall 2,3"), "wall"),
    "charmed": (("bane T A charmed mode=free dice=t30",), "charmed"),
    "afraid": (("cond A fear",), "afraid"),
    "incapacitated": (("cond A incapacitated",), "unconscious"),
    "at 0 HP": (("hit A 50",), "unconscious"),
}
ADVANTAGES = {
    "nothing": ((), 0),
    "on the map": (MAP, 0),
    "prone": (("cond A knockdown",), -1),
    "blinded": (("cond A blinded",), -5),
    "in darkness": (("cond A darkness",), -5),
    "demoralized": (("cond A demoralized power=6",), -2),
    "sickened": (("cond A sickened",), -1),
    "fatigued": (("set A fatigue=3",), -1),
    "provoked": (("add V presence=5", "bane V A provoked mode=free dice=t30"), -2),
    "surprising": (("cond T,U surprised",), 1),
    "lethal strike": (("cond A lethal_strike tier=2", "cond T,U incapacitated"), 2),
}


def advantage(story):
    """Of the first roll that is told, with a score of 4: one more d10 for each level."""
    number, keep = re.search(r"d20!\+(\d*)d10(k[hl])?", story).groups()
    return (int(number or 1) - 1) * (-1 if keep == "kl" else 1)


@pytest.fixture
def game(play):
    play.take_defaults()
    play.do("rules open-legend-gritty")
    return play


def ready(play, way):
    feats = "battle_trance,reckless_attack,multi_attack_specialist"
    play.do(f"add A side=party hp=50 might=4 agility=4 energy=4 weapon={way.weapon} effects={feats}")
    play.do("add T hp=50 guard=12 influence=4", "add U hp=50 side=party")
    play.do("init A 30", "init T 20", "init U 10", "start", *way.before)


@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
def test_what_forbids_one_way_of_attacking_forbids_all(game, way):
    ready(game, way)
    for name, (commands, reason) in REFUSALS.items():
        game.do(*commands)
        assert re.search(reason, game.refused(way.command)), name
        game.do(*["undo"] * len(commands))


@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
def test_what_helps_or_hinders_one_way_of_attacking_does_so_for_all(game, way):
    ready(game, way)
    for name, (commands, change) in ADVANTAGES.items():
        assert advantage(game.do(*commands, way.command + MISS)) == way.advantage + change, name
        game.do(*["undo"] * (len(commands) + 1))


@pytest.mark.parametrize("name", WAYS)
def test_an_invisible_target_is_harder_to_hit_except_with_an_area(game, name):
    way = WAYS[name]
    ready(game, way)
    game.do("cond T invisible power=5")
    if "opportunity" in name:
        assert "cannot tell where" in game.refused(way.command)
        game.do("cond A blindsight")
        assert "Guard 12" in game.do(way.command + MISS)
    else:
        area = name in ("cone", "line", "cube", "cube of banes", "flamethrower")
        assert f"Guard {12 if area else 15}" in game.do(way.command + MISS)


@pytest.mark.parametrize("name", WAYS)
def test_the_stunned_have_one_action_on_their_own_turn(game, name):
    way = WAYS[name]
    ready(game, way)
    game.do("cond A stunned")
    if name == "free" or name == "boss action" or "opportunity" in name:
        game.do(way.command)
    else:
        if name not in ("multi-attack", "hasted"):
            game.do("move A 5")
        assert "stunned" in game.refused(way.command)


@pytest.mark.parametrize("name", [name for name, way in WAYS.items() if way.weapon == "mace"])
def test_the_weapon_counts_however_it_is_swung(game, name):
    way = WAYS[name]
    ready(game, way)
    game.do("set A weapon=maul", "edit A maul deadly=2")
    assert advantage(game.do(way.command + MISS)) == way.advantage + 1 + 2


@pytest.mark.parametrize("name", [name for name, way in WAYS.items() if way.command.startswith(("attack", "ch"))])
def test_all_damage_feeds_life_drain_and_meets_immunity(game, name):
    way = WAYS[name]
    ready(game, way)
    game.do("cond A life_drain", "set U guard=99", "set A hp=20")
    assert "A heals 4" in game.do(way.command + " dice=t19")
    game.do("undo", *(f"cond T energy_resistance tier=4 type={type}" for type in ("fire", "forceful", "precise")))
    game.do(way.command + " dice=t19")
    assert game.value("T", "hp") == 50


def test_immunity_stops_damage_that_meets_no_defense(game):
    game.do("add A side=party energy=3", "add Kiln Warden", "invoke A A barrier dice=t16")
    for command in ("hit k1 5 fire", "hazard k1 3 type=fire", "cross A k1"):
        assert "unharmed by fire" in game.do(command)


def test_a_bow_does_not_shoot_through_a_wall_and_a_path_goes_round_it(game):
    game.do("add A side=party agility=3 weapon=longbow", "add T", "map 5x3", "paint wall 2,1")
    game.do("place A 1,1", "place T 4,1", "init A 30", "init T 1", "start")
    assert "wall" in game.refused("attack A T")
    game.do("walk A 2,2")
    assert game.value("A", "stride") == 20


@pytest.mark.parametrize("boon", ["heal", "haste", "teleport", "haste cube=5"])
def test_no_boon_passes_a_wall(game, boon):
    game.do("add A side=party creation=4 movement=4", "add B side=party", "map 5x1", "paint wall 2,1")
    game.do("place A 1,1", "place B 3,1")
    assert "wall" in game.refused(f"invoke A B {boon}")


@pytest.mark.parametrize(("area", "behind"), [("cube=15", "4,1"), ("cone=20", "5,2"), ("line=20", "5,2")])
def test_an_area_spares_those_behind_a_wall_or_high_above(game, area, behind):
    game.do("add A side=party energy=4", "add T", "add Behind", "add Above height=60", "map 9x3")
    game.do("place A 1,2", "place T 3,2", "place Above 2,2")
    game.do("paint wall 4,2", "paint wall 3,1", f"place Behind {behind}", f"attack A T {area} dice=t12")
    assert [game.value(name, "hp") for name in ("T", "Behind", "Above")] == [7, 10, 10]


def test_a_line_can_be_laid_at_a_distance(game):
    game.do("add A side=party energy=4", "add Near", "add T", "add U", "add Past", "map 12x1")
    game.do("place A 1,1", "place Near 3,1", "place T 7,1", "place U 8,1", "place Past 9,1")
    game.do("attack A T line=10 dice=t12")
    assert [game.value(name, "hp") for name in ("Near", "T", "U", "Past")] == [10, 7, 7, 10]


def test_a_cannon_cannot_fire_at_its_own_feet(game):
    game.do("add A agility=3 might=2 weapon=cannon", "add T", "map 5x1", "place A 1,1", "place T 2,1")
    assert "nearer than 50" in game.refused("attack A T")


def test_an_item_that_grants_a_power_has_that_powers_range(game):
    game.do("add A side=party", "add T", "give A Wand attribute=energy score=4")
    assert advantage(game.do("attack A T Wand range=50" + MISS)) == 0
    assert "beyond" in game.refused("attack A T Wand range=55")


def test_a_sword_lends_nothing_to_a_power_and_some_attributes_never_harm(game):
    game.do("add A side=party might=2 energy=4 presence=5 weapon=greatsword", "add T")
    assert "cannot be used with energy" in game.refused("attack A T greatsword using=energy")
    assert "no damage" in game.refused("attack A T using=presence")


def test_a_foe_behind_a_wall_does_not_hinder_a_shot(game):
    game.do("add A side=party agility=4 weapon=longbow", "add T", "add Pike weapon=halberd", "map 9x3")
    game.do("place A 3,2", "place T 9,2", "place Pike 1,2")
    assert advantage(game.do("attack A T" + MISS)) == -1
    assert advantage(game.do("paint wall 2,2", "attack A T" + MISS)) == 0


@pytest.fixture
def passage(game):
    """Jim's way along the top row leads past the Orc."""
    game.do("add Jim side=party", "add Orc might=3 weapon=mace", "map 9x3", "place Jim 1,1", "place Orc 4,2")
    game.do("init Jim 30", "init Orc 1", "start")
    return game


def test_walking_past_a_foe_offers_it_an_attack(passage):
    passage.do("walk Jim 7,1")
    assert passage.offers() == ["opportunity"]
    assert "Orc attacks Jim" in passage.do("take opportunity")


@pytest.mark.parametrize(("total", "square"), [(13, [7, 1]), (25, [5, 1])])
def test_the_attack_falls_where_the_walker_leaves_reach(passage, total, square):
    passage.do(f"walk Jim 7,1 opportunity=yes dice=t{total}")
    assert passage.creature("Jim")["square"] == square


def test_moving_within_reach_provokes_nothing(passage):
    passage.do("walk Jim 5,1")
    assert passage.offers() == []


@pytest.mark.parametrize(
    "change",
    ["cond Jim invisible", "cond Jim concealment", "set Orc weapon=longbow", "cond Orc fear", "set Orc height=20"],
)
def test_who_has_no_opportunity_is_offered_none(passage, change):
    passage.do(change, "walk Jim 7,1")
    assert passage.offers() == []


def test_a_dagger_in_the_other_hand_serves_for_an_opportunity(passage):
    passage.do("set Orc weapon=handgun offhand=dagger")
    assert "with Dagger" in passage.do("walk Jim 7,1 opportunity=yes dice=t2")


def test_a_charge_provokes_and_can_be_broken(passage):
    passage.do("add Far", "place Far 9,1")
    assert "charge is broken" in passage.do("charge Jim Far opportunity=yes dice=t25")
    assert passage.creature("Jim")["square"] == [5, 1]


def test_a_charge_pays_for_rough_ground(passage):
    passage.do("add Far", "place Far 9,1", "paint rough 2,1 7,1")
    assert "that far" in passage.refused("charge Jim Far")


def test_a_focus_action_forgoes_opportunity_and_extra_attacks(passage):
    passage.do("cond Jim haste power=6", "charge Jim Orc dice=2,2")
    assert "focus" in passage.refused("attack Jim Orc")
    passage.do("next", "walk Orc 9,3")
    assert passage.offers() == []


def test_flying_up_out_of_reach_provokes(passage):
    passage.do("place Jim 4,1", "cond Jim flight power=6", "fly Jim 20 climb=20")
    assert passage.offers() == ["opportunity"]


def test_a_slow_flier_moves_at_its_flying_speed(passage):
    passage.do("cond Jim flight power=5", "set Jim height=20")
    assert "no move action" in passage.refused("walk Jim 6,1")


def test_a_twist_moves_ten_feet_in_safety(passage):
    passage.do("option streamlined_misses yes", "place Jim 5,1")
    passage.do("bane Jim Orc knockdown dice=2,2 twist=yes player_pick=move gm_pick=move", "walk Jim 7,1")
    assert passage.offers() == []


def test_a_cannon_is_hauled_with_a_focus_action(passage):
    passage.do("set Jim might=3 weapon=cannon", "walk Jim 2,1")
    assert (passage.value("Jim", "major"), passage.value("Jim", "move")) == (0, 0)


def test_the_afraid_go_no_nearer_and_do_not_defend(passage):
    passage.do("set Orc might=5", "bane Orc Jim fear mode=free dice=t20")
    assert "nearer" in passage.refused("walk Jim 2,1")
    passage.do("place Jim 3,1", "attack Orc Jim mode=free dice=t12")
    assert "defend" not in passage.offers()


@pytest.fixture
def grapple(game):
    game.do("add Jim side=party might=3", "add Orc", "map 9x3", "place Jim 3,1", "place Orc 2,1")
    game.do("init Jim 30", "init Orc 1", "start", "bane Jim Orc immobile dice=t15")
    return game


@pytest.mark.parametrize(
    "commands",
    [
        ["hit Jim 10"],
        ["cond Jim incapacitated"],
        ["cond Jim death"],
        ["set Jim fatigue=4", "cond Jim fatigued"],
        ["set Jim hp=0", "next"],
        ["remove Jim"],
        ["add Ox might=4", "place Jim 3,2", "place Ox 2,2", "bane Ox Jim forced_move mode=free dice=t20 push=yes"],
    ],
    ids=lambda commands: commands[-1],
)
def test_a_hold_ends_when_the_holder_falls_or_is_parted_from_it(grapple, commands):
    grapple.do(*commands)
    assert grapple.value("Orc", "speed") == 30


def test_a_grappler_drags_its_victim_along(grapple):
    grapple.do("bane Jim Orc immobile mode=free dice=t15", "walk Jim 7,1")
    assert (grapple.creature("Orc")["square"], grapple.offers()) == ([6, 1], [])


def test_an_exceptional_success_brings_any_bane_that_the_score_allows(game):
    game.do("add J side=party might=5", "add O hp=99")
    for bane in ("deafened", "sickened", "blinded"):
        game.do(f"attack J O dice=t30 inflict=yes bane={bane}")
        assert bane in game.effects("O")
    for bane in ("stupefied", "charmed", "memory_alteration"):
        game.refused(f"attack J O dice=t30 inflict=yes bane={bane}")


def test_a_bane_that_rides_meets_its_own_defense_and_limits(game):
    game.do("add J side=party might=3", "add O hp=99 resolve=31")
    game.refused("attack J O dice=t30 inflict=yes bane=demoralized")
    game.do("set O resolve=10")
    game.refused("attack J O dice=t30 inflict=yes bane=dominated")  # power 3 holds only an animal


def test_an_empty_handed_pc_makes_an_unarmed_strike(game):
    game.do("add A side=party might=3", "add T")
    assert "2d8kh1" in game.do("bane A T stunned dice=t12")
    assert "stunned" in game.effects("T")


def test_a_second_bane_does_not_ride_on_a_minor_action(game):
    game.do("add A side=party might=8 effects=multi_bane_specialist", "add T", "init A 99", "start")
    game.do("bane A T provoked also=stunned dice=t20")
    assert game.value("A", "major") == 0


def test_a_reckless_attacker_must_stay_conscious(game):
    game.do("add A side=party effects=battle_trance,reckless_attack", "add T", "set A hp=5", "trance A")
    assert "would fall" in game.refused("attack A T mode=reckless")


def test_a_fast_runner_jumps_with_advantage(game):
    game.do("add A might=2 speed=50")
    assert "jumps 16 ft" in game.do("jump A dice=11,1,2,5")


def test_a_bane_rides_on_the_blow_that_fells(game):
    game.do("add J might=5", "add O", "attack J O dice=t30 inflict=yes bane=blinded")
    assert "blinded" in game.effects("O")


def test_a_foe_in_reach_hinders_a_power_without_a_map(game):
    game.do("add A energy=4", "add T")
    assert advantage(game.do("attack A T engaged=yes" + MISS)) == -1
    assert "Guard 8" in game.do("cond T knockdown", "charge A T" + MISS)

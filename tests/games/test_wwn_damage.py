"""Every way of doing damage passes the same bonuses, and the same fate follows. The numbers are the rulebooks'."""

import pytest

HIT = "dice=19,6"
# Each way of doing 6 damage with a weapon, whatever A holds.
WITH_A_WEAPON = {
    "attack": [f"attack A T {HIT}"],
    "snap": [f"snap-attack A T {HIT}"],
    "held": ["start dice=8,1", "hold A", f"held-attack A T {HIT}"],
    "free": [f"free-attack A T {HIT}"],
    "charge": [f"charge A T {HIT}"],
    "swarm": [f"swarm A T H {HIT}"],
    "spin": [f"spin-attack A T {HIT}"],
    "smash": [f"smash A T 0 {HIT}"],
    "leap": ["set A race=zora", f"leap A T {HIT}"],
    "throw": [f"attack A T throw=yes {HIT}"],
    "execution": ["execute A T dice=20"],
    "flurry": ["flurry-rush A", "edit A Edge shock=0", "attack T A dice=1,19,6,1"],
}
WITHOUT_ONE = {
    "spell": ["give A spell name=Bolt damage=1d6", "set A castings=1", "cast A Bolt T dice=6"],
    "Din's Wrath": ["set A goddess=din", "cond A triforce", "blessing A T dice=6,1"],
    "grapple": [
        "stow A Edge",
        "set A damage=d6",
        "start dice=8,1",
        "grapple A T dice=19,6,6,1,1",
        "next side",
        "next dice=6",
    ],
}
# The weapon's keys, the target's, and what 6 damage and 2 Shock become.
TRAITS = {
    "plain": ("", "", 6, 2),
    "ancient": ("ancient=3", "body=ancient", 15, 5),
    "stoneware on stone": ("traits=stoneware,throwable", "body=stone", 9, 3),
    "stoneware on flesh": ("traits=stoneware,throwable", "", 3, 1),
    "woodchopping": ("traits=woodchopping,throwable", "body=plant", 12, 4),
    "an element": ("element=fire", "weak_to=fire", 9, 3),
}


def harm(play, lines, weapon="", target="", before=()):
    play.do("rules wwn-zelda", "add A side=party hp=50 stab=0", "add H side=party", f"add T hp=99 {target}")
    play.do("give A short_sword name=Edge traits=throwable short=30", f"edit A Edge cost=1 {weapon}", *before, *lines)
    return 99 - play.value("T", "hp")


@pytest.mark.parametrize("trait", TRAITS)
@pytest.mark.parametrize("way", WITH_A_WEAPON)
def test_what_a_weapon_does_to_a_kind_of_target(play, way, trait):
    weapon, target, damage, _ = TRAITS[trait]
    assert harm(play, WITH_A_WEAPON[way], weapon, target) == damage


@pytest.mark.parametrize("trait", TRAITS)
@pytest.mark.parametrize("line", ["attack A T dice=1", "spin-attack A T dice=1", "whirlwind A T"])
def test_it_does_the_same_to_its_shock(play, line, trait):
    weapon, target, _, shock = TRAITS[trait]
    assert harm(play, [line], weapon, target, ["cond A whirlwind_assault"]) == shock


@pytest.mark.parametrize("way", [*WITH_A_WEAPON, *WITHOUT_ONE])
def test_a_bitter_potion_adds_to_all_damage(play, way):
    lines = (WITH_A_WEAPON | WITHOUT_ONE)[way]
    assert harm(play, lines, before=["give A bitter_potion tier=3", "drink A"]) == 6 + 9


def test_but_not_to_shock_which_it_does_not_name(play):
    assert harm(play, ["attack A T dice=1"], before=["give A bitter_potion tier=3", "drink A"]) == 2


def test_a_hit_does_its_shock_even_after_a_potion_with_the_opposite_flaw(play):
    assert harm(play, [f"attack A T {HIT}"], before=["give A bitter_potion tier=3 flaws=opposite", "drink A"]) == 2


def test_a_save_halves_after_the_halves_are_added(play):
    lines = ["set A goddess=din", "cond A triforce", "give A bitter_potion", "drink A", "blessing A T dice=7,20"]
    assert harm(play, lines) == 6  # 7 + 4, halved and rounded up


def test_a_precise_execution_is_two_more_halves_and_does_not_compound(play):
    assert harm(play, ["execute A T dice=20"], "traits=precise ancient=1", "body=ancient") == 6 + 9


def test_a_parried_shot_carries_its_shooters_bonuses(play):
    lines = ["set T weapon=small_bow", "cond T mighty power=2", "parry A", "attack T A dice=19,6,6,1,1,2,6"]
    assert harm(play, lines) == 12


def test_a_sledgehammers_miss_does_no_more_than_its_hit(play):
    play.do("rules wwn-zelda", "add A side=party class=warrior level=3 str=14 stab=1 weapon=iron_sledgehammer")
    play.do("add Hinox", "attack A h dice=2")
    assert play.value("Hinox", "hp") == 55 - 3
    play.do("attack A h dice=15,3")
    assert play.value("Hinox", "hp") == 55 - 3 - 3


def test_an_execution_with_an_ancient_sword(play):
    play.do("rules wwn-zelda", "add A side=party stab=1 weapon=guardian_sword_plus_plus", "add Guardian")
    play.do("execute A g dice=19")
    assert play.value("Guardian", "hp") == 60 - 20


@pytest.mark.parametrize(
    ("sheet", "more"),
    [("armor=grand_plate", ""), ("side=party class=warrior", "lucky_escape=yes"), ("", "shrug_off=yes")],
)
def test_what_stops_a_hit_stops_an_execution(play, sheet, more):
    before = ["cond T impervious_defense rank=2"]
    assert harm(play, [f"execute A T {more} dice=2"], target=sheet, before=before) == 0


def test_an_execution_applies_its_element_and_lights_the_triforce(play):
    harm(play, ["execute A T dice=20,1"], "element=fire traits=apply_element", "side=party")
    assert "burning" in play.effects("T")
    play.do("execute A T dice=1")
    assert "triforce" in play.effects("T")


def test_a_natural_20_does_not_hit_by_itself(play):
    play.do("rules wwn-zelda", "add A side=party weapon=long_sword", "add Guardian")
    assert "= 18 against AC 19, miss" in play.do("attack A g dice=20,4")


def test_an_unused_parry_holds_until_the_fight_ends(play):
    play.do("rules wwn-zelda", "add A side=party", "add Moblin", "start dice=8,1", "parry A", *["next"] * 4)
    assert "parrying" in play.effects("A")
    play.do("end")
    assert "parrying" not in play.effects("A")


@pytest.mark.parametrize("line", ["hit m 8", "attack A m dice=19,8", "execute A m dice=1", "fall m 10"])
def test_lethal_harm_kills_someone_who_is_knocked_out(play, line):
    play.do("rules wwn-zelda", "add A side=party weapon=long_sword", "add Moblin", "hit m 99 nonlethal")
    assert "Moblin dies" in play.do(line)
    play.do("scene")
    assert play.value("Moblin", "hp") == 0


@pytest.mark.parametrize("state", [["hit A 9 nonlethal"], ["hit A 9", "stabilize B A dice=6,6"]])
def test_it_mortally_wounds_a_pc_who_is_knocked_out_or_stable(play, state):
    play.do("rules wwn", "add A side=party hp=9", "add B side=party", *state, "hit A 5 nonlethal")
    assert "mortally_wounded" not in play.effects("A")
    play.do("hit A 1")
    assert list(play.effects("A")) == ["mortally_wounded"]


@pytest.mark.parametrize("line", ["hit A 99", "slay A", "cond A unconscious", "strain A 11"])
def test_however_someone_is_felled_their_hold_their_guard_and_their_flight_end(play, line):
    play.do("rules wwn-zelda", "add A side=party hp=20 height=5", "add T hp=20", "grapple A T dice=19,6,6,1,1")
    play.do("total-defense A", line)
    assert (play.effects("T"), play.value("A", "ac"), play.value("A", "height")) == ({}, 10, 0)


def test_whirlwind_assault_earns_nothing_from_the_fallen(play):
    play.do("rules wwn", "add A side=party weapon=mace", "add T hp=1 important=yes", "cond A whirlwind_assault rank=2")
    play.do("start", "hit T 1", "attack A T dice=19,3")
    assert "following_through" not in play.effects("A")


def test_a_creature_marked_as_grappled_on_its_own_turn_does_not_crush_itself(play):
    play.do("rules wwn", "add A side=party hp=20", "add B", "init A 30", "start", "cond A grappled", "next", "next")
    assert play.value("A", "hp") == 20

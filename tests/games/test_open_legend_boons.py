"""Where Open Legend's boons meet each other, feats and items. The numbers are those of the boons' own entries."""

import pytest


@pytest.fixture
def game(play):
    play.take_defaults()
    play.do("rules open-legend-gritty")
    return play


def duel(play, keys):
    play.do(f"add A side=party {keys}", "add T hp=50", "init A 30", "init T 1", "start")


@pytest.mark.parametrize(
    ("boon", "major", "move", "done"),
    [("haste", 1, 1, True), ("transmutation", 0, 0, True), ("tongues", 0, 1, False)],
)
def test_boon_focus_ii_is_one_step_faster(game, boon, major, move, done):
    duel(game, "alteration=5 prescience=5")
    game.do(f"cond A boon_focus boon={boon} tier=2", f"invoke A A {boon}")
    assert (game.value("A", "major"), game.value("A", "move"), boon in game.effects("A")) == (major, move, done)


def test_a_quick_boon_can_be_invoked_again_with_a_larger_action(game):
    duel(game, "learning=5")
    game.do("cond A boon_focus boon=heal tier=2", "invoke A A heal", "invoke A A heal")
    assert game.value("A", "major") == 0


def test_boon_focus_iii_sustains_one_instance_and_withstands_a_weak_nullify(game):
    duel(game, "movement=2")
    game.do("add B side=party", "init B 0", "cond A boon_focus boon=haste tier=3", "set T protection=5")
    game.do("invoke A B haste", "invoke A A haste", "next", "bane T A nullify dice=t20", "next", "next", "next")
    assert ("haste" in game.effects("A"), "haste" in game.effects("B")) == (True, False)


def test_restoration_can_be_rolled_in_spite_of_boon_focus(game):
    game.do("add A protection=3", "cond A boon_focus boon=restoration", "cond A deafened")
    game.do("invoke A A restoration roll=yes dice=t28")
    assert "deafened" not in game.effects("A")


def test_a_specialist_offsets_the_cost_of_more_summoned_creatures(game):
    game.do("add A creation=4", "cond A multi_target_boon_specialist tier=1")
    assert "2d10kl1" in game.do("invoke A A summon_creature number=2 dice=t2")


def test_a_focus_action_cannot_also_be_a_superior_one(game):
    duel(game, "creation=4")
    assert "already" in game.refused("invoke A A summon_creature mode=superior")


def test_a_potion_serves_only_its_own_boon(game):
    game.do("add A movement=4 items=minor_potion")
    assert "does not grant" in game.refused("invoke A A haste item=potion")


def test_a_weak_item_does_not_make_its_holders_heals_free(game):
    game.do("add A side=party learning=5", "give A Twig attribute=creation score=1", "invoke A A heal item=Twig")
    assert game.value("A", "heals_used") == 1
    game.do("invoke A A heal item=Twig using=creation")
    assert game.value("A", "heals_used") == 1


def test_an_innate_boon_comes_back_a_minute_after_nullify(game):
    duel(game, "protection=6")
    game.do("cond T resistance power=5 type=cold innate=true", "bane A T nullify dice=t20", *["next"] * 19)
    assert "resistance" not in game.effects("T")
    game.do("next")
    assert "Guard 16" in game.do("attack A T using=protection type=cold dice=t3")


def test_an_innate_boon_outlasts_a_stronger_copy(game):
    game.do("add A movement=6", "cond A haste power=2 innate=true", "invoke A A haste dice=t22")
    assert game.value("A", "speed") == 50
    game.do("scene")
    assert game.value("A", "speed") == 40


def test_two_ways_of_being_unseen_do_not_add_up(game):
    game.do("add A effects=invisible", "cond A concealment power=6")
    assert game.value("A", "guard") == 15


def test_truesight_sees_through_a_phantasm(game):
    game.do("add A influence=3", "add T", "cond T truesight power=7", "bane A T phantasm dice=t25")
    assert "phantasm" not in game.effects("T")


def test_the_insubstantial_move_upward(game):
    game.do("add A effects=insubstantial", "fly A 30 climb=30")
    assert game.value("A", "height") == 30


def test_a_barrier_carries_any_bane_of_its_invokers_up_to_its_own_power(game):
    game.do("add A protection=5 entropy=9", "add T")
    assert "needs protection 9" in game.refused("invoke A A barrier traits=baneful carries=death using=protection")
    game.do("invoke A A barrier traits=baneful carries=sickened using=protection dice=t20")
    assert "3d10" in game.do("cross A T dice=t15")
    assert "sickened" in game.effects("T")


@pytest.fixture
def field(game):
    game.do("add A side=party energy=4 movement=7 entropy=2", "add T might=2", "map 30x3", "place A 5,1", "place T 1,2")
    game.do("init A 30", "init T 1", "start")
    return game


def test_an_aura_attacks_whoever_walks_through_it(field):
    field.do("invoke A A aura carries=immobile dice=t18", "next", "walk T 7,2 dice=t20")
    assert field.creature("T")["square"] == [4, 2]


@pytest.mark.parametrize("change", [("paint wall 4,1", "paint wall 5,2"), ("set T height=20",)])
def test_an_aura_reaches_neither_through_walls_nor_far_up(field, change):
    field.do("invoke A A aura carries=slowed dice=t18", "place T 4,2", *change, "next", "next dice=t20")
    assert "slowed" not in field.effects("T")


def test_an_auras_boon_ends_as_its_bearer_walks_away(field):
    field.do("set T side=party", "place T 4,1", "invoke A A aura carries=haste dice=t18", "next", "next")
    assert field.value("T", "speed") == 40
    field.do("walk A 9,1")
    assert field.value("T", "speed") == 30


@pytest.mark.parametrize("command", ["walk T 4,2", "place T 4,2"])
def test_darkness_hinders_at_once(field, command):
    field.do("invoke A A darkness dice=t14", "next", command)
    assert "6d6kl1" in field.do("attack T A dice=t2")


def test_a_teleport_in_a_fight_is_short_at_any_power(field):
    assert "beyond 35 ft" in field.refused("invoke A A teleport at=13,1")


def test_a_teleport_past_a_wall_takes_power_five(field):
    field.do("paint wall 6,1 6,3")
    assert "fails" in field.do("invoke A A teleport at=8,1 dice=t19")
    field.do("invoke A A teleport at=8,1 dice=t20")
    assert field.creature("A")["square"] == [8, 1]


def test_haste_does_not_shorten_a_minute(game):
    duel(game, "alteration=3")
    game.do("cond A haste power=6", "invoke A A transmutation")
    assert "this round" in game.refused("invoke A A transmutation")


@pytest.mark.parametrize(
    ("command", "more"),
    [
        ("set A might=5", set()),
        ("set A movement=3", {"resistance", "telekinesis", "teleport"}),
        ("set A learning=1", {"heal"}),
        ("give A Boon Access boon=flight", {"flight"}),
        ("give A minor potion", {"heal"}),
        ("give A Orb attribute=prescience score=1", {"detection", "precognition"}),
    ],
)
def test_invoke_offers_the_boons_within_reach(game, command, more):
    game.do("add A side=party movement=2", "invite ann A", command)
    (boon,) = (one for one in game.seat("ann").forms.arguments("invoke a") if one.key == "boon")
    assert {one.text for one in boon.options} == {"haste", *more}

"""Open Legend's feats, against their own entries."""

import pytest


@pytest.fixture
def game(play):
    play.take_defaults()
    play.do("rules open-legend-gritty")
    return play


def dice(play, command):
    """The attribute dice of an attack that misses."""
    return play.do(f"{command} dice=t9").partition("(d20!+")[2].partition("!")[0]


@pytest.mark.parametrize(
    "commands",
    [
        ["add Z might=5 weapon=longsword effects=martial_focus"],
        ["add Z might=5 weapon=longsword", "cond Z martial_focus"],
        ["add Z effects=martial_focus", "give Z longsword", "set Z might=5"],
        ["add Z might=5 items=longsword", "cond Z martial_focus type=longsword", "draw Z longsword"],
    ],
)
def test_martial_focus_stays_with_the_weapon_it_was_taken_for(game, commands):
    game.do(*commands, "add O")
    assert dice(game, "attack Z O") == "3d8kh2"  # as a score of 6, in two hands
    game.do("give Z mace", "draw Z mace")
    assert dice(game, "attack Z O") == "3d6kl2"


def test_martial_focus_hinders_every_other_attack(game):
    game.do("add Z might=5 agility=2 energy=2 weapon=shortsword effects=martial_focus", "add O")
    assert dice(game, "attack Z O using=energy") == "2d6kl1"
    assert dice(game, "attack Z O using=agility") == "2d6kl1"


def test_a_monks_feats_stay_with_its_fists(game):
    game.do("add Z might=2 effects=martial_focus,attack_specialization", "add O")
    assert dice(game, "attack Z O") == "2d8kh1"
    game.do("give Z mace")
    assert dice(game, "attack Z O") == "2d6kl1"


def test_attack_specialization_stays_with_its_weapon_or_damage_type(game):
    game.do("add Z might=2 weapon=mace effects=attack_specialization", "add E energy=2 effects=attack_specialization")
    assert [dice(game, "attack Z E"), dice(game, "attack E Z")] == ["2d6kh1", "2d6kh1"]
    game.do("set Z weapon=club", "set E element=cold")
    assert [dice(game, "attack Z E"), dice(game, "attack E Z")] == ["d6", "d6"]


def test_a_higher_tier_takes_the_place_of_a_lower(game):
    game.do("add Z might=2 weapon=mace effects=attack_specialization", "add O", "cond Z attack_specialization tier=2")
    assert dice(game, "attack Z O") == "3d6kh1"


def test_extraordinary_focus_and_bolster_stay_with_their_attribute(game):
    game.do("add Z energy=2 effects=extraordinary_focus", "add O", "cond Z bolster", "set Z entropy=4")
    assert [dice(game, "attack Z O"), dice(game, "attack Z O using=energy")] == ["d10", "2d8kh1"]


def test_a_multi_target_specialist_has_one_mode(game):
    game.do("add Z agility=2 energy=1 weapon=shortsword items=handgun effects=multi_target_attack_specialist")
    game.do("add 2 O")
    assert dice(game, "attack Z o1,o2") == "2d6kl1"
    assert dice(game, "attack Z o1,o2 handgun") == "3d6kl1"
    assert dice(game, "attack Z o1,o2 using=energy cube=10") == "3d4kl1"
    game.do("cond Z multi_target_attack_specialist mode=area tier=2")
    assert dice(game, "attack Z o1,o2 using=energy cube=10") == "d4"
    assert dice(game, "attack Z o1,o2 shortsword") == "2d6kl1"


def test_a_multi_bane_specialist_has_one_pair_and_needs_bane_focus_in_both(game):
    game.do("add Z might=2 effects=multi_bane_specialist", "add O", "cond Z bane_focus bane=slowed")
    assert dice(game, "bane Z O slowed also=knockdown") == "d6"
    assert "another pair" in game.refused("bane Z O slowed also=immobile")
    game.do("cond Z bane_focus bane=knockdown")
    assert dice(game, "bane Z O knockdown also=slowed") == "3d6kh1"


def test_superior_bane_focus_takes_the_place_of_bane_focus(game):
    game.do("add Z might=2", "add O", "cond Z bane_focus bane=slowed", "cond Z superior_bane_focus bane=slowed")
    assert dice(game, "bane Z O slowed") == "4d6kh1"


def test_a_misspelt_choice_is_refused(game):
    game.do("add Z")
    assert "slowed" in game.refused("cond Z bane_focus bane=slowde")


def test_a_sentinels_first_defend_still_costs_the_major_action(game):
    game.do("add Z side=party hp=50 effects=sentinel", "add O", "init O 30", "init Z 1", "start")
    game.do("attack O Z defend=yes dice=12,2", "next")
    assert game.value("Z", "major") == 0


def test_multi_attacking_hinders_attacks_for_the_whole_round(game):
    game.do("add Z might=2 effects=multi_attack_specialist", "add O", "init Z 30", "init O 1", "start")
    game.do("multi-attack Z 1", "next")
    assert dice(game, "opportunity Z O") == "3d6kl1"
    game.do("next")
    assert dice(game, "attack Z O") == "d6"


def test_no_defensive_rating_passes_three(game):
    game.do("add Z might=2 hp=50 effects=defensive_mastery", "add O", "give Z tower_shield defensive=3")
    assert "4d6kh1" in game.do("attack O Z defend=yes dice=18,t5")


def test_vicious_strike_needs_no_attribute_dice(game):
    game.do("add Z effects=vicious_strike", "add O hp=99")
    assert "= 31" in game.do("attack Z O dice=20,4,11")


def test_an_unfailing_weapon_meets_a_trance_and_a_critical_hit(game):
    game.do("option critical_hits yes", "add Z might=2 effects=battle_trance,destructive_trance", "add O hp=99")
    game.do("give Z mace unfailing=true", "trance Z")
    assert "takes 23, 6 of it lethal" in game.do("attack Z O dice=20,5,2,6,2")


def test_minions_have_their_models_defenses_whatever_its_feats(game):
    game.do("add O fortitude=3 agility=2 effects=extraordinary_defense,tough_as_nails", "minions O")
    minion = game.show()["creatures"][0]["values"]
    assert [minion[key] for key in ("hp", "guard", "toughness", "resolve")] == [21 // 4, 13, 14, 11]


def test_feats_go_by_the_books_names(game):
    game.do("add Z", 'cond Z "Combat Follow-through"', 'cond Z "Multi-Target Boon Expert"', "cond Z Well-Rounded")
    assert game.value("Z", "feat_points_spent") == 2 + 3 + 2


def test_a_death_blow_counts_its_lethal_damage_toward_the_fall(game):
    game.do("add Z agility=2 effects=lethal_strike,death_blow", "add O hp=12")
    game.do("attack Z O flanked=yes fell=yes dice=t18")
    assert [game.value("O", "hp"), game.value("O", "lethal")] == [0, 5]


def test_the_sheet_warns_of_points_and_prerequisites_but_only_a_pcs(game):
    game.do("add Z side=party effects=flying,wealthy,diehard", "add O effects=flying,wealthy,diehard")
    game.do("cond Z breakfall tier=2")
    assert game.gm.details.sheet("z").warnings == (
        "Feats cost 12 points, and only 6 are earned.",
        "Diehard needs Presence 3 or Fortitude 3, Breakfall II needs Agility 4.",
    )
    assert game.gm.details.sheet(game.creature("O")["handle"]).warnings == ()


def test_a_player_uses_a_reactionary_trance_out_of_turn(game):
    game.do("add Z side=party effects=battle_trance,reactionary_trance", "add O", "invite z Z")
    game.do("init O 30", "init Z 1", "start")
    game.do("use Z Reactionary Trance", by="z")
    assert "entranced" in game.effects("Z")

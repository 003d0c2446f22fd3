"""Temples & Tektites: what happens where two rules apply at once."""

import pytest


@pytest.fixture
def game(play):
    play.take_defaults()
    play.do("rules temples-and-tektites", "add Link side=party courage=1 wisdom=1", "init Link 9")
    return play


def test_a_rooted_monster_cannot_swim_away(game):
    game.do("add Baba")
    assert "too little energy" in game.refused("swim Baba 1")


def test_a_gel_takes_two_squares_off_a_swim(game):
    game.do("cond Link clung")
    assert "limit is 4" in game.refused("swim Link 5")
    game.do("swim Link 4")
    assert game.value("Link", "energy") == 5


def test_a_gel_that_has_left_the_table_feeds_no_more(game):
    game.do("add Gel", "attack Gel Link dice=1,3", "remove Gel", "start")
    assert (game.value("Link", "hp"), game.effects("Link")) == (12, {})


def test_a_new_shield_replaces_one_that_was_eaten(game):
    game.do("set Link shield=3", "add Like-Like", "special Like Link dice=6")
    assert game.value("Link", "shield") == 0
    game.do("give Link wooden shield")
    assert game.value("Link", "shield") == 3


def test_a_sprint_says_that_the_boots_are_stowed(game):
    assert "stowed" not in game.do("give Link Pegasus Boots", "move Link 5")
    assert "Pegasus Boots are stowed" in game.do("move Link 7")
    assert "stowed" not in game.do("equip Link Pegasus", "move Link 8")


def test_sneaking_again_keeps_the_gms_number(game):
    assert "spotted" in game.do("sneak Link 4 dice=6", "sneak Link dice=2")


def test_a_shadow_is_loose_once_its_fallen_owner_has_died(game):
    game.do("add Impa side=party", "hit Link 12", "shadow-point Link 3", "start")
    game.do(*["next"] * 15, "attack Impa Shadow")


@pytest.mark.parametrize("command", ["special Link Link", "cast Link Link", "throw Link Link", "drink Link sword"])
def test_force_cannot_supply_what_is_missing(game, command):
    assert "even by force" in game.do(f"{command} force=true")

"""Armour in pieces, potions that meet, and load. The numbers are the rulebooks'."""

import pytest


@pytest.fixture(autouse=True)
def hero(play):
    play.do("rules wwn-zelda", "add A side=party hp=30 rupees=2000")


def test_one_piece_is_not_the_set(play):
    play.do("buy A snowquill_set piece=yes", "equip A snowquill_set", "climate cold", "scene")
    assert [play.value("A", name) for name in ("set_bonus", "ac", "strain")] == ["", 10, 1]


def test_three_pieces_are(play):
    play.do(*["buy A snowquill_set piece=yes"] * 3, "equip A snowquill_set", 'equip A "Snowquill Set#2" slot=head')
    assert play.value("A", "set_bonus") == ""
    play.do('equip A "Snowquill Set#3" slot=legs')
    assert [play.value("A", name) for name in ("set_bonus", "ac")] == ["cold_resist", 12]


def test_a_piece_weighs_a_third_whether_it_is_worn_or_not(play):
    play.do("buy A hylian_set piece=yes")
    assert play.value("A", "readied") == 1
    play.do("equip A hylian_set slot=head")
    assert play.value("A", "readied") == 1


@pytest.mark.parametrize("tiers", [(3, 1), (1, 3), (3, 3)])
@pytest.mark.parametrize(
    ("potion", "name", "wanted"), [("viscous", "ac", 13), ("purple", "pace", 45), ("teal", "temp_hp", 9)]
)
def test_a_weaker_dose_never_replaces_a_stronger(play, tiers, potion, name, wanted):
    for tier in tiers:
        play.do(f"give A {potion}_potion tier={tier}", "drink A")
    assert play.value("A", name) == wanted


@pytest.mark.parametrize(
    ("potion", "effect"),
    [("orange", "cold_resist"), ("white", "heat_resist"), ("sour", "shock_resist"), ("hot", "fireproof")],
)
def test_nor_a_shorter_dose_a_longer(play, potion, effect):
    play.do(f"give A {potion}_potion tier=3", "drink A", f"give A {potion}_potion", "drink A")
    assert play.effects("A")[effect] == 3
    play.do("scene", "scene", f"give A {potion}_potion tier=2", "drink A")
    assert play.effects("A")[effect] == 2


@pytest.mark.parametrize(
    ("race", "line", "light", "laden"),
    [
        ("rito", "fly A {}", 40, 26),
        ("goron", "goron-roll A {}", 60, 40),
        ("zora", "swim A {}", 60, 40),
        ("gerudo", "surf A {}", 40, 26),
    ],
)
def test_load_slows_every_way_of_moving(play, race, line, light, laden):
    play.do(f"set A race={race} burden=12", "start", "set A main=0")
    play.refused(line.format(light))
    play.do(line.format(laden))

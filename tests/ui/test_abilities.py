"""Abilities at the keyboard, each within its count of keys."""

import pytest

from tests.keys import Keys


@pytest.fixture
def lair(play):
    play.do(
        "rules wwn", "add Ann side=party hp=30", "add 2 Bat hp=9", "add Wyrm hp=40", "init w 20", "init a 1", "start"
    )
    play.do(
        "go w",
        "give w ability name=Spit damage=3",
        "give w ability name=Hum uses=1",
        "give w ability name=Lash damage=2",
    )
    return play


def summaries(play, who):
    return {one["name"]: one["summary"] for one in play.creature(who)["abilities"]}


def test_one_is_used_on_a_named_target_in_five_keys_and_on_the_selected_in_three(lair):
    keys = Keys(lair)
    keys.press("x2b2\n")
    assert (keys.pressed, lair.value("b2", "hp")) == (5, 6)
    keys.press("u")
    keys.desk.selected, keys.pressed = "a", 0
    keys.press("x4\n")
    assert (keys.pressed, lair.value("Ann", "hp")) == (3, 28)


def test_digits_stay_when_one_is_spent_and_the_menu_says_why(lair):
    keys = Keys(lair)
    keys.press("x3")
    assert "Wyrm uses Hum." in keys.text
    menu = keys.press("x<down><down>")
    assert ("3 Hum" in menu, "4 Lash" in menu, "Not now: no use is left." in menu) == (True, True, True)


def test_the_form_makes_a_breath_within_35_keys_and_changes_it(lair):
    keys = Keys(lair)
    keys.desk.selected = "w1"
    form = keys.press("6bGale\n4d6<tab>fire<tab>e<tab>c30<tab>5")
    assert "Gale: 4d6 fire, cone 30, evasion save for half, recharge 5+" in form
    keys.press("\n")
    assert keys.pressed - len("Gale") <= 35
    keys.press("/gale\nchange\n<tab><ctrl+u>2d8<tab><tab><tab><ctrl+u>\n")
    assert summaries(lair, "Wyrm")["Gale"] == "2d8 fire, evasion save for half, recharge 5+"


def test_a_slip_in_the_form_keeps_what_was_typed(lair):
    keys = Keys(lair)
    form = keys.press("6bGale\n4q6\n")
    assert ("New ability" in form, "Gale" in form, "dice" in form) == (True, True, True)
    assert "New ability" not in keys.press("<ctrl+u>4\n")


def test_a_named_spell_is_given_within_ten_keys(lair):
    lair.do("set a class=mage")
    keys = Keys(lair)
    keys.desk.selected = "a"
    keys.press("6icorus\n")
    assert (list(summaries(lair, "Ann")), keys.pressed) == (["The Coruscating Coffin"], 8)


def test_a_player_sees_their_own_and_not_a_foes(lair):
    lair.do("invite ann a", "give a ability name=Flare damage=1")
    keys = Keys(lair, "ann", size=(130, 38))
    assert "1 Flare" in keys.press("x")
    for _ in range(4):
        assert "Spit" not in keys.press("<escape><tab>\n") + keys.press("<escape>6") + keys.press("1")


def test_a_bare_enter_never_aims_at_the_user(lair):
    keys = Keys(lair)
    keys.desk.selected = "w1"
    assert "Name whom Spit is used on." in keys.press("x2\n")
    keys.press("x2w1\n")
    assert lair.value("Wyrm", "hp") == 37

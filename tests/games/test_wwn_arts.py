"""What the sheet says of a character's arts, and arts on the map."""

import pytest


def warnings(play, keys, *arts):
    play.do("rules wwn", f"add A side=party {keys}", *(f"give A {art}" for art in arts))
    return " ".join(play.gm.details.sheet("a").warnings)


@pytest.mark.parametrize(
    ("keys", "arts"),
    [
        ("class=mage", ["Counter Magic", "Sense Magic"]),
        ("class=warrior_mage tradition=healer level=2", ["Far Healer", "Swift Healer"]),
        ("class=dual_mage tradition=necromancy tradition_2=vowed", ["Keeper of the Gate", "Mob Justice"]),
        ("class=warrior_mage tradition=vowed", ["Style Weaponry style=sword,bow,axe"]),
    ],
)
def test_arts_that_are_due_bring_no_warning(play, keys, arts):
    assert warnings(play, keys, *arts) == ""


@pytest.mark.parametrize(
    ("keys", "arts", "wanted"),
    [
        ("class=warrior_mage", ["Counter Magic", "Sense Magic"], "2 picked, and 1 due"),
        ("class=warrior", ["Cold Flesh"], "Cold Flesh: not of a tradition that A has"),
        ("class=mage tradition=invoker", ["Sense Magic"], "Sense Magic: not of a tradition"),
        ("class=warrior_mage tradition=healer level=7", ["Revive the Fallen"], "Revive the Fallen: too early"),
        ("class=warrior_mage tradition=vowed", ["Style Weaponry"], "three classes of weapon"),
    ],
)
def test_the_sheet_warns_of_other_arts(play, keys, arts, wanted):
    assert wanted in warnings(play, keys, *arts)


def test_a_hurling_throw_moves_the_token(play):
    play.do("rules wwn", "add A side=party class=warrior_mage tradition=vowed", "give A Hurling Throw", "add Orc")
    play.do("map 10x10", "place A 2,2", "place Orc 3,2", "start", "use A Hurling Throw Orc dice=1")
    assert play.creature("Orc")["square"] == [5, 2]

"""An ability that is made up at the table changes numbers on a sheet, as a boss's second phase does."""

import pytest

from tests.keys import Keys


@pytest.mark.parametrize(
    ("game", "number"), [("plain", "ac"), ("wwn-zelda", "ac"), ("temples-and-tektites", "armor"), ("wwn", "ac")]
)
def test_a_phase_changes_a_number_until_its_marker_is_cleared(play, game, number):
    play.do(f"rules {game}", "add Link side=party", "invite ann Link", f"add Gohma hp=24 {number}=9", "start")
    play.do(f'give Gohma ability name="Shell Cracks" below=50 changes={number}=-2', "hit Gohma 12")
    assert play.value("Gohma", number) == 9
    Keys(play).press("p")
    assert (play.value("Gohma", number), "shell cracks" in play.effects("Gohma")) == (7, True)
    assert "-2" not in str(play.show("ann"))
    play.do("clear Gohma shell")
    assert play.value("Gohma", number) == 9


def test_a_phase_reaches_the_attacks_that_are_abilities(play):
    play.do("rules wwn-zelda", "add Link side=party hp=40 ac=15", "add Gohma hp=24")
    play.do("give Gohma ability name=Claw to_hit=4 damage=d6")
    play.do('give Gohma ability name=Rage changes="to_hit=2, killing_blow=3"', "use Gohma Claw Link dice=9,4")
    assert play.value("Link", "hp") == 40
    play.do("use Gohma Rage", "use Gohma Claw Link dice=9,4")
    assert play.value("Link", "hp") == 33


def test_changes_go_with_an_effect_on_a_failed_save_for_its_rounds(play):
    play.do("rules wwn", "add Ann side=party ac=15", "add Spider", "start dice=1,8")
    play.do("give Spider ability name=Web inflicts=webbed changes=ac=-3 rounds=1 resisted_by=evasion")
    play.do("use Spider Web Ann dice=20")
    assert play.value("Ann", "ac") == 15
    play.do("undo", "use Spider Web Ann dice=2", "next")
    assert play.value("Ann", "ac") == 12
    play.do("next")
    assert play.value("Ann", "ac") == 15


def test_they_are_edited_and_kept(play):
    play.do("add Ogre ac=12", "give Ogre ability name=Roar inflicts=angry", "edit Ogre Roar changes=ac=1")
    play.do("keep Ogre", "remove Ogre", "add Ogre", "use Ogre Roar")
    assert (play.value("Ogre", "ac"), list(play.effects("Ogre"))) == (13, ["angry"])


@pytest.mark.parametrize(
    ("keys", "way_out"),
    [
        ("ac=-2", "changes=ac=-2"),
        ('inflicts="cracked ac=-2"', "changes="),
        ("changes=ac", "as in ac=-2"),
        ("changes=ac=lots", "whole number"),
        ("changes=hp=5", 'cannot change "hp"'),
        ("changes=sped=5", "speed"),
    ],
)
def test_a_slip_is_refused_with_its_cure(play, keys, way_out):
    play.do("rules wwn-zelda", "add Gohma")
    assert way_out in play.refused(f"give Gohma ability name=Crack {keys}")

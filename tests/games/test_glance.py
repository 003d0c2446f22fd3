"""How each game's stat block and log read at a glance."""

from lwn_tui.views.models import LineKind
from tests.keys import Keys


def screen(play, seat=None):
    return Keys(play, seat, (130, 38)).text


def kinds(play):
    return [line.kind for line in play.gm.log.lines()]


def test_temples_and_tektites(play):
    play.do("load temples-and-tektites", "attack l c1 dice=6,6,3")  # a knight's sword does 7, less 4 for armor
    assert "Link hits Chilfos for 3" in screen(play)
    play.do("next", "attack c1 l dice=1,1", "hit fc 9", "heal c1 1")
    assert kinds(play)[-4:] == [LineKind.FAILURE, LineKind.HARM, LineKind.FALL, LineKind.HEALING]
    for words in ("Chilfos misses Link", "Block 2  Armor 4", "Courage 2  Power 1  Wisdom 1", "Weak to fire"):
        assert words in screen(play)


def test_alundra(play):
    play.do("load alundra", "attack a m1 dice=10")
    for words in ("Alundra misses Marsh Raider 1", "Def 1  RP 3/3", "Str 3  Vit 2  Pre 3  Wis 1", "Sword: Hit 80%"):
        assert words in screen(play)


def test_an_amount_is_not_repeated_in_the_margin(play):
    play.do("rules alundra", "add Meia side=party wisdom=2 items=tremor", "add 2 Ogre hp=20 defense=1", "cast m o1,o2")
    assert [(line.result, line.figures) for line in play.gm.log.lines()[-1:]] == [("Ogre 2 takes 2.", "")]
    assert "2 wisdom" in play.gm.log.lines()[-1].text


def test_a_reaction_point_is_told_after_what_it_bought(play):
    play.do("rules alundra", "add Ann side=party strength=2 precision=2", "add Ogre hp=20 rp=1", "init o1 9", "start")
    play.do("attack Ann Ogre dodge=yes dice=1,9")
    told = [line.text for line in play.gm.log.lines()[-4:]]
    assert [line.split(":")[0] for line in told] == [
        "Ann attacks Ogre",
        "Ogre fails to dodge",
        "Ogre takes 2",
        "Ann spends a Reaction Point, leaving 1.",
    ]
    assert "with 0 RP left" in told[1]
    assert "Reaction Point" not in play.do("attack Ogre Ann dice=10")


def test_a_foes_spell_is_named_only_to_the_gm(play):
    play.do("load alundra", "invite ann a", "cast n1 a")
    assert "Nightmare casts a spell, Tremor, on Alundra for 3" in screen(play)
    assert "Nightmare casts a spell on Alundra for 3" in screen(play, "ann")
    assert "Tremor" not in repr(play.seat("ann").log.lines())

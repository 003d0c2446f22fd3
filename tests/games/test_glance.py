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


def test_a_foes_spell_is_named_only_to_the_gm(play):
    play.do("load alundra", "invite ann a", "cast n1 a")
    assert "Nightmare casts Tremor on Alundra for 3" in screen(play)
    assert "Nightmare casts on Alundra for 3" in screen(play, "ann")
    assert "Tremor" not in repr(play.seat("ann").log.lines())

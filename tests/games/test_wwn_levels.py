"""Gaining a level with keys. The expected values are the SRD's."""

import pytest

from tests.keys import Keys

FIRST_SPELLS = ["coruscating_coffin", "long_amber_moment", "wind_of_the_final_repose", "velocitous_imbuement"]


@pytest.fixture
def hyrule(play):
    play.do("rules wwn-zelda")
    return play


def left(play):
    return {step.id: step.left for step in play.gm.characters.steps("a")}


def picks(play, step):
    return {pick.name: pick for pick in play.gm.characters.picks("a", step)}


@pytest.mark.parametrize("search", ["xlevel", "xxp", "?level", "?xp"])
def test_a_search_finds_both_experience_and_levels(hyrule, search):
    hyrule.do("add Ann side=party class=warrior")
    screen = Keys(hyrule).press(search)
    assert "Level up" in screen
    assert "Award XP" in screen


def test_the_guide_has_just_what_a_level_brings(hyrule):
    hyrule.do("add Ann side=party class=mage", *(f"give a {name}" for name in ["alert", *FIRST_SPELLS]))
    hyrule.do("give a counter_magic", "give a sense_magic", "level-up a")
    assert left(hyrule) == {"foci": 1, "arts": 1, "spells": 2, "skill_points": 3}
    keys = Keys(hyrule)
    assert "Ann: Foci" in keys.press("C")
    assert "Ann: Skill points" in keys.press("die h\n" + "\n" + "\n\n")
    assert "Ann is ready" in keys.press("know\n" + "str\n" + "sail\n")
    assert set(left(hyrule).values()) == {0}
    assert [hyrule.value("a", name) for name in ("know", "str", "sail")] == [0, 11, 0]


@pytest.mark.parametrize(
    ("who", "due"),
    [
        ("class=mage", 4 + 2 + 2),
        ("class=mage tradition=necromancy", 4 + 1 + 1),
        ("class=warrior_mage tradition=invoker", 2 + 1 + 1),
    ],
)
def test_spells_are_due_for_each_level(hyrule, who, due):
    hyrule.do(f"add Ann side=party level=3 {who}")
    assert left(hyrule)["spells"] == due


def test_a_spell_that_was_found_uses_up_no_pick(hyrule):
    hyrule.do("add Ann side=party class=mage", *(f"give a {name}" for name in [*FIRST_SPELLS, "wardpact_invocation"]))
    hyrule.do("level-up a")
    assert left(hyrule)["spells"] == 2
    assert {pick.note for pick in picks(hyrule, "spells").values()} == {"level 1"}
    hyrule.do("level-up a")
    assert {pick.note for pick in picks(hyrule, "spells").values()} == {"level 1", "level 2"}


@pytest.mark.parametrize("who", ["level=2 stab=1", "level=3 skill_points=2 expert_points=2 str=18", "level=9 boosts=5"])
def test_the_guide_bars_just_what_train_and_boost_refuse(hyrule, who):
    hyrule.do(f"add Ann side=party class=expert {who}")
    for pick in picks(hyrule, "skill_points").values():
        refused = hyrule.gm.submit(pick.line).refused
        assert bool(refused) == bool(pick.barred), pick.line
        if not refused:
            hyrule.do("undo")


@pytest.mark.parametrize(
    ("who", "last"),
    [
        ("class=warrior", ["Armored Magic", "Lucky", "Polymath", "Traditional Education"]),
        ("class=expert str=7", ["Armored Magic", "Traditional Education"]),
        ("class=mage tradition=invoker", ["Developed Attribute", "Lucky", "Nullifier", "Polymath"]),
    ],
)
def test_foci_that_are_for_others_come_last_and_say_why(hyrule, who, last):
    hyrule.do(f"add Ann side=party {who}")
    foci = picks(hyrule, "foci")
    assert list(foci)[-len(last) :] == last
    assert [name for name, pick in foci.items() if pick.note not in ("combat", "non-combat", "either")] == last
    assert all(hyrule.gm.characters.new_warnings(foci[name].line, "a") for name in last)

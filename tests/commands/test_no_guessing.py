"""What is not known is refused with a suggestion, or announced as new."""

import pytest

from tests.play import GAMES


@pytest.fixture
def zelda(play):
    play.do("rules wwn-zelda")
    return play


def test_the_beginning_of_a_library_name_is_refused_with_its_candidates(zelda):
    assert "Did you mean Moblin" in zelda.refused("add 3 mob")


@pytest.mark.parametrize("game", GAMES)
def test_a_creature_made_from_defaults_is_announced(play, game):
    assert '"Qwzzx" is a new creature, with default values' in play.do(f"rules {game}", "add Qwzzx")


def test_one_that_is_given_values_is_not_said_to_have_the_defaults(zelda):
    assert '"Qwzzx" is a new creature: it is not in the library.' in zelda.do("add Qwzzx hp=9 ac=12")


def test_a_library_creature_and_a_pc_are_not_called_new(zelda):
    assert "new creature" not in zelda.do("add Moblin") + zelda.do("add Qwzzx side=party")


@pytest.mark.parametrize(
    "line",
    [
        "add B weapon=biggoron_sword",
        "set A weapon=biggoron_sword",
        "give A biggoron slot=weapon",
        "set A armor=xq",
    ],
)
def test_an_unknown_item_cannot_fill_a_slot(zelda, line):
    zelda.do("add A side=party")
    assert any(word in zelda.refused(line) for word in ("biggoron", "xq"))


def test_a_slip_in_an_items_name_gets_a_suggestion(zelda):
    assert "Did you mean Long" in zelda.refused("add A side=party weapon=lonsword")


def test_other_unknown_gear_is_announced_and_cannot_be_wielded_until_it_has_values(zelda):
    assert "only a name, with no rules" in zelda.do("add A side=party", "add B hp=30", "give A Biggoron")
    zelda.refused("equip A Biggoron slot=weapon")
    zelda.do("edit A Biggoron damage=2d6", "equip A Biggoron slot=weapon", "set A stab=0", "attack A B dice=19,3,4")
    assert zelda.value("B", "hp") == 23


def test_a_count_may_be_dice(play):
    play.do("add 1d4 Goblin dice=3")
    assert play.names() == ["Goblin 1", "Goblin 2", "Goblin 3"]


def test_a_ruleset_sees_what_was_kept_in_the_one_that_it_extends(zelda):
    zelda.do("add Gloom hp=41 ac=17", "keep Gloom", "add Link side=party", "save us party", "save den encounter")
    zelda.house("", extends="wwn-zelda")
    zelda.do("load us", "load den", "add Gloom")
    assert zelda.names() == ["Link", "Gloom 1", "Gloom 2"]
    assert (zelda.value("Gloom 2", "max_hp"), zelda.value("Gloom 2", "ac")) == (41, 17)


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        ("roll 3d6k1 dice=2,5,3", "= 5"),
        ("roll 1d4 + -1 dice=3", "= 2"),
        ("roll 1D20+4 perception dice=11", "= 15"),
        ("roll ２d６ dice=３,４", "= 7"),
    ],
)
def test_dice_mean_what_they_plainly_say(play, line, ending):
    assert play.do(line).endswith(ending)


def test_words_after_a_roll_are_its_label(play):
    assert play.do("roll 1D20+4 spot the trap dice=11").startswith("Rolled spot the trap:")


def test_a_sum_may_have_spaces_and_a_number_any_keyboards_digits(play):
    play.do("add Imp hp=1d4 + 7 dice=2", "hit Imp ５")
    assert (play.value("Imp", "max_hp"), play.value("Imp", "hp")) == (9, 4)


def test_a_new_name_cannot_make_twins(play):
    play.do("add 2 Rat")
    assert "There is a Rat 2 already" in play.refused('set r1 name="Rat 2"')


def test_a_short_name_with_another_first_letter_is_new_and_names_its_neighbour(zelda):
    assert "it has Moblin" in zelda.do("add 1d4 Goblin dice=2")
    assert zelda.names() == ["Goblin 1", "Goblin 2"]


def test_the_beginning_of_a_bane_is_not_taken_for_a_flaw(play):
    play.do("rules open-legend", "add Orc")
    for line in ("cond Orc sick", "give Orc ability name=Breath inflicts=sick"):
        assert "Did you mean Sickened?" in play.refused(line)
    assert "Sickened" in play.do("cond Orc sicke")
    assert "Sickened" not in play.do("cond Orc sick force=true")
    assert "gains Sick." in play.do("add Elf side=party", "give Elf sick")
    assert "Companion" in play.do("cond Elf companion")


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("damage a 1", "Did you mean hit?"),
        ("amend -1 damage a 1", "Did you mean hit?"),
        ("set a str=3", "Did you mean strength?"),
        ("set a notes=wet and cold hp=3", 'notes="wet and cold"'),
    ],
)
def test_a_refusal_names_what_was_meant(play, line, hint):
    play.do("rules alundra", "add Ann side=party")
    assert hint in play.refused(line)

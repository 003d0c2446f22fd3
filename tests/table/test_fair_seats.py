"""A player's seat cannot harm the table, or learn a secret by what it is refused."""

import pytest

from tests.keys import Keys

SET_UP = (
    *("add Link side=party weapon=longsword", "add Zelda side=party", "add Bokoblin hp=90", "add Moblin hidden=true"),
    *("invite ann Link", "invite bob Zelda", "init l 9", "init b1 1", "start"),
)
OFFER = """
[actions.strike]
steps = [{ offer = "again", text = "Again?" }, { set = "actor.ac", add = "2 if again else 1" }]
[actions.smite]
gm = true
steps = [{ set = "actor.ac", add = 5 }]
[actions.provoke]
steps = [{ prompt = "smite {actor}", of = "actor", text = "Smite?" }]
"""


@pytest.fixture
def seated(play):
    play.take_defaults()
    play.do("rules wwn-zelda", *SET_UP)
    return play


def test_a_step_that_its_author_could_not_see_waits_as_a_suggestion(seated):
    seated.do("go x1")
    head = seated.head
    assert seated.do("attack l b1 dice=19,4", by="ann") == "Suggested to the GM: attack l b1 dice=19,4"
    assert seated.head == head
    seated.do("go l", "accept")
    assert seated.value("b1", "hp") < 90


def test_a_player_who_passes_the_turn_to_a_hidden_creature_sees_it_pass(play):
    play.do("add A side=party", "add H hidden=true", "add B", "init A 3", "init H 2", "init B 1", "invite ann A")
    play.do("cond A poisoned 1", "start")
    play.do("next", by="ann")
    with_a_lurker = play.show("ann")
    play.do("undo", "remove H")
    play.do("next", by="ann")
    assert play.show("ann") == with_a_lurker


def test_a_roll_ends_no_redo(seated):
    seated.do("hit b1 5", "undo")
    seated.do("roll d20", by="bob")
    seated.do("redo")
    assert seated.value("b1", "hp") == 85


def test_a_roll_ends_no_offer(play):
    play.house(OFFER)
    play.do("add A side=party", "add B side=party", "invite ann A", "invite bob B")
    play.do("strike A", by="ann")
    play.do("roll d20", by="bob")
    play.do("take again", by="ann")
    assert play.value("A", "ac") == 12
    assert sum("Rolled" in line for line in play.log()) == 1


def test_a_miss_between_fights_leaves_the_gm_the_offer_about_another(play):
    play.do("rules open-legend-gritty", "add Jim side=party weapon=mace", "add Sal side=party weapon=mace", "add Orc")
    play.do("attack Jim Orc dice=2", "attack Sal Orc dice=2", "attack Sal Orc dice=2")
    texts = [one.text for one in play.gm.view().offers]
    assert texts == ["Roll durability for Sal's Mace", "Roll durability for Jim's Mace"]
    assert "Jim's Mace wears" in play.do("take 2 dice=1")
    assert [one.text for one in play.gm.view().offers] == []


def test_a_hidden_creatures_command_that_begins_with_load_moves_no_marker(play):
    play.take_defaults()
    play.do("rules wwn", "add A side=party", "add B", "add Sniper hidden=true weapon=crossbow", "invite ann A")
    play.do("init a 9", "init b1 1", "start", "go x1", "attack x1 b1 dice=1")
    screen = Keys(play, "ann")
    before = screen.look()
    play.do("load-weapon x1 force=true")
    assert screen.look() == before


def test_an_alias_changes_a_handle_that_players_never_saw(play):
    play.do("add Link side=party", "invite ann Link", "add Ganon", "set g1 alias=Stranger")
    assert play.creature("Stranger", by="ann")["handle"] == "s1"
    assert "g1" not in str(play.show("ann"))


@pytest.mark.parametrize("line", ["free-attack l foes mod=100", 'buy l "Master Sword" price=1', "attack l b1 mod=9"])
def test_what_is_the_gms_call_is_a_suggestion(seated, line):
    before = seated.state
    assert seated.do(line, by="ann").startswith("Suggested")
    assert seated.state == before


def test_what_a_rule_has_just_offered_needs_no_leave(play):
    play.house(OFFER)
    play.do("add A side=party", "invite ann A", "provoke A")
    play.do("smite A", by="ann")
    assert play.do("smite A", by="ann").startswith("Suggested")
    assert play.value("A", "ac") == 15


def test_the_log_marks_a_players_typed_dice(seated):
    seated.do("attack l b1 dice=20,8", by="ann")
    assert "ann typed the dice." in seated.log()
    assert "(typed)" in seated.do("why")


def test_an_attack_in_a_turn_that_only_seems_to_have_begun_waits_for_that_turn(play):
    play.do("rules wwn", "add Ann side=party", "add Bo side=party", "add Ogre hp=90", "add Spy hidden=true")
    play.do("invite ann Ann", "invite bo Bo", "option initiative individual")
    play.do("init b 9", "init x1 5", "init a 2", "init o1 1", "start")
    play.do("next", by="bo")
    assert play.show("ann")["turn"] == "Ann"
    assert "Suggested" in play.do("attack a o1", by="ann")
    assert "Pass it first" in play.refused("accept")
    play.do("next", "accept")
    assert play.value("Ann", "main") == 0

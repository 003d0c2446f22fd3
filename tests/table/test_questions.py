"""Questions in mid-action, offers, and real dice."""

import pytest

RULES = """
[actions.smite]
args = ["target"]
steps = [
  { roll = "first", dice = "d20" },
  { say = "{actor} rolls {first}." },
  { ask = "power", text = "How hard?", range = [1, 5], default = 2 },
  { ask = "twice", text = "Twice?", default = false },
  { offer = "dodge", of = "target", text = "{target} dodges?" },
  { if = "dodge", roll = "agility", by = "target", dice = "d4" },
  { roll = "second", dice = "d6" },
  { set = "target.hp", add = "-(power * (2 if twice else 1) + second - (agility or 0))" },
  { prompt = "heal {target} 1", text = "Mend?" },
]
"""


@pytest.fixture
def duel(play):
    play.house(RULES)
    play.do("add A side=party hp=50", "add B hp=50", "invite ann A")
    return play


def asked(play, by=None):
    return play.question(by)


def test_a_question_survives_a_restart_with_its_dice(duel):
    duel.do("smite A B")
    story = duel.gm.view().questions[0].story
    duel.do("answer 4")
    duel.reopen()
    assert (asked(duel), duel.gm.view().questions[0].story, duel.value("B", "hp")) == ("Twice?", story, 50)


def test_typed_dice_wait_for_the_rolls_after_a_question(duel):
    duel.do("smite A B dice=11,6", "answer 4", "answer yes")
    assert duel.value("B", "hp") == 36


def test_back_drops_one_answer_and_a_bad_answer_none(duel):
    duel.do("smite A B dice=1,1", "answer 4", "back")
    assert asked(duel) == "How hard? (1 to 5)"
    assert "from 1 to 5" in duel.refused("answer 9")
    duel.do("answer", "answer")
    assert duel.value("B", "hp") == 47


def test_the_gm_may_change_things_under_a_question(duel):
    duel.do("smite A B dice=1,1", "answer 5", "set B hp=20")
    assert asked(duel) == "Twice?"
    duel.do("answer no")
    assert duel.value("B", "hp") == 14
    assert "dropped" in duel.do("smite A B", "remove B")
    assert asked(duel) is None


def test_undo_drops_the_waiting_command_first(duel):
    duel.do("smite A B", "undo")
    assert (asked(duel), duel.names()) == (None, ["A", "B"])


def test_an_offer_reruns_the_step_with_the_same_dice_and_replaces_it(duel):
    duel.do("smite A B power=1 twice=no dice=11,6")
    assert duel.value("B", "hp") == 43
    duel.reopen()
    assert "A rolls 11." in duel.do("take dodge dice=4")
    assert duel.value("B", "hp") == 47
    duel.do("undo")
    assert duel.value("B", "hp") == 50


def test_a_prompt_is_a_new_step_and_an_offer_lapses(duel):
    duel.do("smite A B power=1 twice=no dice=11,6", "take heal")
    assert duel.value("B", "hp") == 44
    assert "Nothing is on offer" in duel.refused("take dodge")


def test_a_question_goes_to_its_player_and_falls_back_to_the_gm(duel):
    duel.do("invite bob", "smite A B", by=None)
    assert (asked(duel, "ann"), asked(duel, "bob")) == ("How hard? (1 to 5)", None)
    assert "No question" in duel.refused("answer 1", by="bob")
    duel.do("answer 1", by="ann")
    duel.do("answer no")
    assert asked(duel) is None


def test_two_seats_never_answer_the_same_question_twice(duel):
    ann = duel.seat("ann")
    duel.do("smite A B")
    seen = ann.view().version
    duel.do("answer 1")
    assert ann.submit("answer 1", seen).lines == ("That question has gone.",)
    assert asked(duel) == "Twice?"


def test_two_seats_never_pass_the_same_turn_twice(duel):
    duel.do("init A 2", "init B 1", "start")
    seen = duel.gm.view().version
    duel.do("next", by="ann")
    assert duel.gm.submit("next", seen).refused
    assert duel.moment() == (1, "B")


def test_a_player_can_neither_roll_nor_react_for_a_foe(duel):
    duel.do("smite A B power=1 twice=no dodge=yes dice=11,6", by="ann")
    assert duel.value("B", "hp") == 43
    assert not duel.seat("ann").view().offers


def test_real_dice_are_asked_for_and_enter_rolls(play):
    play.do("add A side=party damage=2d6", "add B hp=50", "dice party", "attack B A dice=1", "attack A B")
    assert asked(play) == "A: swing, d20?"
    play.do("answer 15", "answer 9")  # one number for two dice is their total
    assert play.value("B", "hp") == 41
    play.do("attack A B", "answer 15", "answer 1 2")
    assert play.value("B", "hp") == 38
    play.do("attack A B", "answer 15", "answer")
    assert 26 <= play.value("B", "hp") <= 36
    play.do("attack B A")
    assert asked(play) is None
    play.do("dice all", "attack B A")
    assert asked(play) == "B: swing, d20?"


def test_passing_the_turn_settles_a_question_by_its_defaults(duel):
    duel.do("init A 2", "init B 1", "start", "smite A B dice=1,1", "next")
    assert (asked(duel), duel.value("B", "hp"), duel.moment()) == (None, 47, (1, "B"))


def test_a_die_that_explodes_or_is_missing_is_asked_for(play):
    play.do("dice all", "roll d20!+2d6", "answer 20 3")
    assert asked(play).endswith("One more d6?")
    play.do("answer 4")
    assert asked(play).endswith("One more d20?")
    assert play.do("back", "answer 5", "answer 7").endswith("= 35")


def test_a_hidden_attackers_questions_are_the_gms(duel):
    duel.do("add Spy hidden=true", "dice all", "smite Spy A power=1 twice=no dodge=yes dice=3")
    assert (asked(duel), asked(duel, "ann")) == ("A: agility, d4?", None)


def test_an_action_that_is_being_rerun_is_told_once(duel):
    duel.do("smite A B power=1 twice=no dice=11,6", "dice all", "take dodge")
    view = duel.gm.view()
    assert [line.text for line in (*view.log, *view.questions[0].story)].count("A rolls 11.") == 1


def test_a_refused_next_settles_no_question(duel):
    duel.do("smite A B")
    assert "No fight" in duel.refused("next")


def test_next_settles_a_waiting_start_and_goes_on(duel):
    duel.do("dice all", "start", "next")
    assert (asked(duel), duel.moment()[0]) == (None, 1)


def test_an_offer_is_taken_with_typed_dice_after_a_correction(duel):
    duel.do("smite A B power=1 twice=no dice=11,6", "amend -1 dice=11,5")
    assert duel.do("take dodge dice=4") == "A rolls 11."
    assert duel.value("B", "hp") == 48


def test_typing_a_prompted_command_leaves_the_other_prompts_open(play):
    play.do("rules wwn-zelda", "add Link side=party", "add Zelda side=party", "award party 3", "level-up Link")
    assert [offer.text for offer in play.gm.view().offers] == ["Zelda goes up to level 2"]

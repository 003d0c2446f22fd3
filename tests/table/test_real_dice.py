"""Dice as people call them, and questions that several can answer at once."""

import pytest

from tests.keys import Keys

BLAST = """
[actions.blast]
actor = false
args = [{ name = "targets", type = "creatures" }]
steps = [{ run = "dodge(one)", each = "one in targets" }]
[procedures.dodge]
args = ["who"]
steps = [{ roll = "dodge", by = "who", dice = "d20" }, { set = "who.hp", add = "-dodge" }]
"""


@pytest.fixture
def duel(play):
    play.do("add A side=party attack_bonus=5 damage=d8+2", "add B hp=50 ac=15", "invite ann A", "dice party")
    return play


@pytest.mark.parametrize(("dice", "health"), [("r15,r9", 41), ("r14", 50), ("23,4", 44), ("10,r3", 47)])
def test_a_result_includes_its_bonus(duel, dice, health):
    duel.do(f"attack A B dice={dice}")
    assert duel.value("B", "hp") == health


def test_the_natural_die_is_what_is_left_without_the_bonus(play):
    play.house(
        """actions.try.steps = [
          { roll = "x", dice = "d20 + 5" }, { say = "Natural {x.natural}, result {x}." },
        ]"""
    )
    assert play.do("add A", "try A dice=r25") == "Natural 20, result 25."


def test_the_question_shows_the_bonus_and_the_result_as_it_is_typed(duel):
    gm = Keys(duel)
    assert "? A: swing, d20 + 5?" in gm.press(":attack A B\n")
    assert "18 + 5 = 23" in gm.press("18")
    assert "13 + 5 = 18" in gm.press("<home>r")
    assert "18 + 5 = 23" in gm.press("<end><ctrl+u>23")


def test_an_impossible_result_is_refused(duel):
    duel.do("attack A B")
    assert "cannot come to 26" in duel.refused("answer r26")
    duel.refused("answer 26")


def test_a_setting_makes_bare_numbers_results(duel):
    duel.do("dice results", "attack A B", "answer 14")
    assert (duel.question(), duel.value("B", "hp")) == (None, 50)
    duel.do("attack A B", "answer f14", "answer 7")
    assert duel.value("B", "hp") == 43


def test_a_secret_bonus_is_not_shown_and_cannot_be_found_by_trying_results(play):
    play.house('actions.try = { args = ["target"], steps = [{ roll = "x", dice = "d20 + target.ac" }] }')
    play.do("add A side=party", "add B ac=17", "invite ann A", "dice party", "try A B")
    assert "17" not in play.question("ann")
    assert play.refused("answer r18", by="ann") == play.refused("answer r99", by="ann")


@pytest.fixture
def party(play):
    play.house(BLAST)
    play.do("add A side=party hp=30", "add B side=party hp=30", "add C side=party hp=30", "add Wolf")
    play.do("invite ann A", "invite bob B", "invite cy C", "dice party")
    return play


def test_all_are_asked_at_once_and_answer_in_any_order(party):
    party.do("blast party")
    assert [party.question(seat) for seat in ("ann", "bob", "cy")] == [f"{name}: dodge, d20?" for name in "ABC"]
    party.do("answer 3", by="cy")
    party.reopen()
    party.do("answer 2", by="bob")
    assert party.seat("cy").view().waiting_for == ("A",)
    party.do("answer 1 for=A")
    assert [party.value(name, "hp") for name in "ABC"] == [29, 28, 27]
    party.do("undo")
    assert [party.value(name, "hp") for name in "ABC"] == [30, 30, 30]


@pytest.mark.parametrize("game", ["wwn", "wwn-zelda"])
def test_a_saving_throw_asks_the_whole_party(play, game):
    play.do(f"rules {game}", "add A side=party", "add B side=party", "invite ann A", "invite bob B", "dice party")
    play.do("saving-throw party evasion")
    assert (play.question("ann")[:2], play.question("bob")[:2]) == ("A:", "B:")


def test_an_early_answer_that_cannot_be_right_is_refused_at_once(party):
    party.do("blast party")
    party.refused("answer 21", by="cy")


def test_the_gm_is_told_whose_question_it_is(party):
    party.do("blast A,B")
    assert [(one.whose, one.seats) for one in party.gm.view().questions] == [("A", ("ann",)), ("B", ("bob",))]


def test_a_question_blocks_only_what_depends_on_it(party):
    party.do("attack A Wolf", by="ann")
    party.do("attack B Wolf", "answer 19", "answer 2", by="bob")
    party.do("answer 19", "answer 3", by="ann")
    assert party.value("Wolf", "hp") == 5


def test_only_whoever_caused_a_question_withdraws_it(party):
    party.do("attack A Wolf", by="ann")
    party.refused("cancel", by="bob")
    head = party.head
    party.do("cancel", by="ann")
    assert (party.question(), party.head) == (None, head)


def test_a_player_cannot_quietly_withdraw_dice_that_they_have_seen(party):
    party.do("attack A Wolf", "answer 19", "cancel", by="ann")
    assert party.log()[-1] == "ann withdrew that command after its dice were rolled."


def test_the_log_offers_a_steps_dice_as_faces_under_that_setting(duel):
    duel.do("attack A B dice=12,4", "dice results")
    assert duel.gm.log.steps(1)[0].dice == "f12,f4"


def test_undo_takes_back_a_newer_step_and_keeps_the_answers(party):
    party.do("blast A,B", "answer 3", "hit Wolf 1", "undo")
    assert (party.value("Wolf", "hp"), party.question()) == (10, "B: dodge, d20?")
    party.do("undo")
    assert party.question() is None


def test_escape_sets_a_question_aside_and_enter_takes_it_up(party):
    party.do("blast A")
    gm = Keys(party)
    assert "╭─ Effects" in gm.press("<escape>2")
    gm.press("1\n7\n")
    assert party.value("A", "hp") == 23

"""Correcting the past."""

import pytest

from lwn_tui.table import amend


@pytest.fixture
def fight(play):
    """Link's attack is step 6, and it kills Bokoblin 1."""
    play.do("add Link side=party hp=30", "add 2 Bokoblin hp=4", "init l 9", "init foes 1", "start")
    play.do("attack l b1 dice=15,4", "next", "attack b2 l dice=15,3", "next")
    return play


def health(play):
    return [one["values"]["hp"] for one in play.show()["creatures"]]


def test_history_numbers_the_steps(fight):
    assert fight.gm.submit("history 3").lines == ("7 next", "8 attack b2 l dice=15,3", "9 next")


@pytest.mark.parametrize("line", ["amend 6 attack l b2", "amend 6 target=b2", "amend -4 attack Link Bokoblin2"])
def test_a_new_target_keeps_the_dice(fight, line):
    told = fight.do(line)
    assert health(fight)[1:] == [4, 0]
    assert "Bokoblin 1 lives, at 4 HP; Bokoblin 2 dies" in told


def test_dice_that_the_tracker_rolled_are_kept_too(play):
    play.do("add A damage=d1000 attack_bonus=30", "add 2 Ogre hp=5000", "attack A o1", "hit A d9")
    lost, own = 5000 - play.value("o1", "hp"), play.value("A", "hp")
    play.do("amend -2 target=o2")
    assert health(play) == [own, 5000, 5000 - lost]


def test_new_dice_take_the_place_of_the_old(fight):
    fight.do("amend 6 dice=15,1")
    assert fight.value("b1", "hp") == 3


def test_a_later_step_that_is_now_refused_is_left_out_and_named(play):
    play.do("add A", "cond A prone", "hit A 1", "clear A prone", "hit A 2")
    assert "step 4 no longer applies" in play.do("retract 2")
    assert play.gm.submit("history").lines == ("1 add A", "3 hit A 1", "5 hit A 2")


def test_it_is_one_undo_step_and_survives_a_restart(fight):
    before = fight.show(), fight.gm.submit("history").lines
    fight.do("retract 6")
    after = fight.show(), fight.gm.submit("history").lines
    fight.reopen()
    fight.do("undo")
    assert (fight.show(), fight.gm.submit("history").lines) == before
    fight.reopen()
    fight.do("redo")
    assert (fight.show(), fight.gm.submit("history").lines) == after


def test_amendments_of_amendments_undo_in_turn(fight):
    shown = [fight.show()]
    for line in ("amend 8 dice=15,6", "hit l 1", "amend 6 dice=2", "retract -1", "amend 2 add 3 Bokoblin hp=9"):
        fight.do(line)
        shown.append(fight.show())
    for earlier in reversed(shown[:-1]):
        fight.do("undo")
        assert fight.show() == earlier
    for later in shown[1:]:
        fight.do("redo")
        assert fight.show() == later


def test_the_log_and_the_recap_tell_the_corrected_story(fight, lwn):
    fight.do("invite ann Link", "amend 6 target=b2")
    for story in (" ".join(fight.log("ann")), lwn("recap"), lwn("recap", "--players")):
        assert "Link attacks Bokoblin 2" in story
        assert "Link attacks Bokoblin 1" not in story
    assert fight.log("ann")[-1] == "The GM has corrected an earlier step."
    assert "| Bokoblin 2 | 0 | 4 |" in lwn("recap") or "| Bokoblin 2 | 3 | 4 |" in lwn("recap")


def test_correcting_a_secret_changes_no_byte_for_a_player(fight):
    fight.do("invite ann Link", "add Spy hidden=true", "hit Spy 3", "roll d20", "heal l 1")
    before = fight.show("ann")
    fight.do("amend -3 hit Spy 5", "retract -2")
    assert (fight.value("Spy", "hp"), fight.show("ann")) == (5, before)


def test_a_roll_that_is_newly_needed_is_asked_for(play):
    play.do("add A side=party", "add B", "dice all", "attack A B", "answer 2", "hit A 1", "amend -2 dice=18")
    assert play.question() == "Step 3: A: damage, d6?"
    play.reopen()
    play.do("answer 5")
    assert health(play) == [9, 5]


def test_a_replay_reads_the_file_that_the_step_read(play):
    path = play.write("saves/cave.toml", 'kind = "encounter"\ncreatures = [{ name = "Troll", hp = 30 }]')
    play.do("add Ogre hp=21 side=party", "keep Ogre Brute", "hit Ogre 1", "load cave", "add Brute")
    path.unlink()
    (play.home.library / "plain.toml").unlink()
    play.do("amend 2 hit Ogre 2")
    assert health(play) == [19, 30, 21]


def test_the_preview_says_what_will_differ_and_changes_nothing(fight):
    before, line = fight.show(), "amend 6 dice=2"
    *_, preview = fight.gm.assist.settle(line, fight.gm.assist.preview(line))
    assert "Bokoblin 1 lives, at 4 HP" in preview.text
    assert fight.show() == before


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("amend 99 next", "There is no step 99"),
        ("retract -99", "There is no step -99"),
        ("retract 0", "There is no step 0"),
        ("amend six next", "whole number"),
        ("amend 6", "Write it as: amend STEP COMMAND"),
        ("amend 6 undo", "no command that makes a step"),
        ("amend 6 attack l nobody", "No creature"),
        ("amend 6 dice=21", "A d20 has no 21"),
        ("amend 1 next", "No fight"),
        ("history 0", "from 1 to 5,000"),
    ],
)
def test_bad_input_gets_one_line(fight, line, message):
    assert message in fight.refused(line)


def test_it_does_not_reach_past_a_change_of_rules(play):
    play.house("fields.creature.luck = 1")
    play.do("add A", "hit A 1")
    play.write("rulesets/house.toml", 'extends = "plain"\nfields.creature.luck = 22')
    play.do("reload", "hit A 1", "retract -1")
    assert "changed the rules" in play.refused("retract 2")


def test_it_reaches_back_as_far_as_the_limit(play, monkeypatch):
    monkeypatch.setattr(amend, "FURTHEST", 5)
    play.do("add A hp=50", *["hit A 1"] * 6)
    assert "Only the last 5 steps" in play.refused("retract -6")
    play.do("retract -5")
    assert play.value("A", "hp") == 45


@pytest.mark.parametrize(("line", "site"), [("amend 3 send A crypt", "crypt"), ("retract 3", "main")])
def test_later_steps_follow_a_renamed_site_and_their_pc(play, line, site):
    play.do("add A side=party", "add B side=party", "send A cript", "hit A 3", line, f"visit {site}")
    assert play.value("A", "hp") == 7


def test_all_that_was_played_at_a_misspelt_site_moves_to_the_right_one(play):
    play.do("add A side=party", "add B side=party", "send A cript", "visit cript", "add Bat", "send B cript")
    play.do("amend 3 send A crypt", "visit crypt")
    assert (play.show()["sites"], play.names()) == (["main", "crypt"], ["A", "Bat", "B"])
    assert play.gm.submit("history 1").lines == ("5 send B crypt",)


def test_a_check_whose_cause_is_taken_back_is_left_out(play):
    play.take_defaults()
    play.do("rules wwn", "add Al side=party", "add 3 Thug or Militia name=Raider", "start", "hit r1 9", "take morale")
    assert "step 5 no longer applies" in play.do("retract 4")


def test_players_are_told_when_a_correction_changes_whom_they_see(play):
    play.do("add Link side=party", "add 2 Wolf", "invite ann Link", "start", "amend 2 add 3 Wolf")
    assert play.log("ann")[-1] == "The GM has corrected an earlier step."


def test_a_target_can_be_given_where_none_was_named(play):
    play.do("rules wwn", "add Ann side=party", "add Bo side=party", "treasure 10 silver", "share", "amend -1 target=Bo")
    assert (play.value("Ann", "silver"), play.value("Bo", "silver")) == (0, 10)


def four(play):
    """They act from A to D. B and C have 4 HP."""
    play.do("add A side=party hp=30", "add B hp=4", "add C hp=4", "add D side=party hp=30")
    play.do("init A 9", "init B 8", "init C 7", "init D 6", "start")


def test_the_turns_of_one_who_now_dies_are_dropped_and_nobody_elses(play):
    four(play)
    play.do("hit B 1", "next", "next", "hit A 2", "next", "hit C 1")
    play.do("amend -6 hit B 4")
    assert play.moment() == (1, "D")


def test_one_who_now_lives_has_missed_its_turn_and_play_stays_where_it_was(play):
    four(play)
    play.do("invite ann A", "hit B 4", "next", "hit A 2", "next", "hit C 1")
    assert "B has missed 1 turn" in play.do("amend -5 hit B 1")
    assert play.moment() == (1, "D")
    assert not any("misses" in line for line in play.log("ann"))
    play.do("amend -5 hit B 4")
    assert play.moment() == (1, "D")


def test_one_who_now_lives_takes_a_turn_that_play_has_not_gone_past(play):
    four(play)
    play.do("hit B 4", "next", "amend -2 hit B 1")
    assert play.moment() == (1, "B")


def test_a_correction_names_an_offer_that_nobody_could_take(play):
    play.do("rules alundra", "add Bo side=party precision=4", "add Rat strength=5", "init r1 99", "start")
    play.do("attack r1 Bo dice=10", "next")
    assert "would have offered dodge" in play.do("amend -2 dice=2")
    assert "would have offered" not in play.do("amend -2 dice=3")

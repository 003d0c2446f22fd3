"""Markers, counters, clocks, and initiative by hand."""

import pytest

from lwn_tui.client import report
from tests.keys import Keys
from tests.play import GAMES


@pytest.fixture(params=GAMES)
def any_game(play, request):
    play.take_defaults()
    play.do(f"rules {request.param}", "add Hero side=party hp=30", "add Gnoll hp=30", "invite ann Hero")
    play.do("init h 9", "init g1 1", "start")
    return play


def test_an_unknown_word_is_a_marker_that_runs_out(any_game):
    assert "so it is a marker, with no rules" in any_game.do("cond g1 gooey 2")
    any_game.do("next", "next")
    assert any_game.effects("g1")["gooey"] == 1
    any_game.do("next", "next")
    assert "gooey" not in any_game.effects("g1")


def test_a_marker_deals_damage_each_turn(any_game):
    any_game.do("cond g1 gooey 2 damage=3", *["next"] * 6)
    assert any_game.value("g1", "hp") == 24


def test_a_hidden_marker_changes_no_byte_for_its_bearers_player(any_game):
    screen = Keys(any_game, "ann", size=(130, 40))
    before = any_game.show("ann"), screen.press("2")
    any_game.do("cond h gooey hidden=true", "counter h doom 3 hidden=true", "clock site ritual 5 hidden=true")
    assert (any_game.show("ann"), screen.look()) == before


def test_a_marker_changes_a_number_and_explains_itself(play):
    play.do("rules wwn", "add A side=party ac=15", "cond A webbed ac=-2")
    assert play.value("A", "ac") == 13
    assert "2 Webbed" in play.do("why A ac")
    play.do("clear A web")
    assert play.value("A", "ac") == 15


def test_a_marker_changes_a_plain_field_too_and_a_hidden_one_only_for_the_gm(play):
    play.do(
        "add A side=party ac=15", "add B", "invite ann A", "cond A cursed ac=-2 hidden=true", "attack B A dice=13,4"
    )
    assert (play.value("A", "hp"), play.creature("A", by="ann")["values"]["ac"]) == (6, 15)
    assert "ursed" not in str(play.show("ann"))


def test_a_slip_from_a_known_effect_is_refused_unless_forced(play):
    play.do("rules wwn-zelda", "add A")
    assert "Did you mean Stunned?" in play.refused("cond A stuned")
    play.do("cond A stuned force=true")
    assert "stuned" in play.effects("A")


def test_a_marker_takes_only_numbers_that_the_game_has(play):
    play.do("add A")
    assert "Did you mean ac?" in play.refused("cond A webbed acc=-2")


def test_counters_are_set_stepped_and_taken_away(play):
    play.do("add A", "counter A arrows 20", "counter A arrows -3", "counter site alarm", "counter site alarm")
    assert (play.creature("A")["counters"], play.show()["counters"]) == ({"arrows": 17}, {"alarm": 2})
    play.do("counter A arrows off")
    assert "counters" not in play.creature("A")
    assert "No counter" in play.refused("counter A arrows off")


def test_a_clock_counts_down_and_says_when_it_runs_out(play):
    play.abc()
    play.do("clock site ritual 2", "clock A poison 2 per=day", *["next"] * 5)
    assert play.show()["counters"] == {"ritual": 1}
    assert "Ritual" in play.do("next")
    play.do("night")
    assert (play.show()["counters"], play.creature("A")["counters"]) == ({"ritual": 0}, {"poison": 1})


def test_a_group_shares_one_roll_and_anyone_can_roll_again(play):
    play.abc()
    play.do("init B,C d20+30 dice=5")
    assert [play.creature(name)["initiative"] for name in "ABC"] == [30, 35, 35]
    play.do("init A roll dice=7")
    assert play.creature("A")["initiative"] == 7


def test_the_order_is_changed_by_hand_and_stays(play):
    play.abc()
    play.do("init C before B", "add D", "init D after A", *["next"] * 4)
    assert (play.names(), play.moment()) == (["A", "D", "C", "B"], (2, "A"))


def test_one_key_moves_a_creature_in_the_order(play):
    play.abc()
    Keys(play).press(">")
    assert play.names() == ["A", "C", "B"]


@pytest.mark.parametrize("word", ["cursed", "marked", "bleeding", "raging", "webbed"])
def test_a_common_word_is_no_slip(play, word):
    assert "marker" in play.do("rules wwn-zelda", "add A", f"cond A {word}")


def test_a_marker_cannot_change_a_number_that_only_reports(play):
    play.do("rules wwn", "add A side=party stab=0 weapon=longsword", "add B ac=10")
    assert 'cannot change "weapon_to_hit"' in play.refused("cond A dull weapon_to_hit=-5")
    assert "miss" in play.do("cond A dull to_hit=-5", "attack A B dice=14")


def test_a_signed_damage_changes_the_sheets_number_or_is_refused(play):
    play.do("add A side=party")
    assert "no sign" in play.refused("cond A dull damage=-2")
    play.house("fields.creature.damage = { type = 'number', default = 5 }")
    play.do("add A side=party", "cond A dull damage=-2", "save us party", "remove A", "load us")
    assert play.value("A", "damage") == 3


def test_a_marker_that_is_given_again_stays_hidden_and_keeps_its_numbers(play):
    play.do("add Link side=party", "invite ann Link", "cond Link hexed 2 ac=-2 hidden=true", "cond Link hexed 5")
    assert (play.value("Link", "ac"), play.effects("Link")) == (8, {"hexed": 5})
    assert "exed" not in str(play.show("ann"))


def test_a_counter_takes_dice_a_clock_a_sign_and_hiding_changes_neither(play):
    play.do("counter site torches 2d6 dice=3,4", "clock site ritual 5 per=day", "clock site ritual +1")
    play.do("counter site torches hidden=true", "add A", "start", "next")
    assert play.show()["counters"] == {"torches": 7, "ritual": 6}
    assert "Did you mean torches?" in play.refused("counter site torch -1")


def test_a_hidden_clock_is_marked_wherever_the_gm_reads_it(play):
    play.do("add Hag hp=9", "clock site ritual 5 hidden=true", "clock site tide 2")
    assert play.gm.details.site_clocks() == ("Ritual: 5 rounds left (hidden)", "Tide: 2 rounds left")
    assert report.text(play.gm).splitlines()[0].endswith("Ritual 5 (hidden) · Tide 2")

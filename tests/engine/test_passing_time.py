"""Longer stretches of time include the shorter ones."""

import pytest

from tests.play import GAMES

MARK = "[effects.marked]\nabout = 'A mark.'\n"
# By length: the commands that must end an effect of that length.
ENDED_BY = {
    "2": {"end", "scene", "night", "rest", "day"},
    "until=round": {"end", "scene", "night", "rest", "day"},
    "until=start:A": {"end", "scene", "night", "rest", "day"},
    "until=scene": {"end", "scene", "night", "rest", "day"},
    "until=day": {"night", "day"},
}


@pytest.mark.parametrize("game", GAMES)
def test_every_length_ends_however_the_time_passes(play, game):
    play.take_defaults()
    play.house(MARK, game)
    play.do("add A side=party")
    for length, commands in ENDED_BY.items():
        for command in sorted(commands):
            play.do(f"cond A marked {length}", "scene" if length == "until=day" else "why A hp")
            play.do(*(["start", "end"] if command == "end" else [command]))
            assert "marked" not in play.effects("A"), (length, command)


@pytest.mark.parametrize("command", ["night", "rest", "day"])
def test_no_fight_lasts_through_hours(play, command):
    play.abc()
    play.do("cond A prone until=fight")
    assert "The fight ends" in play.do(command)
    assert (play.moment(), play.effects("A")) == ((0, None), {})


def test_a_day_straight_after_a_night_is_the_same_day(play):
    play.do("add A", "cond A poisoned 5 until=day", "night", "day")
    assert play.effects("A") == {"poisoned": 4}
    play.do("day", "night", "scene", "day")
    assert play.effects("A") == {"poisoned": None}  # one is left


def test_an_event_that_is_included_twice_is_sent_once(play):
    play.do("add A", "cond A poisoned 3 until=scene", "night")
    assert play.effects("A") == {"poisoned": 2}


def test_turns_can_go_on_between_fights(play):
    play.house("[fields.scene]\nmaze = true\n[turns]\ncontinues = 'scene.maze'\nkeep = 'scene.maze'")
    play.abc()
    play.do("cond C prone 9", "end", "next")
    assert (play.moment(), play.effects("C")) == ((1, "B"), {"prone": 9})
    assert "ended already" in play.refused("end")
    play.do("start")
    assert play.moment() == (1, "A")
    play.do("end", "set scene maze=no")
    assert (play.moment(), play.effects("C")) == ((0, None), {})


def test_a_scene_that_a_rule_ends_outlasts_what_is_counted_in_rounds(play):
    play.do("rules open-legend", "add A side=party", "cond A gooey 3", "clock site fuse 4", "breather")
    assert ("gooey" in play.effects("A"), play.show()["counters"]) == (False, {"fuse": 0})


def test_a_rest_of_many_days_outlasts_a_day(play):
    play.do("rules wwn", "add A side=party", "cond A gooey until=day", "clock A curse 3 per=night", "rest")
    assert ("gooey" in play.effects("A"), play.creature("A")["counters"]) == (False, {"curse": 0})

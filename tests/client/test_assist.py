"""Completions and previews."""

import json

import pytest


def offered(play, line):
    return [one.text for one in play.gm.assist.completions(line).options]


@pytest.mark.parametrize("line", ["x=1 ", "a= b= ", "add ", "hit nobody ", "equip nobody "])
def test_completion_copes_with_any_beginning(play, line):
    assert offered(play, line) == []


def test_completion_goes_on_after_a_quoted_name(play):
    play.do("add Big Wolf")
    assert offered(play, 'cond "Big Wolf" pr') == ["prone"]


def test_a_preview_calls_health_what_the_game_does(play):
    play.house('fields.creature.hp.label = "Hearts"')
    play.do("add A")
    assert play.gm.assist.preview("hit A 3").text == "A: 10 → 7 Hearts"


def test_a_view_is_plain_data(play):
    play.abc()
    play.do("dice all", "attack A B")
    client = play.gm
    assert "swing" in json.dumps([client.view(), client.details.rows(["a"]), client.details.sheet("a")])

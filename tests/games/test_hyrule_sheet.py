"""What a hero's sheet and stat block say in Legends Without Number."""

import pytest

from tests.keys import Keys


def test_gear_shows_its_price_in_rupees_and_no_cost_in_silver(play):
    play.do("rules wwn-zelda", "add Link side=party rupees=50", "buy Link healers_kit")
    details = play.gm.details.sheet("l").items[0].details
    assert "price 50" in details
    assert "cost" not in details
    assert play.value("Link", "rupees") == 0


def test_each_price_is_ten_rupees_to_the_silver_piece(play):
    play.do("rules wwn")
    base = play.gm.seat.table.game.rules
    play.do("rules wwn-zelda")
    hyrule = play.gm.seat.table.game.rules
    due = {id: 10 * cost for id in base.items if (cost := base.entry_of(id).get("cost"))}
    assert {id: hyrule.entry_of(id).get("price") for id in due} == due


@pytest.mark.parametrize(("level", "twice"), [(7, False), (8, True)])
def test_the_triforce_shows_as_a_mark_and_not_as_its_fields(play, level, twice):
    play.do("rules wwn-zelda", f"add Link side=party level={level} hp=20", "hit Link 10", "scene")
    screen = Keys(play, size=(120, 30)).text
    assert "△ Courage" in screen
    assert ("△ Courage ×2" in screen) == twice
    assert "faded" not in screen
    assert "uses" not in screen

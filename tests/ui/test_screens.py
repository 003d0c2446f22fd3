"""How each screen reads, and the keys of the flight, rolling and map screens."""

import pytest

from lwn_tui.ui.screens import SCREENS
from tests.keys import Keys
from tests.play import GAMES


@pytest.fixture
def demo(play):
    play.do("load wwn-zelda")
    return play


@pytest.mark.parametrize("keys", ["1", "2", "3<up><up><up>", "4<left><left>", "6", "7bok", "8", "?", "x"])
def test_snapshot(demo, snapshot, keys):
    demo.do("attack l b1 dice=15,2", "cond b2 prone 2", "hit l 3")
    assert Keys(demo).press(keys) == snapshot


def test_a_players_phone(demo, snapshot):
    demo.do("invite ann l", "attack l b1 dice=15,2")
    assert Keys(demo, "ann", size=(40, 24)).text == snapshot


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("size", [(24, 10), (40, 20), (80, 24), (160, 50)])
def test_every_screen_fits_and_shows_the_round(play, game, size):
    play.do(f"load {game}", "map 30x20", "place all 5,5", "invite ann party")
    for seat in (None, "ann"):
        keys = Keys(play, seat, size)
        for key in "12345678L?x/:":
            assert "Round 1" in keys.press(f"<escape><escape>{key}")


def test_a_game_shows_only_the_screens_that_it_declares(play):
    assert "Flight" not in Keys(play).press("3")


@pytest.fixture
def movers(play):
    play.do("rules wwn-zelda", "add Teba side=party race=rito hp=40", "add Daruk side=party race=goron", "add Bokoblin")
    play.do("init t 9", "init b1 1", "start")
    return Keys(play)


def test_flight_by_arrow_keys(play, movers):
    movers.press("3<up><up><up>")
    assert play.value("Teba", "height") == 30
    assert "3d6" in movers.text
    assert "%" in movers.text
    movers.press("<down>")
    assert play.value("Teba", "height") == 20
    movers.press("l")
    assert (play.value("Teba", "height"), play.value("Teba", "hp")) == (0, 40)


def test_a_long_handle_stands_apart_from_its_name_among_a_flyers_enemies(play):
    play.do("rules wwn-zelda", "add Teba side=party race=rito", "add 10 Goblin hp=3")
    screen = Keys(play, size=(120, 40)).press("3")
    assert "g9  Goblin 9" in screen
    assert "g10 Goblin 10" in screen


def test_rolling_shows_the_chance_of_stopping_and_rolls(play, movers):
    screen = movers.press("4" + "<left>" * 5)
    assert "35 ft" in screen
    assert "28%" in screen  # untrained, so 2d6 − 1 against 8: 10 throws in 36
    play.do("dice all")
    movers.press("\n12\n")
    assert "35 ft" in play.log()[-1]


def test_the_lane_by_mouse(movers):
    movers.press("4")
    movers.click("●", offset=36)
    assert " 30 ft " in movers.text


@pytest.fixture
def field(play):
    play.house("""
        fields.creature.feet = { default = 20, reset = "turn_start", fight_only = true }
        actions.stride = { args = ["length", { name = "grounds", type = "list" }], cost = { feet = "length" } }
        [map]
        square = 5
        unit = "ft"
        cost = "none if terrain == 'wall' else 10 if terrain == 'water' else 5"
        reach = "self.feet"
        move = "stride"
    """)
    play.abc()
    play.do("map 12x8", "paint wall 3,1 3,2", "paint water 1,3", "place A 1,1", "place B 6,6", "invite ann A")
    return play


def test_a_move_shows_its_price_is_paid_and_can_be_undone(field, snapshot):
    gm = Keys(field)
    assert "15 ft" in gm.press("5<shift+tab><down><down>")
    assert gm.text == snapshot
    gm.press("\n")
    assert (field.creature("A")["square"], field.value("A", "feet")) == ([1, 3], 5)
    assert "out of reach" in gm.press("<down><down>")
    gm.press("u")
    assert (field.creature("A")["square"], field.value("A", "feet")) == ([1, 1], 20)


def test_walls_are_walked_around(field):
    # By 2,2 2,3 3,3 4,3 5,2 6,1: no step cuts a corner of the wall at 3,2.
    assert "needs 30 Feet" in field.refused("walk A 6,1")
    assert "no way" in field.refused("walk A 3,1")
    assert "off the map" in field.refused("walk A 13,1")


def test_the_map_by_mouse_and_painting(field):
    gm = Keys(field)
    gm.press("5")
    gm.click(" a ", offset=1)
    for _ in range(2):
        gm.click_at(10, 5)
    assert field.creature("A")["square"] == [2, 2]
    gm.press("<down><down>bv<right><down> ")
    assert field.gm.maps.board().rows[3:5] == (".~~.........",) * 2


def test_a_hidden_token_is_neither_seen_nor_bumped_into(field):
    ann = Keys(field, "ann")
    before = ann.press("5")
    field.do("add Spy hidden=true", "place Spy 2,1")
    assert ann.look() == before
    ann.press("<right>\n")
    assert field.creature("A")["square"] == [2, 1]
    assert "You do not play" in field.refused("walk B 6,7", by="ann")


def test_a_large_map_scrolls(play):
    play.do("add A", "map 100x100", "place A 100,100")
    assert "100,100 open" in Keys(play).press("5")
    assert "limit is 100" in play.refused("map 101x5")


def test_no_two_screens_share_a_key():
    numbers = [screen.number for screen in SCREENS.values() if screen.number]
    assert len(numbers) == len(set(numbers))

"""The map's roster, prices, fog and areas, and what the flight and rolling screens take from it."""

import re

import pytest

from tests.keys import Keys
from tests.play import GAMES, Play

ALL = range(1, 101), range(1, 101)


def line_with(screen, text):
    return next(line for line in screen.splitlines() if text in line)


@pytest.fixture
def hyrule(tmp_path):
    play = Play(tmp_path, "wwn-zelda")
    play.take_defaults()
    play.do("add Link side=party hp=30", "add Teba side=party race=rito", "add Daruk side=party race=goron")
    play.do("add 2 Orc hp=40", "give Link ability name=Flame damage=2d6 area=cone:30", "invite ann Link")
    play.do("map 20x9", "paint wall 15,1 15,9", "place Link 1,5", "place Teba 4,6", "place Daruk 1,1")
    play.do("place o1 5,5", "place o2 17,5", "init Link 9", "init Teba 8", "init Daruk 7", "init foes 1", "start")
    return play


def test_the_roster_has_health_effects_and_who_is_unseen(hyrule):
    hyrule.do("hit o1 7", "cond o1 prone")
    gm, ann = Keys(hyrule).press("5"), Keys(hyrule, "ann").press("5")
    assert ("33/40" in line_with(gm, "o1 Orc 1"), "hurt" in line_with(ann, "o1 Orc 1")) == (True, True)
    for screen in (gm, ann):
        lines = screen.splitlines()
        assert "Prone" in lines[lines.index(line_with(screen, "o1 Orc 1")) + 1]
        assert "unseen" in lines[lines.index(line_with(screen, "o2 Orc 2")) + 1]


def test_a_move_is_free_and_the_main_action_is_not(hyrule):
    reach = hyrule.gm.maps.reach("l", *ALL)
    assert [reach.get((x, 3)) for x in (7, 8, 13, 14)] == [True, False, False, None]  # 30 ft a Move
    assert " ∘  +  + " in line_with(Keys(hyrule, "ann").press("5"), "│   3 ")


def test_squares_that_take_energy_are_not_free(tmp_path):
    play = Play(tmp_path, "temples-and-tektites")
    play.do("add A side=party", "add B", "map 20x1", "place A 1,1", "init A 9", "init B 1", "start")
    reach, speed = play.gm.maps.reach("a", *ALL), play.value("A", "speed")
    assert (reach[1 + speed, 1], reach[2 + speed, 1]) == (True, False)


def test_the_gm_works_the_fog_by_keys(hyrule):
    gm, ann = Keys(hyrule, size=(130, 38)), hyrule.seat("ann")
    assert "░" in line_with(gm.press("5"), "│   3 ")
    gm.press("<end><end>v<left><down>f")
    assert [row[17:] for row in ann.maps.board().rows[3:7]] == ["   ", " ..", " ..", "   "]
    gm.press("F")
    assert ann.maps.board().rows[5][17:] == "  ."
    assert "░" not in gm.press("z")
    assert hyrule.creature("o2", by="ann")["square"] == [17, 5]


@pytest.mark.parametrize("seat", [None, "ann"])
def test_an_area_is_aimed_with_the_cursor_and_shown_before_it_fires(hyrule, seat):
    keys, head = Keys(hyrule, seat), hyrule.head
    assert "Flame catches 2: Teba (ally), Orc 1" in keys.press("5x1")
    assert "Flame catches 1: Orc 1" in keys.press("<up>")
    assert ("use l Flame at=5,4" in keys.text, hyrule.head) == (True, head)
    keys.press("\n")
    assert (hyrule.value("o1", "hp") < 40, hyrule.value("Teba", "hp")) == (True, hyrule.value("Teba", "max_hp"))


def test_aiming_can_be_left_and_a_handle_typed(hyrule):
    gm, head = Keys(hyrule), hyrule.head
    assert ("catches" in gm.press("5x1<escape>"), hyrule.head) == (False, head)
    assert "out of range" in gm.press("x1<end>")
    assert "Flame catches 2" in gm.press("o1")
    gm.press("\n")
    assert hyrule.value("o1", "hp") < 40


def test_an_area_is_aimed_by_mouse(hyrule):
    gm = Keys(hyrule)
    gm.press("5x1<up>")
    assert "at=5,5" in gm.click("Orc 1")
    gm.click("o1*")
    assert hyrule.value("o1", "hp") < 40


def test_a_use_that_is_being_typed_shows_its_area(hyrule):
    assert "Flame catches 1: Daruk (ally)" in Keys(hyrule).press("5:use link flame at=1,2")


def crowd(folder, game):
    """A user at 6,6, and a foe on every second square."""
    play = Play(folder, game)
    play.take_defaults()
    play.do("add Ann side=party hp=90", "map 11x11", "paint wall 8,4 8,5", "place Ann 6,6", "add 24 Orc hp=90")
    squares = [f"{x},{y}" for x in range(2, 11, 2) for y in range(3, 12, 2) if (x, y) != (8, 5)]
    play.do(*(f"place o{number} {square}" for number, square in enumerate(squares, 1)))
    return play


def aimed_at(play, line):
    """By handle: who is named, and who stands in the squares that are drawn."""
    template = play.gm.maps.template(line)
    standing = {one.handle for one in play.gm.maps.board().tokens if one.square in template.squares}
    return set(template.caught) - {"a"}, standing - {"a"}


@pytest.mark.parametrize("game", GAMES)
def test_the_template_holds_just_those_whom_the_rules_then_hit(tmp_path, game):
    play, scale = crowd(tmp_path, game), 1 if game in ("alundra", "temples-and-tektites") else 5
    for keys, aim in [("cone:4", "at=8,7"), ("line:4", "at=8,7"), ("radius:2 range=", "at=7,3"), ("radius:2", "")]:
        shape, size = keys[: keys.index(":")], int(keys[keys.index(":") + 1])
        reach = f"range={9 * scale}" if "range" in keys else ""
        play.do(f"give Ann ability name=Zap damage=d4 inflicts=zapped area={shape}:{size * scale} {reach}")
        named, standing = aimed_at(play, f"use Ann Zap {aim}")
        told = play.do(f"use Ann Zap {aim}")
        hit = {f"o{number}" for number in range(1, 25) if re.search(rf"Orc {number}\b", told)}
        assert named == standing == hit != set(), keys
        play.do("undo", "undo")


@pytest.mark.parametrize(
    ("keys", "aim"),
    [
        ("cube=15", "4,8"),
        ("area=radius:10", "4,4"),
        ("area=cone:20", "8,7"),
        ("area=line:20", "8,7"),
        ("area=line:15", "6,2"),
    ],
)
def test_the_template_of_one_of_open_legends_banes(tmp_path, keys, aim):
    play = crowd(tmp_path, "open-legend")
    play.do("set Ann energy=7", "place o1 6,1", f"give Ann ability name=Glare inflicts=blinded {keys}")
    named, standing = aimed_at(play, f"use Ann Glare at={aim}")
    told = play.do(f"use Ann Glare at={aim}")
    assert named == standing == {f"o{n}" for n in range(1, 25) if re.search(rf"Orc {n}\b", told)} != set()


def test_flight_tells_who_can_reach_whom(hyrule):
    hyrule.do("give o1 small bow", "equip o1 small bow force=true", "give Teba spear", "place o2 5,6")
    gm = Keys(hyrule)
    assert line_with(gm.press("3"), "o2 Orc 2").split()[-5:-1] == ["5", "ft", "melee", "melee"]
    hyrule.do("set Teba height=20")
    assert line_with(gm.look(), "o2 Orc 2").split()[-2] == "no"
    assert line_with(gm.text, "o1 Orc 1").split()[-2] == "ranged"
    assert "Flight · Orc 2" in gm.click("o2 Orc 2")
    assert line_with(gm.text, "l  Link").split()[-5:-1] == ["20", "ft", "no", "Flame"]


def test_the_lane_has_what_the_map_has_and_the_roll_follows_it(hyrule):
    hyrule.do("place o1 1,8", "paint water 7,1 8,1", "go Daruk")
    gm = Keys(hyrule)
    assert "In the lane: Link at 20 ft, Orc 1 at 35 ft." in gm.press("4")
    assert "Stopped at: 15 ft, by Link." in gm.text
    assert "In the lane: water at 30–35 ft." in gm.press("<down><down>")
    gm.press("\n")
    assert hyrule.creature("Daruk")["square"] == [6, 1]
